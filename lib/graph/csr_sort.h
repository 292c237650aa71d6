/* Sorts arcs into compressed sparse rows. */
#ifndef GRAPH_CSR_SORT_H
#define GRAPH_CSR_SORT_H

#include "graph/arcs.h"

typedef struct {
	uint32_t *starts;
	Vertex *heads;
	DecimalArray weights;
} SortedArcs;

/* `arcs` has its tails expanded, and is not changed. `padding` elements follow the last arc. */
SortedArcs sort_arcs_by_tail(const Arcs *arcs, Vertex vertex_count, size_t padding);

#endif
