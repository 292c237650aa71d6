/* A cost for every vertex (-a), or their summary (-S). A negative cycle is left in the planner. */
#ifndef CLI_REPORT_DISTANCES_H
#define CLI_REPORT_DISTANCES_H

#include "cli/problem.h"
#include "solve/planner.h"

/* `limit` is for REQUEST_CORRIDOR. */
void report_distances(Writer *out, Problem *problem, Planner *planner, Cost limit);

#endif
