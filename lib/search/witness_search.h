/* Finds the shortcuts needed to contract a vertex. */
#ifndef SEARCH_WITNESS_SEARCH_H
#define SEARCH_WITNESS_SEARCH_H

#include "search/overlay.h"

/* One thread's state for witness searches. Zero it before the first use. */
typedef struct {
	Cost *slack; /* for each vertex, the search's bound minus its distance; 0 if unreached */
	Vertices reached;
	Relaxations heap;
	Cost *shortcuts;
	size_t shortcut_capacity;
	uint64_t work; /* links scanned */
} WitnessSearch;

/*
 * Returns a matrix over the vertex's links: the weight of the shortcut needed from the neighbour of
 * link i to that of link j, or NO_ARC. Each search settles at most `max_settled` vertices.
 */
const Cost *find_shortcuts(WitnessSearch *search, const OverlayVertex *overlay, Vertex vertex_count,
			   Vertex vertex, unsigned max_settled);

void witness_search_free(WitnessSearch *search);

#endif
