/* Makes a Csr from arcs as they were read, and rounds weights whose sums would exceed 64 bits. */
#ifndef GRAPH_CSR_BUILD_H
#define GRAPH_CSR_BUILD_H

#include "graph/csr.h"

/* Sparse ids get their indexes in order of appearance, which tends to keep neighbours together. */
Csr *csr_from_arcs(Arcs *arcs, SourceLocation location);
/* With the arguments of csr_new. A vertex that has an arc is not absent. */
Csr *csr_from_indexed_arcs(Arcs *arcs, Vertex vertex_count, uint8_t *absent,
			   SourceLocation location);

#endif
