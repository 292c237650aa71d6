/* Parses the input of stations2grid: blocked roads, then stops. */
#ifndef IMPORT_TOUR_H
#define IMPORT_TOUR_H

#include "io/reader.h"
#include "maze/maze.h"

/* Returns the field with its roads blocked, and adds the stops' cells to `stops`. */
Maze read_tour(Reader *reader, Vertices *stops);

#endif
