/* Obstacle inflation, which gives a robot its clearance. */
#ifndef MAZE_CLEARANCE_H
#define MAZE_CLEARANCE_H

#include "maze/maze.h"

/* Turns every cell within the Euclidean distance `radius` of a wall into a wall. */
void maze_inflate_walls(Maze *maze, double radius);

#endif
