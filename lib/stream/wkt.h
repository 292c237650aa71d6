/* Extracts the unit and scale of a coordinate reference system from well-known text (WKT). */
#ifndef STREAM_WKT_H
#define STREAM_WKT_H

#include "grid/georef.h"

/* True if `text` starts with a keyword and a bracket, as WKT does. */
bool is_wkt(Span text);

/* Sets the unit, scale and vertical unit of `georef` from ESRI WKT, or OGC WKT 1 or 2. */
void wkt_parse_georef(Span wkt, Georef *georef);

typedef struct {
	bool is_transverse_mercator;
	double semi_major_axis, flattening;
	double scale_factor, false_easting; /* the latter in the unit of the coordinates */
} WktProjection;

/* Returns false unless `wkt` is a projected CRS. */
bool wkt_parse_projection(Span wkt, WktProjection *projection);

/*
 * The geographic CRS that a projected one is based on, in a form that GDAL accepts. Sets `*radians`
 * to its angular unit. The caller frees the result.
 */
char *wkt_copy_geographic_crs(Span wkt, double *radians);

/* True for a geographic or projected CRS on the Earth. */
bool wkt_is_on_earth(Span wkt);
/* True for degrees on WGS 84, or on a datum within about 2 m of it: NAD83 or ETRS89. */
bool wkt_is_wgs84(Span wkt);

#endif
