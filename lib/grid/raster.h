/* A grid of numbers read from a file: heights, an image, or a layer of a map. */
#ifndef GRID_RASTER_H
#define GRID_RASTER_H

#include "grid/map.h"

typedef struct {
	uint32_t row_count, col_count;
	DecimalArray values; /* in row-major order; nodata is a gap */
	Georef georef;
	char *projection; /* WKT, or NULL */
	SourceLocation location;
	bool contains_heights; /* set before reading, if the values are known to be heights */
} Raster;

static inline size_t raster_count_cells(const Raster *raster)
{
	return (size_t)raster->row_count * raster->col_count;
}

Raster raster_create(SourceLocation location);
void raster_free(Raster *raster);

/* Fails unless the raster has the map's size and, if both are georeferenced, its extent. */
void raster_require_match(const Map *map, const Raster *raster);

/* Transfers ownership of the raster to an empty map, as its terrain. */
void map_set_terrain(Map *map, Raster raster);
/* Transfers ownership of a map's terrain to the returned raster. */
Raster map_take_terrain(Map *map, SourceLocation location);

#endif
