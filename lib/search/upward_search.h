/* The one-directional search of a contraction hierarchy, which only ascends in rank. */
#ifndef SEARCH_UPWARD_SEARCH_H
#define SEARCH_UPWARD_SEARCH_H

#include "search/contraction.h"
#include "search/query.h"

/* Zero it before the first use. All its vertices are ranks. */
typedef struct {
	Cost *tentative_distance; /* NO_ARC if unreached */
	Vertex *predecessors;     /* allocated on first request */
	Vertices heap, touched;
	Relaxations settled; /* less the stalled vertices; those in the core come last */
	size_t first_access; /* the index of the first of those, the access nodes */
} UpwardSearch;

/* Searches from the query's sources. `direction` is OUT along the arcs, or IN against them. */
void upward_search_run(UpwardSearch *search, const ContractedGraph *graph, const Query *query,
		       size_t direction, bool with_paths);
void upward_search_free(UpwardSearch *search);

#endif
