/* The results of REQUEST_PAIRS. Each function returns an exit status. */
#ifndef CLI_REPORT_PAIRS_H
#define CLI_REPORT_PAIRS_H

#include "cli/select_endpoints.h"
#include "solve/planner.h"

/* A route from each source to each target (-e), or the matrix of their costs (-M). */
int report_all_pairs(Writer *out, const Problem *problem, Planner *planner);
/* The queries of -Q, in order: `pairs` from a file, or live queries as they arrive. */
int report_queries(Writer *out, Problem *problem, Planner *planner, Pairs *pairs);

#endif
