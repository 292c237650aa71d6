/* Seeded mazes, each with a route from its source to its target. */
#ifndef MAZE_GENERATE_H
#define MAZE_GENERATE_H

#include "maze/maze.h"

typedef enum { MAZE_PERFECT, MAZE_BRAIDED, MAZE_SCATTER, MAZE_ROOMS, MAZE_KIND_COUNT } MazeKind;

const char *maze_get_kind_name(MazeKind kind);

/* Requires at least two cells. The source is at the top left, the target at the bottom right. */
Maze maze_generate(MazeKind kind, uint32_t row_count, uint32_t col_count, uint64_t seed,
		   Vertex *source, Vertex *target);

#endif
