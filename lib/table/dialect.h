/* What varies between tables: the separator, comments, multi-line fields and missing values. */
#ifndef TABLE_DIALECT_H
#define TABLE_DIALECT_H

#include "io/reader.h"
#include "table/fields.h"

/* True if it starts with # or %, but is no spreadsheet error value, such as #DIV/0!. */
bool is_comment(Span text);

/*
 * Splits `line` at `*separator`. If that is 0, it becomes the most likely of tab, semicolon, comma
 * and blank. A # comment that ends a blank-separated row is dropped. False as for fields_split.
 */
bool split_row(Fields *row, Span line, char *separator);

/*
 * If `line` has an unclosed quote, appends the lines up to the one that closes it, separated by
 * blanks. They start `*offset` bytes ahead, as for reader_peek_line. Returns their count, or 0.
 */
size_t join_quoted_lines(Reader *reader, size_t *offset, ByteBuffer *line);

/* True for an empty field, and for a null as R, Python and SQL write it. */
bool is_missing_value(Span field);
/* True for any spelling of inf, and for the text or the value of `no_arc`, unless that is empty. */
bool is_no_arc_text(Span weight, Span no_arc);
/* True for that, and for a number. */
bool is_weight_text(Span field, Span no_arc);
/* As is_no_arc_text in a matrix, where a dash and an empty cell mean no arc too. */
bool is_no_arc_cell(Span cell, Span no_arc);

#endif
