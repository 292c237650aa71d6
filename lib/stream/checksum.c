#include "stream/checksum.h"

bool has_model_weights(const Document *document, const Network *network)
{
	const GraphPart *graph = &document->graph;
	if (graph->form == ARCS_BY_RULE)
		return !document->map.cover.count;
	if (!graph->cost_settings.model || !graph->checksum_kind ||
	    network->decimals > graph->cost_settings.decimals)
		return false;
	uint64_t sum = 0;
	for (ArcSweep sweep = {.network = network}; sweep_next(&sweep);)
		for (size_t i = 0; i < sweep.arcs.count; i++) {
			Relaxation arc = sweep.arcs.items[i];
			sum += graph->checksum_kind == CHECKSUM_OF_ARCS
				       ? hash_arc(arc.parent, arc.to, arc.cost)
				       : (uint64_t)arc.cost;
		}
	for (int i = network->decimals; i < graph->cost_settings.decimals; i++)
		sum *= 10;
	/* With -u, each arc of a maze is there twice. */
	return sum / (1U + graph->arcs.is_undirected) % CHECKSUM_MODULUS == graph->checksum;
}
