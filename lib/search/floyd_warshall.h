/* All-pairs shortest paths, by Floyd-Warshall. */
#ifndef SEARCH_FLOYD_WARSHALL_H
#define SEARCH_FLOYD_WARSHALL_H

#include "graph/csr.h"
#include "search/matrix_solver.h"
#include "search/observer.h"
#include "search/potential.h"

/* A cost takes 2, 4 or 8 bytes, depending on the graph's cost bound. */
enum { MIN_PAIR_BYTES = 2 };

/* `potential` is from a tree, or NULL if no arc is negative. `csr` must outlive the matrix. */
DistanceMatrix *floyd_warshall_run(const Csr *csr, const Potential *potential,
				   const Observer *observer);

#endif
