#include "table/fields.h"

/* Takes a quoted field off `rest`, which starts after the opening quote. */
static bool take_quoted(Fields *fields, Span *rest, Span *field)
{
	char *out = fields->unquoted.bytes + fields->unquoted.length;
	*field = (Span){out, 0};
	for (size_t i = 0; i < rest->length; i++) {
		if (rest->text[i] == '"' && (++i == rest->length || rest->text[i] != '"')) {
			fields->unquoted.length += field->length;
			*rest = span_skip(*rest, i);
			*field = span_trim(*field);
			return true;
		}
		out[field->length++] = rest->text[i];
	}
	return false;
}

static Span skip_padding(Span rest, char separator)
{
	while (rest.length && is_blank(*rest.text) && (separator != '\t' || *rest.text == ' '))
		rest = span_skip(rest, 1);
	return rest;
}

static bool is_separator(char c, char separator)
{
	return c == separator || (separator == ' ' && c == '\t');
}

/* A no-break space looks like a blank, so inside a field it counts as one. */
static Span replace_no_break_spaces(Fields *fields, Span field)
{
	char *out = fields->unquoted.bytes + fields->unquoted.length;
	size_t length = 0;
	for (size_t i = 0; i < field.length; i++) {
		bool is_no_break = span_starts_with(span_skip(field, i), "\xc2\xa0");
		out[length++] = (char)(is_no_break ? ' ' : field.text[i]);
		i += is_no_break;
	}
	fields->unquoted.length += length;
	return span_trim((Span){out, length});
}

bool fields_split(Fields *fields, Span line, char separator)
{
	fields->count = fields->unquoted.length = 0;
	bool may_have_no_break = span_contains(line, '\xa0');
	byte_buffer_reserve(&fields->unquoted, 2 * line.length + 1);
	for (Span rest = line;; rest = span_skip(rest, 1)) {
		rest = skip_padding(rest, separator);
		if (separator == ' ' && !rest.length)
			return true;
		Span field = {rest.text, 0};
		if (span_take_prefix(&rest, "\"")) {
			if (!take_quoted(fields, &rest, &field))
				return false;
			rest = separator == ' ' ? rest : skip_padding(rest, separator);
			if (rest.length && !is_separator(*rest.text, separator))
				return false;
		} else {
			while (field.length < rest.length &&
			       !is_separator(rest.text[field.length], separator))
				field.length++;
			rest = span_skip(rest, field.length);
			field = span_trim_end(field);
		}
		APPEND(fields, may_have_no_break ? replace_no_break_spaces(fields, field) : field);
		if (!rest.length)
			return true;
	}
}

size_t fields_count_unpadded(const Fields *fields)
{
	size_t count = fields->count;
	while (count && !fields->items[count - 1].length)
		count--;
	return count;
}

size_t fields_count_numeric(const Fields *fields)
{
	size_t count = 0;
	for (size_t i = 0; i < fields->count; i++)
		count += is_number(fields->items[i]);
	return count;
}

bool fields_have_width(const Fields *fields, size_t width)
{
	return fields->count >= width && fields_count_unpadded(fields) <= width;
}

void fields_free(Fields *fields)
{
	free(fields->items);
	byte_buffer_free(&fields->unquoted);
}

static void write_quoted(Writer *out, const char *opening, Span text)
{
	write_text(out, opening);
	for (size_t i = 0; i < text.length; i++) {
		if (text.text[i] == '"')
			write_char(out, '"');
		write_char(out, text.text[i]);
	}
	write_char(out, '"');
}

void write_field(Writer *out, Span text)
{
	char *copy = writer_reserve(out, text.length + 1);
	bool is_plain = true;
	for (size_t i = 0; i < text.length; i++) {
		copy[i] = text.text[i];
		is_plain &= !is_blank(text.text[i]) && text.text[i] != '"';
	}
	if (is_plain)
		writer_commit(out, copy + text.length);
	else
		write_quoted(out, "\"", text);
}

/* Leading apostrophes are skipped, so that the one from write_csv_field can always be removed. */
static bool is_formula_like(Span text)
{
	span_take_run(&text, "'");
	return text.length && span_contains(span_of("=+-@"), *text.text) && !is_number(text);
}

void write_csv_field(Writer *out, Span text)
{
	bool is_formula = is_formula_like(text);
	if (span_contains_any(text, ",;\t\"")) {
		write_quoted(out, is_formula ? "\"'" : "\"", text);
		return;
	}
	if (is_formula)
		write_char(out, '\'');
	write_span(out, text);
}

Span unescape_csv_field(Span field)
{
	return span_starts_with(field, "'") && is_formula_like(field) ? span_skip(field, 1) : field;
}
