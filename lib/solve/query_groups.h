/* Groups the pairs that share an endpoint, and so can share one search. */
#ifndef SOLVE_QUERY_GROUPS_H
#define SOLVE_QUERY_GROUPS_H

#include "solve/request.h"

typedef enum { SHARE_NOTHING, SHARE_SOURCES, SHARE_TARGETS } Sharing;

/* It starts zeroed. Groups are in the order of their first pairs. */
typedef struct {
	Vertices order;  /* the pairs' indexes, group by group */
	Vertices starts; /* each group's first index into `order`; then the pair count */
	size_t count;
	Vertices group_of; /* for each endpoint, 1 plus its group; all 0 between calls */
} QueryGroups;

/* Every source and target is below `endpoint_count`. */
void group_pairs(QueryGroups *groups, const Pair *pairs, size_t count, size_t endpoint_count,
		 Sharing sharing);
void query_groups_free(QueryGroups *groups);

#endif
