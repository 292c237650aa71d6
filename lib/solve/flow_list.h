/* The result of a flow assignment. */
#ifndef SOLVE_FLOW_LIST_H
#define SOLVE_FLOW_LIST_H

#include "base/vertex.h"

/* The flow on an arc, or on part of an edge. An end inside an edge is an endpoint's index. */
typedef struct {
	uint32_t from, to;
	bool is_from_source, is_to_target;
	int64_t units;
} Flow;

typedef struct {
	Flow *items;
	size_t count, capacity;
	int decimals;
} Flows;

/*
 * Sorts the flows, and drops the decimals that hold rounding errors. It merges the flows of one
 * link and, if `has_copies`, those of one arc's copies. Otherwise parallel arcs stay separate.
 */
void flows_sort_and_round(Flows *flows, bool has_copies);

#endif
