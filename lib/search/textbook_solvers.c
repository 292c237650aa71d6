#include "search/textbook_solvers.h"

#include "base/memory.h"
#include "search/textbook.h"

#include <stdlib.h>

typedef struct {
	Graph graph;
	const Observer *observer;
} TextbookDijkstra;

static void solve_query(const Solver *solver, void *scratch, const Query *query, Tree *tree)
{
	const TextbookDijkstra *state = solver->shared;
	Vertex *predecessor = allocate(state->graph.V, sizeof *predecessor);
	(void)scratch;
	textbook_dijkstra(&state->graph, query, tree->labels, predecessor, state->observer);
	tree_touch_all(tree);
	for (Vertex v = 0; v < state->graph.V; v++)
		tree->labels[v] = cost_to_label(tree->labels[v]);
	if (tree->predecessors)
		memcpy(tree->predecessors, predecessor, state->graph.V * sizeof *predecessor);
	free(predecessor);
}

static void free_shared(void *shared)
{
	graph_free(&((TextbookDijkstra *)shared)->graph);
	free(shared);
}

Solver *textbook_dijkstra_solver_new(const Network *network, const Observer *observer)
{
	static const SolverType type = {"textbook", solve_query, 1, NULL, free_shared};
	TextbookDijkstra *state = allocate(1, sizeof *state);
	*state = (TextbookDijkstra){graph_from_network(network), observer};
	return solver_new(&type, network, state);
}

typedef struct {
	DistanceMatrix matrix;
	Cost **distance;
	Vertex **next;
} TextbookMatrix;

static Cost get_cost(const DistanceMatrix *matrix, Vertex from, Vertex to)
{
	return ((const TextbookMatrix *)matrix)->distance[from][to];
}

static void find_path(const DistanceMatrix *matrix, Vertex from, Vertex to, Vertices *path)
{
	textbook_extract_path(((const TextbookMatrix *)matrix)->next, from, to, path);
}

static void free_matrix(DistanceMatrix *matrix)
{
	TextbookMatrix *state = (TextbookMatrix *)matrix;
	for (size_t i = 0; i < matrix->network->vertex_count; i++) {
		free(state->distance[i]);
		free(state->next[i]);
	}
	free(state->distance);
	free(state->next);
	free(state);
}

DistanceMatrix *textbook_matrix_new(const Network *network, const Observer *observer)
{
	size_t count = network->vertex_count;
	Graph graph = graph_from_network(network);
	TextbookMatrix *state = allocate(1, sizeof *state);
	state->matrix = (DistanceMatrix){"textbook", network, get_cost, .find_path = find_path,
					 .free = free_matrix};
	state->distance = allocate(count, sizeof *state->distance);
	state->next = allocate(count, sizeof *state->next);
	for (size_t i = 0; i < count; i++) {
		state->distance[i] = allocate(count, sizeof(Cost));
		state->next[i] = allocate(count, sizeof(Vertex));
	}
	textbook_floyd(&graph, state->distance, state->next, observer);
	graph_free(&graph);
	return &state->matrix;
}
