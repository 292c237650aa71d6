#include "solve/accessibility.h"

#include "base/memory.h"
#include "solve/distances.h"
#include "solve/pair_solver.h"

#include <math.h>
#include <stdlib.h>

enum {
	PAIRS_PER_WINDOW = 1 << 20,
	/* With fewer full searches than this, a method for pairs cannot repay its preprocessing. */
	MIN_SEARCHES_FOR_PAIRS = 32,
	/* A pair takes as long as this many vertices of a full search. */
	VERTICES_PER_PAIR = 8,
};

/* An endpoint inside an edge. */
typedef struct {
	ArcId edge;
	uint32_t endpoint;
	double share;
} EdgeEndpoint;

typedef struct {
	EdgeEndpoint *items;
	size_t count, capacity;
} EdgeEndpoints;

static int compare_edge_endpoints(const void *left, const void *right)
{
	const EdgeEndpoint *a = left, *b = right;
	return a->edge != b->edge     ? COMPARE(a->edge, b->edge)
	       : a->share != b->share ? COMPARE(a->share, b->share)
				      : COMPARE(a->endpoint, b->endpoint);
}

static EdgeEndpoints sort_edge_endpoints(const EndpointSet *set)
{
	EdgeEndpoints list = {0};
	for (uint32_t i = 0; i < set->positions.count; i++) {
		const EdgePosition *position = &set->positions.items[i];
		if (is_inside_edge(position))
			APPEND(&list, ((EdgeEndpoint){get_edge_id(position), i, position->share}));
	}
	if (list.count)
		qsort(list.items, list.count, sizeof *list.items, compare_edge_endpoints);
	return list;
}

/* The index of the first endpoint that is not before `share` of `edge`. */
static size_t find_lower_bound(const EdgeEndpoints *list, ArcId edge, double share)
{
	size_t low = 0, high = list->count;
	while (low < high) {
		size_t middle = low + (high - low) / 2;
		if (compare_edge_endpoints(&list->items[middle], &(EdgeEndpoint){edge, 0, share}) <
		    0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Only the neighbour on each side can be the nearest target along the source's edge. */
static void prefer_direct_route(const Request *request, const EdgeEndpoints *targets, size_t source,
				NearestTarget *nearest)
{
	EdgePosition from = endpoints_get_position(request->sources, source);
	size_t next = find_lower_bound(targets, get_edge_id(&from), from.share);
	for (size_t i = next - (next > 0); i <= next && i < targets->count; i++) {
		uint32_t target = targets->items[i].endpoint;
		Cost cost = request_get_direct_cost(request, (Pair){(uint32_t)source, target});
		if (cost <= nearest->cost && cost != NO_COST)
			*nearest = (NearestTarget){cost, target, NO_VERTEX, NO_VERTEX};
	}
}

NearestTarget *solve_nearest_targets(Planner *planner, Tree *tree)
{
	const Request *request = planner->request;
	search_all_vertices(planner_get_exclusive_solver(planner, true), 0,
			    endpoints_merge(request->targets), request->limit, true, tree);
	if (planner_take_cycle(planner, tree, true))
		return NULL;
	Vertex *roots = allocate(tree->vertex_count, sizeof *roots);
	tree_find_roots(tree, roots);
	uint32_t *target_of = endpoints_index_by_vertex(request->targets, tree->vertex_count);
	EdgeEndpoints inside = sort_edge_endpoints(request->targets);
	NearestTarget *results = allocate(endpoints_count(request->sources), sizeof *results);
	for (size_t i = 0; i < endpoints_count(request->sources); i++) {
		Query query = make_query((Endpoint){0}, endpoints_get(request->sources, i),
					 NEAREST_TARGET, request->limit);
		Arrival arrival = query_find_nearest(&query, tree, 0, query.targets.count);
		results[i] = (NearestTarget){NO_COST, 0, NO_VERTEX, NO_VERTEX};
		if (query.targets.items && arrival.cost != NO_COST) {
			Vertex from = query.targets.items[arrival.index];
			results[i] = (NearestTarget){arrival.cost, target_of[roots[from]], from,
						     roots[from]};
		}
		prefer_direct_route(request, &inside, i, &results[i]);
	}
	free(inside.items);
	free(target_of);
	free(roots);
	return results;
}

RequestType choose_summary_request(const Request *request)
{
	size_t source_count = endpoints_count(request->sources),
	       target_count = endpoints_count(request->targets);
	bool suits_pairs = request->limit == NO_COST && !request->network->has_negative_arcs &&
			   MIN(source_count, target_count) >= MIN_SEARCHES_FOR_PAIRS &&
			   MAX(source_count, target_count) <
				   request->network->vertex_count / VERTICES_PER_PAIR;
	return suits_pairs ? REQUEST_PAIRS : REQUEST_EACH_DISTANCES;
}

static void add_cost(Summary *summary, Cost cost)
{
	summary->max = summary->count++ ? MAX(summary->max, cost) : cost;
	sum128_add(&summary->sum, cost);
}

static void summarise_pairs(Planner *planner, Summary *summaries)
{
	size_t source_count = endpoints_count(planner->request->sources),
	       target_count = endpoints_count(planner->request->targets);
	size_t window_rows = MIN(PAIRS_PER_WINDOW / target_count + 1, source_count);
	PairSolver *solver = pair_solver_new(planner, (uint64_t)source_count * target_count, false);
	Pair *pairs = allocate(window_rows * target_count, sizeof *pairs);
	for (size_t first = 0; first < source_count; first += window_rows) {
		size_t count = MIN(window_rows, source_count - first) * target_count;
		for (size_t i = 0; i < count; i++)
			pairs[i] = (Pair){(uint32_t)(first + i / target_count),
					  (uint32_t)(i % target_count)};
		const RouteCost *costs = solve_pairs(solver, pairs, count);
		for (size_t i = 0; i < count; i++)
			if (costs[i].cost != NO_COST)
				add_cost(&summaries[pairs[i].source], costs[i].cost);
	}
	free(pairs);
	pair_solver_free(solver);
}

typedef struct {
	DistanceField field;
	Cost *costs;        /* for each far endpoint; NO_COST between searches */
	Vertices reached;   /* the far endpoints whose costs are set */
	Summary *summaries; /* for a backward search, this worker's share of each source's */
} SummaryWorker;

/* One search from each near endpoint. Those are the sources, unless the targets are fewer. */
typedef struct {
	const Planner *planner;
	bool is_backward;
	const EndpointSet *near, *far;
	/* Linked lists of the far entries at each vertex, as indexes plus 1. */
	uint32_t *first_entries, *next_entries;
	uint32_t *entry_endpoints;
	EdgeEndpoints inside; /* of the far endpoints */
	Summary *summaries;
	SummaryWorker workers[MAX_THREADS];
} SummaryJob;

static void summarise_vertices(void *context, unsigned worker, size_t source)
{
	SummaryJob *job = context;
	DistanceField *field = &job->workers[worker].field;
	const Request *request = job->planner->request;
	size_t end = request->turns->count ? request->turns->original_count
					   : request->network->vertex_count;
	solve_endpoint_distances(job->planner, worker, source, false, field);
	const Vertices *reached = distance_field_list_reached(field, (Vertex)end);
	distance_field_summarise(field, reached ? reached->items : NULL, 0,
				 reached ? reached->count : end, &job->summaries[source]);
}

static void relax_cost(SummaryWorker *worker, uint32_t endpoint, Cost cost, Cost limit)
{
	if (cost > limit || cost >= worker->costs[endpoint])
		return;
	if (worker->costs[endpoint] == NO_COST)
		APPEND(&worker->reached, endpoint);
	worker->costs[endpoint] = cost;
}

static void collect_far_costs(const SummaryJob *job, SummaryWorker *worker, size_t near)
{
	const Tree *tree = &worker->field.sides[0].tree;
	const Cost limit = job->planner->request->limit,
		   *entry_costs = endpoints_merge(job->far).costs;
	Vertices touched = tree_list_touched(tree);
	for (size_t i = 0; i < touched.count; i++) {
		Vertex vertex = get_touched_vertex(touched, i);
		for (uint32_t entry = job->first_entries[vertex]; entry && tree->labels[vertex];
		     entry = job->next_entries[entry - 1])
			relax_cost(worker, job->entry_endpoints[entry - 1],
				   tree_get_cost(tree, vertex) +
					   get_entry_cost(entry_costs, entry - 1),
				   limit);
	}
	EdgePosition own = endpoints_get_position(job->near, near);
	for (size_t i = find_lower_bound(&job->inside, get_edge_id(&own), -INFINITY);
	     i < job->inside.count && job->inside.items[i].edge == get_edge_id(&own); i++) {
		uint32_t far = job->inside.items[i].endpoint;
		const EdgePosition *other = &job->far->positions.items[far];
		relax_cost(worker, far,
			   job->is_backward ? get_direct_cost(other, &own)
					    : get_direct_cost(&own, other),
			   limit);
	}
}

static void summarise_far_endpoints(void *context, unsigned number, size_t near)
{
	SummaryJob *job = context;
	SummaryWorker *worker = &job->workers[number];
	size_t far_count = endpoints_count(job->far);
	if (!worker->costs) {
		worker->costs = allocate(far_count, sizeof *worker->costs);
		for (size_t i = 0; i < far_count; i++)
			worker->costs[i] = NO_COST;
		worker->summaries =
			allocate_zeroed(job->is_backward ? far_count : 0, sizeof(Summary));
	}
	search_all_vertices(job->planner->tree_solvers[job->is_backward], number,
			    endpoints_get(job->near, near), job->planner->request->limit, false,
			    &worker->field.sides[0].tree);
	collect_far_costs(job, worker, near);
	for (; worker->reached.count; worker->reached.count--) {
		uint32_t far = worker->reached.items[worker->reached.count - 1];
		add_cost(job->is_backward ? &worker->summaries[far] : &job->summaries[near],
			 worker->costs[far]);
		worker->costs[far] = NO_COST;
	}
	if (!number)
		planner_report_progress(job->planner,
					(double)near / (double)endpoints_count(job->near));
}

static void index_far_endpoints(SummaryJob *job)
{
	const EndpointSet *far = job->far;
	job->first_entries =
		allocate_zeroed(job->planner->request->network->vertex_count, sizeof(uint32_t));
	job->next_entries = allocate(far->vertices.count, sizeof(uint32_t));
	job->entry_endpoints = allocate(far->vertices.count, sizeof(uint32_t));
	for (uint32_t entry = 0, endpoint = 0; entry < far->vertices.count; entry++) {
		while (entry >= far->ends.items[endpoint])
			endpoint++;
		job->entry_endpoints[entry] = endpoint;
		job->next_entries[entry] = job->first_entries[far->vertices.items[entry]];
		job->first_entries[far->vertices.items[entry]] = entry + 1;
	}
	job->inside = sort_edge_endpoints(far);
}

static void summarise_searches(Planner *planner, Summary *summaries)
{
	const Request *request = planner->request;
	size_t source_count = endpoints_count(request->sources),
	       target_count = endpoints_count(request->targets);
	SummaryJob *job = allocate_zeroed(1, sizeof *job);
	job->planner = planner;
	job->is_backward =
		target_count && target_count < source_count && planner_can_search_backward(planner);
	job->near = request_get_endpoints(request, job->is_backward);
	job->far = request_get_endpoints(request, !job->is_backward);
	job->summaries = summaries;
	planner_get_tree_solver(planner, job->is_backward);
	index_far_endpoints(job);
	parallel_for(count_workers(endpoints_count(job->near)), endpoints_count(job->near),
		     target_count ? summarise_far_endpoints : summarise_vertices, job);
	for (SummaryWorker *worker = job->workers; worker < job->workers + MAX_THREADS; worker++) {
		for (size_t i = 0; job->is_backward && worker->summaries && i < source_count; i++)
			summary_merge(&summaries[i], &worker->summaries[i]);
		distance_field_free(&worker->field);
		vertices_free(&worker->reached);
		free(worker->costs);
		free(worker->summaries);
	}
	free(job->first_entries);
	free(job->next_entries);
	free(job->entry_endpoints);
	free(job->inside.items);
	free(job);
}

Summary *solve_source_summaries(Planner *planner)
{
	if (planner_find_cycle(planner, planner->request->sources, false))
		return NULL;
	Summary *summaries =
		allocate_zeroed(endpoints_count(planner->request->sources), sizeof *summaries);
	bool is_by_pairs = planner->request->type == REQUEST_PAIRS;
	(is_by_pairs ? summarise_pairs : summarise_searches)(planner, summaries);
	return summaries;
}
