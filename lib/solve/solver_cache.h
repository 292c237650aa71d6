/* Builds each solver, and what it needs, on first use. It makes no choices. */
#ifndef SOLVE_SOLVER_CACHE_H
#define SOLVE_SOLVER_CACHE_H

#include "graph/csr.h"
#include "search/matrix_solver.h"
#include "search/potential.h"
#include "solve/request.h"

typedef struct {
	const Network *network; /* the request's, or `listed` */
	const Observer *observer;
	Csr *listed; /* the same arcs, for the methods that need a list */
	Network *reversed;
	Potential potential; /* valid if `evaluate` is set */
	Tree potential_tree;
	bool is_reweighted;
	DistanceMatrix *matrix;
	Solver *solvers[METHOD_COUNT][2]; /* forward, and on the reversed network */
	Vertex landmark_start;
} SolverCache;

/* Lists the arcs, and solves on that list from then on. Fails if its sums could overflow. */
void solver_cache_list_arcs(SolverCache *cache);
/*
 * True if `method` finds a potential for the vertices that `sources` reach; for all, if it is
 * empty. If not, `potential_tree` has a negative cycle.
 */
bool solver_cache_find_potential(SolverCache *cache, Method method, const Vertices *sources);
/* Solves on the reduced weights from then on (Johnson, 1977), and so needs no potential. */
void solver_cache_reweight(SolverCache *cache);
/* The cost of a route, less its reduced cost. */
Cost solver_cache_get_reduction(const SolverCache *cache, Vertex from, Vertex to);
/* True if it has built a contraction hierarchy within `budget`, in the units of Tree.work. */
bool solver_cache_build_hierarchy(SolverCache *cache, double budget);

/* NULL only for METHOD_TOPOLOGICAL, on a graph with many cycles. */
Solver *solver_cache_get(SolverCache *cache, Method method, bool is_backward);
void solver_cache_release(SolverCache *cache, Method method);
void solver_cache_free(SolverCache *cache);

#endif
