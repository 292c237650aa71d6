/* A maze route as the one line that leetrace prints. `route` runs from source to target. */
#ifndef STREAM_ROUTE_LINE_H
#define STREAM_ROUTE_LINE_H

#include "io/writer.h"
#include "maze/maze.h"

/* Its cells or rooms from target to source, or its crossings from source to target; or reversed. */
void write_route_cells(Writer *out, const Maze *maze, const Vertices *route, bool reversed);

/* A compass letter for each step between those; if reversed, for the way back. */
void write_route_moves(Writer *out, const Maze *maze, const Vertices *route, bool reversed);

#endif
