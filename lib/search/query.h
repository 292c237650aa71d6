/*
 * The input of every solver. An endpoint is a set of (vertex, cost) entries. A route's cost adds
 * one source entry's and one target entry's; the costs in a Tree include only the source entry's.
 */
#ifndef SEARCH_QUERY_H
#define SEARCH_QUERY_H

#include "search/tree.h"

/* Which costs in the tree must be exact. Any other vertex may be unreached, or cost too much. */
typedef enum {
	ALL_VERTICES,
	EACH_TARGET,   /* the nearest entry of each group of target entries */
	NEAREST_TARGET /* the nearest of all target entries */
} StopCondition;

/* An entry's cost is smaller in magnitude, and is negative only if some arc may be. */
#define ENDPOINT_COST_LIMIT (COST_LIMIT / 2)

typedef struct {
	Vertices sources, targets; /* a vertex may be listed more than once */
	StopCondition stop_condition;
	Cost limit; /* on a route's total cost, inclusive; NO_COST for none */
	const Cost *source_costs, *target_costs; /* one for each entry; NULL means all 0 */
	/* Consecutive target entries with equal ids form a group. NULL means groups of one. */
	const uint32_t *target_group_ids;
} Query;

/* The end of a route. */
typedef struct {
	size_t index; /* into Query.targets */
	Cost cost;    /* with both entries' costs; NO_COST if there is no route within the limit */
} Arrival;

/* `costs` is Query.source_costs or Query.target_costs. */
static inline Cost get_entry_cost(const Cost *costs, size_t index)
{
	if (costs && (costs[index] <= -ENDPOINT_COST_LIMIT || costs[index] >= ENDPOINT_COST_LIMIT))
		fail_cost_overflow();
	return costs ? costs[index] : 0;
}

/* The relaxation that enters source entry `index` into a tree. */
static inline Relaxation query_get_start(const Query *query, size_t index)
{
	Cost label = LABEL_BASE + get_entry_cost(query->source_costs, index);
	return (Relaxation){label, query->sources.items[index], NO_PREDECESSOR};
}

/* The index after the group of target entries that starts at index `first`. */
static inline size_t query_find_group_end(const Query *query, size_t first)
{
	const uint32_t *ids = query->target_group_ids;
	size_t end = query->stop_condition == NEAREST_TARGET ? query->targets.count : first + 1;
	while (ids && end < query->targets.count && ids[end] == ids[first])
		end++;
	return end;
}

/* The first of least total cost among the `count` target entries from index `first` on. */
static inline Arrival query_find_nearest(const Query *query, const Tree *tree, size_t first,
					 size_t count)
{
	Arrival nearest = {first, NO_COST};
	for (size_t i = first; i < first + count; i++) {
		Cost cost = tree_get_cost(tree, query->targets.items[i]);
		if (cost != NO_COST)
			cost += get_entry_cost(query->target_costs, i);
		if (cost < nearest.cost && cost <= query->limit)
			nearest = (Arrival){i, cost};
	}
	return nearest;
}

#endif
