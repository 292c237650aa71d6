/* Strongly connected components. */
#ifndef GRAPH_COMPONENTS_H
#define GRAPH_COMPONENTS_H

#include "graph/csr.h"

/* A new array with, for each vertex, one representative vertex of its component. */
Vertex *find_strong_components(const Csr *csr);

#endif
