/* Solves REQUEST_FLOWS: assigns demand between endpoints to shortest paths. No arc is negative. */
#ifndef SOLVE_FLOWS_H
#define SOLVE_FLOWS_H

#include "solve/flow_list.h"
#include "solve/planner.h"

typedef struct {
	const Pair *pairs; /* NULL for every source to every target */
	size_t pair_count;
	const double *demands; /* for each pair, or else each source; NULL for 1 */
	size_t sample_count;   /* if not 0, flows are estimated from this many sources */
} Demand;

/* The flows that are not 0, in order of their ends. The result does not depend on the threads. */
Flows solve_flows(Planner *planner, const Demand *demand);

#endif
