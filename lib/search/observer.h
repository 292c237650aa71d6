/* Callbacks that report progress and textbook traces. The algorithms print nothing. */
#ifndef SEARCH_OBSERVER_H
#define SEARCH_OBSERVER_H

#include "base/vertex.h"

typedef struct {
	/* `fraction` is from 0 to 1, which means finished. */
	void (*on_progress)(void *context, double fraction);
	/* Dijkstra's table after settling `visited`, which is NO_VERTEX for the initial table. */
	void (*on_table)(void *context, Vertex visited, const Cost *distance,
			 const Vertex *predecessor);
	/* Floyd's matrix after round `k`, which is NO_VERTEX for the initial matrix. */
	void (*on_matrix)(void *context, Vertex k, Cost *const *distance);
	/* Reports a solver that has run, as it is freed. */
	void (*on_solver_used)(const char *name, bool is_backward);
	void *context;
} Observer;

#endif
