#include "solve/endpoints.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <stdlib.h>

void endpoints_add(EndpointSet *set)
{
	APPEND(&set->ends, (uint32_t)set->vertices.count);
}

void endpoints_add_entry(EndpointSet *set, Vertex vertex, Cost cost)
{
	APPEND(&set->vertices, vertex);
	while (cost && set->costs.count + 1 < set->vertices.count)
		APPEND(&set->costs, 0);
	if (cost || set->costs.count)
		APPEND(&set->costs, cost);
	size_t last = set->ends.count - 1;
	set->ends.items[last]++;
	set->max_entry_count = MAX(set->max_entry_count, endpoints_get(set, last).vertices.count);
}

void endpoints_set_position(EndpointSet *set, EdgePosition position)
{
	while (set->positions.count + 1 < endpoints_count(set))
		APPEND(&set->positions, make_vertex_position(NO_VERTEX));
	APPEND(&set->positions, position);
}

void endpoints_clear(EndpointSet *set)
{
	set->vertices.count = set->ends.count = set->costs.count = set->positions.count = 0;
}

void endpoints_free(EndpointSet *set)
{
	vertices_free(&set->vertices);
	vertices_free(&set->ends);
	free(set->costs.items);
	free(set->positions.items);
}

uint32_t *endpoints_index_by_vertex(const EndpointSet *set, Vertex vertex_count)
{
	uint32_t *indexes = allocate(vertex_count, sizeof *indexes);
	Cost *savings = allocate_zeroed(set->costs.count ? vertex_count : 0, sizeof *savings);
	for (size_t index = endpoints_count(set); index--;) {
		Endpoint endpoint = endpoints_get(set, index);
		for (size_t i = 0; i < endpoint.vertices.count; i++) {
			Vertex vertex = endpoint.vertices.items[i];
			if (endpoint.costs && COST_LIMIT - endpoint.costs[i] < savings[vertex])
				continue;
			if (endpoint.costs)
				savings[vertex] = COST_LIMIT - endpoint.costs[i];
			indexes[vertex] = (uint32_t)index;
		}
	}
	free(savings);
	return indexes;
}
