/* Layers of very many line segments: a graph's edges, and the traffic of many routes. */
#ifndef RENDER_NETWORK_H
#define RENDER_NETWORK_H

#include "render/layout.h"

/* The edges are coloured by the surface, if there is one. */
void add_graph_edges(Layout *layout);
/* The more routes use an edge, the wider and darker it is. */
void add_traffic(Layout *layout);

#endif
