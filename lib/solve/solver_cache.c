#include "solve/solver_cache.h"

#include "search/bellman_ford.h"
#include "search/bidirectional.h"
#include "search/contraction_hierarchy.h"
#include "search/dijkstra.h"
#include "search/floyd_warshall.h"
#include "search/landmarks.h"
#include "search/parallel_dijkstra.h"
#include "search/textbook_solvers.h"
#include "search/topological.h"

static Network *get_reversed(SolverCache *cache)
{
	if (!cache->reversed)
		cache->reversed = network_reverse(cache->network);
	return cache->reversed;
}

void solver_cache_list_arcs(SolverCache *cache)
{
	cache->listed = csr_from_network(cache->network);
	cache->network = &cache->listed->network;
	if (!csr_sums_fit(cache->listed))
		fail("this method's sums could exceed 64 bits; list the arcs: run dem2graph "
		     "without -r");
}

bool solver_cache_find_potential(SolverCache *cache, Method method, const Vertices *sources)
{
	Solver *solver = solver_cache_get(cache, method, false);
	Query query = {.stop_condition = ALL_VERTICES, .limit = NO_COST};
	vertices_copy(&query.sources, sources);
	for (Vertex v = 0; !sources->count && v < solver->network->vertex_count; v++)
		APPEND(&query.sources, v);
	cache->potential_tree = tree_new(solver->network, false);
	solver_run(solver, 0, &query, &cache->potential_tree);
	vertices_free(&query.sources);
	if (!cache->potential_tree.cycle.count)
		cache->potential = potential_from_tree(&cache->potential_tree);
	return cache->potential.evaluate;
}

Cost solver_cache_get_reduction(const SolverCache *cache, Vertex from, Vertex to)
{
	return tree_get_cost(&cache->potential_tree, to) -
	       tree_get_cost(&cache->potential_tree, from);
}

void solver_cache_reweight(SolverCache *cache)
{
	const Network *network = cache->network;
	Arcs reduced = EMPTY_ARCS;
	for (Method method = 0; method < METHOD_COUNT; method++)
		solver_cache_release(cache, method);
	for (ArcSweep sweep = {.network = network}; sweep_next(&sweep);)
		for (size_t i = 0; i < sweep.arcs.count; i++) {
			Relaxation arc = sweep.arcs.items[i];
			if (tree_get_cost(&cache->potential_tree, arc.parent) == NO_COST)
				continue;
			arc.cost -= solver_cache_get_reduction(cache, arc.parent, arc.to);
			arcs_add(&reduced, arc.parent, arc.to, (Decimal){.units = arc.cost});
		}
	cache->listed = csr_new(&reduced, network->vertex_count, NULL);
	cache->listed->network.absent = network->absent;
	cache->network = &cache->listed->network;
	cache->potential = (Potential){0};
	cache->is_reweighted = true;
	arcs_free(&reduced);
}

bool solver_cache_build_hierarchy(SolverCache *cache, double budget)
{
	return (cache->solvers[METHOD_HIERARCHY][false] = hierarchy_solver_new(
			cache->network, get_reversed(cache), budget, cache->observer));
}

static const DistanceMatrix *get_matrix(SolverCache *cache, Method method)
{
	if (cache->matrix)
		return cache->matrix;
	memory_set_hint("dijkstra finds routes without a matrix");
	const Potential *potential = cache->potential.evaluate ? &cache->potential : NULL;
	cache->matrix = method == METHOD_TEXTBOOK_FLOYD
				? textbook_matrix_new(cache->network, cache->observer)
				: floyd_warshall_run(cache->listed, potential, cache->observer);
	memory_set_hint("");
	cache->observer->on_progress(cache->observer->context, 1);
	return cache->matrix;
}

static Solver *build_solver(SolverCache *cache, Method method, bool is_backward)
{
	if (is_all_pairs_method(method))
		return matrix_solver_new(get_matrix(cache, method), is_backward);
	const Network *network = is_backward ? get_reversed(cache) : cache->network;
	Potential potential = is_backward ? potential_reverse(cache->potential) : cache->potential;
	switch (method) {
	case METHOD_BELLMAN_FORD:
		return bellman_ford_solver_new(network);
	case METHOD_PARALLEL_DIJKSTRA:
		return parallel_dijkstra_solver_new(network);
	case METHOD_TOPOLOGICAL:
		return topological_solver_new(network);
	case METHOD_TEXTBOOK_DIJKSTRA:
		return textbook_dijkstra_solver_new(network, cache->observer);
	case METHOD_BIDIRECTIONAL:
		return bidirectional_solver_new(network, get_reversed(cache));
	case METHOD_LANDMARKS:
		return landmarks_solver_new(network, get_reversed(cache), cache->landmark_start);
	default:
		return dijkstra_solver_new(network, potential.evaluate ? &potential : NULL);
	}
}

Solver *solver_cache_get(SolverCache *cache, Method method, bool is_backward)
{
	Solver **solver = &cache->solvers[method][is_backward];
	if (!*solver)
		*solver = build_solver(cache, method, is_backward);
	return *solver;
}

void solver_cache_release(SolverCache *cache, Method method)
{
	for (size_t is_backward = 0; is_backward < 2; is_backward++) {
		Solver *solver = cache->solvers[method][is_backward];
		if (solver && solver_has_run(solver))
			cache->observer->on_solver_used(solver->type->name, is_backward);
		solver_free(solver);
		cache->solvers[method][is_backward] = NULL;
	}
}

void solver_cache_free(SolverCache *cache)
{
	for (Method method = 0; method < METHOD_COUNT; method++)
		solver_cache_release(cache, method);
	if (cache->matrix)
		cache->matrix->free(cache->matrix);
	tree_free(&cache->potential_tree);
	network_free(cache->reversed);
	network_free(cache->listed ? &cache->listed->network : NULL);
}
