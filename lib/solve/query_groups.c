#include "solve/query_groups.h"

#include "base/memory.h"

#include <stdlib.h>

static inline uint32_t get_shared_endpoint(Pair pair, Sharing sharing)
{
	return sharing == SHARE_SOURCES ? pair.source : pair.target;
}

/* A counting sort. */
void group_pairs(QueryGroups *groups, const Pair *pairs, size_t count, size_t endpoint_count,
		 Sharing sharing)
{
	LIST_RESERVE(&groups->order, count + 1);
	LIST_RESERVE(&groups->starts, count + 2);
	uint32_t *order = groups->order.items, *starts = groups->starts.items, group_count = 0;
	if (sharing == SHARE_NOTHING) {
		for (uint32_t i = 0; i <= count; i++)
			order[i] = starts[i] = i;
		groups->count = count;
		return;
	}
	while (groups->group_of.count < endpoint_count)
		APPEND(&groups->group_of, 0);
	uint32_t *group_of = groups->group_of.items;
	for (size_t i = 0; i < count; i++) {
		uint32_t *group = &group_of[get_shared_endpoint(pairs[i], sharing)];
		if (!*group)
			starts[ *group = ++group_count] = 0;
		starts[*group]++;
	}
	for (uint32_t group = 1, total = starts[0] = 0; group <= group_count; group++) {
		total += starts[group];
		starts[group] = total - starts[group];
	}
	/* Filling a group moves its cursor to its end, which is the next one's start. */
	for (uint32_t i = 0; i < count; i++)
		order[starts[group_of[get_shared_endpoint(pairs[i], sharing)]]++] = i;
	for (uint32_t group = 0; group < group_count; group++)
		group_of[get_shared_endpoint(pairs[order[starts[group]]], sharing)] = 0;
	groups->count = group_count;
}

void query_groups_free(QueryGroups *groups)
{
	vertices_free(&groups->order);
	vertices_free(&groups->starts);
	vertices_free(&groups->group_of);
}
