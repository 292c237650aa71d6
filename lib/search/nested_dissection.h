/* A vertex order that delays fill-in of Floyd-Warshall's matrix. */
#ifndef SEARCH_NESTED_DISSECTION_H
#define SEARCH_NESTED_DISSECTION_H

#include "graph/csr.h"

/* The graph's vertices, except absent ones, in nested-dissection order. */
Vertices compute_dissection_order(const Csr *csr, const Csr *reversed);

#endif
