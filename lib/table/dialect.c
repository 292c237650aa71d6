#include "table/dialect.h"

static bool has_unquoted(Span line, char separator)
{
	bool is_quoted = false;
	for (size_t i = 0; i < line.length; i++) {
		is_quoted ^= line.text[i] == '"';
		if (!is_quoted && line.text[i] == separator)
			return true;
	}
	return false;
}

/* True if blanks split `line` into numbers, a pair with an @X,Y, or two ids and a number. */
static bool is_blank_separated(Fields *row, Span line)
{
	if (!fields_split(row, line, ' ') || row->count < 2)
		return false;
	bool has_coordinates = false;
	for (size_t i = 0; i < row->count; i++) {
		Span field = row->items[i];
		if (field.length && (*field.text == ',' || field.text[field.length - 1] == ','))
			return false;
		Span first = span_take_until(&field, ',');
		has_coordinates |= span_starts_with(first, "@") && is_number(span_skip(first, 1));
	}
	return fields_count_numeric(row) == row->count || (row->count == 2 && has_coordinates) ||
	       (row->count == 3 && !span_contains(line, '\t') && is_number(row->items[2]) &&
		!span_contains(row->items[0], ',') && !span_contains(row->items[1], ','));
}

static char detect_separator(Fields *scratch, Span line)
{
	line = span_trim(line);
	if (has_unquoted(line, '\t') &&
	    !(span_contains(line, ' ') && is_blank_separated(scratch, line)) &&
	    fields_split(scratch, line, '\t')) {
		Span first = scratch->items[0];
		if (!first.length || !strchr(",;", first.text[first.length - 1]))
			return '\t';
	}
	if (has_unquoted(line, ';') && fields_split(scratch, line, ';')) {
		size_t field_count = scratch->count;
		/* In "A;B,C,5" the semicolon is part of an id. */
		if (field_count > 2 || fields_count_numeric(scratch) ||
		    !fields_split(scratch, line, ',') || scratch->count <= field_count)
			return ';';
	}
	return has_unquoted(line, ',') && !is_blank_separated(scratch, line) ? ',' : ' ';
}

bool is_comment(Span text)
{
	Span rest = text;
	if (!span_take_prefix(&rest, "#"))
		return span_starts_with(text, "%");
	bool is_long = span_take_run(&rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0").length > 2;
	return !span_starts_with(text, "#N/A") && !(is_long && span_measure_run(rest, "!?"));
}

bool split_row(Fields *row, Span line, char *separator)
{
	if (!*separator)
		*separator = detect_separator(row, line);
	if (!fields_split(row, line, *separator))
		return false;
	for (size_t i = 2; *separator == ' ' && i < row->count; i++)
		if (span_starts_with(row->items[i], "#") && is_comment(row->items[i]) &&
		    !span_contains(line, '"'))
			row->count = i;
	return true;
}

static bool has_odd_quotes(Span text)
{
	bool is_odd = false;
	for (size_t i = 0; i < text.length; i++)
		is_odd ^= text.text[i] == '"';
	return is_odd;
}

size_t join_quoted_lines(Reader *reader, size_t *offset, ByteBuffer *line)
{
	enum { MAX_LINES = 1000 };
	size_t next_offset = *offset, length = line->length;
	bool is_open = has_odd_quotes(byte_buffer_get_span(line));
	Span next;
	for (size_t count = 1;
	     is_open && count < MAX_LINES && reader_peek_line(reader, &next_offset, &next);
	     count++) {
		byte_buffer_append_byte(line, ' ');
		byte_buffer_append(line, next);
		if (has_odd_quotes(next)) {
			*offset = next_offset;
			return count;
		}
	}
	line->length = length;
	return 0;
}

bool is_missing_value(Span field)
{
	return !field.length || span_is(field, "NA") || span_is(field, "nan") ||
	       span_is(field, "NULL") || span_is(field, "\\N") || span_is(field, "None");
}

bool is_no_arc_text(Span weight, Span no_arc)
{
	Span word = span_skip(weight, span_starts_with(weight, "+"));
	if (span_equals_nocase(word, "inf") || span_equals_nocase(word, "infinity") ||
	    span_is(word, "\u221e"))
		return true;
	if (!no_arc.length)
		return false;
	Decimal a, b;
	if (decimal_parse(weight, &a) == DECIMAL_OK && decimal_parse(no_arc, &b) == DECIMAL_OK)
		return a.units == b.units && a.decimals == b.decimals;
	double value, marker;
	if (parse_real(weight, &value) && parse_real(no_arc, &marker))
		return value == marker;
	return span_equals_span_nocase(weight, no_arc);
}

bool is_weight_text(Span field, Span no_arc)
{
	return is_number(field) || is_no_arc_text(field, no_arc);
}

bool is_no_arc_cell(Span cell, Span no_arc)
{
	return !cell.length || span_is(cell, "-") || is_no_arc_text(cell, no_arc);
}
