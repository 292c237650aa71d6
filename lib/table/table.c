#include "table/table.h"

#include <inttypes.h>

Table table_create(Reader *reader, char separator)
{
	return (Table){reader, {reader, .line = reader->line}, .separator = separator};
}

Table table_open(const char *path)
{
	Reader *reader = allocate(1, sizeof *reader);
	*reader = reader_open(path);
	Table table = table_create(reader, 0);
	table.owns_reader = true;
	return table;
}

void table_close(Table *table)
{
	if (table->ambiguous_comma_line && !table->decimal_comma_line)
		fail_at((SourceLocation){table->reader->name, table->ambiguous_comma_line},
			"a number like 1,234 is ambiguous: the comma may mark decimals or "
			"thousands; write 1.234 or 1234");
	preview_free(&table->preview);
	fields_free(&table->row);
	byte_buffer_free(&table->joined);
	if (table->owns_reader) {
		reader_close(table->reader);
		free(table->reader);
	}
}

void table_skip_header(Table *table, Header header)
{
	table->header = header;
	if (!header.row_count)
		return;
	reader_skip(table->reader, table->preview.rows[header.row_count - 1].end);
	table->reader->line = table->preview.rows[header.row_count - 1].last_line;
	table->separator = header.separator;
	table->width = header.width;
}

/* Under a header, "#1 Dock,Mill" is a row, but "# Dock,Mill" is a comment. */
static bool is_data_line(Table *table, Span line)
{
	Fields *row = &table->row;
	if (!is_comment(line))
		return line.length;
	if (!table->width || *line.text != '#' || line.length == 1 ||
	    (is_blank(line.text[1]) && (line.text[1] != '\t' || table->separator != '\t')))
		return false;
	if (!fields_split(row, line, table->separator)) /* It may end in a multi-line field. */
		return row->count > 0 && table->separator != ' ';
	return fields_have_width(row, table->width) &&
	       fields_count_unpadded(row) >= MIN(table->width, 2);
}

/* Sets `row_text` to `line` and the lines that its quotes span. Returns the count of those. */
static size_t join_row(Table *table, Span line, size_t *offset)
{
	table->joined.length = 0;
	byte_buffer_append(&table->joined, line);
	size_t line_count = join_quoted_lines(table->reader, offset, &table->joined);
	table->row_text = byte_buffer_get_span(&table->joined);
	return line_count;
}

/* True if the row repeats the header, as in concatenated files. Fails if it is another header. */
static bool repeats_header(const Table *table)
{
	const Fields *row = &table->row;
	const Header *header = &table->header;
	const size_t *keys = header->key_columns;
	size_t equal_count = 0, key_count = 0;
	for (size_t i = 0; i < row->count && i < header->width; i++) {
		equal_count += span_equals(row->items[i], header->names[i]);
		key_count += span_equals(row->items[i], header->names[keys[0]]) ||
			     span_equals(row->items[i], header->names[keys[1]]);
	}
	if (equal_count == header->width && fields_count_unpadded(row) == equal_count)
		return true;
	if (key_count > 1 && keys[0] != keys[1] && !fields_count_numeric(row))
		reader_fail(table->reader, "this header differs from the one on line %" PRIu64,
			    header->location.line);
	return false;
}

bool table_parse_line(Table *table, Span line)
{
	if (!is_data_line(table, span_trim(line)))
		return false;
	char separator = table->separator;
	table->row_text = line;
	if (!split_row(&table->row, line, &separator)) {
		table->row.count = 0;
		if (table->preview.is_interactive)
			return true;
		size_t offset = 0, line_count = join_row(table, line, &offset);
		separator = table->separator;
		if (!split_row(&table->row, table->row_text, &separator))
			reader_fail(table->reader,
				    "a quote is not closed, or text follows it, in '%.*s'",
				    SPAN_ARGS(table->row_text));
		reader_skip(table->reader, offset);
		table->reader->line += line_count;
	}
	if (!fields_count_unpadded(&table->row) ||
	    (table->header.row_count && repeats_header(table)))
		return false;
	table->separator = separator;
	return true;
}

bool table_read_row(Table *table)
{
	for (Span line; reader_read_line(table->reader, &line);)
		if (table_parse_line(table, line))
			return true;
	return false;
}

bool table_peek_row(Table *table, size_t *offset)
{
	for (Span line; reader_peek_line(table->reader, offset, &line);)
		if (is_data_line(table, span_trim(line))) {
			join_row(table, line, offset);
			split_row(&table->row, table->row_text, &(char){table->separator});
			return true;
		}
	return false;
}

void table_require_width(const Table *table, size_t width)
{
	if (!fields_have_width(&table->row, width))
		reader_fail(table->reader,
			    "expected %zu fields, found %zu; a field that contains the separator "
			    "needs quotes",
			    width, fields_count_unpadded(&table->row));
}

/* True for 1,234, whose comma may be a thousands separator or a decimal mark. */
static bool may_be_grouped(Span field)
{
	span_take_run(&field, "+-");
	Span integer = span_take_until(&field, ',');
	return field.length == 3 && integer.length >= 1 && integer.length <= 3 &&
	       *integer.text != '0';
}

DecimalStatus table_parse_number(Table *table, Span field, Decimal *number)
{
	DecimalStatus status = decimal_parse(field, number);
	uint64_t *first_line = NULL;
	if (span_contains(field, '.'))
		first_line = &table->decimal_point_line;
	else if (span_contains(field, ','))
		first_line = table->separator != ';' && may_be_grouped(field)
				     ? &table->ambiguous_comma_line
				     : &table->decimal_comma_line;
	if (status == DECIMAL_INVALID || !first_line || *first_line)
		return status;
	*first_line = table->reader->line;
	uint64_t comma_line = MAX(table->decimal_comma_line, table->ambiguous_comma_line);
	if (table->decimal_point_line && comma_line)
		reader_fail(table->reader,
			    "'%.*s' is ambiguous: numbers have a point on line %" PRIu64
			    " and a comma on line %" PRIu64
			    "; use one decimal mark and no thousands separator",
			    SPAN_ARGS(field), table->decimal_point_line, comma_line);
	return status;
}

Decimal table_require_number(Table *table, size_t column, const char *description)
{
	Span field = table->row.items[column];
	Decimal number;
	DecimalStatus status = table_parse_number(table, field, &number);
	if (status != DECIMAL_OK)
		reader_fail(table->reader, "invalid %s '%.*s'; expected a number%s", description,
			    SPAN_ARGS(field), status == DECIMAL_OVERFLOW ? " below 4e18" : "");
	return number;
}

void table_add_locations(Table *table, StringList *specs)
{
	const RoleSet *roles = table->header.roles;
	ByteBuffer spec = {0};
	for (size_t i = 0; i < roles->count; i++) {
		Span field = table->row.items[table->header.key_columns[i]];
		if (roles->kind == KEY_IDS) {
			strings_add(specs, field, table->reader->line);
			continue;
		}
		table_parse_number(table, field, &(Decimal){0}); /* Checks the decimal mark. */
		if (i % 2 || roles->kind != KEY_ROW_COL)
			byte_buffer_append_byte(&spec, i % 2 ? ',' : '@');
		for (size_t k = 0; k < field.length; k++)
			byte_buffer_append_byte(&spec,
						(char)(field.text[k] == ',' ? '.' : field.text[k]));
		if (i % 2) {
			strings_add(specs, byte_buffer_get_span(&spec), table->reader->line);
			spec.length = 0;
		}
	}
	byte_buffer_free(&spec);
}
