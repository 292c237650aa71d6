/* Contracts vertices in order of increasing importance, until only a small core remains. */
#ifndef SEARCH_CONTRACTION_H
#define SEARCH_CONTRACTION_H

#include "search/overlay.h"

/* Vertices are numbered by rank: in the order of their contraction, and then the core. */
typedef struct {
	Vertex *rank_of, *vertex_of;
	Vertex vertex_count, first_core;
	/* Each vertex's links to higher ranks; in the core, to all its core neighbours. */
	uint32_t *starts;
	Link *links;
} ContractedGraph;

/*
 * For a network with no negative arc. Returns false if a route's cost could reach COST_LIMIT, or as
 * soon as the estimated work exceeds `budget`, in the units of Tree.work.
 */
bool contract_graph(const Network *network, const Network *reversed, double budget,
		    ContractedGraph *result);
void contracted_graph_free(ContractedGraph *contracted);

/* A lower estimate of that work, from the size and the mean degree alone. */
double estimate_min_contraction_work(Vertex vertex_count, double degree);

#endif
