/* Measures how far a map's projection is from true scale. */
#ifndef IMPORT_PROJECTION_SCALE_H
#define IMPORT_PROJECTION_SCALE_H

#include "grid/raster.h"
#include "io/gdal.h"

/*
 * Makes the lengths on a georeferenced raster true to 1%. A scale factor within 0.5% of 1 is
 * ignored, and a uniform one is applied. If it varies more, or cannot be measured, the unit becomes
 * UNIT_OTHER, which is rejected wherever lengths are needed.
 */
void measure_projection_scale(Raster *raster);
/* True if a projected CRS has a uniform unit, and its scale is within 0.5% of 1 over an extent. */
bool is_true_to_scale(const char *wkt, GdalPoint min, GdalPoint max);

#endif
