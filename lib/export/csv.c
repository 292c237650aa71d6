/* Routes as a table, with a row for each of their vertices; or flows, with a row for each arc. */
#include "export/coordinates.h"
#include "export/edges.h"
#include "export/formats.h"
#include "table/fields.h"

/* The first nine columns are fixed. Optional columns follow them. */
static void write_header(Writer *out, const PlotData *data)
{
	OutputFile *file = data->file, needed = {.has_flows = has_flows(data)};
	needed.has_site_columns = has_named_sites(data);
	needed.has_graph_columns = data->graph;
	needed.has_name_column = data->geometry.arc_shapes;
	needed.has_move_costs = has_cost_model(data);
	if (!file->has_header) {
		*file = needed;
		if (file->has_flows)
			write_format(out, "from,to,flow%s\n", file->has_name_column ? ",name" : "");
		else
			write_format(out,
				     "document,route,step,row,col,x,y,height,distance%s%s%s%s\n",
				     data->graph ? ",vertex,cost" : "",
				     file->has_site_columns ? ",from,to" : "",
				     file->has_name_column ? ",name" : "",
				     file->has_move_costs ? ",cost" : "");
	} else if (needed.has_graph_columns > file->has_graph_columns ||
		   needed.has_site_columns > file->has_site_columns ||
		   needed.has_flows != file->has_flows) {
		fail_at(data->location,
			"this document needs other columns than the first; use -o NAME%%d.csv to "
			"write a file for each");
	}
}

static void write_text_field(Writer *out, Span text)
{
	write_char(out, ',');
	write_csv_field(out, text);
}

static void write_integer_field(Writer *out, uint64_t value)
{
	write_uint(out, value);
	write_char(out, ',');
}

static void write_position_fields(Writer *out, const PlotData *data, const RoutePoint *point)
{
	if (data->map) {
		write_integer_field(out, map_get_row_col(data->map, point->vertex).row + 1);
		write_integer_field(out, map_get_row_col(data->map, point->vertex).col + 1);
	} else {
		write_text(out, ",,");
	}
	if (isnan(point->position.x)) {
		write_text(out, ",,,");
		return;
	}
	write_coordinate(out, data, point->position.x);
	write_char(out, ',');
	write_coordinate(out, data, point->position.y);
	write_char(out, ',');
	write_elevation(out, data, point, false, "", "");
	write_char(out, ',');
	if (!isnan(point->distance))
		write_rounded(out, point->distance, 1);
}

static void write_route(Writer *out, const PlotData *data, size_t route)
{
	char digits[NUMBER_BYTES];
	if (!data->routes[route].path.count && !data->document->answers.is_every_pair)
		warn_at(data->location, "No path found. Route %zu has no rows", route + 1);
	for (Polyline line = polyline_start(data, route); polyline_next(&line);) {
		if (line.point.vertex == NO_VERTEX)
			continue;
		write_integer_field(out, data->document_number);
		write_integer_field(out, route + 1);
		write_integer_field(out, line.count - 1);
		write_position_fields(out, data, &line.point);
		if (data->file->has_graph_columns) {
			write_text_field(out, get_vertex_name(data, line.point.vertex, digits));
			write_char(out, ',');
		}
		if (data->graph)
			write_sum128(out, line.point.cost, data->graph->weights.decimals);
		if (data->file->has_site_columns) {
			write_text_field(out, get_endpoint_name(data, route, ROUTE_START, digits));
			write_text_field(out, get_endpoint_name(data, route, ROUTE_END, digits));
		}
		if (data->file->has_name_column)
			write_text_field(out, geometry_get_name(&data->geometry, line.arc));
		write_text(out, data->file->has_move_costs ? "," : "");
		const DecimalArray *weights = get_route_weights(data, route);
		if (data->file->has_move_costs && (weights->count || line.count == 1))
			write_sum128(out, line.point.cost, weights->decimals);
		write_char(out, '\n');
	}
}

static void write_flow(void *out, const PlotData *data, const EdgePiece *piece)
{
	char digits[NUMBER_BYTES];
	write_csv_field(out, get_vertex_name(data, piece->from, digits));
	write_text_field(out, get_vertex_name(data, piece->to, digits));
	write_char(out, ',');
	write_real(out, piece->values[0]);
	if (data->file->has_name_column)
		write_text_field(out, geometry_get_name(&data->geometry, piece->arc));
	write_char(out, '\n');
}

static void require_arcs(const PlotData *data, size_t route)
{
	char digits[2][NUMBER_BYTES];
	for (Polyline line = polyline_start(data, route); polyline_next(&line);)
		if (line.count > 1 && line.arc == NO_ARC_ID)
			fail_at(data->location,
				"a route goes from '%.*s' to '%.*s', but no arc does",
				SPAN_ARGS(get_vertex_name(data, line.previous.vertex, digits[0])),
				SPAN_ARGS(get_vertex_name(data, line.point.vertex, digits[1])));
}

void export_csv(Writer *out, PlotData *data)
{
	if (has_flows(data)) {
		write_header(out, data);
		visit_flows(data, write_flow, out);
		return;
	}
	require_routes(data);
	load_move_weights(data);
	resolve_map_unit(data);
	for (size_t i = 0; data->graph && i < data->route_count; i++)
		require_arcs(data, i);
	write_header(out, data);
	for (size_t i = 0; i < data->route_count; i++)
		write_route(out, data, i);
}
