/* The numbers of a route's points, as the export formats write them. */
#ifndef EXPORT_COORDINATES_H
#define EXPORT_COORDINATES_H

#include "export/geometry.h"

/* Rounds to a millionth of `resolution` or finer, which hides binary rounding error. */
void write_rounded(Writer *out, double value, double resolution);
void write_coordinate(Writer *out, const PlotData *data, double value);
/* Writes the elevation, exactly or converted to metres, between two texts; or nothing if none. */
void write_elevation(Writer *out, const PlotData *data, const RoutePoint *point, bool in_metres,
		     const char *prefix, const char *suffix);

#endif
