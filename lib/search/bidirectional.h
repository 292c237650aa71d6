/* One shortest route, by a forward and a backward search that meet. */
#ifndef SEARCH_BIDIRECTIONAL_H
#define SEARCH_BIDIRECTIONAL_H

#include "search/solver.h"

/*
 * For NEAREST_TARGET or one target entry, and no negative arc. Of tied target entries, any one may
 * be returned. `reversed` must outlive the solver.
 */
Solver *bidirectional_solver_new(const Network *network, Network *reversed);

#endif
