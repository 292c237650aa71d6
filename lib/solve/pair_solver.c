/*
 * Groups of pairs are solved in rounds, and the planner may change solvers only between rounds.
 * Rounds end at fixed counts, so no result depends on the thread count. Live queries are grouped
 * only if no path is requested, so no result depends on their timing either. Of tied paths, a file
 * of queries and the same queries live may get different ones.
 */
#include "solve/pair_solver.h"

#include "base/clock.h"
#include "base/memory.h"
#include "solve/query_groups.h"
#include "solve/routes.h"

#include <stdlib.h>

enum { MAX_SAMPLE_SIZE = 256 };
enum { FIRST_ROUND_SIZE = 2, MAX_ROUND_SIZE = 1 << 12, MIN_WORK_PER_THREAD = 1 << 14 };

typedef struct {
	Tree trees[2]; /* forward and backward */
	EndpointSet far_endpoints;
	Vertices group_ids;
	SearchStats stats;
	char cache_line_padding[64];
} Worker;

typedef struct {
	Vertices path;
	float seconds;
	double metric_sum;
} RouteDetail;

struct PairSolver {
	Planner *planner;
	const Request *request;
	uint64_t total_count, received_count; /* of pairs */
	bool is_timed;
	const Pair *pairs;
	RouteCost *costs;
	RouteDetail *details; /* NULL unless there can be paths, times or cycles */
	size_t capacity;      /* of those two */
	QueryGroups groups;
	bool is_backward; /* the groups share their targets */
	size_t next_group, round_size, round_remaining;
	Worker workers[MAX_THREADS];
};

PairSolver *pair_solver_new(Planner *planner, uint64_t total_count, bool is_timed)
{
	PairSolver *solver = allocate_zeroed(1, sizeof *solver);
	solver->planner = planner;
	solver->request = planner->request;
	solver->total_count = total_count;
	solver->is_timed = is_timed;
	solver->round_size = solver->round_remaining = FIRST_ROUND_SIZE;
	return solver;
}

static void free_results(PairSolver *solver)
{
	for (size_t i = 0; solver->details && i < solver->capacity; i++)
		vertices_free(&solver->details[i].path);
	free(solver->details);
	free(solver->costs);
}

void pair_solver_free(PairSolver *solver)
{
	for (Worker *worker = solver->workers; worker < solver->workers + MAX_THREADS; worker++) {
		tree_free(&worker->trees[0]);
		tree_free(&worker->trees[1]);
		endpoints_free(&worker->far_endpoints);
		vertices_free(&worker->group_ids);
	}
	free_results(solver);
	query_groups_free(&solver->groups);
	free(solver);
}

static inline Endpoint get_endpoint(const PairSolver *solver, uint32_t index, bool is_target)
{
	return is_target ? endpoints_get(solver->request->targets, solver->pairs[index].target)
			 : endpoints_get(solver->request->sources, solver->pairs[index].source);
}

/* The query from the endpoint that the pairs share to all their other endpoints. */
static Query make_group_query(const PairSolver *solver, Worker *worker, bool is_backward,
			      const uint32_t *indexes, size_t count)
{
	Endpoint near = get_endpoint(solver, *indexes, is_backward);
	if (count == 1)
		return make_query(near, get_endpoint(solver, *indexes, !is_backward),
				  NEAREST_TARGET, solver->request->limit);
	EndpointSet *all = &worker->far_endpoints;
	bool has_groups = request_get_endpoints(solver->request, !is_backward)->max_entry_count > 1;
	endpoints_clear(all);
	worker->group_ids.count = 0;
	for (uint32_t i = 0; i < count; i++) {
		Endpoint far = get_endpoint(solver, indexes[i], !is_backward);
		for (size_t j = 0; j < far.vertices.count; j++) {
			APPEND(&all->vertices, far.vertices.items[j]);
			if (far.costs)
				APPEND(&all->costs, far.costs[j]);
			if (has_groups)
				APPEND(&worker->group_ids, i);
		}
	}
	Query query = make_query(near, endpoints_merge(all), EACH_TARGET, solver->request->limit);
	query.target_group_ids = has_groups ? worker->group_ids.items : NULL;
	return query;
}

/* Two endpoints inside one edge may be joined without passing a vertex. */
static void prefer_direct_route(PairSolver *solver, uint32_t index)
{
	Cost cost = request_get_direct_cost(solver->request, solver->pairs[index]);
	if (cost == NO_COST || cost > solver->costs[index].cost)
		return;
	solver->costs[index].cost = cost;
	if (solver->details)
		solver->details[index].path.count = 0;
}

/* Solves pairs that share an endpoint by one search, and returns its work. */
static uint64_t search_group(PairSolver *solver, unsigned number, Solver *method, bool is_backward,
			     const uint32_t *indexes, size_t count)
{
	Worker *worker = &solver->workers[number];
	Tree *tree = &worker->trees[is_backward];
	const bool with_paths = solver->request->with_paths;
	double start_time = solver->is_timed ? get_time() : 0;
	Query query = make_group_query(solver, worker, is_backward, indexes, count);
	const SolverCache *cache = &solver->planner->cache;
	query.limit = cache->is_reweighted ? NO_COST : query.limit;
	solver_prepare_tree(method, with_paths, tree);
	if (query.sources.count && query.targets.count)
		solver_run(method, number, &query, tree);
	else
		tree_clear(tree);
	for (size_t i = 0, first = 0; i < count; i++) {
		size_t entry_count = get_endpoint(solver, indexes[i], !is_backward).vertices.count;
		Vertices *path = with_paths ? &solver->details[indexes[i]].path : NULL;
		RouteCost total = {CYCLE_COST, NO_VERTEX, NO_VERTEX};
		if (tree->cycle.count)
			vertices_copy(&solver->details[indexes[i]].path, &tree->cycle);
		else
			total = read_route(&query, tree, first,
					   query.targets.items ? entry_count : 0, path);
		first += entry_count;
		if (is_backward && path)
			vertices_reverse(path);
		if (path && solver->request->metric.measure && !tree->cycle.count)
			solver->details[indexes[i]].metric_sum =
				planner_measure_path(solver->planner, method, path);
		solver->costs[indexes[i]] =
			is_backward ? (RouteCost){total.cost, total.to, total.from} : total;
	}
	for (size_t i = 0; cache->is_reweighted && i < count; i++) {
		RouteCost *total = &solver->costs[indexes[i]];
		if (total->cost != NO_COST)
			total->cost += solver_cache_get_reduction(cache, total->from, total->to);
		total->cost = total->cost > solver->request->limit ? NO_COST : total->cost;
	}
	for (size_t i = 0; solver->request->sources->positions.count && i < count; i++)
		prefer_direct_route(solver, indexes[i]);
	float seconds = solver->is_timed ? (float)((get_time() - start_time) / (double)count) : 0;
	for (size_t i = 0; solver->is_timed && i < count; i++)
		solver->details[indexes[i]].seconds = seconds;
	return tree->work;
}

/*
 * Files are often sorted by difficulty, so the first rounds take groups from all over a window. The
 * others follow in order. Live queries keep their order, since their windows depend on timing.
 */
static size_t get_group_index(const PairSolver *solver, size_t rank)
{
	size_t sample_size = MAX_SAMPLE_SIZE, index = 0;
	while (sample_size > solver->groups.count)
		sample_size /= 2;
	size_t stride = solver->groups.count / sample_size;
	if (!solver->total_count || rank >= sample_size * stride)
		return rank;
	if (rank >= sample_size)
		return rank - sample_size + (rank - sample_size) / (stride - 1) + 1;
	for (size_t bit = 1; bit < sample_size; bit *= 2)
		index = 2 * index + (rank & bit ? 1 : 0);
	return (index ^ sample_size / 3) * stride;
}

static void solve_group(void *context, unsigned number, size_t index)
{
	PairSolver *solver = context;
	const uint32_t *starts =
		solver->groups.starts.items + get_group_index(solver, solver->next_group + index);
	const uint32_t *indexes = solver->groups.order.items + starts[0];
	size_t count = starts[1] - starts[0];
	SearchStats *stats = &solver->workers[number].stats;
	stats->group_count++;
	Solver *shared = planner_get_group_solver(solver->planner, count, solver->is_backward);
	if (shared)
		stats->shared_work +=
			search_group(solver, number, shared, solver->is_backward, indexes, count);
	for (size_t i = 0; !shared && i < count; i++) {
		Solver *method = planner_get_pair_solver(solver->planner);
		uint64_t work = search_group(solver, number, method, false, indexes + i, 1);
		Vertex source = get_first_vertex(get_endpoint(solver, indexes[i], false));
		search_stats_merge(stats, &(SearchStats){0, 0, 1, work, work, source});
	}
}

/* By sources or, if that at least halves the number of searches, by targets. */
static void regroup_pairs(PairSolver *solver, size_t count)
{
	const Request *request = solver->request;
	QueryGroups *groups = &solver->groups;
	size_t bound = MAX(endpoints_count(request->sources), endpoints_count(request->targets));
	bool may_share = solver->total_count || !request->with_paths;
	group_pairs(groups, solver->pairs, count, bound, may_share ? SHARE_SOURCES : SHARE_NOTHING);
	size_t source_count = groups->count;
	solver->is_backward = false;
	if (may_share && source_count > 1 && count / source_count <= source_count / 2 &&
	    planner_can_search_backward(solver->planner)) {
		group_pairs(groups, solver->pairs, count, bound, SHARE_TARGETS);
		solver->is_backward = groups->count <= source_count / 2;
		if (!solver->is_backward)
			group_pairs(groups, solver->pairs, count, bound, SHARE_SOURCES);
	}
	planner_get_tree_solver(solver->planner, solver->is_backward);
	solver->next_group = 0;
}

/* Reports the round's work to the planner, and starts the next round. */
static void end_round(PairSolver *solver, size_t count)
{
	const QueryGroups *groups = &solver->groups;
	SearchStats stats = {0};
	for (size_t i = 0; i < MAX_THREADS; i++) {
		search_stats_merge(&stats, &solver->workers[i].stats);
		solver->workers[i].stats = (SearchStats){0};
	}
	double later_windows =
		(double)(solver->total_count - solver->received_count) / (double)count;
	double remaining = (1 + later_windows) * (double)groups->count - (double)solver->next_group;
	bool has_changed = planner_record_round(solver->planner, &stats,
						solver->total_count ? remaining : UNKNOWN_COUNT);
	solver->round_remaining = solver->round_size =
		has_changed ? FIRST_ROUND_SIZE : MIN(2 * solver->round_size, MAX_ROUND_SIZE);
	if (solver->is_backward && !planner_can_search_backward(solver->planner))
		regroup_pairs(solver, count);
}

/* On a grid, the endpoints' distances tell the planner about the work before any search has run. */
static void forecast_grid_work(PairSolver *solver, size_t count)
{
	const QueryGroups *groups = &solver->groups;
	double area = 0;
	for (size_t group = 0; group < groups->count; group++) {
		uint32_t index = groups->order.items[groups->starts.items[group]];
		area += planner_estimate_area(solver->planner,
					      get_first_vertex(get_endpoint(solver, index, false)),
					      get_first_vertex(get_endpoint(solver, index, true)));
	}
	planner_forecast_work(solver->planner, area * (double)solver->total_count / (double)count);
}

const RouteCost *solve_pairs(PairSolver *solver, const Pair *pairs, size_t count)
{
	const Request *request = solver->request;
	const QueryGroups *groups = &solver->groups;
	if (count > solver->capacity) {
		free_results(solver);
		bool has_details = request->with_paths || solver->is_timed ||
				   planner_may_find_cycle(solver->planner);
		solver->details = has_details ? allocate_zeroed(count, sizeof(RouteDetail)) : NULL;
		solver->costs = allocate(solver->capacity = count, sizeof(RouteCost));
	}
	solver->pairs = pairs;
	solver->received_count += count;
	regroup_pairs(solver, count);
	if (solver->received_count == count && request->grid.straight)
		forecast_grid_work(solver, count);
	while (solver->next_group < groups->count) {
		if (!solver->round_remaining)
			end_round(solver, count);
		size_t jobs = MIN(solver->round_remaining, groups->count - solver->next_group);
		size_t useful_threads = jobs * request->network->vertex_count / MIN_WORK_PER_THREAD;
		parallel_for(count_workers(MIN(jobs, useful_threads)), jobs, solve_group, solver);
		solver->next_group += jobs;
		solver->round_remaining -= jobs;
		uint64_t done = solver->received_count - count +
				(uint64_t)count * solver->next_group / groups->count;
		if (solver->total_count)
			planner_report_progress(solver->planner,
						(double)done / (double)solver->total_count);
	}
	planner_report_progress(solver->planner, 1);
	return solver->costs;
}

RouteResult pair_solver_get_result(const PairSolver *solver, size_t index)
{
	RouteCost total = solver->costs[index];
	RouteDetail detail = solver->details ? solver->details[index] : (RouteDetail){0};
	return (RouteResult){.pair = solver->pairs[index],
			     .total = total,
			     .path = detail.path,
			     .seconds = detail.seconds,
			     .is_cycle = total.cost == CYCLE_COST,
			     .metric_sum = detail.metric_sum};
}
