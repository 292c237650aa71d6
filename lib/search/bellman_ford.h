/* Shortest paths with negative arcs, or a negative cycle that the sources reach. */
#ifndef SEARCH_BELLMAN_FORD_H
#define SEARCH_BELLMAN_FORD_H

#include "search/solver.h"

/* For any query. It labels every reachable vertex, whatever the stop condition. */
Solver *bellman_ford_solver_new(const Network *network);

/* Fills an empty tree, or sets its `cycle`. */
void bellman_ford_run(const Network *network, const Query *query, Tree *tree);

#endif
