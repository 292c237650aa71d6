#include "table/preview.h"
#include "io/no_data.h"

static void free_row(PreviewRow *row)
{
	byte_buffer_free(&row->text);
	fields_free(&row->fields);
}

void preview_free(Preview *preview)
{
	for (size_t i = 0; i < preview->count; i++)
		free_row(&preview->rows[i]);
	free_row(&preview->comment_row);
	strings_free(&preview->comments);
}

static bool is_word(const Preview *preview, Span field)
{
	return !is_number(field) && !is_no_data_text(field) &&
	       !is_no_arc_cell(field, preview->no_arc);
}

/* If its quotes are unbalanced, it returns false, and the whole row is one field. */
static bool analyse_row(const Preview *preview, PreviewRow *row)
{
	Span text = byte_buffer_get_span(&row->text);
	row->separator = 0;
	bool is_balanced = split_row(&row->fields, text, &row->separator);
	if (!is_balanced) {
		row->fields.count = 0;
		APPEND(&row->fields, text);
	}
	row->width = fields_count_unpadded(&row->fields);
	row->number_count = fields_count_numeric(&row->fields);
	row->word_count = 0;
	for (size_t i = 0; i < row->width; i++)
		row->word_count += is_word(preview, row->fields.items[i]);
	return is_balanced;
}

const PreviewRow *preview_split_comment(Preview *preview, size_t i)
{
	PreviewRow *row = &preview->comment_row;
	row->location = (SourceLocation){preview->reader->name, preview->comments.items[i].line};
	row->text.length = 0;
	byte_buffer_append(&row->text, strings_get(&preview->comments, i));
	analyse_row(preview, row);
	return row;
}

static void add_row(Preview *preview, Span line)
{
	PreviewRow row = {.location = {preview->reader->name, preview->line}};
	byte_buffer_append(&row.text, line);
	if (!analyse_row(preview, &row)) {
		preview->line += join_quoted_lines(preview->reader, &preview->offset, &row.text);
		analyse_row(preview, &row);
	}
	row.last_line = preview->line;
	row.end = preview->offset;
	if (row.width)
		preview->rows[preview->count++] = row;
	else
		free_row(&row);
}

const PreviewRow *preview_get_row(Preview *preview, size_t i)
{
	size_t max_count = preview->is_interactive ? 1 : MAX_PREVIEW_ROWS;
	for (Span line; preview->count <= i && i < max_count &&
			reader_peek_line(preview->reader, &preview->offset, &line);) {
		Span trimmed = span_trim(line);
		preview->line++;
		if (!is_comment(trimmed))
			add_row(preview, line);
		else if (!preview->count)
			strings_add(&preview->comments, span_trim(span_skip(trimmed, 1)),
				    preview->line);
	}
	return i < preview->count ? &preview->rows[i] : NULL;
}

/* A title has words, and is neither a damaged row of values nor the header of the `next` row. */
static bool is_title(const Preview *preview, const PreviewRow *row, const PreviewRow *next)
{
	Span first = row_get_field(row, 0);
	if (!row->word_count || (row->number_count > row->word_count && !is_word(preview, first)))
		return false;
	bool lacks_corner =
		span_equals(first, row_get_field(next, 0)) && row_has_width(next, row->width + 1);
	return row->width == 1 || row->separator != next->separator ||
	       next->word_count >= MAX(next->width, 2) ||
	       !(row_has_width(next, row->width) || lacks_corner);
}

size_t preview_skip_titles(Preview *preview, size_t index)
{
	while (index < MAX_TITLE_ROWS && preview_get_row(preview, index + 1) &&
	       is_title(preview, &preview->rows[index], &preview->rows[index + 1]))
		index++;
	return index;
}

bool row_has_indexes(const PreviewRow *row, size_t first_field, uint64_t max_start)
{
	uint64_t start, index;
	if (!parse_uint(row_get_field(row, first_field), max_start, &start))
		return false;
	for (size_t i = first_field; i < row->width; i++)
		if (!parse_uint(row->fields.items[i], UINT32_MAX, &index) || index != start++)
			return false;
	return true;
}
