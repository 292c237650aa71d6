/*
 * A potential reorders Dijkstra's search: a vertex's key is its distance plus its potential. If it
 * is feasible, the search is correct even on negative arcs (Johnson, 1977). If it is a lower bound
 * on the remaining cost, the search is A* (Hart, Nilsson and Raphael, 1968).
 */
#ifndef SEARCH_POTENTIAL_H
#define SEARCH_POTENTIAL_H

#include "base/decimal_array.h"
#include "search/tree.h"

typedef struct Potential Potential;
struct Potential {
	/* Sets `out` to the potential of each step's head. NO_COST prunes that vertex. */
	void (*evaluate)(const Potential *potential, const Relaxation *steps, size_t count,
			 Cost *out);
	const void *table;   /* the data that they are computed from */
	double scale;        /* a factor on them; negated for the reversed network */
	bool is_lower_bound; /* on the remaining cost, including the target entry's cost */
};

/* A NULL potential is 0 everywhere. */
static inline Cost potential_get(const Potential *potential, Vertex vertex)
{
	Cost value = 0;
	if (potential)
		potential->evaluate(potential, &(Relaxation){.to = vertex}, 1, &value);
	return value;
}

static inline Potential potential_reverse(Potential potential)
{
	potential.scale = -potential.scale;
	return potential;
}

/*
 * Each vertex's depth below the maximum height, times `cost_per_height`: feasible if no arc's
 * weight is below its rise times that. False if there are no heights, or they are too large.
 */
bool potential_from_heights(Potential *potential, const DecimalArray *heights,
			    double cost_per_height, int decimals);

/* The negated costs of a tree in which every vertex is a source. `tree` must outlive it. */
Potential potential_from_tree(const Tree *tree);

/* True if every reduced weight (weight + head's potential - tail's potential) is non-negative. */
bool potential_is_feasible(const Potential *potential, const Network *network);

#endif
