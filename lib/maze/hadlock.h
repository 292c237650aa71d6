/* Hadlock's minimum detour algorithm: a goal-directed search, fast in open areas. */
#ifndef MAZE_HADLOCK_H
#define MAZE_HADLOCK_H

#include "maze/maze.h"

/*
 * True if it labelled the target or every reachable cell. If Lee's wave is projected to be faster,
 * it clears its labels and returns false.
 */
bool hadlock_search(Maze *maze, Vertex source, Vertex target);

#endif
