/*
 * A map with a cost model as an implicit graph, whose arcs are generated on demand. dem2graph lists
 * the arcs of the same network, so implicit and explicit arcs cannot differ. See moves.h
 * (topology), edge_weights.h (weights) and expand.h (kernels).
 */
#ifndef GRID_GRID_NETWORK_H
#define GRID_GRID_NETWORK_H

#include "graph/network.h"
#include "grid/cost_settings.h"

/* `map` must outlive the result. Release that with network_free. */
Network *grid_network_new(const Map *map, const CostSettings *settings);

#endif
