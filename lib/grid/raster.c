#include "grid/raster.h"

#include <inttypes.h>
#include <stdlib.h>

Raster raster_create(SourceLocation location)
{
	return (Raster){.values = EMPTY_DECIMALS, .location = location};
}

void raster_free(Raster *raster)
{
	decimals_free(&raster->values);
	free(raster->projection);
	*raster = raster_create(raster->location);
}

void raster_require_match(const Map *map, const Raster *raster)
{
	const Georef *georef = &raster->georef;
	if (raster->row_count != map->row_count || raster->col_count != map->col_count)
		fail_at(raster->location,
			"the raster has %" PRIu32 " rows of %" PRIu32 " cells, and the map %" PRIu32
			" of %" PRIu32 "; they must match",
			raster->row_count, raster->col_count, map->row_count, map->col_count);
	if (georef->is_georeferenced && map->georef.is_georeferenced &&
	    !georef_matches(&map->georef, georef, map->row_count, map->col_count))
		fail_at(raster->location,
			"the raster has corner %.10g,%.10g and cell size %.10g, and the map "
			"%.10g,%.10g and %.10g; they must match",
			georef->west, georef->south, georef->dx, map->georef.west,
			map->georef.south, map->georef.dx);
}

void map_set_terrain(Map *map, Raster raster)
{
	map->row_count = raster.row_count;
	map->col_count = raster.col_count;
	map->heights = raster.values;
	map->georef = raster.georef;
	map->projection = raster.projection;
}

Raster map_take_terrain(Map *map, SourceLocation location)
{
	Raster raster = {map->row_count, map->col_count,  map->heights,
			 map->georef,    map->projection, .location = location};
	map->heights = EMPTY_DECIMALS;
	map->projection = NULL;
	return raster;
}
