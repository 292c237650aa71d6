/* A Network of listed arcs, in compressed sparse rows (CSR). */
#ifndef GRAPH_CSR_H
#define GRAPH_CSR_H

#include "graph/arcs.h"
#include "graph/network.h"

/* Arcs are read this many at a time, so their arrays have as many elements of padding. */
enum { ARC_GROUP = 4 };

/* An index into `heads` and `weights`, and into any array of attributes. */
typedef uint32_t ArcId;
#define NO_ARC_ID UINT32_MAX

typedef struct {
	Network network;
	ArcId *starts; /* the arcs that leave v are starts[v] to starts[v + 1] - 1 */
	Vertex *heads;
	DecimalArray weights;
	uint8_t *absent;
	bool is_borrowed; /* the arrays belong to another Csr */
} Csr;

/* Each constructor's result is released with network_free. */

/* Moves all but the names out of `arcs`, whose vertices are indexes. Takes `absent`, or NULL. */
Csr *csr_new(Arcs *arcs, Vertex vertex_count, uint8_t *absent);
/* Lists any network's arcs. If they are listed already, it borrows them. */
Csr *csr_from_network(const Network *network);

/* The arc that a shortest path uses: the first of the lightest. NO_ARC_ID if there is none. */
ArcId csr_find_arc(const Csr *csr, Vertex tail, Vertex head);
/* Raises the weights to up to `decimals` decimal places, as far as their sums fit in 64 bits. */
void csr_add_decimals(Csr *csr, int decimals);
/* A bound on the magnitude of any path's cost. It is refined only if it is not below `target`. */
double csr_bound_cost(const Csr *csr, double target);
/* True if that bound is below COST_LIMIT, so that a method need not check each sum. */
bool csr_sums_fit(const Csr *csr);

#endif
