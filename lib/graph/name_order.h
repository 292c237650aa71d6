/* The order of vertex ids that are all integers, such as 7, -3 and 007. */
#ifndef GRAPH_NAME_ORDER_H
#define GRAPH_NAME_ORDER_H

#include "graph/names.h"

/* The vertex with the minimum or the maximum id. */
Vertex names_find_extreme(const Names *names, bool is_max);
/* A new array of the vertices, in ascending order of their ids. */
Vertex *names_sort_vertices(const Names *names);

#endif
