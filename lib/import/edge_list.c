/* Edge lists: FROM TO [WEIGHT], perhaps under their counts, or any columns under a header. */
#include "import/directions.h"
#include "import/edge_columns.h"

#include <inttypes.h>

/* The counts that a list declares above its arcs. */
typedef struct {
	size_t row_count; /* that hold the counts: none, one, or in Sedgewick's files two */
	uint64_t vertex_count, arc_count;
	SourceLocation location;
} Counts;

static bool is_single_number(const PreviewRow *row)
{
	return row && row->width == 1 && row->number_count;
}

static Counts parse_two_line_counts(Preview *preview)
{
	const PreviewRow *first = preview_get_row(preview, 0),
			 *second = preview_get_row(preview, 1);
	Counts counts = {.row_count = 2, .location = first->location};
	if (!is_single_number(second))
		fail_at(first->location,
			"a lone count must be followed by the arc count or a square "
			"matrix; above a list of arcs, leave it out: sed %" PRIu64 "d",
			first->location.line);
	if (!parse_uint(row_get_field(first, 0), MAX_VERTICES - 1, &counts.vertex_count) ||
	    !parse_uint(row_get_field(second, 0), MAX_ARCS, &counts.arc_count) ||
	    !counts.vertex_count)
		fail_at(first->location,
			"the vertex and arc counts must be integers, up to %" PRIu32, MAX_ARCS);
	counts.location = second->location;
	return counts;
}

/* True if the row is N M, and perhaps more numbers. */
static bool parse_counts(const PreviewRow *row, Counts *counts)
{
	*counts = (Counts){.row_count = 1, .location = row->location};
	return row->number_count == row->width &&
	       parse_uint(row_get_field(row, 0), MAX_VERTICES - 1, &counts->vertex_count) &&
	       parse_uint(row_get_field(row, 1), MAX_ARCS, &counts->arc_count) &&
	       counts->vertex_count;
}

static bool exceeds_vertex_count(Span vertex, uint64_t vertex_count)
{
	NameKey key = get_vertex_key(vertex);
	return key > vertex_count && key < TEXT_KEY;
}

static Counts find_counts(Preview *preview, const GraphOptions *options)
{
	const PreviewRow *first = preview_get_row(preview, 0),
			 *second = preview_get_row(preview, 1);
	Counts counts;
	if (is_single_number(first))
		return parse_two_line_counts(preview);
	bool is_valid = parse_counts(first, &counts);
	if (options->form == FORM_COUNTED && !is_valid)
		fail_at(first->location, "expected the counts of vertices and arcs, not '%.*s'",
			SPAN_ARGS(row_get_text(first)));
	if (options->form == FORM_COUNTED ||
	    (is_valid && !options->form && second && counts.arc_count && second->width > 1 &&
	     second->width != first->width &&
	     !exceeds_vertex_count(row_get_field(second, 0), counts.vertex_count) &&
	     !exceeds_vertex_count(row_get_field(second, 1), counts.vertex_count)))
		return counts;
	return (Counts){0};
}

/* The vertices run from 0 if there is a 0, and from 1 if there is an N; otherwise by convention. */
static void declare_counted_vertices(Arcs *arcs, const Counts *counts)
{
	bool has_names = names_are_used(&arcs->names), has_zero = false;
	if (has_names ? names_count(&arcs->names) > counts->vertex_count
		      : arcs->max_vertex > counts->vertex_count)
		fail_at(counts->location,
			"this line declares %" PRIu64 " vertices, but the arcs %s %zu",
			counts->vertex_count, has_names ? "have" : "go up to",
			has_names ? names_count(&arcs->names) : (size_t)arcs->max_vertex);
	if (has_names)
		return;
	arcs_expand_tails(arcs);
	for (size_t i = 0; i < arcs->heads.count; i++)
		has_zero |= !arcs->tails.items[i] || !arcs->heads.items[i];
	bool reaches_n = arcs->max_vertex == counts->vertex_count,
	     is_sedgewick = counts->row_count == 2;
	arcs->first_declared = !has_zero && (reaches_n || !is_sedgewick);
	arcs->declared_count = (Vertex)counts->vertex_count + (has_zero && reaches_n);
}

/* Fails if the first row, which was read as an arc, also fits the rest as their counts. */
static void reject_possible_counts(const PreviewRow *first, Arcs *arcs)
{
	Counts counts;
	if (!parse_counts(first, &counts) || !counts.arc_count ||
	    counts.arc_count + 1 != arcs->heads.count)
		return;
	bool has_names = names_are_used(&arcs->names);
	if (has_names &&
	    (!arcs->names.has_string_ids || names_count(&arcs->names) > counts.vertex_count + 2))
		return;
	arcs_expand_tails(arcs);
	for (size_t i = 1; !has_names && i < arcs->heads.count; i++)
		if (MAX(arcs->tails.items[i], arcs->heads.items[i]) > counts.vertex_count)
			return;
	fail_at(first->location,
		"this row could be an arc, or the counts of vertices and arcs; use "
		"graphparse -f edges, or -f counted");
}

/* KONECT's files open with a comment such as "% sym unweighted". */
static void apply_konect_comment(const Preview *preview, Arcs *arcs)
{
	if (!preview->comments.count)
		return;
	Span comment = strings_get(&preview->comments, 0), format = span_take_word(&comment);
	if (span_equals_nocase(format, "bip"))
		fail_at((SourceLocation){preview->reader->name, preview->comments.items[0].line},
			"each column of this bipartite graph has its own numbers; distinguish them "
			"with: awk '!/^%%/ { print \"L\" $1, \"R\" $2, $3 }' FILE | graphparse -u");
	arcs->is_undirected |= span_equals_nocase(format, "sym");
}

static void require_edge_row(const PreviewRow *row)
{
	Span first = row_get_field(row, 0);
	if (row->width == 2 &&
	    (column_is_named(first, "nrows ncols") || span_equals_nocase(first, "north:")))
		fail_at(row->location, "this is a terrain file; pipe it through dem2graph first");
	if (row->width < 2 && span_contains(first, '"'))
		fail_at(row->location, "a quote is not closed, or text follows it, in '%.*s'",
			SPAN_ARGS(first));
	if (row->width < 2)
		fail_at(row->location,
			"expected FROM TO [WEIGHT], not '%.*s'; a title needs a header row below "
			"it, and a maze goes through mazeparse and dem2graph",
			SPAN_ARGS(first));
	if (!first.length)
		fail_at(row->location,
			"the first field is empty; if this line heads a matrix, use graphparse -f "
			"matrix");
}

static void read_rows_with_lines(ArcLines *lines, LineColumns columns, LineRows *rows)
{
	for (Table *table = lines->table; table_read_row(table);) {
		arc_lines_add_row(lines);
		line_rows_add(rows, table, columns);
		for (size_t i = 0; i < 2; i++) {
			Span id = table->row.items[i ? lines->columns.to : lines->columns.from];
			name_list_add_keyed(&rows->shapes.ids, get_vertex_key(id), id);
		}
	}
}

static void read_rows(ArcLines *lines, const Counts *counts)
{
	Table *table = lines->table;
	while (table_read_row(table)) {
		if (counts->row_count && lines->arcs->heads.count == counts->arc_count)
			fail_at(counts->location,
				"this line declares %" PRIu64
				" arcs, but more lines follow; if those are "
				"no arcs, cut them off: head -n %" PRIu64,
				counts->arc_count, table->reader->line - 1);
		arc_lines_read(lines);
	}
	if (counts->row_count)
		arc_lines_require_count(lines, counts->arc_count, counts->location.line);
}

static void read_arcs(ArcLines *lines, const Counts *counts, const GraphOptions *options,
		      LineRows *rows)
{
	LineColumns columns = find_line_columns(&lines->table->header);
	if (columns.name == lines->columns.from || columns.name == lines->columns.to ||
	    columns.name == lines->columns.weight)
		columns.name = NO_COLUMN;
	if ((options->keeps_lines && columns.geometry != NO_COLUMN) ||
	    (options->keeps_names && columns.name != NO_COLUMN))
		read_rows_with_lines(lines, columns, rows);
	else
		read_rows(lines, counts);
	if (counts->row_count)
		declare_counted_vertices(lines->arcs, counts);
	else if (!lines->arcs->heads.count)
		reader_fail(lines->table->reader, "the input has no arcs");
}

/* Consumes the title, the header or the counts, and selects the columns. */
static Counts read_header(ArcLines *lines, const GraphOptions *options)
{
	Preview *preview = &lines->table->preview;
	Header header =
		options->form == FORM_COUNTED ? (Header){0} : find_edge_header(preview, options);
	Counts counts = header.row_count ? (Counts){0} : find_counts(preview, options);
	if (counts.row_count)
		header = (Header){.row_count = counts.row_count};
	const PreviewRow *row = preview_get_row(preview, header.row_count);
	lines->columns.count = header.width;
	if (row && !header.width) {
		if (!options->from.length)
			require_edge_row(row);
		header.location = row->location;
		lines->columns.count = row->width;
	}
	table_skip_header(lines->table, header);
	if (lines->columns.count)
		select_edge_columns(lines, options);
	return counts;
}

void read_edge_list(ArcLines *lines, const GraphOptions *options, Document *document)
{
	const Table *table = lines->table;
	const Directions *directions = &lines->directions;
	LineRows rows = {0};
	Counts counts = read_header(lines, options);
	read_arcs(lines, &counts, options, &rows);
	if (!table->header.row_count && !options->form && !options->from.length)
		reject_possible_counts(table->preview.rows, lines->arcs);
	apply_konect_comment(&table->preview, lines->arcs);
	if (directions->columns.style == STYLE_ONEWAY && !options->is_directed &&
	    !options->is_mirrored && are_directions_ambiguous(lines->arcs, directions))
		fail_at(table->header.location,
			"ambiguous oneway column: every two-way row has an opposite row, and their "
			"weights differ; use graphparse --directed for one arc a row, or --mirror "
			"to obey the column");
	if (rows.shapes.count)
		rows.weights = list_shape_weights(lines->arcs, directions, options->is_undirected);
	apply_directions(lines->arcs, directions);
	if (rows.shapes.count && options->points_file)
		point_list_read(options->points_file, options->coordinates, &document->graph);
	if (rows.shapes.count)
		attach_line_rows(&rows, options->coordinates, document);
	line_rows_free(&rows);
}
