/*
 * The convex corners of the obstacles on a uniform-cost grid, as bitmaps. The open cell that is
 * diagonally next to such a corner is a subgoal. Subgoals are numbered in row-major order.
 */
#ifndef SEARCH_CORNER_MAP_H
#define SEARCH_CORNER_MAP_H

#include "base/compiler.h"
#include "base/vertex.h"

#include <stdlib.h>

/* Counted from 1, since the bitmaps have a blocked border. */
typedef struct {
	int32_t row, col;
} GridPosition;

/* Clockwise from north: even directions are straight, and odd ones diagonal. */
enum { DIRECTION_COUNT = 8 };
/* Heading 2d is moves in direction d alone; 2d + 1 is a mix of directions d and d + 1. */
enum { HEADING_COUNT = 2 * DIRECTION_COUNT, NO_HEADING = HEADING_COUNT };
static const int8_t ROW_STEPS[DIRECTION_COUNT] = {-1, -1, 0, 1, 1, 1, 0, -1};
static const int8_t COL_STEPS[DIRECTION_COUNT] = {0, 1, 1, 1, 0, -1, -1, -1};

typedef struct {
	uint64_t *words;
	size_t stride; /* words in a line */
} Bitmap;

typedef struct {
	uint32_t rows, cols;
	Cost straight, diagonal; /* weights, with straight < diagonal < 2 * straight */
	Bitmap open, subgoals;
	Bitmap row_stops, col_stops; /* blocked cells and subgoals; col_stops is transposed */
	uint32_t *subgoal_ranks;     /* for each word of `subgoals`, the count before it */
	uint32_t subgoal_count;
} CornerMap;

typedef struct {
	Cost weight;
	uint32_t head;
	uint32_t heading;
} SubgoalArc;

typedef struct {
	SubgoalArc *items;
	size_t count, capacity;
} SubgoalArcs;

static inline bool test_bit(const uint64_t *words, size_t index)
{
	return words[index / 64] >> index % 64 & 1;
}

static inline bool bitmap_get(const Bitmap *bitmap, int32_t line, int32_t index)
{
	return test_bit(bitmap->words + (size_t)line * bitmap->stride, (uint32_t)index);
}

/* The distance if there were no obstacles. */
static inline Cost get_octile_distance(const CornerMap *map, GridPosition from, GridPosition to)
{
	Cost rows = abs(from.row - to.row), cols = abs(from.col - to.col);
	return MAX(rows, cols) * map->straight + MIN(rows, cols) * (map->diagonal - map->straight);
}

/* `blocked` has a 1 for each blocked cell and a 0 for each other, or is NULL. */
CornerMap corner_map_new(const uint8_t *blocked, uint32_t rows, uint32_t cols, Cost straight,
			 Cost diagonal);
void corner_map_free(CornerMap *map);
/* For a cell that is a subgoal. */
uint32_t corner_map_get_subgoal(const CornerMap *map, GridPosition cell);
/*
 * Appends an arc to each subgoal that is directly reachable from `start`: every path of octile
 * length between them is open and meets no other subgoal. They come in the order of their headings.
 * Returns the number of diagonal moves scanned.
 */
uint64_t corner_map_append_arcs(const CornerMap *map, GridPosition start, SubgoalArcs *arcs);
/* True only if the path with its diagonal moves first is open; always, if it meets no subgoal. */
bool corner_map_has_direct_path(const CornerMap *map, GridPosition from, GridPosition to);

#endif
