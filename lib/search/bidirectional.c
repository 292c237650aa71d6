/*
 * Returns one shortest route, by bidirectional Dijkstra (Nicholson, 1966). Two searches of half the
 * radius scan about half as many vertices as one in a plane, and far fewer in a small-world graph.
 * They do equal work in each round, one thread each, and are compared only between rounds, so the
 * result does not depend on the thread count.
 *
 * Once the radii add up to the best cost seen, that cost is optimal: on any shorter route, the
 * first vertex that the forward search has not scanned would be in its queue with an exact label,
 * and within the backward radius, so the route would have been seen.
 */
#include "search/bidirectional.h"

#include "base/memory.h"
#include "search/dijkstra.h"

#include <stdlib.h>

/* The work of each direction in one round. */
enum { FIRST_ROUND = 32, THREADED_ROUND = 1 << 14, MAX_ROUND = 1 << 19 };
/* A hub waits for a round that is as large as its degree, since the searches may meet there. */
enum { MIN_HUB_DEGREE = 128 };
enum { FORWARD, BACKWARD };

typedef struct {
	Dijkstra searches[2];
	Cost radii[2];
	uint64_t round_work;
	Cost best_cost;
	Vertex meeting_vertex;
	Entries frontier;
	Relaxations arcs;
	char cache_line_padding[64]; /* from the fields that the forward search writes */
	Tree backward_tree;
} Bidirectional;

static void run_round(void *context, unsigned worker, size_t direction)
{
	Bidirectional *state = context;
	(void)worker;
	uint64_t work = state->round_work;
	state->radii[direction] =
		dijkstra_continue(&state->searches[direction], work, state->best_cost,
				  work < MAX_ROUND ? MAX(work, MIN_HUB_DEGREE) : UINT64_MAX);
}

static inline void update_best_route(Bidirectional *state, const Tree *forward, Vertex vertex)
{
	Cost to_target = tree_get_cost(&state->backward_tree, vertex);
	Cost from_source = to_target == NO_COST ? NO_COST : tree_get_cost(forward, vertex);
	if (from_source != NO_COST && from_source + to_target < state->best_cost) {
		state->best_cost = from_source + to_target;
		state->meeting_vertex = vertex;
	}
}

static void search_both_directions(Bidirectional *state, const Query *query, const Tree *tree)
{
	const Cost *radii = state->radii;
	state->best_cost = NO_COST;
	for (uint64_t work = FIRST_ROUND;; work = MIN(work * 4 / 3, MAX_ROUND)) {
		state->round_work = work;
		parallel_for(count_workers(work < THREADED_ROUND ? 1 : 2), 2, run_round, state);
		for (size_t i = 0; i < query->targets.count; i++)
			update_best_route(state, tree, query->targets.items[i]);
		for (size_t i = 0; radii[BACKWARD] == NO_COST && i < query->sources.count; i++)
			update_best_route(state, tree, query->sources.items[i]);
		if (radii[FORWARD] == NO_COST || radii[BACKWARD] == NO_COST)
			return;
		dijkstra_list_frontier(&state->searches[FORWARD], &state->frontier);
		for (size_t i = 0; i < state->frontier.count; i++)
			update_best_route(state, tree, state->frontier.items[i].vertex);
		Cost radius_sum = radii[FORWARD] + radii[BACKWARD];
		if (radius_sum >= state->best_cost || radius_sum > query->limit)
			return;
	}
}

/* Extends the forward tree from the meeting vertex to a target, along the backward tree. */
static void join_trees(Bidirectional *state, const Network *network, Tree *tree)
{
	Vertex v = state->meeting_vertex;
	for (Vertex next; (next = tree_get_predecessor(&state->backward_tree, v)) != NO_VERTEX;
	     v = next) {
		if (!network->offsets) {
			tree_improve(tree, next,
				     state->best_cost - tree_get_cost(&state->backward_tree, next),
				     v);
			continue;
		}
		network_expand(network, &(Relaxation){.cost = tree->labels[v], .to = v}, 1,
			       tree->labels, &state->arcs);
		for (size_t i = 0; i < state->arcs.count; i++)
			if (state->arcs.items[i].to == next)
				tree_relax(tree, &state->arcs.items[i], 1);
	}
}

static void solve_query(const Solver *solver, void *scratch, const Query *query, Tree *tree)
{
	Bidirectional *state = scratch;
	const Network *reversed = solver->shared;
	Tree *backward = &state->backward_tree;
	/* The backward tree's paths tell which of several target entries the route ends at. */
	bool needs_paths = tree_has_paths(tree) || query->targets.count > 1;
	if (!backward->labels || (needs_paths && !tree_has_paths(backward))) {
		tree_free(backward);
		*backward = tree_new(reversed, needs_paths);
	}
	tree_clear(backward);
	Query backward_query = {query->targets, .source_costs = query->target_costs};
	dijkstra_start(&state->searches[FORWARD], solver->network, NULL, query, tree);
	dijkstra_start(&state->searches[BACKWARD], reversed, NULL, &backward_query, backward);
	search_both_directions(state, query, tree);
	tree->work += backward->work;
	if (state->best_cost == NO_COST)
		return;
	if (needs_paths)
		join_trees(state, solver->network, tree);
	else
		tree_improve(tree, query->targets.items[0],
			     state->best_cost - get_entry_cost(query->target_costs, 0),
			     NO_PREDECESSOR);
}

static void free_scratch(void *scratch)
{
	Bidirectional *state = scratch;
	dijkstra_free(&state->searches[FORWARD]);
	dijkstra_free(&state->searches[BACKWARD]);
	tree_free(&state->backward_tree);
	free(state->frontier.items);
	free(state->arcs.items);
}

Solver *bidirectional_solver_new(const Network *network, Network *reversed)
{
	static const SolverType type = {"bidirectional", solve_query, sizeof(Bidirectional),
					free_scratch, NULL};
	return solver_new(&type, network, reversed);
}
