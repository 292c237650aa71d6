/* The body of dijkstra and floyd: turns each problem into a request, and reports its results. */
#ifndef CLI_RUN_SOLVER_H
#define CLI_RUN_SOLVER_H

#include "cli/options.h"
#include "solve/request.h"

/* `method` is METHOD_AUTO or METHOD_FLOYD_WARSHALL. Returns the tool's exit status. */
int run_solver(Options options, Method method);

#endif
