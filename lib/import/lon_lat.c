#include "import/lon_lat.h"

#include "io/gdal.h"
#include "stream/locate.h"
#include "stream/wkt.h"

#include <math.h>

static bool parse_lon_lat(Span text, GdalPoint *point)
{
	Point parsed;
	if (!span_starts_with(text, "@") ||
	    !parse_point((VertexSpec){text, .is_silent = true}, &parsed))
		return false;
	*point = (GdalPoint){parsed.x, parsed.y};
	return true;
}

static void replace_specs(StringList *specs, const GdalPoint *points)
{
	StringList transformed = {0};
	for (size_t i = 0; i < specs->count; i++) {
		char text[NUMBER_BYTES];
		snprintf(text, sizeof text, "@%.15g,%.15g", points[i].x, points[i].y);
		Span spec = strings_get(specs, i);
		strings_add(&transformed,
			    parse_lon_lat(spec, &(GdalPoint){0}) ? span_of(text) : spec,
			    specs->items[i].line);
	}
	strings_free(specs);
	*specs = transformed;
}

void transform_lon_lat_specs(StringList *specs, const Map *map, SourceLocation location)
{
	Span wkt = span_of(map->projection ? map->projection : "");
	WktProjection projection;
	bool is_on_earth = wkt_is_on_earth(wkt);
	if (!specs->count ||
	    (is_on_earth ? wkt_is_wgs84(wkt) : !wkt_parse_projection(wkt, &projection)))
		return;
	GdalPoint *points = allocate_zeroed(specs->count, sizeof *points);
	for (size_t i = 0; i < specs->count; i++)
		parse_lon_lat(strings_get(specs, i), &points[i]);
	double radians;
	char *base_crs = wkt_copy_geographic_crs(wkt, &radians);
	gdal_transform(is_on_earth ? GDAL_WGS84 : base_crs, map->projection, points, specs->count,
		       &location);
	replace_specs(specs, points);
	free(base_crs);
	free(points);
}
