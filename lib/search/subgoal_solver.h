/* Routes on a uniform-cost grid, through its subgoal graph. Budgets are in Tree.work's units. */
#ifndef SEARCH_SUBGOAL_SOLVER_H
#define SEARCH_SUBGOAL_SOLVER_H

#include "search/observer.h"
#include "search/solver.h"

/* Vertices are cells, row by row. No move enters an absent cell or cuts its corner. */
typedef struct {
	uint32_t cols;
	Cost straight, diagonal; /* weights; `diagonal` is 0 on 4 neighbours */
} UniformGrid;

/* The least work that subgoal_solver_new takes, without looking at the obstacles. */
double estimate_min_subgoal_work(const Network *network);
/*
 * For a network that is such a `grid`, and queries with targets; each source entry is searched
 * separately. NULL if the graph is too large, or if building it would exceed `budget`.
 */
Solver *subgoal_solver_new(const Network *network, UniformGrid grid, double budget);
/* The work of labelling every subgoal from one source. */
double subgoal_solver_estimate_search(const Solver *solver);

/* Each of these makes later queries faster. Neither may be called during one. */
void subgoal_solver_add_landmarks(Solver *solver);
/* False if the subgoal graph does not contract within `budget`. */
bool subgoal_solver_add_hierarchy(Solver *solver, double budget, const Observer *observer);

#endif
