/* A problem's sources and targets: those given, or else the stream's marks, or else defaults. */
#ifndef CLI_SELECT_ENDPOINTS_H
#define CLI_SELECT_ENDPOINTS_H

#include "cli/problem.h"
#include "solve/request.h"

typedef struct {
	Pair *items;
	size_t count, capacity;
} Pairs;

/* For all options but -Q. */
void select_endpoints(Problem *problem);
/* Replaces the endpoints by those of the queries last read, and sets a pair for each query. */
void select_query_endpoints(Problem *problem, Pairs *pairs);

static inline bool is_unmatched(const Problem *problem, Pair pair)
{
	return !endpoints_has_entries(&problem->sources.set, pair.source) ||
	       !endpoints_has_entries(&problem->targets.set, pair.target);
}

#endif
