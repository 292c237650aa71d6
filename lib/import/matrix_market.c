/* Matrix Market coordinate files. Entry (i, j) is an arc from i to j. */
#include "import/graph_readers.h"

#include "import/directions.h"

#include <inttypes.h>

typedef enum { GENERAL = 1, SYMMETRIC, SKEW_SYMMETRIC } Symmetry;

/* Sets the columns by the type of the entries. */
static Symmetry read_banner(Reader *reader, Columns *columns)
{
	Span line = span_of("");
	while (reader_read_content(reader, "", &line) &&
	       !span_equals_nocase(span_take_word(&line), "%%MatrixMarket"))
		line.length = 0;
	if (!line.length)
		fail_at((SourceLocation){reader->name, 0},
			"invalid banner; expected one like: %%%%MatrixMarket matrix coordinate "
			"real general");
	Span object = span_take_word(&line), layout = span_take_word(&line),
	     field = span_take_word(&line), symmetry = span_take_word(&line);
	if (!span_equals_nocase(object, "matrix") || !span_equals_nocase(layout, "coordinate"))
		reader_fail(reader, "unsupported layout '%.*s %.*s'; expected 'matrix coordinate'",
			    SPAN_ARGS(object), SPAN_ARGS(layout));
	if (!span_find_word(field, "pattern real integer double"))
		reader_fail(reader, "weights must be real, integer or pattern, not '%.*s'",
			    SPAN_ARGS(field));
	*columns = span_equals_nocase(field, "pattern") ? (Columns){0, 1, NO_COLUMN, 2}
							: (Columns){0, 1, 2, 3};
	Symmetry kind = (Symmetry)span_find_word(symmetry, "general symmetric skew-symmetric");
	if (!kind)
		reader_fail(reader,
			    "the matrix must be general, symmetric or skew-symmetric, not '%.*s'",
			    SPAN_ARGS(symmetry));
	return kind;
}

static void add_negated_transpose(Arcs *arcs)
{
	arcs_expand_tails(arcs);
	for (size_t i = 0, count = arcs->heads.count; i < count; i++)
		arcs_add(arcs, arcs->heads.items[i], arcs->tails.items[i],
			 (Decimal){.units = -decimals_get(&arcs->weights, i),
				   .decimals = arcs->weights.decimals});
}

void read_matrix_market(ArcLines *lines)
{
	Reader *reader = lines->table->reader;
	Symmetry symmetry = read_banner(reader, &lines->columns);
	Span sizes;
	if (!reader_read_content(reader, "%", &sizes))
		reader_fail(reader, "missing size line; expected ROWS COLUMNS ENTRIES");
	uint64_t row_count =
		reader_parse_uint(reader, span_take_word(&sizes), MAX_VERTICES, "the row count");
	uint64_t col_count =
		reader_parse_uint(reader, span_take_word(&sizes), MAX_VERTICES, "the column count");
	uint64_t entry_count =
		reader_parse_uint(reader, span_take_word(&sizes), MAX_ARCS, "the entry count");
	uint64_t sizes_line = reader->line;
	if (row_count != col_count)
		reader_fail(reader, "a graph's matrix is square, not %" PRIu64 " by %" PRIu64,
			    row_count, col_count);
	lines->table->separator = ' ';
	arc_lines_declare_vertices(lines, 1, (Vertex)row_count);
	while (table_read_row(lines->table))
		arc_lines_read(lines);
	arc_lines_require_count(lines, entry_count, sizes_line);
	apply_directions(lines->arcs, &NO_DIRECTIONS);
	if (symmetry == SKEW_SYMMETRIC)
		add_negated_transpose(lines->arcs);
	lines->arcs->is_undirected = symmetry == SYMMETRIC;
}
