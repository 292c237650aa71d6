/*
 * Delimited text. A reader inspects the table's preview, finds its header, calls table_skip_header,
 * and then reads it row by row.
 */
#ifndef TABLE_TABLE_H
#define TABLE_TABLE_H

#include "table/header.h"

typedef struct {
	Reader *reader;
	Preview preview;
	char separator; /* 0 until it is detected from the first row */
	bool owns_reader;
	Header header;
	Fields row;        /* the latest row */
	Span row_text;     /* its text, on one line */
	ByteBuffer joined; /* holds that text if it spanned several lines */
	size_t width; /* if not 0, a line of this many fields is a row even if it starts with # */
	/* The first lines with a decimal point, a decimal comma, and a number like 1,234; or 0. */
	uint64_t decimal_point_line, decimal_comma_line, ambiguous_comma_line;
} Table;

Table table_create(Reader *reader, char separator);
/* The same with a reader of its own, as from reader_open. */
Table table_open(const char *path);
/* Fails if the table's decimal mark is still ambiguous. */
void table_close(Table *table);

/* Consumes the title and the header. No further row can be previewed. */
void table_skip_header(Table *table, Header header);

/*
 * Splits the reader's latest line into `row`. False for an empty row, a comment or the header. In
 * an interactive table, a row with an unclosed quote has no fields, and ends there.
 */
bool table_parse_line(Table *table, Span line);
/* Reads the next row for which that is true. False at the end of the input. */
bool table_read_row(Table *table);
/* Looks ahead, as reader_peek_line does: sets `row` to the next row, whatever its fields. */
bool table_peek_row(Table *table, size_t *offset);

/* Fails unless the latest row has `width` fields, not counting empty ones after them. */
void table_require_width(const Table *table, size_t width);

/* As decimal_parse, but it fails if the table's commas and points could be misread. */
DecimalStatus table_parse_number(Table *table, Span field, Decimal *number);
/* Parses the latest row's number in `column`, or fails, calling it `description`. */
Decimal table_require_number(Table *table, size_t column, const char *description);

/* True once a number has had a comma, which the SIMD scanners do not read. */
static inline bool table_has_commas(const Table *table)
{
	return table->decimal_comma_line || table->ambiguous_comma_line;
}

/*
 * Appends the latest row's locations, in its key columns, to `specs` as -s would take them: each an
 * id, ROW,COL or @X,Y. An invalid coordinate is kept, for the caller to report as unmatched.
 */
void table_add_locations(Table *table, StringList *specs);

#endif
