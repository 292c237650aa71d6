/* Floyd-Warshall's min-plus product, on square tiles of non-negative costs. */
#ifndef SEARCH_MIN_PLUS_H
#define SEARCH_MIN_PLUS_H

#include "base/cpu.h"
#include "base/vertex.h"

enum { TILE = 64, TILE_CELLS = TILE * TILE };

typedef struct {
	size_t cost_bytes;
	int64_t infinity; /* twice this value fits in the cost type */
	void (*fill)(void *tile);
	/* c[i][j] = min(c[i][j], a[i][k] + b[k][j]) for each k in `pivots`. Tiles may alias. */
	void (*relax)(void *c, const void *a, const void *b, uint64_t pivots);
	/* Sets a bit for each row, and each column, that has a finite cost. */
	void (*find_finite)(const void *tile, uint64_t *rows, uint64_t *columns);
	/* Loads `count` costs from cell `first` on, each + `plus` - minus[i], or NO_COST. */
	void (*load)(const void *tile, size_t first, size_t count, Cost plus, const Cost *minus,
		     Cost *costs);
	void (*lower)(void *tile, size_t cell, int64_t cost);
} TileKernel;

/* For costs of 16, 32 and 64 bits. */
typedef TileKernel TileKernels[3];
DECLARE_KERNEL(const TileKernels, tile_kernels);

#endif
