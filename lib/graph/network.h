/*
 * A graph as the algorithms see it. Compressed rows (graph/csr.h) and a priced map
 * (grid/grid_network.h) both implement it, each as a struct whose first member is a Network.
 */
#ifndef GRAPH_NETWORK_H
#define GRAPH_NETWORK_H

#include "base/vertex.h"

typedef struct {
	Relaxation *items;
	size_t count, capacity;
} Relaxations;

typedef struct Network Network;

/* See the functions of the same names below. */
typedef struct {
	void (*expand)(const Network *network, const Relaxation *from, size_t count,
		       const Cost *best, Relaxations *out);
	Network *(*reverse)(const Network *network);
	void (*free)(Network *network);
} NetworkType;

struct Network {
	const NetworkType *type;
	Vertex vertex_count;
	uint64_t max_arc_count;
	const uint8_t *absent;      /* if not NULL, 1 for each index that is not a vertex */
	const uint32_t *arc_starts; /* if not NULL, its differences are the vertices' degrees */
	int decimals;               /* of all weights and costs */
	bool has_negative_arcs;     /* or may have */
	bool is_implicit;           /* the reverse shares the arcs, and costs nothing */
	/*
	 * If not NULL, each arc leads from some vertex v to v + offsets[i], with i below 255. A
	 * step's `parent` is then that i, which a tree can keep in one byte.
	 */
	const int64_t *offsets;
	uint64_t max_offset; /* the largest of those offsets, in magnitude */
};

static inline bool network_has_vertex(const Network *network, Vertex vertex)
{
	return !network->absent || !network->absent[vertex];
}

/*
 * Sets `out` to a step for each arc that leaves each `from[i].to`, at `from[i].cost` plus its
 * weight. This is the searches' only access to the graph.
 *
 * If `best` is not NULL, steps that do not cost less than best[to] are left out. All costs in
 * `from` and `best` must then lie from -3 * COST_LIMIT to 0, so that adding NO_COST cannot
 * overflow.
 */
static inline void network_expand(const Network *network, const Relaxation *from, size_t count,
				  const Cost *best, Relaxations *out)
{
	network->type->expand(network, from, count, best, out);
}

/* The same graph with every arc reversed. It must be freed before the original is. */
static inline Network *network_reverse(const Network *network)
{
	return network->type->reverse(network);
}

/* `network` may be NULL. */
void network_free(Network *network);

enum { SWEEP_SIZE = 256 };
/* Sets `out` to the arcs of up to SWEEP_SIZE vertices from `first` on, with weights as costs. */
void network_sweep(const Network *network, uint64_t first, Relaxations *out);

/* Iterates over all arcs: for (ArcSweep sweep = {.network = network}; sweep_next(&sweep);) */
typedef struct {
	const Network *network;
	uint64_t first, end; /* the tails of `arcs` */
	Relaxations arcs;
} ArcSweep;

/* After the last block, it frees `arcs` and returns false. */
bool sweep_next(ArcSweep *sweep);

/* The least weight of an arc from `tail` to `head`, or NO_COST. `scratch` is overwritten. */
Cost network_get_weight(const Network *network, Vertex tail, Vertex head, Relaxations *scratch);

/* Statistics of the arcs at a few evenly spaced vertices. */
typedef struct {
	double degree; /* the mean, with absent vertices counted */
	Cost min_weight;
	double min_weight_share; /* of the arcs, that have that weight */
} ArcSample;
ArcSample network_sample(const Network *network);

/* The tail of the arc that was relaxed. */
static inline Vertex network_get_tail(const Network *network, Relaxation step)
{
	return network->offsets ? (Vertex)(step.to - network->offsets[step.parent]) : step.parent;
}

#endif
