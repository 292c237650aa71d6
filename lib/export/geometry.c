#include "export/geometry.h"

#include <stdlib.h>

Point get_vertex_position(const PlotData *data, Vertex vertex)
{
	if (!data->map)
		return data->points ? data->points[vertex] : (Point){NAN, NAN};
	RowCol cell = map_get_row_col(data->map, vertex);
	return (Point){georef_get_x(&data->georef, cell.col),
		       georef_get_y(&data->georef, data->map->row_count, cell.row)};
}

void require_positions(const PlotData *data)
{
	if (!data->map && !data->points)
		fail_at(data->location,
			"the input has no map, and the graph has no coordinates; "
			"add them with graphparse -p, or use -f dot");
	char digits[NUMBER_BYTES];
	for (size_t i = 0; data->points && i < data->route_count; i++) {
		const Vertices *path = &data->routes[i].path;
		for (size_t step = 0; step < path->count; step++)
			if (isnan(data->points[path->items[step]].x))
				fail_at(data->location,
					"route %zu passes '%.*s', which has no point", i + 1,
					SPAN_ARGS(
						get_vertex_name(data, path->items[step], digits)));
	}
}

bool is_geographic(const PlotData *data)
{
	if (!data->map)
		return data->document->graph.points.is_geographic;
	return georef_is_geographic(&data->georef) ||
	       (data->georef.unit == UNIT_UNKNOWN &&
		georef_implies_degrees(&data->georef, data->map->row_count, data->map->col_count));
}

void resolve_map_unit(PlotData *data)
{
	if (data->map && data->georef.dx > 0)
		georef_infer_unit(&data->georef, data->map->row_count, data->map->col_count,
				  data->location);
}

bool has_metric_lengths(const PlotData *data)
{
	return data->map ? data->georef.dx > 0 && data->georef.unit >= UNIT_METRES
			 : document_get_metres_per_unit(data->document) == 1;
}

int64_t get_column_offset(const PlotData *data, Vertex from, Vertex to)
{
	int64_t east =
		(int64_t)map_get_row_col(data->map, to).col - map_get_row_col(data->map, from).col;
	return wrap_column_delta(east,
				 georef_get_column_period(&data->georef, data->map->col_count));
}

/* Excludes both ends. Halves round up, so both directions give the same cells. */
static void rasterise_segment(const PlotData *data, Vertex from, Vertex to, Vertices *cells)
{
	RowCol start = map_get_row_col(data->map, from);
	int64_t cols = data->map->col_count, east = get_column_offset(data, from, to);
	int64_t south = (int64_t)map_get_row_col(data->map, to).row - start.row;
	int64_t steps = MAX(llabs(east), llabs(south));
	for (int64_t i = 1; i < steps; i++) {
		int64_t row = (int64_t)floor(start.row + (double)(south * i) / (double)steps + 0.5);
		int64_t col = (int64_t)floor(start.col + (double)(east * i) / (double)steps + 0.5);
		if (col < 0 || col >= cols)
			col += (col < 0 ? 1 : -1) * (int64_t)georef_get_column_period(
							    &data->georef, data->map->col_count);
		APPEND(cells, (Vertex)(row * cols + col));
	}
}

void rasterise_path(const PlotData *data, const Vertices *path, Vertices *cells)
{
	cells->count = 0;
	for (size_t step = 0; step < path->count; step++) {
		if (step && data->map)
			rasterise_segment(data, path->items[step - 1], path->items[step], cells);
		APPEND(cells, path->items[step]);
	}
}

static double measure_segment(const PlotData *data, const RoutePoint *from, const RoutePoint *to)
{
	if (!data->map)
		return measure_distance(from->position, to->position, is_geographic(data));
	double row = map_get_row_col(data->map, from->vertex).row;
	return georef_measure_move(&data->georef, data->map->row_count, row,
				   map_get_row_col(data->map, to->vertex).row - row,
				   (double)get_column_offset(data, from->vertex, to->vertex));
}

Polyline polyline_start(const PlotData *data, size_t route)
{
	return (Polyline){.data = data, .route = route, .arc = NO_ARC_ID};
}

bool polyline_next(Polyline *line)
{
	const PlotData *data = line->data;
	const Vertices *path = &data->routes[line->route].path;
	RoutePoint point = {NO_VERTEX, .height = NAN, line->point.distance, line->point.cost};
	if (line->count == path->count)
		return false;
	Vertex vertex = path->items[line->count];
	if (data->graph && line->count && line->point.vertex != NO_VERTEX) {
		line->arc = csr_find_arc(data->graph, line->point.vertex, vertex);
		line->interior = geometry_get_interior(&data->geometry, line->arc);
	}
	if (line->interior.count) {
		point.position = *line->interior.first;
		line->interior.first += --line->interior.count ? line->interior.stride : 0;
	} else {
		const DecimalArray *weights = get_route_weights(data, line->route);
		point.vertex = vertex;
		point.position = get_vertex_position(data, vertex);
		if (line->count && (data->graph ? line->arc != NO_ARC_ID : weights->count))
			sum128_add(
				&point.cost,
				decimals_get(weights, data->graph ? line->arc : line->count - 1));
		line->count++;
	}
	if (data->map && data->map->heights.count && !decimals_is_null(&data->map->heights, vertex))
		point.height = decimals_get_real(&data->map->heights, vertex);
	bool is_first = line->count == 1 && point.vertex != NO_VERTEX;
	if (!is_first)
		point.distance += measure_segment(data, &line->point, &point);
	line->previous = is_first ? point : line->point;
	line->point = point;
	return true;
}

Profile profile_start(const PlotData *data, size_t route)
{
	return (Profile){polyline_start(data, route), .point = {NAN, 0}};
}

bool profile_next(Profile *profile)
{
	Polyline *line = &profile->line;
	if (profile->step_index == profile->step_count) {
		if (!polyline_next(line))
			return false;
		profile->step_index = 0;
		profile->step_count =
			map_sample_move(line->data->map, &line->data->georef, line->previous.vertex,
					line->point.vertex, profile->steps);
	}
	StepSample step = profile->steps[profile->step_index++];
	profile->previous = profile->point;
	profile->point = (ProfilePoint){step.height, profile->previous.distance + step.length};
	return true;
}
