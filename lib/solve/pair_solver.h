/* Solves REQUEST_PAIRS, a window of pairs at a time, on all threads. */
#ifndef SOLVE_PAIR_SOLVER_H
#define SOLVE_PAIR_SOLVER_H

#include "solve/planner.h"

typedef struct PairSolver PairSolver;

/* `total_count` is the number of pairs in all windows, or 0 if they arrive live. */
PairSolver *pair_solver_new(Planner *planner, uint64_t total_count, bool is_timed);
void pair_solver_free(PairSolver *solver);

/* The cost of a pair whose source reaches a negative cycle. */
#define CYCLE_COST INT64_MIN

/* Returns a cost for each pair. The results last until the next call. */
const RouteCost *solve_pairs(PairSolver *solver, const Pair *pairs, size_t count);
RouteResult pair_solver_get_result(const PairSolver *solver, size_t index);

#endif
