/*
 * The backtrace of Lee's algorithm: follows decreasing labels from a target to a source. Routes are
 * reported from source to target.
 */
#ifndef MAZE_TRACE_H
#define MAZE_TRACE_H

#include "maze/maze.h"

typedef enum { TRACE_ANY_ROUTE, TRACE_FEWEST_TURNS, TRACE_ALL_ROUTES } TraceMode;

typedef struct {
	const Maze *maze;
	const Vertices *sources; /* sorted */
	const Vertices *targets; /* labelled, and equidistant from the sources */
	void (*report_route)(void *context, const Vertices *route);
	void *context;
} Trace;

/* Reports shortest routes, storing one at a time. False if the labels are not a valid wave. */
bool trace_routes(const Trace *trace, TraceMode mode);

#endif
