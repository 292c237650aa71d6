/* The cells of a map that belong to a feature, given as WKT in the map's CRS. */
#ifndef IMPORT_FEATURE_CELLS_H
#define IMPORT_FEATURE_CELLS_H

#include "grid/map.h"

/*
 * Appends, in ascending order, the cells whose centres are in a POLYGON or MULTIPOLYGON. For a
 * MULTIPOINT, or a polygon that contains no centre, they are the cells that contain its vertices.
 * Unlike gdal_rasterize, this lets features overlap without a process for each.
 */
void find_feature_cells(const Map *map, Span wkt, Vertices *cells, SourceLocation location);

#endif
