#include "search/textbook.h"

#include "base/memory.h"

#include <stdlib.h>

static void add_edge(Graph *graph, Vertex from, Vertex to, Cost weight)
{
	EdgeNodePtr node = allocate(1, sizeof *node);
	node->edge = (Edge){to, weight};
	node->next = graph->edges[from].head;
	graph->edges[from].head = node;
}

Graph graph_from_network(const Network *network)
{
	Graph graph = {network->vertex_count,
		       allocate_zeroed(network->vertex_count, sizeof(EdgeList))};
	Relaxations arcs = {0};
	for (Vertex from = 0; from < graph.V; from++) {
		network_expand(network, &(Relaxation){.to = from}, 1, NULL, &arcs);
		for (size_t i = 0; i < arcs.count; i++)
			add_edge(&graph, from, arcs.items[i].to, arcs.items[i].cost);
	}
	free(arcs.items);
	return graph;
}

void graph_free(Graph *graph)
{
	for (Vertex v = 0; v < graph->V; v++) {
		while (graph->edges[v].head) {
			EdgeNodePtr node = graph->edges[v].head;
			graph->edges[v].head = node->next;
			free(node);
		}
	}
	free(graph->edges);
}

/* The unvisited vertex with the least tentative distance, or NO_VERTEX if none is reached. */
static Vertex find_nearest_unvisited(const Graph *graph, const Cost *distance, const bool *visited)
{
	Vertex nearest = NO_VERTEX;
	Cost min_distance = NO_COST;
	for (Vertex v = 0; v < graph->V; v++) {
		if (!visited[v] && distance[v] < min_distance) {
			nearest = v;
			min_distance = distance[v];
		}
	}
	return nearest;
}

/*
 * Dijkstra (1959). With no negative edge, no path through another unvisited vertex can improve the
 * nearest unvisited one, so its distance is final. V scans of V vertices take O(V^2) time.
 */
void textbook_dijkstra(const Graph *graph, const Query *query, Cost *distance, Vertex *predecessor,
		       const Observer *observer)
{
	bool *visited = allocate_zeroed(graph->V, sizeof *visited);
	for (Vertex v = 0; v < graph->V; v++) {
		distance[v] = NO_COST;
		predecessor[v] = NO_VERTEX;
	}
	for (size_t i = 0; i < query->sources.count; i++) {
		Vertex source = query->sources.items[i];
		distance[source] = MIN(distance[source], get_entry_cost(query->source_costs, i));
	}
	observer->on_table(observer->context, NO_VERTEX, distance, predecessor);

	Vertex u;
	while ((u = find_nearest_unvisited(graph, distance, visited)) != NO_VERTEX) {
		visited[u] = true;
		for (EdgeNodePtr node = graph->edges[u].head; node; node = node->next) {
			Vertex v = node->edge.to_vertex;
			if (distance[u] + node->edge.weight < distance[v]) {
				distance[v] = distance[u] + node->edge.weight;
				predecessor[v] = u;
			}
		}
		observer->on_table(observer->context, u, distance, predecessor);
	}
	free(visited);
}

/*
 * Floyd (1962). After round k, distance[i][j] is the cost of the shortest path whose intermediate
 * vertices are all in 0..k. It takes O(V^3) time. The graph must have no negative cycle.
 */
void textbook_floyd(const Graph *graph, Cost **distance, Vertex **next, const Observer *observer)
{
	for (Vertex i = 0; i < graph->V; i++) {
		for (Vertex j = 0; j < graph->V; j++) {
			distance[i][j] = i == j ? 0 : NO_COST;
			next[i][j] = i == j ? j : NO_VERTEX;
		}
		for (EdgeNodePtr node = graph->edges[i].head; node; node = node->next) {
			Vertex j = node->edge.to_vertex;
			if (node->edge.weight < distance[i][j]) {
				distance[i][j] = node->edge.weight;
				next[i][j] = j;
			}
		}
	}
	observer->on_matrix(observer->context, NO_VERTEX, distance);

	for (Vertex k = 0; k < graph->V; k++) {
		for (Vertex i = 0; i < graph->V; i++) {
			for (Vertex j = 0; j < graph->V; j++) {
				if (distance[i][k] != NO_COST && distance[k][j] != NO_COST &&
				    distance[i][k] + distance[k][j] < distance[i][j]) {
					distance[i][j] = distance[i][k] + distance[k][j];
					next[i][j] = next[i][k];
				}
			}
		}
		observer->on_matrix(observer->context, k, distance);
	}
}

void textbook_extract_path(Vertex *const *next, Vertex from, Vertex to, Vertices *path)
{
	path->count = 0;
	APPEND(path, from);
	while (from != to) {
		from = next[from][to];
		APPEND(path, from);
	}
}
