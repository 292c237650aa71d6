/* The robot's field: 25 crossings joined by roads, and 12 stations around them. */
#ifndef MAZE_STATIONS_H
#define MAZE_STATIONS_H

#include "maze/maze.h"

enum { CROSSINGS_PER_SIDE = 5, STATION_COUNT = 12, FIELD_SIDE = 13 };

/* Returns the field with no blocked roads. */
Maze field_create(void);

/* Blocks the road that leaves crossing cIJ by `heading`. False if there is no such road. */
bool field_block_road(Maze *field, unsigned i, unsigned j, Heading heading);

Vertex get_crossing_cell(unsigned i, unsigned j);
/* `station` is from 1 to STATION_COUNT. */
Vertex get_station_cell(unsigned station);

/* The crossing at a cell as 10 * I + J, or -1. */
int get_crossing_number(Vertex cell);
/* True for a cell that is a road between two crossings, open or blocked. */
bool is_road_cell(Vertex cell);

#endif
