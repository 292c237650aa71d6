#include "import/line_table.h"

#include "base/radix_sort.h"
#include "import/directions.h"
#include "import/wkt_line.h"
#include "stream/stream.h"

#include <math.h>

void line_rows_add(LineRows *rows, Table *table, LineColumns columns)
{
	EdgeShapes *shapes = &rows->shapes;
	Span wkt = fields_get(&table->row, columns.geometry),
	     name = fields_get(&table->row, columns.name);
	size_t first = shapes->points.count;
	bool is_wkb = span_starts_with(wkt, "010") || span_starts_with(wkt, "00");
	if (is_wkb && !rows->has_warned)
		warn_at(reader_locate(table->reader),
			"the geometry is WKB, and is ignored; export it as WKT, with ST_AsText");
	rows->has_warned |= is_wkb;
	if (!is_wkb && !is_missing_value(wkt) && !parse_wkt_line(wkt, &shapes->points))
		reader_fail(table->reader,
			    "invalid geometry '%.*s'; expected a complete WKT LINESTRING or "
			    "MULTILINESTRING",
			    SPAN_ARGS(wkt));
	require_printable(name, "name", reader_locate(table->reader));
	APPEND(shapes, ((EdgeShape){first, shapes->points.count - first, 0}));
	strings_add(&shapes->names, is_missing_value(name) ? span_of("") : name,
		    table->reader->line);
}

void line_rows_free(LineRows *rows)
{
	edge_shapes_free(&rows->shapes);
	free(rows->weights);
}

static bool *find_parallel_rows(Arcs *rows)
{
	size_t count = rows->heads.count;
	bool *is_parallel = allocate_zeroed(count, sizeof *is_parallel);
	KeyValue *order = allocate(count, sizeof *order);
	arcs_expand_tails(rows);
	for (size_t i = 0; i < count; i++) {
		uint64_t tail = rows->tails.items[i], head = rows->heads.items[i];
		order[i] = (KeyValue){MIN(tail, head) << 32 | MAX(tail, head), i};
	}
	order = radix_sort(order, count);
	for (size_t i = 1; i < count; i++)
		if (order[i].key == order[i - 1].key)
			is_parallel[order[i].value] = is_parallel[order[i - 1].value] = true;
	free(order);
	return is_parallel;
}

RowWeights *list_shape_weights(Arcs *rows, const Directions *directions, bool is_undirected)
{
	RowWeights *weights = allocate(rows->heads.count, sizeof *weights);
	bool *is_parallel = find_parallel_rows(rows);
	for (size_t i = 0; i < rows->heads.count; i++) {
		weights[i] = get_row_weights(directions, &rows->weights, i);
		Decimal *pair = weights[i].by_direction;
		if (!is_parallel[i] && decimal_to_double(pair[0]) == decimal_to_double(pair[1]))
			pair[1] = NULL_DECIMAL;
		if (is_parallel[i] && is_undirected && pair[1].units == WIDE_NULL)
			pair[1] = pair[0];
	}
	free(is_parallel);
	return weights;
}

static void add_shape(GraphPart *graph, const Span ids[2], Decimal weight, Span name,
		      const Point *interior, size_t count)
{
	EdgeShapes *shapes = &graph->shapes;
	ByteBuffer *lines = &graph->edge_lines;
	Writer *out = &(Writer){lines->bytes, lines->length, .capacity = lines->capacity};
	APPEND(shapes, ((EdgeShape){shapes->points.count, count, decimal_to_double(weight)}));
	strings_add(&shapes->names, name, 0);
	for (size_t i = 0; i < count; i++)
		APPEND(&shapes->points, interior[i]);
	write_text(out, "edge");
	for (size_t i = 0; i < 2; i++) {
		name_list_add(&shapes->ids, ids[i]);
		write_char(out, ' ');
		write_field(out, ids[i]);
	}
	stream_write_shape(out, weight, name, interior, count);
	*lines = (ByteBuffer){out->bytes, out->length, out->capacity};
}

void graph_add_shapes(GraphPart *graph, const Span ids[2], const RowWeights *weights, Span name,
		      PointList *interior)
{
	for (size_t i = 0; i < 2; i++) {
		if (weights->by_direction[i].units == WIDE_NULL)
			continue;
		if (i)
			reverse_line(interior);
		add_shape(graph, (Span[]){ids[i], ids[!i]}, weights->by_direction[i], name,
			  interior->items, interior->count);
	}
}

static Point get_end_point(const EdgeShapes *shapes, size_t row, bool is_last)
{
	const EdgeShape *shape = &shapes->items[row];
	return shapes->points.items[shape->first_point + (is_last ? shape->point_count - 1 : 0)];
}

/* In the coordinates' own units. It is 0 if either point is unknown. */
static double measure_gap(Point a, Point b)
{
	return isnan(a.x) || isnan(b.x) ? 0 : fabs(a.x - b.x) + fabs(a.y - b.y);
}

/* True if the row's line runs from its second vertex to its first. */
static bool is_reversed(const EdgeShapes *shapes, size_t row, Point from, Point to)
{
	Point first = get_end_point(shapes, row, false), last = get_end_point(shapes, row, true);
	return measure_gap(from, last) + measure_gap(to, first) <
	       measure_gap(from, first) + measure_gap(to, last);
}

/*
 * A line may run either way. A vertex is at the end of its first line that its other lines come
 * nearest to or, if that does not decide it, at the end that its neighbour does not take.
 */
static Point *locate_vertices(const EdgeShapes *shapes, const Vertex *ends, size_t vertex_count)
{
	typedef struct {
		size_t first_end; /* an index into `ends`, plus 1 */
		double gaps[2];
	} Candidates;
	Candidates *all = allocate_zeroed(vertex_count, sizeof *all);
	for (size_t end = 0; end < 2 * shapes->count; end++) {
		Candidates *own = &all[ends[end]];
		if (!shapes->items[end / 2].point_count)
			continue;
		own->first_end = own->first_end ? own->first_end : end + 1;
		for (size_t i = 0; i < 2; i++) {
			Point point = get_end_point(shapes, (own->first_end - 1) / 2, i);
			own->gaps[i] +=
				fmin(measure_gap(point, get_end_point(shapes, end / 2, false)),
				     measure_gap(point, get_end_point(shapes, end / 2, true)));
		}
	}
	Point *points = allocate(vertex_count, sizeof *points);
	for (size_t v = 0; v < vertex_count; v++)
		points[v] = all[v].gaps[0] == all[v].gaps[1]
				    ? (Point){NAN, NAN}
				    : get_end_point(shapes, (all[v].first_end - 1) / 2,
						    all[v].gaps[1] < all[v].gaps[0]);
	for (size_t end = 0; end < 2 * shapes->count; end++)
		if (shapes->items[end / 2].point_count && isnan(points[ends[end]].x))
			points[ends[end]] = get_end_point(
				shapes, end / 2,
				end % 2 != is_reversed(shapes, end / 2, points[ends[end / 2 * 2]],
						       points[ends[end | 1]]));
	free(all);
	return points;
}

/* Sets `line` to the row's points between `from` and `to`. False if it is far from those. */
static bool extract_interior(const EdgeShapes *shapes, size_t row, Point from, Point to,
			     PointList *line)
{
	const EdgeShape *shape = &shapes->items[row];
	line->count = 0;
	for (size_t i = 0; i < shape->point_count; i++) {
		Point point = shapes->points.items[shape->first_point + i];
		if (!isnan(point.x) &&
		    (!line->count || !are_points_equal(point, line->items[line->count - 1])))
			APPEND(line, point);
	}
	if (!line->count || isnan(from.x) || isnan(to.x)) {
		line->count = 0;
		return true;
	}
	if (is_reversed(shapes, row, from, to))
		reverse_line(line);
	double first_gap = measure_gap(from, line->items[0]),
	       last_gap = measure_gap(to, line->items[line->count - 1]);
	double length = measure_polyline(line, false), tolerance = 1e-6 * length + 2e-9;
	line->count -= last_gap <= tolerance;
	if (line->count && first_gap <= tolerance)
		memmove(line->items, line->items + 1, --line->count * sizeof *line->items);
	return first_gap + last_gap <=
	       10 * (length + measure_gap(from, to)) + 1e-3 * (fabs(from.x) + fabs(from.y));
}

void attach_line_rows(const LineRows *rows, CoordinateKind kind, Document *document)
{
	GraphPart *graph = &document->graph;
	const EdgeShapes *shapes = &rows->shapes;
	const Names *names = &graph->arcs.names;
	Vertex vertex_count = (Vertex)arcs_count_vertices(&graph->arcs);
	Vertex *ends = resolve_ids(&shapes->ids, names, vertex_count);
	bool has_points = graph->points.ids.count;
	Point *points = has_points ? points_index_by_vertex(&graph->points, names, vertex_count)
				   : locate_vertices(shapes, ends, vertex_count);
	char digits[2][NUMBER_BYTES];
	for (Vertex v = 0; !has_points && v < vertex_count; v++)
		if (!isnan(points[v].x))
			points_add(&graph->points, names_get_text(names, v, digits[0]),
				   round_coordinate(points[v].x), round_coordinate(points[v].y));
	if (!has_points && graph->points.ids.count) {
		SourceLocation location = {document->location.file, 0};
		point_list_resolve_kind(&graph->points, kind, location);
		point_list_match_vertices(graph, location);
	}
	PointList line = {0};
	for (size_t row = 0; row < shapes->count; row++) {
		Vertex from = ends[2 * row], to = ends[2 * row + 1];
		Span ids[2] = {names_get_text(names, from, digits[0]),
			       names_get_text(names, to, digits[1])};
		if (!extract_interior(shapes, row, points[from], points[to], &line))
			fail_at((SourceLocation){document->location.file,
						 shapes->names.items[row].line},
				"the geometry is far from the points of '%.*s' and '%.*s'; "
				"expected the same coordinate system. To ignore the ids, use "
				"graphparse -f lines",
				SPAN_ARGS(ids[0]), SPAN_ARGS(ids[1]));
		graph_add_shapes(graph, ids, &rows->weights[row], strings_get(&shapes->names, row),
				 &line);
	}
	free(line.items);
	free(points);
	free(ends);
}
