/* One result for each source of a request. A negative cycle is left in the planner. */
#ifndef SOLVE_ACCESSIBILITY_H
#define SOLVE_ACCESSIBILITY_H

#include "solve/planner.h"
#include "solve/summary.h"

typedef struct {
	Cost cost;       /* NO_COST if no target is within the limit */
	uint32_t target; /* an index into the request's targets */
	Vertex from, to; /* the entries used; NO_VERTEX if the route stays inside one edge */
} NearestTarget;

/*
 * REQUEST_NEAREST: returns a new array, by one backward search. That search's tree is left in
 * `tree`, where a vertex's predecessor is the next vertex of its route.
 */
NearestTarget *solve_nearest_targets(Planner *planner, Tree *tree);

/* The type of request on which solve_source_summaries is fastest. */
RequestType choose_summary_request(const Request *request);
/* A new array: each source's costs to the targets or, if there are none, to all vertices. */
Summary *solve_source_summaries(Planner *planner);

#endif
