#include "stream/records.h"

#include "base/memory.h"
#include "stream/locate.h"

#include <ctype.h>

const Span *split_line(Parser *parser, size_t min_count, size_t max_count, const char *form)
{
	Fields *row = &parser->table.row;
	if (!fields_split(row, parser->line, ' '))
		reader_fail(parser->reader, "a quote is not closed, or text follows it");
	if (row->count < min_count || row->count > max_count)
		reader_fail(parser->reader, "expected '%s'", form);
	return row->items;
}

Span take_word(Parser *parser)
{
	return span_take_word(&parser->rest);
}

uint64_t take_uint(Parser *parser, uint64_t max, const char *description)
{
	return reader_parse_uint(parser->reader, take_word(parser), max, description);
}

unsigned take_choice(Parser *parser, const char *choices, const char *description)
{
	Span word = take_word(parser);
	unsigned position = span_find_word(word, choices);
	if (!position)
		reader_fail(parser->reader, "invalid %s '%.*s'; expected one of: %s", description,
			    SPAN_ARGS(word), choices);
	return position;
}

double take_real(Parser *parser, const char *description)
{
	Span word = take_word(parser);
	double value;
	if (!parse_real(word, &value))
		reader_fail(parser->reader, "%s must be a number, not '%.*s'", description,
			    SPAN_ARGS(word));
	return value;
}

void require_map(const Parser *parser)
{
	if (!map_exists(parser->map))
		reader_fail(parser->reader, "this record must come after its map");
}

void read_arc_lines(Parser *parser, ArcLines *lines)
{
	lines->is_bounded = parser->map->row_count && !names_are_used(&lines->arcs->names);
	lines->highest = (Vertex)map_count_cells(parser->map) - 1;
	split_line(parser, 1, SIZE_MAX, "");
	arc_lines_read(lines);
}

Span normalise_id(Parser *parser, Span word)
{
	return normalise_vertex_id(require_printable(word, "id", reader_locate(parser->reader)),
				   parser->digits);
}

void copy_line(const Parser *parser, ByteBuffer *lines)
{
	byte_buffer_append(lines, parser->line);
	byte_buffer_append_byte(lines, '\n');
}

Decimal parse_decimal_field(const Parser *parser, Span word, const char *description)
{
	Decimal number;
	if (span_contains(word, ',') || decimal_parse(word, &number) != DECIMAL_OK)
		reader_fail(parser->reader, "invalid %s '%.*s'; expected a number", description,
			    SPAN_ARGS(word));
	return number;
}

static const RecordKind *find_kind(Span name)
{
	const RecordKind *const parts[] = {map_records, graph_records, edge_records, answer_records,
					   NULL};
	for (size_t i = 0; parts[i]; i++)
		for (const RecordKind *kind = parts[i]; kind->name; kind++)
			if (span_equals_nocase(name, kind->name))
				return kind;
	return NULL;
}

/* True if cat has appended a begin line to it. A comment may quote one after a blank. */
static bool ends_with_begin(Span line)
{
	static const char begin[] = "begin pathpipe 1";
	size_t start = line.length - strlen(begin);
	return line.length > strlen(begin) && span_equals_nocase(span_skip(line, start), begin) &&
	       !(*line.text == '#' && span_contains(span_of("# \t"), line.text[start - 1]));
}

void read_record(Parser *parser)
{
	Span kind = parser->kind;
	const RecordKind *known = find_kind(kind);
	if (known) {
		known->read(parser);
		return;
	}
	if (span_equals_nocase(kind, "begin"))
		reader_fail(parser->reader, parser->is_bare
						    ? "a document begins after bare arcs"
						    : "a document begins, but the one before has "
						      "no end: it was truncated");
	if (ends_with_begin(parser->line))
		reader_fail(parser->reader,
			    "two documents are joined here: the first was truncated, or lacks its "
			    "last line end");
	/* Passing a damaged record through would silently lose an arc or a row. */
	if (is_number(kind) || (kind.length > 1 && span_contains(span_of("ahm"), *kind.text) &&
				!isalpha((unsigned char)kind.text[1])))
		reader_fail(parser->reader,
			    "'%.*s' is not a kind of record; blanks must separate the fields",
			    SPAN_ARGS(kind));
	copy_line(parser, &parser->document->unknown_lines);
}
