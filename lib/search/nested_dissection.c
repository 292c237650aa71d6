/*
 * Returns an elimination order, by nested dissection (George, 1973). A small separator goes last,
 * so no finite cost joins the two sides until its pivots are used; each side is ordered
 * recursively. A separator is one breadth-first level around a pseudo-peripheral vertex.
 */
#include "search/nested_dissection.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MIN_PART_SIZE = 32, DENSE_DEGREE = 48 };
#define UNVISITED UINT32_MAX

typedef struct {
	size_t start, end; /* indexes into the order */
} Part;

typedef struct {
	const Csr *graphs[2]; /* forward, and reversed */
	Vertex *order, *queue;
	uint32_t *levels; /* UNVISITED only within the part being searched */
	struct {
		Part *items;
		size_t count, capacity;
	} parts;
} Dissection;

/* Breadth-first search from `first`, appending to the queue at index `end`. Returns the new end. */
static size_t search_breadth_first(Dissection *state, Vertex first, size_t end)
{
	size_t i = end;
	for (state->levels[state->queue[end++] = first] = 0; i < end; i++)
		for (int direction = 0; direction < 2; direction++) {
			const Csr *csr = state->graphs[direction];
			Vertex v = state->queue[i];
			for (size_t arc = csr->starts[v]; arc < csr->starts[v + 1]; arc++)
				if (state->levels[csr->heads[arc]] == UNVISITED)
					state->levels[state->queue[end++] = csr->heads[arc]] =
						state->levels[v] + 1;
		}
	return end;
}

/* Sorts the part by level, and returns the component of `first`. The others become new parts. */
static Part sort_part_by_level(Dissection *state, Part part, Vertex first)
{
	for (size_t i = part.start; i < part.end; i++)
		state->levels[state->order[i]] = UNVISITED;
	size_t end = search_breadth_first(state, first, part.start);
	Part reached = {part.start, end};
	for (size_t i = part.start; i < part.end; i++) {
		if (state->levels[state->order[i]] != UNVISITED)
			continue;
		Part component = {end, search_breadth_first(state, state->order[i], end)};
		APPEND(&state->parts, component);
		end = component.end;
	}
	memcpy(state->order + part.start, state->queue + part.start,
	       (part.end - part.start) * sizeof *state->order);
	return reached;
}

/* The level that separates the most vertex pairs per vertex; empty if none separates any. */
static Part find_separator(const Dissection *state, Part part)
{
	Part best = {0, 0};
	double best_score = 0;
	for (size_t start = part.start, end = start; start < part.end; start = end) {
		while (end < part.end &&
		       state->levels[state->order[end]] == state->levels[state->order[start]])
			end++;
		double score = (double)(start - part.start) * (double)(part.end - end) /
			       (double)(end - start);
		if (score > best_score) {
			best_score = score;
			best = (Part){start, end};
		}
	}
	return best;
}

static void split_part(Dissection *state, Part part)
{
	part = sort_part_by_level(state, part, state->order[part.start]);
	sort_part_by_level(state, part, state->order[part.end - 1]);
	Part separator = find_separator(state, part);
	size_t size = separator.end - separator.start;
	if (!size)
		return;
	memmove(state->order + separator.start, state->order + separator.end,
		(part.end - separator.end) * sizeof *state->order);
	memcpy(state->order + part.end - size, state->queue + separator.start,
	       size * sizeof *state->order);
	APPEND(&state->parts, ((Part){part.start, separator.start}));
	APPEND(&state->parts, ((Part){separator.start, part.end - size}));
}

Vertices compute_dissection_order(const Csr *csr, const Csr *reversed)
{
	const Network *network = &csr->network;
	Vertices order = {0};
	for (Vertex v = 0; v < network->vertex_count; v++)
		if (network_has_vertex(network, v))
			APPEND(&order, v);
	if (network->max_arc_count > DENSE_DEGREE * order.count)
		return order;
	Dissection state = {.graphs = {csr, reversed},
			    .order = order.items,
			    .queue = allocate(order.count, sizeof *state.queue),
			    .levels = allocate_zeroed(network->vertex_count, sizeof *state.levels)};
	APPEND(&state.parts, ((Part){0, order.count}));
	while (state.parts.count) {
		Part part = state.parts.items[--state.parts.count];
		if (part.end - part.start > MIN_PART_SIZE)
			split_part(&state, part);
	}
	free(state.parts.items);
	free(state.queue);
	free(state.levels);
	return order;
}
