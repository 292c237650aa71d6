/*
 * A graph in which no path contains a forbidden sequence of vertices. It has the original vertices,
 * and then a copy of a vertex for each way to arrive there part of the way along such a sequence.
 */
#ifndef GRAPH_TURN_GRAPH_H
#define GRAPH_TURN_GRAPH_H

#include "graph/csr.h"

/* A zeroed one is empty. */
typedef struct {
	NameList ids;  /* of all sequences, in order */
	Vertices ends; /* for each sequence, the index after its last id */
} Restrictions;

typedef struct {
	Vertex original;
	Vertex next_copy;                 /* of the same original; a list that starts at it */
	Vertex first_child, next_sibling; /* in the trie of the sequences */
	Vertex suffix;                    /* the state of the longest proper suffix */
	bool is_forbidden;
} TurnState;

/* A zeroed one has no restrictions. */
typedef struct {
	Csr *csr;
	TurnState *items; /* by vertex */
	size_t count, capacity;
	Vertex original_count;
} TurnGraph;

/* Sequences with an unknown vertex are ignored. */
TurnGraph turn_graph_new(const Csr *csr, const Names *names, const Restrictions *restrictions);
void turn_graph_free(TurnGraph *graph);
/* The vertex reached from `from` by an arc to the original `head`; NO_VERTEX if forbidden. */
Vertex turn_graph_advance(const TurnGraph *graph, Vertex from, Vertex head);

static inline Vertex turn_graph_get_original(const TurnGraph *graph, Vertex vertex)
{
	return vertex < graph->count ? graph->items[vertex].original : vertex;
}

/* NO_VERTEX after the last. */
static inline Vertex turn_graph_get_next_copy(const TurnGraph *graph, Vertex vertex)
{
	return graph->count ? graph->items[vertex].next_copy : NO_VERTEX;
}

#endif
