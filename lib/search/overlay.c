#include "search/overlay.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <stdlib.h>

enum { FIRST_BLOCK_LINKS = 512, MAX_DOUBLINGS = 8 };

static Link *allocate_links(LinkPool *pool, size_t count)
{
	if (count > pool->free_count) {
		size_t doublings = MIN(pool->count, MAX_DOUBLINGS);
		pool->free_count = MAX(count, (size_t)FIRST_BLOCK_LINKS << doublings);
		Link *block = allocate(pool->free_count, sizeof *block);
		APPEND(pool, block);
	}
	pool->free_count -= count;
	return (Link *)pool->items[pool->count - 1] + pool->free_count;
}

void link_pool_free(LinkPool *pool)
{
	for (size_t i = 0; i < pool->count; i++)
		free(pool->items[i]);
	free(pool->items);
}

void overlay_add_link(OverlayVertex *vertex, Link link, LinkPool *pool)
{
	for (Link *old = vertex->links; old < vertex->links + vertex->degree; old++) {
		if (old->neighbour != link.neighbour)
			continue;
		for (size_t direction = OUT; direction <= IN; direction++)
			if (link.weights[direction] < old->weights[direction]) {
				old->weights[direction] = link.weights[direction];
				old->middles[direction] = link.middles[direction];
			}
		return;
	}
	if (vertex->degree == vertex->capacity) {
		vertex->capacity += vertex->capacity / 2 + 2;
		vertex->links = memcpy(allocate_links(pool, vertex->capacity), vertex->links,
				       vertex->degree * sizeof link);
	}
	vertex->links[vertex->degree++] = link;
}

void overlay_remove_link(OverlayVertex *vertex, Vertex neighbour)
{
	Link *link = vertex->links;
	while (link->neighbour != neighbour)
		link++;
	*link = vertex->links[--vertex->degree];
}

void overlay_load(OverlayVertex *overlay, const Network *const networks[2], uint64_t first,
		  LinkPool *pool)
{
	uint32_t degrees[2][SWEEP_SIZE] = {{0}};
	Relaxations arcs[2] = {{0}};
	for (size_t direction = OUT; direction <= IN; direction++) {
		const Network *network = networks[direction];
		network_sweep(network, first, &arcs[direction]);
		for (size_t i = 0; i < arcs[direction].count; i++)
			degrees[direction]
			       [network_get_tail(network, arcs[direction].items[i]) - first]++;
	}
	for (size_t i = 0; i < MIN(networks[OUT]->vertex_count - first, SWEEP_SIZE); i++) {
		uint32_t capacity = MAX(1, MAX(degrees[OUT][i], degrees[IN][i]));
		Link *links = allocate_links(pool, capacity);
		overlay[first + i] = (OverlayVertex){links, 0, capacity, .is_stale = true};
	}
	for (size_t direction = OUT; direction <= IN; direction++) {
		for (size_t i = 0; i < arcs[direction].count; i++) {
			Relaxation arc = arcs[direction].items[i];
			Vertex tail = network_get_tail(networks[direction], arc);
			Link link = {{NO_ARC, NO_ARC}, {NO_VERTEX, NO_VERTEX}, arc.to};
			link.weights[direction] = arc.cost;
			if (tail != arc.to)
				overlay_add_link(&overlay[tail], link, pool);
		}
		free(arcs[direction].items);
	}
}
