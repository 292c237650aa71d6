/* A table of lines with no endpoint columns. A vertex is a line's end, or a shared coordinate. */
#include "base/radix_sort.h"
#include "import/directions.h"
#include "import/edge_columns.h"
#include "import/line_table.h"

#include <math.h>

/* A part of a row's line, between two indexes of its points. */
typedef struct {
	size_t row, first, last;
	double length;
} LineEdge;

typedef struct {
	LineRows rows;
	ArcLines *values; /* each row's weight and directions, as a loop at vertex 0 */
	Vertex *vertices; /* for each point; 0 unless it is a vertex */
	LineEdge *items;
	size_t count, capacity;
	Directions directions; /* of the edges */
	ArcBatch batch;
	bool is_unweighted, is_geographic;
	double metres; /* in a unit of length, or 0 */
} LineLayer;

static uint64_t get_sort_key(double coordinate)
{
	uint64_t bits;
	coordinate += 0.0; /* -0 is 0 */
	memcpy(&bits, &coordinate, sizeof bits);
	return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

/* Vertices are numbered from 1 by x and then y, so the order of the rows does not matter. */
static Vertex *number_vertices(const EdgeShapes *shapes, Points *vertex_points)
{
	const Point *points = shapes->points.items;
	size_t count = 0, total = shapes->points.count;
	Vertex *vertices = allocate_zeroed(total, sizeof *vertices), vertex_count = 0;
	KeyValue *order = allocate(total, sizeof *order);
	for (size_t row = 0; row < shapes->count; row++)
		for (size_t first = shapes->items[row].first_point,
			    end = first + shapes->items[row].point_count, i = first;
		     i < end; i++) {
			if (isnan(points[i].x))
				continue;
			vertices[i] = i == first || i + 1 == end || isnan(points[i - 1].x) ||
				      isnan(points[i + 1].x);
			order[count++] = (KeyValue){get_sort_key(points[i].y), i};
		}
	order = radix_sort(order, count);
	for (size_t i = 0; i < count; i++)
		order[i].key = get_sort_key(points[order[i].value].x);
	order = radix_sort(order, count);
	for (size_t first = 0, end = 1; first < count; first = end++) {
		Point point = points[order[first].value];
		while (end < count && are_points_equal(point, points[order[end].value]))
			end++;
		if (end == first + 1 && !vertices[order[first].value])
			continue;
		char digits[NUMBER_BYTES];
		points_add(vertex_points, format_uint(digits, ++vertex_count),
			   round_coordinate(point.x), round_coordinate(point.y));
		for (size_t i = first; i < end; i++)
			vertices[order[i].value] = vertex_count;
	}
	free(order);
	return vertices;
}

/* To a millionth of the row's value, or exactly if the share is whole. */
static Decimal get_share(const DecimalArray *values, size_t row, double share)
{
	Decimal value = decimals_get_number(values, row);
	if (decimals_is_null(values, row) || share == 1)
		return value;
	int extra =
		value.decimals < 6 && llabs(value.units) < pow10_int(12) ? 6 - value.decimals : 0;
	return (Decimal){llround((double)value.units * pow10_real(extra) * share),
			 value.decimals + extra, false};
}

/* Appends the row's edges, and returns their total length. */
static double split_line_at_vertices(LineLayer *layer, size_t row)
{
	const EdgeShape *shape = &layer->rows.shapes.items[row];
	Point *points = layer->rows.shapes.points.items;
	double total = 0;
	for (size_t first = shape->first_point, i = first + 1;
	     i < shape->first_point + shape->point_count; i++) {
		if (isnan(points[i - 1].x))
			first = i;
		if (first == i || !layer->vertices[i])
			continue;
		double length = measure_polyline(&(PointList){points + first, i - first + 1, 0},
						 layer->is_geographic);
		APPEND(layer, ((LineEdge){row, first, i, length}));
		total += length;
		first = i;
	}
	return total;
}

/* If the row has a weight, its edges share that in proportion to their lengths. */
static void add_arc(LineLayer *layer, const LineEdge *edge, double row_length)
{
	const DecimalArray *weights = &layer->values->arcs->weights;
	const Directions *given = &layer->values->directions;
	bool has_share = layer->values->columns.weight != NO_COLUMN && row_length > 0;
	double share = has_share ? edge->length / row_length : 1;
	size_t row = edge->row;
	Decimal weight = has_share || layer->is_unweighted || decimals_is_null(weights, row)
				 ? get_share(weights, row, share)
			 : layer->metres > 0
				 ? (Decimal){llround(edge->length * layer->metres * 1e3), 3, false}
				 : round_coordinate(edge->length);
	batch_add(&layer->batch, layer->vertices[edge->first], layer->vertices[edge->last], weight);
	byte_buffer_append_byte(&layer->directions.by_row, given->by_row.bytes[row]);
	for (size_t side = 0; given->costs.count && side < 2; side++) {
		const DecimalArray *costs = side ? &given->reverse_costs : &given->costs;
		decimals_push(side ? &layer->directions.reverse_costs : &layer->directions.costs,
			      get_share(costs, row, decimals_get(costs, row) < 0 ? 1 : share));
	}
}

static void add_shapes(const LineLayer *layer, GraphPart *graph)
{
	const EdgeShapes *shapes = &layer->rows.shapes;
	for (size_t i = 0; i < layer->count; i++) {
		LineEdge edge = layer->items[i];
		char digits[2][NUMBER_BYTES];
		Span ids[2] = {format_uint(digits[0], layer->vertices[edge.first]),
			       format_uint(digits[1], layer->vertices[edge.last])};
		PointList interior = {shapes->points.items + edge.first + 1,
				      edge.last - edge.first - 1, 0};
		graph_add_shapes(graph, ids, &layer->rows.weights[i],
				 strings_get(&shapes->names, edge.row), &interior);
	}
}

static void read_rows(LineLayer *layer, Table *table)
{
	LineColumns columns = find_line_columns(&table->header);
	Directions *directions = &layer->values->directions;
	size_t junction = header_find_named_column(&table->header, "junction");
	while (table_read_row(table)) {
		arc_lines_add_row(layer->values);
		line_rows_add(&layer->rows, table, columns);
		if (directions->columns.oneway == NO_COLUMN)
			byte_buffer_append_byte(
				&directions->by_row,
				(char)parse_oneway(span_of(""), fields_get(&table->row, junction),
						   STYLE_ONEWAY));
	}
}

bool read_line_layer(ArcLines *lines, const GraphOptions *options, Document *document)
{
	Header header = find_line_header(&lines->table->preview, options);
	if (!header.roles)
		return false;
	GraphPart *graph = &document->graph;
	LineLayer layer = {.values = lines,
			   .directions = NO_DIRECTIONS,
			   EMPTY_BATCH,
			   .is_unweighted = span_is(options->weight, "0")};
	table_skip_header(lines->table, header);
	select_line_columns(lines, options);
	read_rows(&layer, lines->table);
	layer.vertices = number_vertices(&layer.rows.shapes, &graph->points);
	SourceLocation location = {document->location.file, 0};
	if (!graph->points.ids.count)
		fail_at(location, "no row has a line; expected WKT LINESTRING values");
	point_list_resolve_kind(&graph->points, options->coordinates, location);
	layer.is_geographic = graph->points.is_geographic;
	layer.metres = document_get_metres_per_unit(document);
	for (size_t row = 0, i = 0; row < layer.rows.shapes.count; row++)
		for (double length = split_line_at_vertices(&layer, row); i < layer.count; i++)
			add_arc(&layer, &layer.items[i], length);
	arcs_replace(&graph->arcs, &layer.batch);
	layer.directions.is_weight_cost = lines->directions.is_weight_cost;
	layer.directions.is_directed =
		options->is_directed || options->is_undirected || has_row_per_arc(&header, options);
	layer.rows.weights =
		list_shape_weights(&graph->arcs, &layer.directions, options->is_undirected);
	add_shapes(&layer, graph);
	apply_directions(&graph->arcs, &layer.directions);
	document->answers.unit = layer.metres > 0 && !options->weight.length ? "m" : "";
	batch_free(&layer.batch);
	directions_free(&layer.directions);
	line_rows_free(&layer.rows);
	free(layer.vertices);
	free(layer.items);
	return true;
}
