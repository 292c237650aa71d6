/* Finds the entrance and the exit of a maze that has no source or target. */
#ifndef MAZE_OPENINGS_H
#define MAZE_OPENINGS_H

#include "maze/maze.h"

/*
 * True if at least half of the border is wall and it has exactly two openings. `openings` then
 * receives the middle cell of each, in row-major order.
 */
bool maze_find_two_openings(const Maze *maze, Vertex openings[2]);

#endif
