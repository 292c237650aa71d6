/* Splits demand equally among tied shortest paths, given the tree of a search from its source. */
#ifndef SEARCH_BRANDES_H
#define SEARCH_BRANDES_H

#include "search/query.h"

/* The arcs that enter each vertex. The i-th that enters v has the index starts[v] + i. */
typedef struct {
	const Network *reversed;
	uint64_t *starts;
	bool has_zero_weights; /* so that trees need predecessors */
} InArcs;

InArcs in_arcs_new(const Network *reversed);

/* A path count of mantissa * 2^exponent, since a large grid has more paths than a double holds. */
typedef struct {
	double mantissa;
	int32_t exponent;
} PathCount;

typedef struct {
	double mantissa; /* of its path count; 0 until that is known */
	double demand;
	int32_t exponent;
	uint32_t first_arc, arc_count; /* in `tight_arcs` */
	uint32_t root_count;           /* the source entries that are tight here */
} FlowVertex;

typedef struct TightArc TightArc;

/* One thread's state. It starts zeroed. */
typedef struct {
	const InArcs *in_arcs;
	FlowVertex *vertices;
	struct {
		TightArc *items;
		size_t count, capacity;
	} tight_arcs;
	Vertices order, stack;
	Relaxations arcs;
	/* Sums over all sources so far, rounded to integers so that their order does not matter. */
	int64_t *flows;
} Accumulation;

/* Starts on a tree that is exact for the targets of `query`. */
void brandes_start(Accumulation *state, const InArcs *in_arcs, const Query *query,
		   const Tree *tree);
/* Counts the shortest paths to a reached vertex. */
PathCount brandes_count_paths(Accumulation *state, Vertex vertex);
/* Adds demand that ends at a vertex whose paths have been counted. */
static inline void brandes_add_demand(Accumulation *state, Vertex vertex, double demand)
{
	state->vertices[vertex].demand += demand;
}

/* Routes all demand, and adds it to `flows`. */
void brandes_finish(Accumulation *state);
/* Then gives the demand that starts at source entry `index`. */
double brandes_get_supply(const Accumulation *state, const Query *query, const Tree *tree,
			  size_t index);
void brandes_free(Accumulation *state);

PathCount add_path_counts(PathCount a, PathCount b);
double divide_path_counts(PathCount part, PathCount total);

#endif
