/*
 * Returns shortest routes on a grid whose moves all weigh the same. A shortest route need only turn
 * at subgoals, the cells at obstacles' convex corners, and between two of them it has octile length
 * (Uras, Koenig and Hernandez, 2013). So a query connects its endpoints to the subgoals that they
 * reach directly, and searches that small graph: by A*, or in its contraction hierarchy.
 *
 * On 4 neighbours, a diagonal stands for two straight moves. It weighs 1 less than those do, on a
 * scale so fine that this only breaks ties, which the pruning of turns needs.
 */
#include "search/subgoal_solver.h"

#include "base/memory.h"
#include "graph/csr.h"
#include "search/contraction.h"
#include "search/contraction_hierarchy.h"
#include "search/subgoal_graph.h"

enum {
	/* In the units of Tree.work. */
	CELLS_PER_WORK = 8,
	WORK_PER_SUBGOAL = 40,
	WORK_PER_STEP = 6, /* as SubgoalSearch.work counts them */
	/* A subgoal takes about 300 bytes. */
	MAX_SUBGOALS = 1 << 23,
	MAX_SUBGOAL_ARCS = 1 << 27,
	MAX_CELLS = 1 << 29,
	SAMPLE_COUNT = 128,
	/* With this many targets, one search of the whole graph beats A* to each. */
	MANY_TARGETS = 12,
};

typedef struct {
	Network network; /* a copy without `offsets`: predecessors are vertices */
	UniformGrid grid;
	SubgoalGraph graph;
	Cost scale; /* on 4 neighbours, the search's weight of a straight move; otherwise 0 */
	Csr *csr;
	Solver *hierarchy; /* of `csr`; may be NULL */
} SubgoalSolver;

/* Cells, and the arcs that connect each to the subgoals. */
typedef struct {
	Vertices cells, starts;
	SubgoalArcs arcs;
	uint64_t work; /* of finding those */
	/* The same arcs as the entries of a Query. */
	Vertices heads, group_ids;
	Costs weights;
} Connections;

typedef struct {
	Connections source, targets;
	SubgoalSearch search;
	Solver hierarchy; /* shares the solver's hierarchy, but has its own scratch */
	Tree hierarchy_tree;
	Vertices turns;
} Scratch;

static GridPosition get_position(const SubgoalSolver *solver, Vertex cell)
{
	uint32_t cols = solver->graph.corners.cols;
	return (GridPosition){(int32_t)(cell / cols) + 1, (int32_t)(cell % cols) + 1};
}

/* The rows of a matrix repeat their targets, so the last list is kept. */
static void connect_cells(const SubgoalSolver *solver, const Vertices *cells, Connections *out)
{
	const CornerMap *map = &solver->graph.corners;
	if (cells->count == out->cells.count &&
	    !memcmp(cells->items, out->cells.items, cells->count * sizeof *cells->items))
		return;
	vertices_copy(&out->cells, cells);
	LIST_RESERVE(&out->arcs, 1);
	out->work = 0;
	out->starts.count = out->arcs.count = out->heads.count = 0;
	for (size_t i = 0; i < cells->count; i++) {
		GridPosition cell = get_position(solver, cells->items[i]);
		APPEND(&out->starts, (uint32_t)out->arcs.count);
		if (bitmap_get(&map->subgoals, cell.row, cell.col))
			APPEND(&out->arcs,
			       ((SubgoalArc){0, corner_map_get_subgoal(map, cell), NO_HEADING}));
		else
			out->work += corner_map_append_arcs(map, cell, &out->arcs);
	}
	APPEND(&out->starts, (uint32_t)out->arcs.count);
}

static SubgoalEndpoint get_endpoint(const SubgoalSolver *solver, const Connections *all, size_t i)
{
	const uint32_t *starts = all->starts.items + i;
	return (SubgoalEndpoint){get_position(solver, all->cells.items[i]),
				 all->arcs.items + starts[0], starts[1] - starts[0]};
}

static void list_entries(Connections *all)
{
	if (all->heads.count)
		return;
	all->group_ids.count = all->weights.count = 0;
	for (uint32_t cell = 0; cell < all->cells.count; cell++)
		for (uint32_t i = all->starts.items[cell]; i < all->starts.items[cell + 1]; i++) {
			APPEND(&all->heads, all->arcs.items[i].head);
			APPEND(&all->weights, all->arcs.items[i].weight);
			APPEND(&all->group_ids, cell);
		}
}

static void search_hierarchy(const SubgoalSolver *solver, Scratch *scratch, bool with_paths)
{
	list_entries(&scratch->source);
	list_entries(&scratch->targets);
	const Connections *source = &scratch->source, *targets = &scratch->targets;
	Query query = {source->heads,
		       targets->heads,
		       EACH_TARGET,
		       NO_COST,
		       source->weights.items,
		       targets->weights.items,
		       targets->group_ids.items};
	if (!scratch->hierarchy.type)
		scratch->hierarchy = *solver->hierarchy;
	solver_prepare_tree(&scratch->hierarchy, with_paths, &scratch->hierarchy_tree);
	solver_run(&scratch->hierarchy, 0, &query, &scratch->hierarchy_tree);
}

/* The subgoal through which the latest search reaches the target, and the cost of that route. */
static Relaxation find_last_turn(const SubgoalSolver *solver, const Scratch *scratch,
				 const SubgoalEndpoint *target)
{
	Relaxation best = {.cost = NO_COST};
	for (const SubgoalArc *arc = target->arcs; arc < target->arcs + target->arc_count; arc++) {
		Cost cost = solver->hierarchy ? tree_get_cost(&scratch->hierarchy_tree, arc->head)
					      : scratch->search.labels[arc->head].distance;
		if (cost < best.cost - arc->weight)
			best = (Relaxation){.cost = cost + arc->weight, .to = arc->head};
	}
	return best;
}

/* Enters the path of octile length from a cell that is in the tree, diagonal moves first. */
static void enter_moves(const SubgoalSolver *solver, GridPosition from, GridPosition to, Tree *tree)
{
	const UniformGrid *grid = &solver->grid;
	Vertex cell = (Vertex)(from.row - 1) * grid->cols + (Vertex)from.col - 1;
	Cost cost = tree_get_cost(tree, cell);
	for (bool is_horizontal = false; from.row != to.row || from.col != to.col;
	     is_horizontal = !is_horizontal) {
		int32_t down = COMPARE(to.row, from.row), right = COMPARE(to.col, from.col);
		if (down && right && !grid->diagonal)
			*(is_horizontal ? &down : &right) = 0;
		cost += down && right ? grid->diagonal : grid->straight;
		Relaxation step = {cost_to_label(cost),
				   cell + (Vertex)down * grid->cols + (Vertex)right, cell};
		cell = step.to;
		tree_relax(tree, &step, 1);
		from = (GridPosition){from.row + down, from.col + right};
	}
}

/* Enters the route whose last turn is at the subgoal `last.to`, or which has none if that is
 * NO_VERTEX. */
static void enter_route(const SubgoalSolver *solver, Scratch *scratch, const Query *query,
			size_t entry, Vertex cell, Relaxation last, Tree *tree)
{
	Cost start_cost = get_entry_cost(query->source_costs, entry);
	if (last.cost == NO_COST)
		return;
	if (!tree->predecessors) {
		Cost cost = solver->scale ? (last.cost + solver->scale - 1) / solver->scale *
						    solver->grid.straight
					  : last.cost;
		tree_improve(tree, cell, start_cost + cost, NO_PREDECESSOR);
		return;
	}
	Vertices *turns = &scratch->turns;
	turns->count = 0;
	for (Vertex turn = last.to; turn != NO_VERTEX;
	     turn = solver->hierarchy ? tree_get_predecessor(&scratch->hierarchy_tree, turn)
				      : scratch->search.labels[turn].predecessor)
		APPEND(turns, turn);
	GridPosition from = get_position(solver, query->sources.items[entry]);
	tree_improve(tree, query->sources.items[entry], start_cost, NO_PREDECESSOR);
	while (turns->count) {
		GridPosition to = solver->graph.subgoals[turns->items[--turns->count]].position;
		enter_moves(solver, from, to, tree);
		from = to;
	}
	enter_moves(solver, from, get_position(solver, cell), tree);
}

static bool are_in_one_component(const SubgoalGraph *graph, const SubgoalEndpoint *a,
				 const SubgoalEndpoint *b)
{
	return a->arc_count && b->arc_count &&
	       graph->subgoals[a->arcs->head].component == graph->subgoals[b->arcs->head].component;
}

/* The least weight in the subgoal graph at which a route costs more than `limit`. */
static Cost convert_limit(const SubgoalSolver *solver, Cost limit)
{
	if (limit >= COST_LIMIT || !solver->scale)
		return limit >= COST_LIMIT ? NO_COST : limit + 1;
	return MIN(limit / solver->grid.straight, solver->scale) * solver->scale + 1;
}

static void solve_from_entry(const SubgoalSolver *solver, Scratch *scratch, const Query *query,
			     size_t entry, Tree *tree)
{
	const SubgoalGraph *graph = &solver->graph;
	const Cost bound = convert_limit(solver, MAX(query->limit, 0));
	const bool is_shared = solver->hierarchy || query->targets.count >= MANY_TARGETS;
	GridPosition from = get_position(solver, query->sources.items[entry]);
	bool is_connected = false, has_searched = false;
	for (size_t i = 0; i < query->targets.count; i++) {
		Vertex cell = query->targets.items[i];
		GridPosition to = get_position(solver, cell);
		if (corner_map_has_direct_path(&graph->corners, from, to)) {
			Relaxation direct = {.cost = get_octile_distance(&graph->corners, from, to),
					     .to = NO_VERTEX};
			enter_route(solver, scratch, query, entry, cell, direct, tree);
			continue;
		}
		if (!is_connected) {
			connect_cells(solver, &(Vertices){query->sources.items + entry, 1, 1},
				      &scratch->source);
			connect_cells(solver, &query->targets, &scratch->targets);
			tree->work +=
				scratch->source.work + scratch->targets.work / query->targets.count;
			is_connected = true;
		}
		SubgoalEndpoint source = get_endpoint(solver, &scratch->source, 0),
				target = get_endpoint(solver, &scratch->targets, i);
		if (!are_in_one_component(graph, &source, &target))
			continue;
		if (!has_searched && solver->hierarchy)
			search_hierarchy(solver, scratch, tree->predecessors);
		else if (!has_searched)
			BEST_KERNEL(search_subgoals)
		(&scratch->search, graph, &source, is_shared ? NULL : &target, bound);
		has_searched = is_shared;
		Relaxation last = find_last_turn(solver, scratch, &target);
		if (last.cost < bound)
			enter_route(solver, scratch, query, entry, cell, last, tree);
	}
}

static void solve_query(const Solver *solver, void *context, const Query *query, Tree *tree)
{
	Scratch *scratch = context;
	scratch->search.work = 0;
	for (size_t entry = 0; entry < query->sources.count; entry++)
		solve_from_entry(solver->shared, scratch, query, entry, tree);
	tree->work += WORK_PER_STEP * scratch->search.work;
}

static void connections_free(Connections *all)
{
	vertices_free(&all->cells);
	vertices_free(&all->starts);
	vertices_free(&all->heads);
	vertices_free(&all->group_ids);
	free(all->arcs.items);
	free(all->weights.items);
}

static void free_scratch(void *context)
{
	Scratch *scratch = context;
	connections_free(&scratch->source);
	connections_free(&scratch->targets);
	subgoal_search_free(&scratch->search);
	solver_free_scratch(&scratch->hierarchy);
	tree_free(&scratch->hierarchy_tree);
	vertices_free(&scratch->turns);
}

static void free_shared(void *context)
{
	SubgoalSolver *solver = context;
	solver_free(solver->hierarchy);
	network_free(solver->csr ? &solver->csr->network : NULL);
	subgoal_graph_free(&solver->graph);
	free(solver);
}

double estimate_min_subgoal_work(const Network *network)
{
	return (double)network->vertex_count / CELLS_PER_WORK;
}

/* Lists the subgoals, and forecasts from a sample of them whether their arcs fit the budget. */
static bool fits_budget(SubgoalGraph *graph, double budget)
{
	uint32_t count = graph->corners.subgoal_count, stride = count / SAMPLE_COUNT + 1;
	if (count > MAX_SUBGOALS || (double)count * WORK_PER_SUBGOAL > budget)
		return false;
	subgoal_graph_list_subgoals(graph);
	SubgoalArcs arcs = {0};
	uint64_t work = 0;
	for (uint32_t v = 0; v < count; v += stride)
		work += WORK_PER_SUBGOAL +
			corner_map_append_arcs(&graph->corners, graph->subgoals[v].position, &arcs);
	free(arcs.items);
	return (double)(work + arcs.count) * stride <= budget &&
	       (double)arcs.count * stride <= MAX_SUBGOAL_ARCS;
}

/* From a few strips of rows, so that a large map that is full of corners is rejected quickly. */
static double estimate_subgoal_count(const Network *network, uint32_t cols)
{
	enum { STRIP_COUNT = 16, STRIP_ROWS = 16 };
	uint32_t spacing = network->vertex_count / cols / STRIP_COUNT;
	double count = 0;
	for (size_t i = 0; network->absent && spacing >= 4 * STRIP_ROWS && i < STRIP_COUNT; i++) {
		CornerMap strip = corner_map_new(network->absent + i * spacing * cols, STRIP_ROWS,
						 cols, 2, 3);
		count += (double)strip.subgoal_count * spacing / STRIP_ROWS;
		corner_map_free(&strip);
	}
	return count;
}

Solver *subgoal_solver_new(const Network *network, UniformGrid grid, double budget)
{
	static const SolverType type = {"subgoal", solve_query, sizeof(Scratch), free_scratch,
					free_shared};
	if (network->vertex_count > MAX_CELLS ||
	    MAX(grid.straight, grid.diagonal) > COST_LIMIT / 4 / network->vertex_count ||
	    estimate_subgoal_count(network, grid.cols) >
		    MIN(MAX_SUBGOALS, budget / WORK_PER_SUBGOAL))
		return NULL;
	SubgoalSolver *solver = allocate(1, sizeof *solver);
	Cost scale = grid.diagonal ? 0 : (Cost)network->vertex_count + 1;
	*solver = (SubgoalSolver){*network, grid, .scale = scale};
	solver->network.offsets = NULL;
	solver->graph.corners = corner_map_new(network->absent, network->vertex_count / grid.cols,
					       grid.cols, scale ? scale : grid.straight,
					       scale ? 2 * scale - 1 : grid.diagonal);
	if (!fits_budget(&solver->graph, budget)) {
		free_shared(solver);
		return NULL;
	}
	subgoal_graph_connect(&solver->graph);
	return solver_new(&type, &solver->network, solver);
}

double subgoal_solver_estimate_search(const Solver *solver)
{
	const SubgoalSolver *own = solver->shared;
	return 2.5 * WORK_PER_STEP * own->graph.corners.subgoal_count;
}

void subgoal_solver_add_landmarks(Solver *solver)
{
	subgoal_graph_add_landmarks(&((SubgoalSolver *)solver->shared)->graph);
}

bool subgoal_solver_add_hierarchy(Solver *solver, double budget, const Observer *observer)
{
	SubgoalSolver *own = solver->shared;
	const SubgoalGraph *graph = &own->graph;
	uint32_t count = graph->corners.subgoal_count;
	if (!count || budget < estimate_min_contraction_work(
				       count, (double)graph->subgoals[count].first_arc / count))
		return false;
	if (!own->csr) {
		Arcs arcs = EMPTY_ARCS;
		for (uint32_t v = 0; v < count; v++)
			for (uint32_t i = graph->subgoals[v].first_arc;
			     i < graph->subgoals[v + 1].first_arc; i++)
				arcs_add(&arcs, v, graph->arcs[i].head,
					 (Decimal){.units = graph->arcs[i].weight});
		own->csr = csr_new(&arcs, count, NULL);
		arcs_free(&arcs);
	}
	/* Every arc has an opposite of equal weight, so the graph is its own reverse. */
	own->hierarchy =
		hierarchy_solver_new(&own->csr->network, &own->csr->network, budget, observer);
	return own->hierarchy;
}
