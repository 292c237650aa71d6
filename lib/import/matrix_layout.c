#include "import/matrix_layout.h"

#include "import/edge_columns.h"

static bool is_zero_or_no_arc(Span cell, Span no_arc)
{
	Decimal number;
	return is_no_arc_cell(cell, no_arc) ||
	       (decimal_parse(cell, &number) == DECIMAL_OK && !number.units);
}

/* True if the rows from `first_row` on are a square matrix with a zero or empty diagonal. */
static bool is_hollow_square(Preview *preview, size_t first_row, size_t side)
{
	Span no_arc = preview->no_arc;
	for (size_t i = 0; i < side && first_row + i < MAX_PREVIEW_ROWS; i++) {
		const PreviewRow *row = preview_get_row(preview, first_row + i);
		if (!row_has_width(row, side) || !is_zero_or_no_arc(row_get_field(row, i), no_arc))
			return false;
	}
	return !preview_get_row(preview, first_row + side);
}

/*
 * True if the rows below `first_row` start with the names that it has from field `first_name_field`
 * on. After an empty corner, one such row is sufficient.
 */
static bool has_matching_row_names(Preview *preview, size_t first_row, size_t first_name_field)
{
	const PreviewRow *names = preview_get_row(preview, first_row);
	size_t count = names->width - first_name_field;
	for (size_t i = 0; i < MIN(count, row_get_field(names, 0).length ? 3 : 1); i++) {
		const PreviewRow *row = preview_get_row(preview, first_row + 1 + i);
		Span name = row_get_field(names, first_name_field + i);
		if (is_comment(name))
			return true; /* Its row is not in the preview. */
		if (!name.length || !row_has_width(row, count + 1) ||
		    get_vertex_key(row_get_field(row, 0)) != get_vertex_key(name))
			return false;
	}
	return count > 0;
}

/* Numeric row and column names with an empty diagonal also parse as an unnamed symmetric matrix. */
static void reject_ambiguous_names(Preview *preview, size_t first_row)
{
	const PreviewRow *names = preview_get_row(preview, first_row),
			 *row = preview_get_row(preview, first_row + 1);
	if (!row_has_indexes(names, 1, 1) && row && !row_get_field(row, 1).length &&
	    names->number_count == names->width - 1)
		fail_at(names->location,
			"this row is ambiguous: its numbers may be names or weights. Start it with "
			"a word for names, or with 0 for weights");
}

static bool detect_named_layout(Preview *preview, size_t first_row, MatrixLayout *layout)
{
	Span no_arc = preview->no_arc;
	const PreviewRow *names = preview_get_row(preview, first_row),
			 *row = preview_get_row(preview, first_row + 1);
	Span corner = row_get_field(names, 0);
	*layout = (MatrixLayout){first_row + 1, names, .has_corner = true, .has_row_names = true};
	if (!corner.length && has_matching_row_names(preview, first_row, 1)) {
		reject_ambiguous_names(preview, first_row);
		return true;
	}
	if (!row || !is_zero_or_no_arc(row_get_field(row, 1), no_arc))
		return false;
	if (names->width > 2 && !is_number(corner) && !is_no_arc_cell(corner, no_arc) &&
	    has_matching_row_names(preview, first_row, 1))
		return true;
	/* R and pandas print no corner. Two numbers would be counts. */
	layout->has_corner = false;
	return names->width > (is_number(corner) ? 2U : 1U) &&
	       has_matching_row_names(preview, first_row, 0);
}

static _Noreturn void reject_three_by_three_table(const PreviewRow *row, const char *other_form)
{
	fail_at(row->location,
		"a 3 by 3 table may be an adjacency matrix or three arcs; use graphparse -f "
		"matrix, or -f %s",
		other_form);
}

/* N, or N and another count, above rows of N cells. */
static bool detect_counted_layout(Preview *preview, size_t first_row, const GraphOptions *options,
				  MatrixLayout *layout)
{
	const PreviewRow *row = preview_get_row(preview, first_row),
			 *next = preview_get_row(preview, first_row + 1);
	*layout = (MatrixLayout){.header_row_count = first_row + 1};
	if (row->width > 2 || row->number_count != row->width ||
	    !parse_uint(row_get_field(row, 0), MAX_VERTICES, &layout->vertex_count) ||
	    layout->vertex_count <= row->width || !row_has_width(next, layout->vertex_count))
		return false;
	if (options->form || row->width == 1)
		return true;
	if (!is_hollow_square(preview, first_row + 1, layout->vertex_count))
		return false;
	if (layout->vertex_count == 3)
		reject_three_by_three_table(next, "counted");
	return true;
}

/* True if the rows from `first_row` on are cells, and too wide to be an edge list. */
static bool is_wider_than_edge_list(Preview *preview, size_t first_row)
{
	const PreviewRow *first = preview_get_row(preview, first_row), *row;
	size_t filled = 0;
	for (size_t i = first_row;
	     (row = preview_get_row(preview, i)) && i < first_row + MAX_TITLE_ROWS; i++) {
		if (i == first_row + 1 && row->fields.count != first->fields.count)
			return false;
		filled = MAX(filled, row->width);
	}
	return first->fields.count > 3 && filled > 3;
}

static bool detect_numeric_layout(Preview *preview, size_t first_row, const GraphOptions *options,
				  MatrixLayout *layout)
{
	const PreviewRow *row = preview_get_row(preview, first_row),
			 *next = preview_get_row(preview, first_row + 1);
	if (detect_counted_layout(preview, first_row, options, layout))
		return true;
	*layout = (MatrixLayout){.header_row_count = first_row};
	if (row->width > 3 && row_has_indexes(row, 0, 1) &&
	    is_hollow_square(preview, first_row + 1, row->width))
		*layout = (MatrixLayout){.header_row_count = first_row + 1, .names = row};
	if (options->form && !row_get_field(row, 0).length && next &&
	    !is_zero_or_no_arc(row_get_field(next, 1), options->no_arc))
		*layout = (MatrixLayout){first_row + 1, row, .has_corner = true,
					 .has_row_names = true};
	if (options->form || is_wider_than_edge_list(preview, first_row))
		return true;
	if (!first_row && is_hollow_square(preview, first_row, 3))
		reject_three_by_three_table(row, "edges");
	return false;
}

bool find_matrix_layout(Preview *preview, const GraphOptions *options, MatrixLayout *layout)
{
	bool has_column_options = options->from.length || options->weight.length;
	if (options->form == FORM_MATRIX && has_column_options)
		fail("a matrix has no columns to choose with -c or -w");
	if (options->form ? options->form != FORM_MATRIX : has_column_options)
		return false;
	size_t first_row = preview_skip_titles(preview, 0);
	const PreviewRow *row = preview_get_row(preview, first_row);
	if (detect_named_layout(preview, first_row, layout))
		return true;
	if (!options->form && has_edge_header(preview))
		return false;
	if (!row->word_count)
		return detect_numeric_layout(preview, first_row, options, layout);
	*layout = (MatrixLayout){.header_row_count = first_row + 1, .names = row};
	if (row->width > 2 && row_get_field(row, 0).length && !row->number_count &&
	    is_hollow_square(preview, first_row + 1, row->width))
		return true;
	layout->has_corner = layout->has_row_names = true;
	return options->form == FORM_MATRIX;
}
