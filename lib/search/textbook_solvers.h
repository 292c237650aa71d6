/* Adapts the textbook algorithms to the Solver and DistanceMatrix interfaces. */
#ifndef SEARCH_TEXTBOOK_SOLVERS_H
#define SEARCH_TEXTBOOK_SOLVERS_H

#include "search/matrix_solver.h"
#include "search/observer.h"

/* In both, the network must have no `offsets`, and csr_sums_fit must hold. */

/* For any query, and no negative arc. */
Solver *textbook_dijkstra_solver_new(const Network *network, const Observer *observer);

enum { TEXTBOOK_PAIR_BYTES = sizeof(Cost) + sizeof(Vertex) };
/* For a network with no negative cycle. */
DistanceMatrix *textbook_matrix_new(const Network *network, const Observer *observer);

#endif
