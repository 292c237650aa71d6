/* Shortest paths in an acyclic or nearly acyclic graph. */
#ifndef SEARCH_TOPOLOGICAL_H
#define SEARCH_TOPOLOGICAL_H

#include "search/solver.h"

/* For any query and any weights. NULL if the graph has many back arcs. */
Solver *topological_solver_new(const Network *network);

#endif
