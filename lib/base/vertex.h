/* The types that maps and graphs share: vertices, costs and relaxations. */
#ifndef BASE_VERTEX_H
#define BASE_VERTEX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t Vertex;
#define NO_VERTEX UINT32_MAX
#define MAX_VERTICES UINT32_C(4000000000)

/* An integer count of units of 10^-decimals; whoever holds costs knows their decimals. */
typedef int64_t Cost;
#define NO_COST INT64_MAX
/* No route may reach this magnitude, which leaves headroom for a potential and a weight. */
#define COST_LIMIT (INT64_C(1) << 61)

typedef struct {
	Vertex *items;
	size_t count, capacity;
} Vertices;

typedef struct {
	Cost *items;
	size_t count, capacity;
} Costs;

/* An arc's head `to`, reached at `cost`. network_get_tail decodes `parent`. */
typedef struct {
	Cost cost;
	Vertex to;
	uint32_t parent;
} Relaxation;

void vertices_reverse(Vertices *list);
/* Sorts the list and removes duplicates. */
void vertices_sort(Vertices *list);
/* For a sorted list. */
bool vertices_contain(const Vertices *list, Vertex vertex);
/* Replaces each vertex v by numbers[v]. */
void vertices_renumber(Vertices *list, const Vertex *numbers);
void vertices_append(Vertices *list, const Vertex *items, size_t count);
void vertices_copy(Vertices *to, const Vertices *from);
void vertices_free(Vertices *list);

#endif
