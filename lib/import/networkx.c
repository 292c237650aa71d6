/* The output of NetworkX's write_edgelist: FROM TO {'weight': 4, 'colour': 'red'}. */
#include "import/graph_readers.h"

/* Splits `line` into the endpoints, with their trailing separator, and the text in braces. */
static bool split_at_braces(Span line, Span *endpoints, Span *attributes)
{
	*attributes = span_trim(line);
	*endpoints = span_take_until(attributes, '{');
	if (!endpoints->length ||
	    !span_contains(span_of(" \t,;"), endpoints->text[endpoints->length - 1]) ||
	    !attributes->length || attributes->text[attributes->length - 1] != '}')
		return false;
	attributes->length--;
	return !attributes->length || *attributes->text == '\'';
}

/* Takes Python text off `rest`, up to a `delimiter` that is not in quotes or brackets. */
static Span take_python_token(Span *rest, char delimiter)
{
	size_t i = 0, depth = 0;
	for (char quote = 0; i < rest->length; i++) {
		char c = rest->text[i];
		if (quote && c == '\\' && i + 1 < rest->length)
			i++;
		else if (quote)
			quote = (char)(c == quote ? 0 : quote);
		else if (c == '\'' || c == '"')
			quote = c;
		else if (c == delimiter && !depth)
			break;
		else if (c == '(' || c == '[' || c == '{')
			depth++;
		else if (depth && (c == ')' || c == ']' || c == '}'))
			depth--;
	}
	Span taken = span_trim((Span){rest->text, i});
	*rest = span_skip(*rest, MIN(i + 1, rest->length));
	return taken;
}

/* Returns the contents of 'text' or np.float64(4.5). */
static Span unwrap_value(Span value)
{
	if (value.length >= 2 && *value.text == '\'')
		return (Span){value.text + 1, value.length - 2};
	if (!span_starts_with(value, "np."))
		return value;
	span_take_until(&value, '(');
	return span_take_until(&value, ')');
}

typedef struct {
	Span key;         /* of the weight; empty if the arcs are to have none */
	bool is_required; /* on each arc, since -w named it */
	bool was_found;
	StringList candidate; /* the first other attribute that is a number */
} WeightKey;

/* As in NetworkX, an arc with no weight weighs 1. */
static Span find_weight(Span attributes, WeightKey *weight, const Reader *reader)
{
	while (weight->key.length && attributes.length) {
		Span key = unwrap_value(take_python_token(&attributes, ':'));
		Span value = unwrap_value(take_python_token(&attributes, ','));
		if (span_equals_span_nocase(key, weight->key)) {
			weight->was_found = true;
			return value;
		}
		if (!weight->candidate.count && is_number(value))
			strings_add(&weight->candidate, key, reader->line);
	}
	if (weight->key.length && weight->is_required)
		reader_fail(reader, "this arc has no '%.*s' attribute", SPAN_ARGS(weight->key));
	return span_of("1");
}

bool read_networkx_list(ArcLines *lines, const GraphOptions *options)
{
	Table *table = lines->table;
	Reader *reader = table->reader;
	Span endpoints, attributes;
	if (options->from.length ||
	    !split_at_braces(row_get_text(table->preview.rows), &endpoints, &attributes))
		return false;
	WeightKey weight = {.key = options->weight, .is_required = options->weight.length > 0};
	if (!weight.is_required || span_is(weight.key, "0"))
		weight.key = span_of(weight.is_required ? "" : "weight");
	table->separator = endpoints.text[endpoints.length - 1];
	lines->columns = (Columns){0, 1, 2, 3};
	for (Span line; reader_read_content(reader, "#%", &line);) {
		Fields *row = &table->row;
		if (!split_at_braces(line, &endpoints, &attributes) ||
		    !fields_split(row, endpoints, table->separator) ||
		    fields_count_unpadded(row) != 2)
			reader_fail(reader,
				    "expected FROM TO {...}, as on the first line, not '%.*s'",
				    SPAN_ARGS(line));
		row->count = 2;
		APPEND(row, find_weight(attributes, &weight, reader));
		arc_lines_add_row(lines);
	}
	if (!weight.was_found && weight.candidate.count)
		fail_at((SourceLocation){reader->name, weight.candidate.items[0].line},
			"no arc has a 'weight', but '%.*s' is numeric; select it with graphparse "
			"-w, or use -w 0 for unit weights",
			SPAN_ARGS(strings_get(&weight.candidate, 0)));
	strings_free(&weight.candidate);
	return true;
}
