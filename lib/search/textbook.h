/* The textbook algorithms, on a linked adjacency list: readable references for the fast code. */
#ifndef SEARCH_TEXTBOOK_H
#define SEARCH_TEXTBOOK_H

#include "search/observer.h"
#include "search/query.h"

typedef struct {
	Vertex to_vertex;
	Cost weight;
} Edge;

typedef struct EdgeNode {
	Edge edge;
	struct EdgeNode *next;
} * EdgeNodePtr;

typedef struct {
	EdgeNodePtr head;
} EdgeList;

typedef struct {
	Vertex V;
	EdgeList *edges; /* a list for each vertex */
} Graph;

Graph graph_from_network(const Network *network);
void graph_free(Graph *graph);

/* Sets each vertex's distance from the query's sources, and its predecessor. */
void textbook_dijkstra(const Graph *graph, const Query *query, Cost *distance, Vertex *predecessor,
		       const Observer *observer);

/* Fills two V by V matrices: the distance from i to j, and the successor of i on that path. */
void textbook_floyd(const Graph *graph, Cost **distance, Vertex **next, const Observer *observer);
/* Sets `path` to the route between two vertices that have one. */
void textbook_extract_path(Vertex *const *next, Vertex from, Vertex to, Vertices *path);

#endif
