#include "search/matrix_solver.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct {
	SolverType type; /* with the matrix's name */
	const DistanceMatrix *matrix;
	bool backward;
} Lookup;

static void load_labels(const Lookup *lookup, Vertex source, Cost *labels)
{
	const DistanceMatrix *matrix = lookup->matrix;
	bool backward = lookup->backward, has_row = matrix->load_row && !backward;
	if (has_row)
		matrix->load_row(matrix, source, labels);
	for (Vertex v = 0; !has_row && v < matrix->network->vertex_count; v++)
		if (network_has_vertex(matrix->network, v))
			labels[v] = cost_to_label(matrix->get_cost(matrix, backward ? v : source,
								   backward ? source : v));
}

static void solve_all_vertices(const Lookup *lookup, const Query *query, Tree *tree)
{
	const Vertices *sources = &query->sources;
	tree_touch_all(tree);
	if (sources->count == 1 && !query->source_costs && !tree->predecessors) {
		load_labels(lookup, sources->items[0], tree->labels);
		return;
	}
	Cost *row = allocate_zeroed(tree->vertex_count, sizeof *row);
	for (size_t i = 0; i < sources->count; i++) {
		Vertex source = sources->items[i];
		Cost source_cost = get_entry_cost(query->source_costs, i);
		load_labels(lookup, source, row);
		for (Vertex v = 0; v < tree->vertex_count; v++) {
			Cost label = row[v] ? row[v] + source_cost : 0;
			if (tree->predecessors && label < tree->labels[v])
				tree->predecessors[v] = v == source ? NO_PREDECESSOR : source;
			tree->labels[v] = MIN(tree->labels[v], label);
		}
	}
	free(row);
}

static void solve_target(const DistanceMatrix *matrix, const Query *query, Vertex target,
			 Vertices *path, Tree *tree)
{
	size_t nearest = 0;
	Cost min_cost = NO_COST;
	for (size_t i = 0; i < query->sources.count; i++) {
		Cost cost = matrix->get_cost(matrix, query->sources.items[i], target);
		cost += cost == NO_COST ? 0 : get_entry_cost(query->source_costs, i);
		nearest = cost < min_cost ? i : nearest;
		min_cost = MIN(min_cost, cost);
	}
	if (min_cost == NO_COST || !tree->predecessors) {
		tree_improve(tree, target, min_cost, NO_PREDECESSOR);
		return;
	}
	Vertex from = query->sources.items[nearest];
	Cost source_cost = get_entry_cost(query->source_costs, nearest);
	matrix->find_path(matrix, from, target, path);
	for (size_t i = 0; i < path->count; i++) {
		Cost cost = source_cost + matrix->get_cost(matrix, from, path->items[i]);
		tree_improve(tree, path->items[i], cost, i ? path->items[i - 1] : NO_PREDECESSOR);
	}
}

static void solve_query(const Solver *solver, void *scratch, const Query *query, Tree *tree)
{
	const Lookup *lookup = solver->shared;
	if (query->stop_condition == ALL_VERTICES)
		solve_all_vertices(lookup, query, tree);
	for (size_t i = 0; query->stop_condition != ALL_VERTICES && i < query->targets.count; i++)
		solve_target(lookup->matrix, query, query->targets.items[i], scratch, tree);
}

static void free_path(void *path)
{
	vertices_free(path);
}

Solver *matrix_solver_new(const DistanceMatrix *matrix, bool backward)
{
	Lookup *lookup = allocate(1, sizeof *lookup);
	SolverType type = {matrix->name, solve_query, sizeof(Vertices), free_path, free};
	*lookup = (Lookup){type, matrix, backward};
	return solver_new(&lookup->type, matrix->network, lookup);
}
