/* Generates the outgoing arcs of grid cells on demand. */
#ifndef GRID_EXPAND_H
#define GRID_EXPAND_H

#include "grid/edge_weights.h"

/* How the specialized kernel computes weights. KERNEL_GENERIC means that none applies. */
typedef enum {
	KERNEL_GENERIC,
	KERNEL_TABLE,
	KERNEL_COVER_TABLE,
	KERNEL_FRICTION,
	KERNEL_COVER_FRICTION
} KernelType;

typedef struct {
	Moves moves;
	EdgeWeights weights;
	KernelType kernel;
} Grid;

/*
 * Like network_expand, but returns the end of the output. `out` needs `count` * neighbour_count + 1
 * entries. The `parent` of each entry is its index in moves.directions.
 */
Relaxation *expand_cells(const Grid *grid, const Relaxation *from, size_t count, const Cost *best,
			 Relaxation *out);

#endif
