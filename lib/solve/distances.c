#include "solve/distances.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MIN_VERTICES_PER_THREAD = 1 << 14, BLOCKS_PER_PART = 32, SPARSE_SHARE = 64 };

static const EndpointSet *get_roots(const Request *request)
{
	return request_get_endpoints(request, is_toward_targets(request));
}

/*
 * Gives each vertex the best cost of its copies. A route that starts at a vertex uses the original,
 * so a backward search needs no merging.
 */
static void merge_copies(const TurnGraph *turns, DistanceField *field)
{
	Tree *tree = &field->sides[0].tree;
	const Tree *onward = &field->sides[1].tree;
	Vertices touched = tree_list_touched(tree);
	for (size_t i = 0; turns->count && i < touched.count; i++) {
		Vertex copy = get_touched_vertex(touched, i),
		       original = turn_graph_get_original(turns, copy);
		Cost cost = tree_get_cost(tree, copy);
		if (cost == NO_COST || copy == original ||
		    (onward->labels && !(onward->labels[copy] && onward->labels[original])))
			continue;
		cost += onward->labels ? onward->labels[copy] - onward->labels[original] : 0;
		if (field->roots && cost < tree_get_cost(tree, original))
			field->roots[original] = field->roots[copy];
		tree_improve(tree, original, cost, NO_PREDECESSOR);
	}
}

static void fill_field(const Request *request, Solver *solver, unsigned worker, Endpoint from,
		       bool with_roots, DistanceField *field)
{
	Tree *tree = &field->sides[0].tree;
	search_all_vertices(solver, worker, from, request->limit, with_roots, tree);
	field->limit = MIN(request->limit, NO_COST - 1);
	field->root = get_first_vertex(from);
	if (tree->cycle.count)
		return;
	if (with_roots && !field->roots)
		field->roots = allocate(tree->vertex_count, sizeof *field->roots);
	if (with_roots)
		tree_find_roots(tree, field->roots);
	if (field->turn_costs)
		list_turn_costs(request, tree, field->turn_costs);
	if (!is_toward_targets(request))
		merge_copies(request->turns, field);
}

void solve_distances(Planner *planner, bool with_roots, DistanceField *field)
{
	const Request *request = planner->request;
	const EndpointSet *endpoints = get_roots(request);
	bool is_backward = is_toward_targets(request);
	fill_field(request, planner_get_exclusive_solver(planner, is_backward), 0,
		   endpoints_merge(endpoints), with_roots && endpoints->vertices.count > 1, field);
	planner_take_cycle(planner, &field->sides[0].tree, is_backward);
	if (with_roots && endpoints_count(endpoints) > 1)
		field->endpoint_of =
			endpoints_index_by_vertex(endpoints, request->network->vertex_count);
}

bool prepare_each_distances(Planner *planner)
{
	bool is_backward = is_toward_targets(planner->request);
	planner_get_tree_solver(planner, is_backward);
	return !planner_find_cycle(planner, get_roots(planner->request), is_backward);
}

void solve_endpoint_distances(const Planner *planner, unsigned worker, size_t endpoint,
			      bool with_roots, DistanceField *field)
{
	const Request *request = planner->request;
	const EndpointSet *endpoints = get_roots(request);
	field->endpoint = (uint32_t)endpoint;
	fill_field(request, planner->tree_solvers[is_toward_targets(request)], worker,
		   endpoints_get(endpoints, endpoint), with_roots && endpoints->max_entry_count > 1,
		   field);
	if (!worker)
		planner_report_progress(planner,
					(double)endpoint / (double)endpoints_count(endpoints));
}

typedef struct {
	Solver *solvers[2];
	const Request *request;
	Cost limit;
	DistanceField *field;
} CorridorSearch;

static void search_corridor_side(void *context, unsigned worker, size_t side)
{
	const CorridorSearch *search = context;
	Endpoint from = endpoints_merge(side ? search->request->targets : search->request->sources);
	(void)worker;
	search_all_vertices(search->solvers[side], 0, from, search->limit, false,
			    &search->field->sides[side].tree);
}

void solve_corridor(Planner *planner, Cost limit, DistanceField *field)
{
	const Network *network = planner->request->network;
	solver_cache_release(&planner->cache, METHOD_BIDIRECTIONAL);
	CorridorSearch search = {
		{planner_get_tree_solver(planner, false), planner_get_tree_solver(planner, true)},
		planner->request,
		network->has_negative_arcs ? NO_COST : limit,
		field};
	parallel_for(count_workers(network->vertex_count / MIN_VERTICES_PER_THREAD), 2,
		     search_corridor_side, &search);
	field->limit = MIN(limit, NO_COST - 1);
	if (!planner_take_cycle(planner, &field->sides[1].tree, true))
		merge_copies(planner->request->turns, field);
}

typedef struct {
	const DistanceMatrix *matrix;
	Cost limit;
	Summary summaries[MAX_THREADS];
} MatrixSummary;

static void summarise_blocks(void *context, unsigned worker, size_t part)
{
	MatrixSummary *job = context;
	const DistanceMatrix *matrix = job->matrix;
	SummaryAdder *add_costs = BEST_KERNEL(summary_add);
	Cost costs[MATRIX_BLOCK];
	Summary summary = {0};
	for (size_t i = part * BLOCKS_PER_PART;
	     i < MIN((part + 1) * BLOCKS_PER_PART, matrix->block_count); i++)
		add_costs(&summary, costs, matrix->load_block(matrix, i, costs), job->limit);
	summary_merge(&job->summaries[worker], &summary);
}

bool summarise_all_pairs(const Planner *planner, Summary *summary)
{
	MatrixSummary job = {planner->cache.matrix, .limit = planner->request->limit};
	if (!job.matrix || !job.matrix->block_count || planner->request->turns->count)
		return false;
	size_t part_count = job.matrix->block_count / BLOCKS_PER_PART + 1;
	parallel_for(count_workers(part_count), part_count, summarise_blocks, &job);
	for (size_t i = 0; i < MAX_THREADS; i++)
		summary_merge(summary, &job.summaries[i]);
	return true;
}

void distance_field_load(const DistanceField *field, const Vertex *list, size_t first, size_t count,
			 Cost *costs)
{
	const Tree *tree = &field->sides[0].tree, *onward = &field->sides[1].tree;
	if (!list)
		tree_copy_costs(tree, first, count, costs);
	for (size_t i = 0; list && i < count; i++)
		costs[i] = tree_get_cost(tree, list[first + i]);
	for (size_t i = 0; onward->labels && i < count; i++) {
		Cost cost = tree_get_cost(onward, list ? list[first + i] : (Vertex)(first + i));
		costs[i] = costs[i] == NO_COST || cost == NO_COST ? NO_COST : costs[i] + cost;
	}
}

Vertices *distance_field_list_reached(DistanceField *field, Vertex end)
{
	const Tree *tree = &field->sides[0].tree;
	if (tree->touched.count > tree->vertex_count / SPARSE_SHARE)
		return NULL;
	vertices_copy(&field->reached, &tree->touched);
	vertices_sort(&field->reached);
	while (field->reached.count && field->reached.items[field->reached.count - 1] >= end)
		field->reached.count--;
	return &field->reached;
}

void distance_field_summarise(const DistanceField *field, const Vertex *list, size_t first,
			      size_t end, Summary *summary)
{
	for (SummaryAdder *add_costs = BEST_KERNEL(summary_add); first < end;
	     first += FIELD_BLOCK_SIZE) {
		Cost costs[FIELD_BLOCK_SIZE];
		size_t count = MIN(end - first, FIELD_BLOCK_SIZE);
		distance_field_load(field, list, first, count, costs);
		add_costs(summary, costs, count, field->limit);
	}
}

void distance_field_free(DistanceField *field)
{
	tree_free(&field->sides[0].tree);
	tree_free(&field->sides[1].tree);
	free(field->roots);
	free(field->endpoint_of);
	vertices_free(&field->reached);
}
