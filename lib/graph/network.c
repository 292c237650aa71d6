#include "graph/network.h"

#include "base/compiler.h"

#include <stdlib.h>

void network_free(Network *network)
{
	if (network)
		network->type->free(network);
}

void network_sweep(const Network *network, uint64_t first, Relaxations *out)
{
	Relaxation from[SWEEP_SIZE];
	size_t count = (size_t)MIN(network->vertex_count - first, SWEEP_SIZE);
	for (size_t i = 0; i < count; i++)
		from[i] = (Relaxation){.to = (Vertex)(first + i)};
	network_expand(network, from, count, NULL, out);
}

bool sweep_next(ArcSweep *sweep)
{
	sweep->first = sweep->end;
	sweep->end += SWEEP_SIZE;
	bool has_block = sweep->first < sweep->network->vertex_count;
	if (has_block)
		network_sweep(sweep->network, sweep->first, &sweep->arcs);
	else
		free(sweep->arcs.items);
	return has_block;
}

Cost network_get_weight(const Network *network, Vertex tail, Vertex head, Relaxations *scratch)
{
	Cost weight = NO_COST;
	network_expand(network, &(Relaxation){.to = tail}, 1, NULL, scratch);
	for (size_t i = 0; i < scratch->count; i++)
		if (scratch->items[i].to == head)
			weight = MIN(weight, scratch->items[i].cost);
	return weight;
}

ArcSample network_sample(const Network *network)
{
	enum { SAMPLE_COUNT = 16 };
	Relaxations steps = {0};
	Cost min_weight = NO_COST;
	size_t vertex_count = 0, arc_count = 1, min_weight_count = 0;
	for (uint64_t sample = 0; sample < SAMPLE_COUNT; sample++) {
		uint64_t first = sample * network->vertex_count / SAMPLE_COUNT;
		network_sweep(network, first, &steps);
		vertex_count += (size_t)MIN(network->vertex_count - first, SWEEP_SIZE);
		for (size_t i = 0; i < steps.count; i++) {
			if (steps.items[i].cost < min_weight) {
				min_weight = steps.items[i].cost;
				min_weight_count = 0;
			}
			min_weight_count += steps.items[i].cost == min_weight;
		}
		arc_count += steps.count;
	}
	free(steps.items);
	return (ArcSample){(double)arc_count / (double)vertex_count, min_weight,
			   (double)min_weight_count / (double)arc_count};
}
