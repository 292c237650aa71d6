/* A map: terrain or a maze, with its georeferencing and layers. */
#ifndef GRID_MAP_H
#define GRID_MAP_H

#include "base/decimal_array.h"
#include "grid/curve.h"
#include "grid/georef.h"
#include "maze/maze.h"

typedef struct {
	uint32_t row_count, col_count; /* 0 if there is no map */
	DecimalArray heights;          /* one value per cell; empty for a maze */
	Maze maze;                     /* empty for terrain */
	bool is_octile; /* the maze is a Moving AI map, whose moves include diagonals */
	Georef georef;
	char *projection;   /* one line of well-known text (WKT), or NULL */
	Maze barrier;       /* its walls are not traversable; may be empty */
	DecimalArray cover; /* one cost factor per cell, or empty */
	Curve curve;        /* for the curve model, or empty */
} Map;

#define EMPTY_MAP ((Map){.heights = EMPTY_DECIMALS, .cover = EMPTY_DECIMALS})

static inline bool map_exists(const Map *map)
{
	return map->row_count > 0;
}

/* The zero-based row and column of a cell, from the top left. */
typedef struct {
	uint32_t row, col;
} RowCol;

static inline RowCol map_get_row_col(const Map *map, Vertex cell)
{
	return (RowCol){cell / map->col_count, cell % map->col_count};
}

static inline size_t map_count_cells(const Map *map)
{
	return (size_t)map->row_count * map->col_count;
}

/* Transfers ownership of a sealed maze to the map. */
void map_set_maze(Map *map, Maze maze);

/* Why a cell is not traversable, such as "is a wall"; NULL if it is traversable. */
const char *map_describe_obstacle(const Map *map, Vertex cell);
/* One byte per cell, 1 if it is not traversable; NULL if the map cannot have obstacles. */
uint8_t *map_build_obstacle_mask(const Map *map);

/* The WKT for a .prj file, or NULL if the map's projection is not known. */
const char *map_get_wkt(const Map *map);
/* The unescaped name for GeoJSON's crs member; NULL if the CRS is unknown or WGS 84. */
const char *map_get_crs_name(const Map *map);

void map_free(Map *map);

#endif
