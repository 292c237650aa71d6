#include "grid/map.h"

#include "base/memory.h"

#include <stdlib.h>

void map_set_maze(Map *map, Maze maze)
{
	map->maze = maze;
	map->row_count = maze.row_count;
	map->col_count = maze.col_count;
}

static bool is_wall(const Maze *maze, Vertex cell)
{
	return maze->row_count && maze->text[vertex_to_offset(maze, cell)] == WALL;
}

const char *map_describe_obstacle(const Map *map, Vertex cell)
{
	if (is_wall(&map->maze, cell))
		return "is a wall";
	if (map->heights.has_nulls && decimals_is_null(&map->heights, cell))
		return "has no data";
	return is_wall(&map->barrier, cell) ? "is a barrier" : NULL;
}

static void mark_walls(const Maze *maze, uint8_t *mask)
{
	for (size_t row = 0, col_count = maze->col_count; row < maze->row_count;
	     row++, mask += col_count) {
		const char *cells = maze_get_row(maze, row);
		for (size_t col = 0; col < col_count; col++)
			mask[col] |= cells[col] == WALL;
	}
}

uint8_t *map_build_obstacle_mask(const Map *map)
{
	if (!map->maze.row_count && !map->barrier.row_count && !map->heights.has_nulls)
		return NULL;
	uint8_t *mask = allocate_zeroed(map_count_cells(map), 1);
	const DecimalArray heights = map->heights;
	for (size_t cell = 0; heights.has_nulls && cell < heights.count; cell++)
		mask[cell] = decimals_is_null(&heights, cell);
	mark_walls(&map->maze, mask);
	mark_walls(&map->barrier, mask);
	return mask;
}

const char *map_get_wkt(const Map *map)
{
	if (map->projection || map->georef.unit != UNIT_EARTH)
		return map->projection;
	return "GEOGCS[\"GCS_WGS_1984\",DATUM[\"D_WGS_1984\",SPHEROID[\"WGS_1984\",6378137.0,"
	       "298.257223563]],PRIMEM[\"Greenwich\",0.0],UNIT[\"Degree\",0.0174532925199433]]";
}

/* GDAL accepts WKT as a CRS name, and ESRI WKT has no EPSG code to use instead. */
const char *map_get_crs_name(const Map *map)
{
	bool is_wgs84 = map->projection && map->georef.unit == UNIT_EARTH &&
			strstr(map->projection, "WGS_1984");
	return is_wgs84 ? NULL : map->projection;
}

void map_free(Map *map)
{
	free(map->projection);
	curve_free(&map->curve);
	decimals_free(&map->heights);
	decimals_free(&map->cover);
	maze_free(&map->maze);
	maze_free(&map->barrier);
}
