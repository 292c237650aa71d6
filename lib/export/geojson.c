/* Routes, isochrones and flows as GeoJSON (RFC 7946), with the `crs` member of 2008. */
#include "export/coordinates.h"
#include "export/edges.h"
#include "export/escape.h"
#include "export/formats.h"
#include "export/load_surface.h"

#include <inttypes.h>

/* Wraps a longitude to the range -180 to 180. */
static Point wrap_position(const PlotData *data, Point position)
{
	return (Point){is_geographic(data) ? remainder(position.x, 360) : position.x, position.y};
}

/* Writes `position`, with the elevation of `point`. */
static void write_position(Writer *out, const PlotData *data, Point position,
			   const RoutePoint *point)
{
	write_char(out, '[');
	write_coordinate(out, data, position.x);
	write_char(out, ',');
	write_coordinate(out, data, position.y);
	write_elevation(out, data, point, data->map && !map_get_crs_name(data->map), ",", "");
	write_char(out, ']');
}

static bool crosses_antimeridian(const Polyline *line)
{
	return fabs(remainder(line->point.position.x, 360) -
		    remainder(line->previous.position.x, 360)) > 180;
}

/* Ends one LineString at the antimeridian, and starts the next on its other side. */
static void split_at_antimeridian(Writer *out, const Polyline *line)
{
	Point start = wrap_position(line->data, line->previous.position);
	Point end = wrap_position(line->data, line->point.position);
	double edge = copysign(180, start.x), east = end.x + 2 * edge - start.x;
	double latitude = start.y + (east != 0 ? (end.y - start.y) * (edge - start.x) / east : 0);
	write_position(out, line->data, (Point){edge, latitude}, &line->previous);
	write_text(out, "],[");
	write_position(out, line->data, (Point){-edge, latitude}, &line->previous);
	write_char(out, ',');
}

static void write_geometry(Writer *out, const PlotData *data, size_t route)
{
	bool is_split = false;
	for (Polyline line = polyline_start(data, route);
	     is_geographic(data) && polyline_next(&line);)
		is_split |= crosses_antimeridian(&line);
	write_format(out, "{\"type\":\"%sLineString\",\"coordinates\":%s", is_split ? "Multi" : "",
		     is_split ? "[[" : "[");
	Polyline line = polyline_start(data, route);
	/* A LineString needs two positions, so a single one is repeated. */
	for (size_t i = 0; polyline_next(&line) || i < 2; i++) {
		write_text(out, i ? "," : "");
		if (is_split && crosses_antimeridian(&line))
			split_at_antimeridian(out, &line);
		write_position(out, data, wrap_position(data, line.point.position), &line.point);
	}
	write_text(out, is_split ? "]]}" : "]}");
}

static void begin_feature(Writer *out, const PlotData *data)
{
	write_format(out, "%s{\"type\":\"Feature\",\"properties\":{\"document\":%" PRIu64,
		     data->file->feature_count++ ? ",\n" : "", data->document_number);
}

static void write_property(Writer *out, const char *key, Span value, const char *quote)
{
	write_format(out, ",\"%s\":%s", key, quote);
	write_json_text(out, value);
	write_text(out, quote);
}

static void write_route(Writer *out, const PlotData *data, size_t index)
{
	const Route *route = &data->routes[index];
	const char *quote =
		data->map && !has_named_sites(data) ? "" : "\""; /* Cells are numbers. */
	char digits[NUMBER_BYTES];
	begin_feature(out, data);
	write_property(out, "from", get_endpoint_name(data, index, ROUTE_START, digits), quote);
	write_property(out, "to", get_endpoint_name(data, index, ROUTE_END, digits), quote);
	write_text(out, ",\"cost\":");
	write_cost(out, route->exists ? route->cost.units : NO_COST, route->cost.decimals, "null");
	write_text(out, ",\"steps\":");
	if (!route->path.count) {
		write_text(out, "null},\"geometry\":null}");
		return;
	}
	write_format(out, "%zu},\"geometry\":", route->path.count - 1);
	write_geometry(out, data, index);
	write_char(out, '}');
}

/* An arc with its flow, or the reached part of one with its costs. */
static void write_piece(void *out, const PlotData *data, const EdgePiece *piece)
{
	char digits[NUMBER_BYTES];
	if (isnan(piece->line->items[0].x + piece->line->items[piece->line->count - 1].x))
		return;
	begin_feature(out, data);
	write_property(out, "from", get_vertex_name(data, piece->from, digits), "\"");
	write_property(out, "to", get_vertex_name(data, piece->to, digits), "\"");
	if (data->geometry.arc_shapes)
		write_property(out, "name", geometry_get_name(&data->geometry, piece->arc), "\"");
	if (has_flows(data)) {
		write_text(out, ",\"flow\":");
		write_real(out, piece->values[0]);
	} else {
		const Site *site = &get_surface_sites(data)->sites.items[piece->site];
		Span id = get_vertex_name(data, site->vertices.items[0], digits);
		write_property(out, "nearest", site->name ? span_of(site->name) : id, "\"");
		for (size_t i = 0; i < 2; i++) {
			write_text(out, i ? ",\"end_cost\":" : ",\"start_cost\":");
			write_rounded(out, piece->values[i], 1);
		}
	}
	write_text(out, "},\"geometry\":{\"type\":\"LineString\",\"coordinates\":[");
	for (size_t i = 0; i < piece->line->count; i++) {
		write_text(out, i ? "," : "");
		write_position(out, data, piece->line->items[i], &(RoutePoint){.height = NAN});
	}
	write_text(out, "]}}");
}

/* Without a `crs` member, a reader takes the coordinates for WGS 84. */
static const char *get_crs_name(const PlotData *data)
{
	const char *name = map_get_crs_name(&data->document->map);
	if (is_geographic(data) && (!data->map || !name))
		return "";
	return name ? name : "LOCAL_CS[\"Unknown\",UNIT[\"unknown\",1]]";
}

void export_geojson(Writer *out, PlotData *data)
{
	OutputFile *file = data->file;
	const Answers *answers = &data->document->answers;
	bool is_isochrone = data->graph && !data->route_count &&
			    (answers->distances.heads.count || answers->has_limit);
	if (!is_isochrone && !has_flows(data))
		require_routes(data);
	require_positions(data);
	if (!file->has_header) {
		file->crs_name = copy_text(span_of(get_crs_name(data)));
		write_text(out, "{\"type\":\"FeatureCollection\",");
		if (*file->crs_name) {
			write_text(out, "\"crs\":{\"type\":\"name\",\"properties\":{\"name\":\"");
			write_json_text(out, span_of(file->crs_name));
			write_text(out, "\"}},");
		}
		write_text(out, "\"features\":[\n");
	} else if (strcmp(get_crs_name(data), file->crs_name) != 0) {
		fail_at(data->location,
			"this map's projection differs from the first document's; use -o "
			"NAME%%d.geojson to write a file for each");
	}
	if (has_flows(data)) {
		visit_flows(data, write_piece, out);
	} else if (is_isochrone) {
		load_surface(data, SURFACE_NEAREST);
		visit_reached_pieces(data, write_piece, out);
	}
	for (size_t i = 0; !has_flows(data) && i < data->route_count; i++)
		write_route(out, data, i);
}
