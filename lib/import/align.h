/* Resamples rasters, and rasterises vector layers, onto a map's grid. GDAL does the work. */
#ifndef IMPORT_ALIGN_H
#define IMPORT_ALIGN_H

#include "grid/raster.h"
#include "io/geotiff.h"

/* The map's CRS as WKT, or NULL if it is unknown or local. Undeclared degrees are WGS 84. */
const char *find_map_crs(const Map *map);

/* True if both are georeferenced, and they differ in size, extent or CRS. */
bool raster_needs_warp(const Raster *raster, const Map *map);
bool tiff_needs_warp(const TiffInfo *info, const Map *map);

/*
 * Each returns a raster with the map's grid, or fails if its input does not overlap the map. A warp
 * takes the nearest neighbour, and cells outside its input have no data.
 */
Raster warp_raster(const Raster *raster, const Map *map);
Raster warp_tiff(const TiffInfo *info, const Map *map);
/* 1 in every cell that a feature touches, and 0 elsewhere. */
Raster rasterise_vector_layer(const char *path, const Map *map);

#endif
