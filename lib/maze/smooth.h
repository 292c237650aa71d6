/* Path smoothing: reduces a path of adjacent cells to waypoints joined by straight segments. */
#ifndef MAZE_SMOOTH_H
#define MAZE_SMOOTH_H

#include "maze/maze.h"

/* True if the line between the two cells' centres touches no wall, not even at a corner. */
bool has_line_of_sight(const Maze *maze, Vertex from, Vertex to);

/*
 * Removes redundant cells, keeps the endpoints, and returns the new count. Consecutive cells must
 * be mutually visible, and remain so.
 */
size_t smooth_path(const Maze *maze, Vertex *path, size_t count);

#endif
