/* Observes the solvers: shows progress on a terminal and, under -TT, the textbook tables. */
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "cli/problem.h"
#include "io/progress.h"
#include "search/observer.h"

typedef struct {
	Observer observer; /* its context is this struct, which therefore must not move */
	const Problem *problem;
	Progress progress;
	Writer *out;      /* NULL unless tables are shown */
	Vertices columns; /* the vertices, in the order of their ids */
	StringList cells; /* of the current table, row by row */
	Writer cell;      /* the one being formatted */
	Cost *previous_matrix;
	bool *is_visited;
} SolverTrace;

/* Fails if tables are requested, but the graph is too large for them to be readable. */
void trace_init(SolverTrace *trace, Problem *problem, Writer *out);
void trace_free(SolverTrace *trace);

#endif
