/*
 * Returns a shortest-path tree in linear time on a DAG (Lawler, 1976). In topological order, the
 * reverse of depth-first postorder, a vertex's label is final before its arcs are relaxed, so one
 * pass suffices. With a few back arcs, passes repeat until no label changes; a query that needs
 * more than MAX_PASSES falls back to Bellman-Ford.
 */
#include "search/topological.h"

#include "base/memory.h"
#include "search/bellman_ford.h"

#include <stdlib.h>

enum { MAX_BACK_ARCS = 64, BACK_ARC_RATIO = 64, MAX_PASSES = 8 };
enum { UNVISITED, OPEN, FINISHED };
typedef enum { CONVERGED, CHANGED, DIVERGED } PassResult;

typedef struct {
	const Network *network;
	uint8_t *states;
	Vertices stack; /* each vertex is popped once to open it, and once to finish it */
	Vertices postorder;
	Relaxations arcs;
	uint64_t back_arcs;
} DepthFirst;

static void open_vertex(DepthFirst *search, Vertex vertex)
{
	Vertices *stack = &search->stack;
	search->states[vertex] = OPEN;
	network_expand(search->network, &(Relaxation){.to = vertex}, 1, NULL, &search->arcs);
	LIST_RESERVE(stack, stack->count + search->arcs.count + 2);
	stack->items[stack->count++] = vertex;
	stack->items[stack->count++] = NO_VERTEX; /* marks the entry below it as open */
	for (size_t i = search->arcs.count; i--;) {
		Vertex head = search->arcs.items[i].to;
		search->back_arcs += search->states[head] == OPEN;
		stack->items[stack->count] = head;
		stack->count += search->states[head] == UNVISITED;
	}
}

static bool search_depth_first(DepthFirst *search, Vertex source)
{
	Vertices *stack = &search->stack;
	APPEND(stack, source);
	while (stack->count) {
		Vertex vertex = stack->items[--stack->count];
		if (vertex == NO_VERTEX) {
			vertex = stack->items[--stack->count];
			search->states[vertex] = FINISHED;
			APPEND(&search->postorder, vertex);
		} else if (search->states[vertex] == UNVISITED) {
			open_vertex(search, vertex);
		}
		if (search->back_arcs >
		    MAX_BACK_ARCS + (search->postorder.count + stack->count) / BACK_ARC_RATIO)
			return false;
	}
	return true;
}

static PassResult relax_in_topological_order(const Network *network, const Vertices *postorder,
					     Relaxations *arcs, Tree *tree)
{
	Cost *labels = tree->labels;
	PassResult result = CONVERGED;
	for (size_t remaining = postorder->count; remaining;) {
		Relaxation tails[SWEEP_SIZE] = {{0}};
		size_t count = MIN(remaining, SWEEP_SIZE);
		for (size_t i = 0; i < count; i++)
			tails[i] = (Relaxation){.to = postorder->items[--remaining]};
		network_expand(network, tails, count, NULL, arcs);
		for (size_t i = 0; i < arcs->count; i++) {
			Relaxation step = arcs->items[i];
			Cost tail_label = labels[network_get_tail(network, step)];
			step.cost += tail_label;
			if (!tail_label || step.cost >= labels[step.to])
				continue;
			if (llabs(label_to_cost(step.cost)) >= COST_LIMIT)
				return DIVERGED; /* possibly on a negative cycle */
			tree_relax(tree, &step, 1);
			result = CHANGED;
		}
	}
	return result;
}

static void solve_query(const Solver *solver, void *scratch, const Query *query, Tree *tree)
{
	const DepthFirst *order = solver->shared;
	PassResult result = CHANGED;
	Relaxations arcs = {0};
	(void)scratch;
	for (size_t i = 0; i < query->sources.count; i++)
		tree_relax(tree, (Relaxation[]){query_get_start(query, i)}, 1);
	for (int i = 0; result == CHANGED && i < MAX_PASSES; i++) {
		result =
			relax_in_topological_order(solver->network, &order->postorder, &arcs, tree);
		result = result == CHANGED && !order->back_arcs ? CONVERGED : result;
	}
	free(arcs.items);
	if (result != CONVERGED) {
		tree_clear(tree);
		bellman_ford_run(solver->network, query, tree);
	}
}

static void free_shared(void *order)
{
	vertices_free(&((DepthFirst *)order)->postorder);
	free(order);
}

Solver *topological_solver_new(const Network *network)
{
	static const SolverType type = {"topological", solve_query, 1, NULL, free_shared};
	DepthFirst *search = allocate(1, sizeof *search);
	*search = (DepthFirst){network, .states = allocate_zeroed(network->vertex_count, 1)};
	bool is_ordered = true;
	for (Vertex v = 0; is_ordered && v < network->vertex_count; v++)
		is_ordered = search->states[v] != UNVISITED || search_depth_first(search, v);
	free(search->states);
	vertices_free(&search->stack);
	free(search->arcs.items);
	if (is_ordered)
		return solver_new(&type, network, search);
	free_shared(search);
	return NULL;
}
