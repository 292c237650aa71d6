/* Splitting one line into fields, with quotes as in CSV. */
#ifndef TABLE_FIELDS_H
#define TABLE_FIELDS_H

#include "base/byte_buffer.h"
#include "io/writer.h"

#define NO_COLUMN SIZE_MAX

typedef struct {
	Span *items;
	size_t count, capacity;
	ByteBuffer unquoted; /* holds the fields that differ from their text in the line */
} Fields;

/*
 * A blank as `separator` stands for any run of blanks and tabs. Fields are trimmed. False if a
 * quote is not closed or has text after it. The fields last as long as the line does.
 */
bool fields_split(Fields *fields, Span line, char separator);
/* Empty past the row's end, as for NO_COLUMN. */
static inline Span fields_get(const Fields *fields, size_t i)
{
	return i < fields->count ? fields->items[i] : span_of("");
}

/* The field count, without the empty fields that pad the end of a row. */
size_t fields_count_unpadded(const Fields *fields);
size_t fields_count_numeric(const Fields *fields);
/* True if it has `width` fields, not counting empty ones after them. */
bool fields_have_width(const Fields *fields, size_t width);
void fields_free(Fields *fields);

/* Writes a field of the stream, in quotes if it has a blank or a quote in it. */
void write_field(Writer *out, Span text);
/* Writes a CSV field. Text that a spreadsheet would run as a formula gets a ' in front. */
void write_csv_field(Writer *out, Span text);
/* Removes the apostrophe that write_csv_field adds. */
Span unescape_csv_field(Span field);

#endif
