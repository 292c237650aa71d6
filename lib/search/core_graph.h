/*
 * A graph without its two-way trees and chains, for flows to nearly all vertices. On roads, this
 * core has a third of the vertices. A tree's demand moves to its root. A chain becomes one arc in
 * each direction, and each source divides its demand between its two ends.
 */
#ifndef SEARCH_CORE_GRAPH_H
#define SEARCH_CORE_GRAPH_H

#include "graph/csr.h"
#include "search/brandes.h"

typedef struct Chain Chain;
typedef struct ChainVertex ChainVertex;

typedef struct {
	Network *network, *reversed;
	Vertex *indexes;    /* for each original vertex, its index in the core, or NO_VERTEX */
	size_t total_count; /* the length of the arrays `totals` below */
	/* The rest is private. */
	const Csr *in_arcs;
	Vertices originals;
	double *demands; /* by original vertex, with those of its trees */
	double *core_demands;
	Vertices tree_arcs; /* each removed tree vertex, leaves first, and the arc that enters it */
	Vertices arc_origins; /* for each arc of `reversed`; the last arc, for a chain */
	struct {
		Chain *items;
		size_t count, capacity;
	} chains;
	struct {
		ChainVertex *items;
		size_t count, capacity;
	} chain_vertices;
} CoreGraph;

/*
 * `in_arcs` is the reverse of `csr`, whose weights are positive. The vertices in `kept` stay in the
 * core. It takes `demands`, which has one for each vertex.
 */
CoreGraph core_graph_new(const Csr *csr, const Csr *in_arcs, const Vertices *kept, double *demands);
void core_graph_free(CoreGraph *core);

/* For a complete tree of the core: adds each vertex's demand times `factor`; updates `totals`. */
void core_graph_add_demands(const CoreGraph *core, const Tree *tree, double factor,
			    Accumulation *accumulation, int64_t *totals);
/* Adds the flows on the arcs of `in_arcs`, given those on `reversed` and all sources' `totals`. */
void core_graph_expand_flows(const CoreGraph *core, const int64_t *core_flows,
			     const int64_t *totals, int64_t *flows);

#endif
