/* One large search, on two threads. */
#ifndef SEARCH_PARALLEL_DIJKSTRA_H
#define SEARCH_PARALLEL_DIJKSTRA_H

#include "search/solver.h"

/* For any query, and no negative arc. Clearing its tree takes time linear in the vertex count. */
Solver *parallel_dijkstra_solver_new(const Network *network);

#endif
