/*
 * Returns shortest routes to the targets. After contraction (contraction.c), every pair has a
 * shortest route that ascends in rank, may cross the core, and descends. So a query searches upward
 * from both endpoints, a few dozen vertices each, and takes the best meeting vertex or pair of
 * access nodes in the core's distance table, as in transit-node routing (Arz, Luxen and Sanders,
 * 2013). Unpacking the shortcuts gives the path.
 *
 * With many targets, the source's distances to the whole core are computed once, and each target's
 * search space is cached for later sources (Knopp and others, 2007).
 */
#include "search/contraction_hierarchy.h"

#include "base/memory.h"
#include "search/floyd_warshall.h"
#include "search/upward_search.h"

#include <math.h>
#include <stdlib.h>

enum { MANY_TARGETS = 32, MAX_CACHED_STEPS = 1 << 22 };

typedef struct {
	Network network; /* a copy without `offsets`: predecessors are vertices */
	ContractedGraph graph;
	size_t core_size;
	Csr *core;
	DistanceMatrix *core_matrix; /* for paths */
	Cost *table;                 /* the same costs row by row, with NO_ARC for no route */
	double (*link_metrics)[2];   /* by link and direction; NULL unless there is a metric */
} Hierarchy;

typedef struct {
	UpwardSearch searches[2];
	/* Cached search spaces: each is a header whose `to` is its length, then its steps. */
	Relaxations cache;
	uint32_t *cache_index; /* for each vertex, 1 plus its header's index, or 0 */
	Vertices ranks, core_path;
} Scratch;

/* Where the forward and backward searches join. The two ranks differ only in the core. */
typedef struct {
	Cost cost;
	Vertex forward_rank, backward_rank;
} MeetingVertex;

static inline const Cost *get_table_row(const Hierarchy *hierarchy, Vertex rank)
{
	return hierarchy->table + (rank - hierarchy->graph.first_core) * hierarchy->core_size;
}

static MeetingVertex find_meeting_vertex(const Hierarchy *hierarchy, const UpwardSearch *forward,
					 const UpwardSearch *backward)
{
	MeetingVertex best = {NO_ARC, 0, 0};
	for (size_t i = 0; i < backward->first_access; i++) {
		Relaxation step = backward->settled.items[i];
		Cost cost = forward->tentative_distance[step.to] + step.cost;
		if (cost < best.cost)
			best = (MeetingVertex){cost, step.to, step.to};
	}
	const Relaxation *exits = backward->settled.items + backward->first_access;
	size_t exit_count = backward->settled.count - backward->first_access;
	for (size_t j = forward->first_access; j < forward->settled.count; j++) {
		const Relaxation *entry = &forward->settled.items[j];
		const Cost *row = get_table_row(hierarchy, entry->to);
		Cost min_cost = NO_ARC;
		size_t best_exit = 0;
		for (size_t i = 0; i < exit_count; i++) {
			Cost cost = row[exits[i].to - hierarchy->graph.first_core] + exits[i].cost;
			best_exit = cost < min_cost ? i : best_exit;
			min_cost = MIN(min_cost, cost);
		}
		if (entry->cost + min_cost < best.cost)
			best = (MeetingVertex){entry->cost + min_cost, entry->to,
					       exits[best_exit].to};
	}
	return best;
}

/* Sets `ranks` to the route over arcs and shortcuts, from the target to the source. */
static void list_ranks(const Hierarchy *hierarchy, Scratch *scratch, MeetingVertex meeting)
{
	Vertex first_core = hierarchy->graph.first_core;
	Vertices *ranks = &scratch->ranks;
	ranks->count = 0;
	for (Vertex rank = meeting.backward_rank; rank != NO_VERTEX;
	     rank = scratch->searches[IN].predecessors[rank])
		APPEND(ranks, rank);
	vertices_reverse(ranks);
	if (meeting.forward_rank != meeting.backward_rank) {
		const DistanceMatrix *core = hierarchy->core_matrix;
		core->find_path(core, meeting.forward_rank - first_core,
				meeting.backward_rank - first_core, &scratch->core_path);
		for (size_t i = scratch->core_path.count - 1; i--;)
			APPEND(ranks, scratch->core_path.items[i] + first_core);
	}
	for (Vertex rank = meeting.forward_rank;
	     (rank = scratch->searches[OUT].predecessors[rank]) != NO_VERTEX;)
		APPEND(ranks, rank);
}

/* The index of the link between two ranks. Its direction OUT leads from the lower. */
static inline size_t find_link(const ContractedGraph *graph, Vertex rank, Vertex next)
{
	size_t index = graph->starts[MIN(rank, next)];
	while (graph->links[index].neighbour != MAX(rank, next))
		index++;
	return index;
}

static double get_link_metric(const Hierarchy *hierarchy, Vertex rank, Vertex next)
{
	return hierarchy
		->link_metrics[find_link(&hierarchy->graph, rank, next)][rank < next ? OUT : IN];
}

static double measure_link_direction(const Hierarchy *hierarchy, ArcMetric metric, Vertex rank,
				     const Link *link, size_t direction)
{
	const Vertex *vertex_of = hierarchy->graph.vertex_of;
	Vertex from = direction == OUT ? rank : link->neighbour;
	Vertex to = direction == OUT ? link->neighbour : rank;
	Vertex middle = link->middles[direction];
	if (link->weights[direction] == NO_ARC)
		return NAN;
	if (middle == NO_VERTEX)
		return metric.measure(metric.context, vertex_of[from], vertex_of[to]);
	return get_link_metric(hierarchy, from, middle) + get_link_metric(hierarchy, middle, to);
}

/* A shortcut's two halves are links of a lower rank, so their sums are known before its own. */
void hierarchy_add_metric(Solver *solver, ArcMetric metric)
{
	Hierarchy *hierarchy = solver->shared;
	const ContractedGraph *graph = &hierarchy->graph;
	hierarchy->link_metrics = allocate(graph->starts[graph->vertex_count], 2 * sizeof(double));
	for (Vertex rank = 0; rank < graph->vertex_count; rank++)
		for (size_t i = graph->starts[rank]; i < graph->starts[rank + 1]; i++)
			for (size_t direction = OUT; direction <= IN; direction++)
				hierarchy->link_metrics[i][direction] = measure_link_direction(
					hierarchy, metric, rank, &graph->links[i], direction);
}

double hierarchy_measure_step(const Solver *solver, Vertex tail, Vertex head)
{
	const Hierarchy *hierarchy = solver->shared;
	return get_link_metric(hierarchy, hierarchy->graph.rank_of[tail],
			       hierarchy->graph.rank_of[head]);
}

/* Adds the route to the tree. `ranks` is a stack, onto which each shortcut's middle is pushed. */
static void unpack_route(const Hierarchy *hierarchy, const UpwardSearch *forward, Vertices *ranks,
			 Tree *tree)
{
	const ContractedGraph *graph = &hierarchy->graph;
	const bool keeps_shortcuts = hierarchy->link_metrics;
	Vertex rank = ranks->items[--ranks->count];
	Cost cost = forward->tentative_distance[rank];
	tree_improve(tree, graph->vertex_of[rank], cost, NO_PREDECESSOR);
	while (ranks->count) {
		Vertex next = ranks->items[ranks->count - 1];
		size_t direction = rank < next ? OUT : IN;
		const Link *link = &graph->links[find_link(graph, rank, next)];
		if (link->middles[direction] != NO_VERTEX && !keeps_shortcuts) {
			APPEND(ranks, link->middles[direction]);
			continue;
		}
		cost += link->weights[direction];
		tree_improve(tree, graph->vertex_of[next], cost, graph->vertex_of[rank]);
		rank = next;
		ranks->count--;
	}
}

/* One backward search from the target entries with indexes from `first` to `end` - 1. */
static void solve_target(const Hierarchy *hierarchy, Scratch *scratch, const Query *query,
			 size_t first, size_t end, Tree *tree)
{
	UpwardSearch *forward = &scratch->searches[OUT], *backward = &scratch->searches[IN];
	const Cost *costs = query->target_costs ? query->target_costs + first : NULL;
	Query group = {{query->targets.items + first, end - first, 0}, .source_costs = costs};
	const ContractedGraph *graph = &hierarchy->graph;
	bool is_single = end - first == 1;
	upward_search_run(backward, graph, &group, IN, tree->predecessors || !is_single);
	MeetingVertex meeting = find_meeting_vertex(hierarchy, forward, backward);
	if (meeting.cost == NO_ARC)
		return;
	if (tree->predecessors) {
		list_ranks(hierarchy, scratch, meeting);
		unpack_route(hierarchy, forward, &scratch->ranks, tree);
		return;
	}
	Vertex rank = is_single ? graph->rank_of[group.sources.items[0]] : meeting.backward_rank;
	while (!is_single && backward->predecessors[rank] != NO_VERTEX)
		rank = backward->predecessors[rank];
	Cost cost = meeting.cost - backward->tentative_distance[rank];
	tree_improve(tree, graph->vertex_of[rank], cost, NO_PREDECESSOR);
}

static const Relaxation *get_search_space(const Hierarchy *hierarchy, Scratch *scratch,
					  Vertex target)
{
	UpwardSearch *search = &scratch->searches[IN];
	Relaxations *cache = &scratch->cache;
	if (!scratch->cache_index || cache->count > MAX_CACHED_STEPS) {
		free(scratch->cache_index);
		scratch->cache_index =
			allocate_zeroed(hierarchy->network.vertex_count, sizeof(uint32_t));
		cache->count = 0;
	}
	if (!scratch->cache_index[target]) {
		upward_search_run(search, &hierarchy->graph, &(Query){.sources = {&target, 1, 1}},
				  IN, false);
		APPEND(cache, ((Relaxation){.to = (Vertex)search->settled.count}));
		scratch->cache_index[target] = (uint32_t)cache->count;
		for (size_t i = 0; i < search->settled.count; i++)
			APPEND(cache, search->settled.items[i]);
	}
	return cache->items + scratch->cache_index[target] - 1;
}

static void solve_many_targets(const Hierarchy *hierarchy, Scratch *scratch,
			       const Vertices *targets, Tree *tree)
{
	const UpwardSearch *forward = &scratch->searches[OUT];
	Cost *costs = forward->tentative_distance, *to_core = costs + hierarchy->graph.first_core;
	const size_t core_size = hierarchy->core_size;
	for (size_t i = forward->first_access; i < forward->settled.count; i++) {
		const Relaxation entry = forward->settled.items[i];
		const Cost *row = get_table_row(hierarchy, entry.to);
		if (costs[entry.to] < entry.cost) /* dominated by an earlier access node */
			continue;
		for (size_t j = 0; j < core_size; j++)
			to_core[j] = MIN(to_core[j], entry.cost + row[j]);
	}
	for (size_t i = 0; i < targets->count; i++) {
		const Relaxation *header = get_search_space(hierarchy, scratch, targets->items[i]);
		Cost min_cost = NO_ARC;
		for (const Relaxation *step = header + 1, *end = step + header->to; step < end;
		     step++)
			min_cost = MIN(min_cost, costs[step->to] + step->cost);
		if (min_cost != NO_ARC)
			tree_improve(tree, targets->items[i], min_cost, NO_PREDECESSOR);
	}
	for (size_t j = 0; j < core_size; j++)
		to_core[j] = NO_ARC;
}

static void solve_query(const Solver *solver, void *context, const Query *query, Tree *tree)
{
	const Hierarchy *hierarchy = solver->shared;
	Scratch *scratch = context;
	bool is_many_to_many = query->targets.count >= MANY_TARGETS && !tree->predecessors;
	upward_search_run(&scratch->searches[OUT], &hierarchy->graph, query, OUT,
			  tree->predecessors);
	if (is_many_to_many)
		solve_many_targets(hierarchy, scratch, &query->targets, tree);
	for (size_t first = 0, end; !is_many_to_many && first < query->targets.count; first = end) {
		end = query_find_group_end(query, first);
		solve_target(hierarchy, scratch, query, first, end, tree);
	}
}

static void free_scratch(void *context)
{
	Scratch *scratch = context;
	upward_search_free(&scratch->searches[OUT]);
	upward_search_free(&scratch->searches[IN]);
	free(scratch->cache.items);
	free(scratch->cache_index);
	vertices_free(&scratch->ranks);
	vertices_free(&scratch->core_path);
}

static void free_shared(void *context)
{
	Hierarchy *hierarchy = context;
	if (hierarchy->core_size) {
		hierarchy->core_matrix->free(hierarchy->core_matrix);
		network_free(&hierarchy->core->network);
	}
	contracted_graph_free(&hierarchy->graph);
	free(hierarchy->table);
	free(hierarchy->link_metrics);
	free(hierarchy);
}

static void copy_row(void *context, unsigned worker, size_t from)
{
	const Hierarchy *hierarchy = context;
	Cost *row = hierarchy->table + from * hierarchy->core_size;
	(void)worker;
	hierarchy->core_matrix->load_row(hierarchy->core_matrix, (Vertex)from, row);
	for (size_t to = 0, size = hierarchy->core_size; to < size; to++)
		row[to] = MIN(label_to_cost(row[to]), NO_ARC);
}

static void compute_core_table(Hierarchy *hierarchy, const Observer *observer)
{
	const ContractedGraph *graph = &hierarchy->graph;
	size_t size = hierarchy->core_size;
	Arcs arcs = EMPTY_ARCS;
	for (Vertex rank = graph->first_core; rank < hierarchy->network.vertex_count; rank++)
		for (const Link *link = graph->links + graph->starts[rank];
		     link < graph->links + graph->starts[rank + 1]; link++)
			if (link->weights[OUT] != NO_ARC)
				arcs_add(&arcs, rank - graph->first_core,
					 link->neighbour - graph->first_core,
					 (Decimal){.units = link->weights[OUT]});
	hierarchy->core = csr_new(&arcs, (Vertex)size, NULL);
	arcs_free(&arcs);
	hierarchy->core_matrix = floyd_warshall_run(hierarchy->core, NULL, observer);
	hierarchy->table = allocate(size * size, sizeof *hierarchy->table);
	parallel_for(count_workers(size / 256), size, copy_row, hierarchy);
}

Solver *hierarchy_solver_new(const Network *network, const Network *reversed, double budget,
			     const Observer *observer)
{
	static const SolverType type = {"hierarchy", solve_query, sizeof(Scratch), free_scratch,
					free_shared};
	ContractedGraph graph;
	if (!contract_graph(network, reversed, budget, &graph))
		return NULL;
	Hierarchy *hierarchy = allocate(1, sizeof *hierarchy);
	*hierarchy =
		(Hierarchy){*network, graph, .core_size = graph.vertex_count - graph.first_core};
	hierarchy->network.offsets = NULL;
	if (hierarchy->core_size)
		compute_core_table(hierarchy, observer);
	return solver_new(&type, &hierarchy->network, hierarchy);
}
