/* Locations in longitude and latitude, on a map or a graph that has another CRS. */
#ifndef IMPORT_LON_LAT_H
#define IMPORT_LON_LAT_H

#include "base/string_list.h"
#include "grid/map.h"

/*
 * Transforms each @LON,LAT in `specs` to the map's projection, if it has one. On the Earth they are
 * WGS 84. One that is invalid or outside the projection's domain becomes invalid, to be unmatched.
 */
void transform_lon_lat_specs(StringList *specs, const Map *map, SourceLocation location);

#endif
