/*
 * Returns the upward search space (Geisberger and others, 2008). Upward arcs form a DAG, so
 * vertices are settled in rank order, and the heap needs no decrease-key. The search stops at the
 * core, and at any vertex that a higher one reaches at less cost (stall-on-demand).
 */
#include "search/upward_search.h"

#include "base/memory.h"
#include "search/binary_heap.h"

#include <stdlib.h>

#define HAS_LOWER_RANK(a, b) ((a) < (b))
DEFINE_BINARY_HEAP(Vertices, Vertex, HAS_LOWER_RANK)

void upward_search_free(UpwardSearch *search)
{
	free(search->tentative_distance);
	free(search->predecessors);
	vertices_free(&search->heap);
	vertices_free(&search->touched);
	free(search->settled.items);
}

static inline void relax_vertex(UpwardSearch *search, const ContractedGraph *graph, Vertex rank,
				Cost cost, Vertex predecessor)
{
	Cost old_cost = search->tentative_distance[rank];
	if (old_cost == NO_ARC) {
		APPEND(&search->touched, rank);
		if (rank < graph->first_core) {
			LIST_RESERVE(&search->heap, search->heap.count + 1);
			heap_push(&search->heap, rank);
			PREFETCH(graph->links + graph->starts[rank]);
		}
	}
	search->tentative_distance[rank] = MIN(old_cost, cost);
	if (search->predecessors && cost < old_cost)
		search->predecessors[rank] = predecessor;
}

static void reset_search(UpwardSearch *search, Vertex count, bool with_paths)
{
	if (!search->tentative_distance) {
		search->tentative_distance = allocate(count, sizeof *search->tentative_distance);
		for (Vertex v = 0; v < count; v++)
			search->tentative_distance[v] = NO_ARC;
	}
	if (with_paths && !search->predecessors)
		search->predecessors = allocate(count, sizeof *search->predecessors);
	for (size_t i = 0; i < search->touched.count; i++)
		search->tentative_distance[search->touched.items[i]] = NO_ARC;
	search->touched.count = search->settled.count = 0;
}

void upward_search_run(UpwardSearch *search, const ContractedGraph *graph, const Query *query,
		       size_t direction, bool with_paths)
{
	reset_search(search, graph->vertex_count, with_paths);
	const Cost *costs = search->tentative_distance;
	for (size_t i = 0; i < query->sources.count; i++)
		relax_vertex(search, graph, graph->rank_of[query->sources.items[i]],
			     get_entry_cost(query->source_costs, i), NO_VERTEX);
	while (search->heap.count) {
		Vertex rank = heap_pop(&search->heap);
		const Link *first = graph->links + graph->starts[rank],
			   *end = graph->links + graph->starts[rank + 1];
		Cost cost = costs[rank], min_cost = NO_ARC;
		for (const Link *link = first; link < end; link++)
			min_cost =
				MIN(min_cost, costs[link->neighbour] + link->weights[!direction]);
		if (min_cost < cost)
			continue;
		APPEND(&search->settled, ((Relaxation){cost, rank, 0}));
		for (const Link *link = first; link < end; link++)
			if (cost + link->weights[direction] < NO_ARC)
				relax_vertex(search, graph, link->neighbour,
					     cost + link->weights[direction], rank);
	}
	search->first_access = search->settled.count;
	for (size_t i = 0; i < search->touched.count; i++) {
		Vertex rank = search->touched.items[i];
		if (rank >= graph->first_core)
			APPEND(&search->settled, ((Relaxation){costs[rank], rank, 0}));
	}
}
