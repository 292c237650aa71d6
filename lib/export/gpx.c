/* Routes as the tracks of a GPX 1.1 file, in WGS 84. */
#include "export/captions.h"
#include "export/coordinates.h"
#include "export/escape.h"
#include "export/formats.h"
#include "io/gdal.h"
#include "stream/wkt.h"

/* The CRS to transform from; NULL if the coordinates are WGS 84 already. */
static const char *find_source_crs(PlotData *data)
{
	const Map *map = data->map;
	const char *crs = data->document->map.projection;
	if (crs && wkt_is_on_earth(span_of(crs)) && !(map && data->georef.unit > UNIT_EARTH))
		return wkt_is_wgs84(span_of(crs)) ? NULL : crs;
	if (map && data->georef.unit == UNIT_UNKNOWN &&
	    georef_fits_globe(&data->georef, map->row_count, map->col_count))
		resolve_map_unit(data);
	if (map ? data->georef.unit == UNIT_EARTH : !crs && is_geographic(data))
		return NULL;
	if (crs || (map && (!data->georef.is_georeferenced || georef_is_geographic(&data->georef))))
		fail_at(data->location,
			"GPX needs longitude and latitude, but this map is not on Earth; "
			"use -f geojson or -f csv");
	fail_at(data->location,
		"GPX needs longitude and latitude, but these coordinates have no CRS; write "
		"-o route.geojson, then run: ogr2ogr -s_srs EPSG:CODE -t_srs EPSG:4326 -nlt "
		"MULTILINESTRING -dsco GPX_USE_EXTENSIONS=YES route.gpx route.geojson");
}

typedef struct {
	GdalPoint *items; /* of all routes, in order; empty if they need no transformation */
	size_t count, capacity;
	size_t next_index;
} TransformedPoints;

static TransformedPoints transform_routes(const PlotData *data, const char *crs)
{
	TransformedPoints points = {0};
	for (size_t route = 0; crs && route < data->route_count; route++)
		for (Polyline line = polyline_start(data, route); polyline_next(&line);)
			APPEND(&points,
			       ((GdalPoint){line.point.position.x, line.point.position.y}));
	if (points.count)
		gdal_transform(crs, GDAL_WGS84, points.items, points.count, &data->location);
	for (size_t i = 0; i < points.count; i++)
		if (isnan(points.items[i].x))
			fail_at(data->location, "a route leaves the domain of its projection");
	return points;
}

static void write_position(Writer *out, const PlotData *data, Point position,
			   TransformedPoints *points)
{
	double resolution = data->map ? fmin(data->georef.dx, data->georef.dy) : 1e-6;
	if (points->count) {
		GdalPoint point = points->items[points->next_index++];
		position = (Point){point.x, point.y};
		resolution = 0.01; /* for 8 decimals: about 1 mm */
	}
	double longitude = remainder(position.x, 360);
	write_text(out, "<trkpt lat=\"");
	write_rounded(out, position.y, resolution);
	write_text(out, "\" lon=\"");
	write_rounded(out, longitude < 180 ? longitude : -180, resolution);
	write_text(out, "\">");
}

static void write_track(Writer *out, const PlotData *data, size_t route, TransformedPoints *points)
{
	char digits[NUMBER_BYTES];
	write_text(out, "<trk><name>");
	if (data->graph || has_named_sites(data)) {
		write_xml_text(out, get_endpoint_name(data, route, ROUTE_START, digits));
		write_text(out, " to ");
		write_xml_text(out, get_endpoint_name(data, route, ROUTE_END, digits));
	} else {
		write_format(out, "Route %zu", route + 1);
	}
	write_format(out, "</name><desc>%s</desc><trkseg>\n", describe_route(data, route).text);
	for (Polyline line = polyline_start(data, route); polyline_next(&line);) {
		write_position(out, data, line.point.position, points);
		write_elevation(out, data, &line.point, true, "<ele>", "</ele>");
		write_text(out, "</trkpt>\n");
	}
	write_text(out, "</trkseg></trk>\n");
}

void export_gpx(Writer *out, PlotData *data)
{
	require_routes(data);
	require_positions(data);
	TransformedPoints points = transform_routes(data, find_source_crs(data));
	if (!data->file->has_header)
		write_text(out,
			   "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
			   "<gpx version=\"1.1\" creator=\"pathpipe\" "
			   "xmlns=\"http://www.topografix.com/GPX/1/1\">\n");
	for (size_t i = 0; i < data->route_count; i++)
		if (data->routes[i].path.count)
			write_track(out, data, i, &points);
		else if (!data->document->answers.is_every_pair)
			warn_at(data->location, "No path found. Route %zu has no track", i + 1);
	free(points.items);
}
