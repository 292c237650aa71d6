/* Adjacency matrices. The cell in row i and column j is the weight of the arc from i to j. */
#include "import/matrix_layout.h"
#include "stream/locate.h"

#include "stream/arc_lines.h"

#include <stdlib.h>

typedef struct {
	const GraphOptions *options;
	MatrixLayout layout;
	Table *table;
	Arcs *arcs;
	Vertices row_vertices;   /* column j is vertex j */
	Vertex *vertex_rows;     /* for each of those, 1 plus its row; or 0 */
	size_t width;            /* cells stored per row; may include padding */
	size_t max_filled_count; /* over all rows */
	DecimalArray cells;      /* row-major; null for no arc */
} Matrix;

/* Returns an error suffix that lists other formats, unless -f selected this one. */
static const char *get_format_hint(const Matrix *matrix)
{
	static const char hint[] =
		". Columns of arcs need a header, or graphparse -c FROM,TO -w WEIGHT with their "
		"numbers; a map goes through dem2graph first";
	return matrix->options->form ? "" : hint;
}

static Vertex intern_vertex(Matrix *matrix, Span name, SourceLocation location)
{
	char digits[NUMBER_BYTES];
	name = unescape_csv_field(name);
	if (!require_printable(name, "vertex name", location).length)
		fail_at(location, "a vertex name is empty");
	return arcs_intern(matrix->arcs, normalise_vertex_id(name, digits));
}

static void intern_column_names(Matrix *matrix)
{
	const PreviewRow *names = matrix->layout.names;
	for (size_t i = 0; names && i < matrix->width; i++) {
		Span name = row_get_field(names, matrix->layout.has_corner + i);
		if (intern_vertex(matrix, name, names->location) != i)
			fail_at(names->location, "duplicate column name '%.*s'", SPAN_ARGS(name));
	}
}

static void read_cell(Matrix *matrix, Span cell, bool is_diagonal)
{
	Reader *reader = matrix->table->reader;
	Span no_arc = matrix->options->no_arc;
	Decimal weight;
	DecimalStatus status = table_parse_number(matrix->table, cell, &weight);
	if ((status != DECIMAL_OK || no_arc.length) && is_no_arc_cell(cell, no_arc)) {
		decimals_push(&matrix->cells, NULL_DECIMAL);
		return;
	}
	if (status != DECIMAL_OK)
		reader_fail(reader,
			    "the weight '%.*s' is %s; if it means no arc, use graphparse -x '%.*s'",
			    SPAN_ARGS(cell),
			    status == DECIMAL_OVERFLOW ? "too large" : "not a number",
			    SPAN_ARGS(cell));
	if (is_diagonal && weight.units)
		reader_fail(reader,
			    "invalid adjacency matrix: %.*s on the diagonal, expected 0%s. If that "
			    "value means no arc, use graphparse -x %.*s",
			    SPAN_ARGS(cell), get_format_hint(matrix), SPAN_ARGS(cell));
	decimals_push(&matrix->cells, weight);
}

static void read_row(Matrix *matrix)
{
	const Fields *row = &matrix->table->row;
	Reader *reader = matrix->table->reader;
	size_t name_count = matrix->layout.has_row_names,
	       filled_count = fields_count_unpadded(row) - name_count;
	if (row->count < name_count + matrix->width || filled_count > matrix->width)
		reader_fail(reader, "this row of the matrix has %zu cells; expected %zu%s",
			    filled_count, matrix->width, get_format_hint(matrix));
	if (matrix->row_vertices.count == matrix->width && !(name_count && matrix->options->form))
		reader_fail(reader,
			    "an adjacency matrix is square, but this has more than %zu rows%s",
			    matrix->width, get_format_hint(matrix));
	Vertex vertex = name_count ? intern_vertex(matrix, row->items[0], reader_locate(reader))
				   : (Vertex)matrix->row_vertices.count;
	if (vertex >= matrix->width && !matrix->options->form)
		reader_fail(reader,
			    "row name '%.*s' matches no column; if rows and columns are different "
			    "vertices, use graphparse -f matrix",
			    SPAN_ARGS(row->items[0]));
	if (vertex < matrix->width && matrix->vertex_rows[vertex])
		reader_fail(reader, "duplicate row name '%.*s'", SPAN_ARGS(row->items[0]));
	APPEND(&matrix->row_vertices, vertex);
	if (vertex < matrix->width)
		matrix->vertex_rows[vertex] = (Vertex)matrix->row_vertices.count;
	matrix->max_filled_count = MAX(matrix->max_filled_count, filled_count);
	for (size_t i = 0; i < matrix->width; i++)
		read_cell(matrix, row->items[name_count + i], i == vertex);
}

/* Counts the columns, excluding padding. A non-square matrix requires row names and -f. */
static size_t count_columns(const Matrix *matrix)
{
	const MatrixLayout *layout = &matrix->layout;
	size_t row_count = matrix->row_vertices.count;
	size_t column_count = layout->names || layout->vertex_count
				      ? matrix->width
				      : MAX(row_count, matrix->max_filled_count);
	if (!row_count ||
	    (row_count != column_count && !(layout->has_row_names && matrix->options->form)))
		reader_fail(matrix->table->reader,
			    "an adjacency matrix is square, but this is %zu by %zu%s", row_count,
			    column_count,
			    layout->has_row_names && row_count
				    ? "; if nothing is missing, use graphparse -f matrix"
			    : layout->vertex_count ? "; the file may be truncated"
						   : get_format_hint(matrix));
	return column_count;
}

/* True if the matrix has no other marker for a missing arc. */
static bool zero_means_no_arc(const Matrix *matrix, size_t column_count)
{
	if (matrix->options->no_arc.length)
		return false;
	for (size_t row = 0; matrix->cells.has_nulls && row < matrix->row_vertices.count; row++)
		for (size_t column = 0; column < column_count; column++)
			if (column != matrix->row_vertices.items[row] &&
			    decimals_is_null(&matrix->cells, row * matrix->width + column))
				return false;
	return true;
}

/*
 * True if the cells prove that a zero is not a cost: in a distance matrix, d(i, j) = 0 implies
 * d(i, k) <= d(j, k) for each k. Only one zero in each row is tested, to keep the time linear.
 */
static bool violates_triangle_inequality(const Matrix *matrix, size_t row, size_t zero_column)
{
	const DecimalArray *cells = &matrix->cells;
	size_t other = matrix->vertex_rows[zero_column];
	for (size_t k = 0; other && k < matrix->width; k++) {
		size_t i = row * matrix->width + k, j = (other - 1) * matrix->width + k;
		if (!decimals_is_null(cells, i) &&
		    decimals_get(cells, i) >
			    (decimals_is_null(cells, j) ? 0 : decimals_get(cells, j)))
			return true;
	}
	return false;
}

/* For a matrix with row names, as the solvers write it, and no other marker of a missing arc. */
static void reject_ambiguous_zeros(const Matrix *matrix)
{
	bool has_zero = false;
	for (size_t row = 0; row < matrix->row_vertices.count; row++)
		for (size_t column = 0; column < matrix->width; column++) {
			if (column == matrix->row_vertices.items[row] ||
			    decimals_get(&matrix->cells, row * matrix->width + column))
				continue;
			if (violates_triangle_inequality(matrix, row, column))
				return;
			has_zero = true;
			break;
		}
	if (has_zero)
		fail_at((SourceLocation){matrix->table->reader->name, 0},
			"0 off the diagonal is ambiguous; use graphparse -x inf if it is a cost, "
			"or -x 0 if it means no arc");
}

static void reject_ambiguous_minus_one(const Matrix *matrix)
{
	const DecimalArray *cells = &matrix->cells;
	int64_t minus_one;
	if (matrix->options->no_arc.length || !scale_units_up(-1, cells->decimals, &minus_one) ||
	    cells->min != minus_one)
		return;
	for (size_t i = 0; i < cells->count; i++)
		if (decimals_get(cells, i) < 0 && decimals_get(cells, i) > minus_one)
			return;
	fail_at((SourceLocation){matrix->table->reader->name, 0},
		"-1 is ambiguous; use graphparse -x -1 if it means no arc, and -x 0 or -x inf if "
		"it is a weight");
}

static void add_arcs(const Matrix *matrix, size_t column_count)
{
	const DecimalArray *cells = &matrix->cells;
	bool skip_zeros = zero_means_no_arc(matrix, column_count);
	if (skip_zeros && matrix->layout.has_row_names)
		reject_ambiguous_zeros(matrix);
	ArcBatch batch = EMPTY_BATCH;
	for (size_t row = 0; row < matrix->row_vertices.count; row++) {
		Vertex tail = matrix->row_vertices.items[row];
		for (Vertex head = 0; head < column_count; head++) {
			size_t i = row * matrix->width + head;
			if (head == tail || decimals_is_null(cells, i) ||
			    (skip_zeros && !decimals_get(cells, i)))
				continue;
			batch_add(&batch, tail, head, decimals_get_number(cells, i));
		}
		arcs_take(matrix->arcs, &batch);
	}
	batch_free(&batch);
}

static void declare_all_vertices(Arcs *arcs, size_t column_count)
{
	size_t count = names_count(&arcs->names);
	if (!count) {
		arcs->declared_count = (Vertex)column_count;
		return;
	}
	bool *is_kept = memset(allocate(count, sizeof *is_kept), true, count * sizeof *is_kept);
	arcs_keep_vertices(arcs, is_kept, count);
	free(is_kept);
}

bool read_adjacency_matrix(Table *table, const GraphOptions *options, Arcs *arcs)
{
	Preview *preview = &table->preview;
	Matrix matrix = {options, .table = table, .arcs = arcs, .cells = EMPTY_DECIMALS};
	const MatrixLayout *layout = &matrix.layout;
	if (!find_matrix_layout(preview, options, &matrix.layout))
		return false;
	const PreviewRow *first =
		layout->names ? layout->names : preview_get_row(preview, layout->header_row_count);
	matrix.width = layout->names          ? first->width - layout->has_corner
		       : layout->vertex_count ? (size_t)layout->vertex_count
					      : first->fields.count;
	matrix.vertex_rows = allocate_zeroed(matrix.width, sizeof *matrix.vertex_rows);
	intern_column_names(&matrix);
	table_skip_header(table, (Header){.row_count = layout->header_row_count});
	table->separator = first->separator;
	table->width = layout->has_row_names ? matrix.width + 1 : 0;
	while (table_read_row(table))
		read_row(&matrix);
	size_t column_count = count_columns(&matrix);
	reject_ambiguous_minus_one(&matrix);
	add_arcs(&matrix, column_count);
	declare_all_vertices(arcs, column_count);
	vertices_free(&matrix.row_vertices);
	free(matrix.vertex_rows);
	decimals_free(&matrix.cells);
	return true;
}
