/*
 * Every threshold that selects a solver is in this file.
 *
 * A batch starts with the method that needs the least preprocessing. After each round, the work so
 * far forecasts the remaining work, and a faster method is built once it would repay its cost.
 * Work is counted as in Tree.work.
 */
#include "solve/planner.h"

#include "search/contraction.h"

#include <math.h>

enum {
	/* Below this, one search ends before a second thread would repay its start. */
	MIN_VERTICES_FOR_TWO_THREADS = 1 << 18,
	/* Above this, the second tree of a bidirectional search costs more than it saves. */
	MAX_VERTICES_FOR_TWO_TREES = 1 << 26,
	/* If more than one arc in this many has the minimum weight, many vertices tie. */
	TIED_ARC_RATIO = 4,
	/* Below this, a full search takes microseconds, and no method for pairs gains. */
	MIN_VERTICES_FOR_PAIR_METHODS = 1 << 10,
	/* A target with more entries is an area, for which those methods are slow. */
	MAX_ENTRIES_FOR_PAIR_METHODS = 32,
	/* Reversing listed arcs takes under one unit for each, and then saves a third or more. */
	REVERSAL_WORK_PER_ARC = 2,
	/* Landmarks take 17 full searches to select, and then save most of the work. */
	MIN_SEARCHES_FOR_LANDMARKS = 25,
	/* If a pair costs under 1/32 of a full search, as in a social graph, they may not gain. */
	CHEAP_PAIR_RATIO = 32,
	MIN_SEARCHES_FOR_CHEAP_PAIRS = 100,
	/* Landmarks take 64 bytes a vertex, and a hierarchy 400. */
	MAX_VERTICES_TO_PREPROCESS = 30000000,
	/* With landmarks, a unit of work takes this many times longer, and there are far fewer. */
	LANDMARK_SLOWDOWN = 2,
	LANDMARK_SPEEDUP = 3,
	MIN_PAIRS_TO_COMPARE_METHODS = 12,
	/* After a hierarchy exceeds its budget, it is retried only with this many times more. */
	RETRY_FACTOR = 8,
	/* Until one pair's work is known: two bidirectional searches beat one shared search. */
	MAX_GROUP_TO_SPLIT = 2,
	/* The forecast of live queries to come, as a multiple of those so far. */
	LIVE_FORECAST = 2,
	/* A method that the request names gets many times what roads need, but not all memory. */
	FORCED_BUDGET_PER_VERTEX = 4096,
	MIN_FORCED_BUDGET = 1 << 28,
	/* A subgoal graph may take half of the remaining work, and its attempts are cheap. */
	SUBGOAL_BUDGET_SHARE = 2,
	SUBGOAL_RETRY_FACTOR = 2,
	WORK_PER_CELL = 2,
	/* Its landmarks take 16 searches of that graph. */
	MIN_SEARCHES_FOR_SUBGOAL_LANDMARKS = 20,
	/* The work of joining one more target to it. */
	WORK_PER_SUBGOAL_TARGET = 16,
};

Planner planner_new(const Request *request)
{
	Planner planner = {request, .cache = {request->network, .observer = request->observer}};
	if (is_all_pairs_method(request->method) || request->method == METHOD_TEXTBOOK_DIJKSTRA)
		solver_cache_list_arcs(&planner.cache);
	return planner;
}

void planner_free(Planner *planner)
{
	solver_cache_free(&planner->cache);
	vertices_free(&planner->cycle);
}

/* On an acyclic graph, Bellman-Ford could take quadratic time where one pass suffices. */
static Method select_method_without_potential(Planner *planner)
{
	bool is_acyclic = planner->request->method != METHOD_BELLMAN_FORD &&
			  solver_cache_get(&planner->cache, METHOD_TOPOLOGICAL, false);
	return is_acyclic ? METHOD_TOPOLOGICAL : METHOD_BELLMAN_FORD;
}

/* For one search, finding a potential would be more work than the search itself. */
static Method select_method_for_negative_arcs(Planner *planner)
{
	const Request *request = planner->request;
	Potential heights;
	if (potential_from_heights(&heights, request->heights, request->cost_per_height,
				   request->network->decimals) &&
	    (request->are_heights_feasible || potential_is_feasible(&heights, request->network))) {
		planner->cache.potential = heights;
		return METHOD_DIJKSTRA;
	}
	Method method = select_method_without_potential(planner);
	bool is_single_search =
		request->type == REQUEST_DISTANCES || request->type == REQUEST_NEAREST ||
		(request->type == REQUEST_ROUTES && !endpoints_count(request->stop_targets));
	if (is_single_search && request->method != METHOD_DIJKSTRA)
		return method;
	bool can_reweight =
		request->type == REQUEST_PAIRS && request->has_plain_endpoints &&
		!request->network->offsets &&
		request->network->vertex_count >= MIN_VERTICES_FOR_PAIR_METHODS &&
		csr_bound_cost((const Csr *)request->network, COST_LIMIT / 4.0) < COST_LIMIT / 4.0;
	if (!solver_cache_find_potential(&planner->cache, method,
					 can_reweight ? &request->sources->vertices
						      : &(Vertices){0}))
		return method;
	if (can_reweight)
		solver_cache_reweight(&planner->cache);
	return METHOD_DIJKSTRA;
}

static bool can_use_pair_methods(const Planner *planner)
{
	const Request *request = planner->request;
	return planner->tree_method == METHOD_DIJKSTRA &&
	       !planner->cache.network->has_negative_arcs &&
	       (request->type != REQUEST_PAIRS ||
		request->targets->max_entry_count <= MAX_ENTRIES_FOR_PAIR_METHODS);
}

static bool may_select_pair_method(const Planner *planner)
{
	return can_use_pair_methods(planner) && planner->request->method == METHOD_AUTO &&
	       planner->request->network->vertex_count >= MIN_VERTICES_FOR_PAIR_METHODS;
}

static void set_pair_method(Planner *planner, Method method)
{
	if (method >= METHOD_HIERARCHY) {
		solver_cache_release(&planner->cache, METHOD_BIDIRECTIONAL);
		solver_cache_release(&planner->cache, METHOD_LANDMARKS);
	}
	planner->pair_method = method;
	planner->is_final = method == METHOD_HIERARCHY;
	if (method == METHOD_HIERARCHY && planner->request->metric.measure)
		hierarchy_add_metric(planner_get_pair_solver(planner), planner->request->metric);
	planner->stats = (SearchStats){.max_pair_source = planner->stats.max_pair_source};
	solver_cache_get(&planner->cache, method, false);
}

static bool has_many_ties(ArcSample sample)
{
	return sample.min_weight_share * TIED_ARC_RATIO > 1;
}

/* Many zero weights form plateaus, which a search from one end must cover entirely. */
static bool should_start_bidirectional(const Planner *planner)
{
	return planner->request->network->is_implicit ||
	       (has_many_ties(planner->sample) && !planner->sample.min_weight);
}

static bool build_subgoal_graph(Planner *planner, double budget)
{
	const Request *request = planner->request;
	if (!request->grid.straight || budget < estimate_min_subgoal_work(request->network) ||
	    budget < SUBGOAL_RETRY_FACTOR * planner->failed_subgoal_budget)
		return false;
	planner->failed_subgoal_budget = budget;
	return (planner->cache.solvers[METHOD_SUBGOAL][false] =
			subgoal_solver_new(request->network, request->grid, budget));
}

/* False if the method that the request names does not apply, or exceeds its budget. */
static bool build_forced_method(Planner *planner)
{
	double budget = fmax(MIN_FORCED_BUDGET, (double)FORCED_BUDGET_PER_VERTEX *
							planner->request->network->vertex_count);
	if (planner->request->method == METHOD_HIERARCHY)
		return solver_cache_build_hierarchy(&planner->cache, budget);
	return planner->request->method != METHOD_SUBGOAL || build_subgoal_graph(planner, budget);
}

bool planner_prepare(Planner *planner)
{
	SolverCache *cache = &planner->cache;
	const Request *request = planner->request;
	Method method = request->method;
	bool has_negative_arcs = cache->network->has_negative_arcs;
	if (is_all_pairs_method(method) && has_negative_arcs &&
	    !solver_cache_find_potential(cache, select_method_without_potential(planner),
					 &(Vertices){0}))
		return !planner_take_cycle(planner, &cache->potential_tree, false);
	if (!is_all_pairs_method(method) && method != METHOD_TEXTBOOK_DIJKSTRA &&
	    method != METHOD_BELLMAN_FORD)
		method = has_negative_arcs ? select_method_for_negative_arcs(planner)
					   : METHOD_DIJKSTRA;
	planner->pair_method = planner->tree_method = method;
	while (cache->landmark_start + 1 < cache->network->vertex_count &&
	       !network_has_vertex(cache->network, cache->landmark_start))
		cache->landmark_start++;
	bool is_adaptive = request->type == REQUEST_PAIRS && may_select_pair_method(planner);
	if (is_adaptive)
		planner->sample = network_sample(cache->network);
	if (request->method >= METHOD_BIDIRECTIONAL && can_use_pair_methods(planner) &&
	    build_forced_method(planner))
		set_pair_method(planner, request->method);
	else if (is_adaptive && should_start_bidirectional(planner))
		set_pair_method(planner, METHOD_BIDIRECTIONAL);
	if (request->type == REQUEST_PAIRS || is_all_pairs_method(method))
		planner_get_tree_solver(planner, false);
	return true;
}

Solver *planner_get_tree_solver(Planner *planner, bool is_backward)
{
	Solver *solver = solver_cache_get(&planner->cache, planner->tree_method, is_backward);
	/* A depth-first search may meet too many cycles in one direction, and not in the other. */
	if (!solver)
		solver = solver_cache_get(&planner->cache, METHOD_BELLMAN_FORD, is_backward);
	return planner->tree_solvers[is_backward] = solver;
}

/* Where many vertices tie, few relaxations succeed, yet listed arcs would send half of them. */
static bool is_worth_two_threads(const Network *network)
{
	return network->vertex_count >= MIN_VERTICES_FOR_TWO_THREADS &&
	       (network->offsets || !has_many_ties(network_sample(network)));
}

Solver *planner_get_exclusive_solver(Planner *planner, bool is_backward)
{
	const Request *request = planner->request;
	bool is_large = may_select_pair_method(planner) &&
			!endpoints_count(request->stop_targets) &&
			is_worth_two_threads(request->network);
	if (is_large ||
	    (can_use_pair_methods(planner) && request->method == METHOD_PARALLEL_DIJKSTRA))
		return solver_cache_get(&planner->cache, METHOD_PARALLEL_DIJKSTRA, is_backward);
	return planner_get_tree_solver(planner, is_backward);
}

Solver *planner_get_route_solver(Planner *planner, const Query *query)
{
	const Network *network = planner->request->network;
	bool is_pair = query->stop_condition == NEAREST_TARGET &&
		       query->targets.count <= MAX_ENTRIES_FOR_PAIR_METHODS &&
		       (query->targets.count == 1 || query->target_costs);
	Method method = is_pair ? planner->pair_method : planner->tree_method;
	if (is_pair && may_select_pair_method(planner) && network->is_implicit &&
	    network->vertex_count >= MIN_VERTICES_FOR_TWO_THREADS &&
	    network->vertex_count <= MAX_VERTICES_FOR_TWO_TREES)
		method = METHOD_BIDIRECTIONAL;
	return method == planner->tree_method ? planner_get_exclusive_solver(planner, false)
					      : solver_cache_get(&planner->cache, method, false);
}

bool planner_take_cycle(Planner *planner, const Tree *tree, bool is_backward)
{
	vertices_copy(&planner->cycle, &tree->cycle);
	if (is_backward)
		vertices_reverse(&planner->cycle);
	return planner->cycle.count;
}

bool planner_find_cycle(Planner *planner, const EndpointSet *endpoints, bool is_backward)
{
	if (!planner_may_find_cycle(planner))
		return false;
	Tree tree = {0};
	search_all_vertices(planner_get_tree_solver(planner, is_backward), 0,
			    endpoints_merge(endpoints), NO_COST, false, &tree);
	planner_take_cycle(planner, &tree, is_backward);
	tree_free(&tree);
	return planner->cycle.count;
}

/* Each vertex is scanned once, and its label falls about once for each doubling of its degree. */
static double estimate_full_search(const Planner *planner)
{
	return (1 + log2(fmax(2, planner->sample.degree))) *
	       planner->request->network->vertex_count;
}

Solver *planner_get_group_solver(const Planner *planner, size_t count, bool is_backward)
{
	const SearchStats *stats = &planner->stats;
	if (planner->pair_method == METHOD_SUBGOAL)
		return (double)count * WORK_PER_SUBGOAL_TARGET < estimate_full_search(planner)
			       ? planner_get_pair_solver(planner)
			       : planner->tree_solvers[is_backward];
	if (planner->pair_method == METHOD_HIERARCHY)
		return planner_get_pair_solver(planner);
	bool is_split_cheaper = stats->pair_count ? (double)count * (double)stats->pair_work <
							    estimate_full_search(planner) *
								    (double)stats->pair_count
						  : count <= MAX_GROUP_TO_SPLIT;
	bool is_split =
		count == 1 || (planner->pair_method != planner->tree_method &&
			       (planner->request->method != METHOD_AUTO || is_split_cheaper));
	return is_split ? NULL : planner->tree_solvers[is_backward];
}

bool planner_can_search_backward(const Planner *planner)
{
	return planner->tree_method == METHOD_DIJKSTRA && planner->pair_method != METHOD_HIERARCHY;
}

double planner_measure_path(const Planner *planner, const Solver *solver, const Vertices *path)
{
	ArcMetric metric = planner->request->metric;
	bool has_shortcuts = solver == planner->cache.solvers[METHOD_HIERARCHY][false];
	double sum = 0;
	for (size_t i = 1; i < path->count; i++)
		sum += has_shortcuts
			       ? hierarchy_measure_step(solver, path->items[i - 1], path->items[i])
			       : metric.measure(metric.context, path->items[i - 1], path->items[i]);
	return sum;
}

double planner_estimate_area(const Planner *planner, Vertex from, Vertex to)
{
	uint32_t cols = planner->request->grid.cols, from_row = from / cols, to_row = to / cols;
	double distance = hypot((double)from_row - to_row, (double)(from % cols) - to % cols);
	return from == NO_VERTEX || to == NO_VERTEX
		       ? 0
		       : fmin(distance * distance, planner->request->network->vertex_count / 2.0);
}

void planner_forecast_work(Planner *planner, double area)
{
	if (may_select_pair_method(planner) && planner->request->limit == NO_COST &&
	    build_subgoal_graph(planner, area * WORK_PER_CELL / SUBGOAL_BUDGET_SHARE))
		set_pair_method(planner, METHOD_SUBGOAL);
}

/* Its budget is the remaining work by the best other method. */
static bool try_hierarchy(Planner *planner, double pair_work, double shared_work)
{
	if (planner->alternative_work == 0)
		pair_work =
			fmin(pair_work, MIN_SEARCHES_FOR_LANDMARKS * estimate_full_search(planner) +
						pair_work / LANDMARK_SPEEDUP);
	double budget = pair_work + shared_work;
	if (budget < estimate_min_contraction_work(planner->request->network->vertex_count,
						   planner->sample.degree) ||
	    budget < RETRY_FACTOR * planner->failed_hierarchy_budget)
		return false;
	planner->failed_hierarchy_budget = budget;
	return solver_cache_build_hierarchy(&planner->cache, budget);
}

static bool are_landmarks_worthwhile(const Planner *planner, double work_per_pair, double pair_work)
{
	bool is_cheap = work_per_pair * CHEAP_PAIR_RATIO < estimate_full_search(planner);
	return planner->alternative_work == 0 &&
	       pair_work > estimate_full_search(planner) * (is_cheap ? MIN_SEARCHES_FOR_CHEAP_PAIRS
								     : MIN_SEARCHES_FOR_LANDMARKS);
}

/* The method for the rest of a batch, which is `ratio` times the size of `planner->stats`. */
static Method select_pair_method(Planner *planner, double ratio)
{
	const SearchStats *stats = &planner->stats;
	const Network *network = planner->request->network;
	Method method = planner->pair_method;
	double work_per_pair = (double)stats->pair_work / (double)MAX(stats->pair_count, 1) *
			       (method == METHOD_LANDMARKS ? LANDMARK_SLOWDOWN : 1);
	double pair_work = ratio * (double)stats->pair_count * work_per_pair;
	if (build_subgoal_graph(planner, (pair_work + ratio * (double)stats->shared_work) /
						 SUBGOAL_BUDGET_SHARE))
		return METHOD_SUBGOAL;
	/* Bidirectional search comes first, since on some graphs it leaves little to save. */
	if (method == METHOD_DIJKSTRA &&
	    pair_work > REVERSAL_WORK_PER_ARC * (double)network->max_arc_count)
		return METHOD_BIDIRECTIONAL;
	/* If the pairs have only become harder, the planner soon reverts to the previous solver. */
	if (planner->alternative_work > 0 && work_per_pair > planner->alternative_work) {
		if (stats->pair_count < MIN_PAIRS_TO_COMPARE_METHODS)
			return method;
		planner->alternative_work = work_per_pair;
		return method == METHOD_BIDIRECTIONAL ? METHOD_LANDMARKS : METHOD_BIDIRECTIONAL;
	}
	if (network->vertex_count > MAX_VERTICES_TO_PREPROCESS)
		return method;
	if (try_hierarchy(planner, pair_work, ratio * (double)stats->shared_work))
		return METHOD_HIERARCHY;
	if (method != METHOD_BIDIRECTIONAL ||
	    !are_landmarks_worthwhile(planner, work_per_pair, pair_work))
		return method;
	planner->alternative_work = work_per_pair;
	planner->cache.landmark_start = stats->max_pair_source;
	return METHOD_LANDMARKS;
}

/* Adds landmarks or a hierarchy to the subgoal graph, if the remaining `work` repays it. */
static bool accelerate_subgoal_graph(Planner *planner, double work)
{
	Solver *solver = planner_get_pair_solver(planner);
	const Observer *observer = planner->request->observer;
	double landmark_work =
		MIN_SEARCHES_FOR_SUBGOAL_LANDMARKS * subgoal_solver_estimate_search(solver);
	double budget = planner->has_subgoal_landmarks
				? work
				: fmin(work, landmark_work + work / LANDMARK_SPEEDUP);
	if (budget >= SUBGOAL_RETRY_FACTOR * planner->failed_hierarchy_budget) {
		planner->failed_hierarchy_budget = budget;
		planner->is_final = subgoal_solver_add_hierarchy(solver, budget, observer);
	}
	if (planner->is_final) {
		observer->on_solver_used("subgoal hierarchy", false);
		return true;
	}
	if (planner->has_subgoal_landmarks || work < landmark_work)
		return false;
	subgoal_solver_add_landmarks(solver);
	observer->on_solver_used("subgoal landmarks", false);
	planner->stats = (SearchStats){0};
	return planner->has_subgoal_landmarks = true;
}

bool planner_record_round(Planner *planner, const SearchStats *stats, double remaining)
{
	search_stats_merge(&planner->stats, stats);
	planner->group_count += stats->group_count;
	if (planner->is_final ||
	    (!may_select_pair_method(planner) && planner->pair_method != METHOD_SUBGOAL))
		return false;
	if (remaining == UNKNOWN_COUNT)
		remaining = (double)planner->group_count * LIVE_FORECAST;
	double ratio = remaining / (double)planner->stats.group_count;
	if (planner->pair_method == METHOD_SUBGOAL)
		return accelerate_subgoal_graph(
			planner,
			ratio * (double)(planner->stats.shared_work + planner->stats.pair_work));
	Method method = select_pair_method(planner, ratio);
	if (method == planner->pair_method)
		return false;
	set_pair_method(planner, method);
	return true;
}

void search_stats_merge(SearchStats *stats, const SearchStats *other)
{
	stats->group_count += other->group_count;
	stats->shared_work += other->shared_work;
	stats->pair_count += other->pair_count;
	stats->pair_work += other->pair_work;
	if (other->max_pair_work > stats->max_pair_work ||
	    (other->max_pair_work && other->max_pair_work == stats->max_pair_work &&
	     other->max_pair_source > stats->max_pair_source)) {
		stats->max_pair_work = other->max_pair_work;
		stats->max_pair_source = other->max_pair_source;
	}
}
