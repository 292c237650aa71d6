/* The first rows of a table, split but not yet consumed, for detecting its format. */
#ifndef TABLE_PREVIEW_H
#define TABLE_PREVIEW_H

#include "base/string_list.h"
#include "graph/names.h"
#include "table/dialect.h"

/* A header or the first values are searched for in the first MAX_TITLE_ROWS rows. */
enum { MAX_TITLE_ROWS = 20, MAX_PREVIEW_ROWS = MAX_TITLE_ROWS + 8 };

typedef struct {
	ByteBuffer text;
	Fields fields; /* split by the separator detected in this row */
	char separator;
	size_t width;                    /* as by fields_count_unpadded; never 0 */
	size_t number_count, word_count; /* a word is neither a number nor a marker of no value */
	SourceLocation location;
	uint64_t last_line;
	size_t end; /* the offset of the next line from the reader's position */
} PreviewRow;

typedef struct {
	Reader *reader;
	uint64_t line;
	/* The caller may set these three. */
	bool is_interactive;     /* only the first row may be waited for */
	Span no_arc;             /* one more marker of no value */
	const Names *vertex_ids; /* a row of two of these is no header */
	StringList comments;     /* those above the first row, without their # or % */
	PreviewRow rows[MAX_PREVIEW_ROWS], comment_row;
	size_t count;
	size_t offset; /* of the next line to peek */
} Preview;

void preview_free(Preview *preview);

/* Row i, not counting empty rows or comments. NULL past the end, or past MAX_PREVIEW_ROWS. */
const PreviewRow *preview_get_row(Preview *preview, size_t i);
/* Comment i, split as a row. It lasts until the next call. */
const PreviewRow *preview_split_comment(Preview *preview, size_t i);
/* In a table of numbers: the first row from `index` on with values, or that could head them. */
size_t preview_skip_titles(Preview *preview, size_t index);

/* True if the fields from `first_field` on count up, from a number that is at most `max_start`. */
bool row_has_indexes(const PreviewRow *row, size_t first_field, uint64_t max_start);

static inline Span row_get_text(const PreviewRow *row)
{
	return span_trim(byte_buffer_get_span(&row->text));
}

/* Empty past the row's end. */
static inline Span row_get_field(const PreviewRow *row, size_t i)
{
	return fields_get(&row->fields, i);
}

/* `row` may be NULL. */
static inline bool row_has_width(const PreviewRow *row, size_t width)
{
	return row && fields_have_width(&row->fields, width);
}

#endif
