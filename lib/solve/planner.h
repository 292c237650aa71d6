/*
 * Chooses the solvers for a request. The choice depends only on the request and on counted work,
 * never on time, free memory or threads, so the same job gives the same bytes on every machine.
 */
#ifndef SOLVE_PLANNER_H
#define SOLVE_PLANNER_H

#include "solve/solver_cache.h"

/* The work of some groups of pairs, in the units of Tree.work. */
typedef struct {
	uint64_t group_count;
	uint64_t shared_work;           /* of the searches that each solved a whole group */
	uint64_t pair_count, pair_work; /* of those that each solved one pair */
	uint64_t max_pair_work;
	Vertex max_pair_source; /* where the costliest of those began */
} SearchStats;

void search_stats_merge(SearchStats *stats, const SearchStats *other);

typedef struct {
	const Request *request;
	SolverCache cache;
	Vertices cycle;          /* a negative cycle, which replaces the results */
	Method tree_method;      /* for any query */
	Solver *tree_solvers[2]; /* forward and backward, once planner_get_tree_solver has run */
	Method pair_method;      /* for a query with one target */
	SearchStats stats;       /* since `pair_method` last changed */
	uint64_t group_count;    /* in all rounds */
	ArcSample sample;
	/* With landmarks: a pair's work by them or by bidirectional search, whichever is idle. */
	double alternative_work;
	double failed_hierarchy_budget, failed_subgoal_budget;
	bool has_subgoal_landmarks;
	bool is_final; /* no faster method remains */
} Planner;

/* Fails if the request's method cannot solve its network. `request` must outlive the planner. */
Planner planner_new(const Request *request);
/* Does the work that all queries share. False if an all-pairs method finds a negative cycle. */
bool planner_prepare(Planner *planner);
void planner_free(Planner *planner);

/* For any query, on the network or on its reverse. */
Solver *planner_get_tree_solver(Planner *planner, bool is_backward);
/* The same, for a search that may use all threads. */
Solver *planner_get_exclusive_solver(Planner *planner, bool is_backward);
Solver *planner_get_route_solver(Planner *planner, const Query *query);

/* The next two copy any cycle to `cycle`, and return true if there is one. */
bool planner_take_cycle(Planner *planner, const Tree *tree, bool is_backward);
/* Looks for a cycle that the endpoints reach or, if `is_backward`, that reaches them. */
bool planner_find_cycle(Planner *planner, const EndpointSet *endpoints, bool is_backward);

/* For `count` pairs that share an endpoint; NULL if they are better solved one by one. */
Solver *planner_get_group_solver(const Planner *planner, size_t count, bool is_backward);
/* True if groups may share their targets. Call planner_get_tree_solver before they do. */
bool planner_can_search_backward(const Planner *planner);
/* Sums the request's metric over a path that `solver` has found. */
double planner_measure_path(const Planner *planner, const Solver *solver, const Vertices *path);
/* On a uniform grid: about how many cells a search between two of them scans. */
double planner_estimate_area(const Planner *planner, Vertex from, Vertex to);
/* Before the first round, selects a solver for searches of that total `area`. */
void planner_forecast_work(Planner *planner, double area);
/* Records a round's work, with `remaining` groups to come. True if it has changed solvers. */
bool planner_record_round(Planner *planner, const SearchStats *stats, double remaining);
#define UNKNOWN_COUNT (-1.0)

static inline Solver *planner_get_pair_solver(const Planner *planner)
{
	return planner->cache.solvers[planner->pair_method][false];
}

static inline bool planner_may_find_cycle(const Planner *planner)
{
	return planner->tree_method == METHOD_BELLMAN_FORD ||
	       planner->tree_method == METHOD_TOPOLOGICAL;
}

static inline void planner_report_progress(const Planner *planner, double fraction)
{
	planner->request->observer->on_progress(planner->request->observer->context, fraction);
}

#endif
