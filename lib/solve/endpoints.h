/* Sources or targets. An endpoint is a set of (vertex, cost) entries, of which the best counts. */
#ifndef SOLVE_ENDPOINTS_H
#define SOLVE_ENDPOINTS_H

#include "graph/snap.h"

/* A zeroed one is empty. An endpoint with no entry has no route. */
typedef struct {
	Vertices vertices; /* the entries of all endpoints, in order */
	Vertices ends;     /* for each endpoint, the index after its last entry */
	Costs costs;       /* for each entry; empty while all are 0 */
	size_t max_entry_count;
	struct {
		EdgePosition *items;
		size_t count, capacity;
	} positions; /* for each endpoint, up to the last that was snapped */
} EndpointSet;

/* A view of some entries. `costs` is NULL if all are 0. */
typedef struct {
	Vertices vertices;
	const Cost *costs;
} Endpoint;

static inline size_t endpoints_count(const EndpointSet *set)
{
	return set->ends.count;
}

static inline Endpoint endpoints_get(const EndpointSet *set, size_t index)
{
	size_t start = index ? set->ends.items[index - 1] : 0;
	size_t count = set->ends.items[index] - start;
	return (Endpoint){{count ? set->vertices.items + start : NULL, count, 0},
			  set->costs.count ? set->costs.items + start : NULL};
}

static inline bool endpoints_has_entries(const EndpointSet *set, size_t index)
{
	return endpoints_get(set, index).vertices.count;
}

/* All entries, as one endpoint. */
static inline Endpoint endpoints_merge(const EndpointSet *set)
{
	return (Endpoint){set->vertices, set->costs.count ? set->costs.items : NULL};
}

static inline EdgePosition endpoints_get_position(const EndpointSet *set, size_t index)
{
	return index < set->positions.count ? set->positions.items[index]
					    : make_vertex_position(NO_VERTEX);
}

/* Appends an endpoint with no entry. */
void endpoints_add(EndpointSet *set);
/* Adds an entry to the last endpoint. */
void endpoints_add_entry(EndpointSet *set, Vertex vertex, Cost cost);
/* Sets the position of the last endpoint. */
void endpoints_set_position(EndpointSet *set, EdgePosition position);
void endpoints_clear(EndpointSet *set);
void endpoints_free(EndpointSet *set);
/* A new array with, for each entry's vertex, the first endpoint that has it at the least cost. */
uint32_t *endpoints_index_by_vertex(const EndpointSet *set, Vertex vertex_count);

#endif
