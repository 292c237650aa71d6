/*
 * Witness search (Geisberger and others, 2008). To contract v, each path u, v, w needs a shortcut
 * unless a witness, a path that avoids v, is no longer. One bounded Dijkstra search from u covers
 * all w. Stopping early only adds a redundant shortcut, so distances are always preserved.
 *
 * The vertices of one round are contracted as if in id order, so a witness may pass through a
 * selected vertex only if its id is above v. Otherwise two vertices could each rely on the other.
 */
#include "search/witness_search.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "search/binary_heap.h"

#include <stdlib.h>

#define HAS_MORE_SLACK(a, b) ((a).cost > (b).cost)
DEFINE_BINARY_HEAP(Relaxations, Relaxation, HAS_MORE_SLACK)

void witness_search_free(WitnessSearch *search)
{
	free(search->slack);
	vertices_free(&search->reached);
	free(search->heap.items);
	free(search->shortcuts);
}

static inline void scan_vertex(WitnessSearch *search, const OverlayVertex *from, Cost slack,
			       bool should_queue)
{
	Vertices *reached = &search->reached;
	LIST_RESERVE(reached, reached->count + from->degree);
	LIST_RESERVE(&search->heap, search->heap.count + from->degree);
	search->work += from->degree;
	for (const Link *link = from->links, *end = link + from->degree; link < end; link++) {
		Cost new_slack = slack - link->weights[OUT];
		if (new_slack <= search->slack[link->neighbour])
			continue;
		search->slack[link->neighbour] = new_slack;
		reached->items[reached->count++] = link->neighbour;
		if (should_queue)
			heap_push(&search->heap, (Relaxation){new_slack, link->neighbour, 0});
	}
}

/*
 * Removes from `row` the shortcuts that have a witness. Returns the least slack that could still
 * yield a witness for the rest, or `bound` + 1 if none remains.
 */
static inline Cost remove_witnessed_shortcuts(const WitnessSearch *search,
					      const OverlayVertex *vertex, Cost bound, Cost *row)
{
	Cost min_slack = bound + 1;
	for (size_t j = 0; j < vertex->degree; j++) {
		Cost needed = bound - row[j]; /* negative if there is no shortcut */
		bool is_needed =
			row[j] != NO_ARC && search->slack[vertex->links[j].neighbour] < needed;
		row[j] = is_needed ? row[j] : NO_ARC;
		min_slack = is_needed ? MIN(min_slack, needed) : min_slack;
	}
	return min_slack;
}

static void search_witnesses(WitnessSearch *search, const OverlayVertex *overlay, Vertex v,
			     Vertex source, Cost bound, unsigned max_settled, Cost *row)
{
	search->heap.count = search->reached.count = 0;
	search->slack[source] = bound;
	scan_vertex(search, &overlay[source], bound, max_settled > 1);
	Cost min_slack = remove_witnessed_shortcuts(search, &overlay[v], bound, row);
	for (unsigned settled = 1; settled < max_settled && search->heap.count;) {
		Relaxation step = heap_pop(&search->heap);
		if (step.cost < min_slack)
			break;
		if (step.cost != search->slack[step.to] ||
		    (step.to < v && overlay[step.to].selected))
			continue;
		settled++;
		scan_vertex(search, &overlay[step.to], step.cost, settled < max_settled);
		if (settled % 4 == 0)
			min_slack = remove_witnessed_shortcuts(search, &overlay[v], bound, row);
	}
	remove_witnessed_shortcuts(search, &overlay[v], bound, row);
	search->slack[source] = 0;
	for (size_t i = 0; i < search->reached.count; i++)
		search->slack[search->reached.items[i]] = 0;
}

const Cost *find_shortcuts(WitnessSearch *search, const OverlayVertex *overlay, Vertex vertex_count,
			   Vertex v, unsigned max_settled)
{
	const Link *links = overlay[v].links;
	size_t degree = overlay[v].degree;
	if (!search->slack)
		search->slack = allocate_zeroed(vertex_count, sizeof *search->slack);
	RESERVE(search->shortcuts, search->shortcut_capacity, degree * degree + 1);
	search->work += degree * degree;
	search->slack[v] = NO_COST; /* so that no search enters it */
	for (size_t i = 0; i < degree; i++) {
		Cost *row = search->shortcuts + i * degree, max_weight = -1;
		for (size_t j = 0; j < degree; j++) {
			Cost weight = links[i].weights[IN] + links[j].weights[OUT];
			row[j] = i != j && weight < COST_LIMIT ? weight : NO_ARC;
			max_weight = row[j] == NO_ARC ? max_weight : MAX(max_weight, weight);
		}
		if (max_weight >= 0 && max_settled)
			search_witnesses(search, overlay, v, links[i].neighbour, max_weight + 1,
					 max_settled, row);
	}
	search->slack[v] = 0;
	return search->shortcuts;
}
