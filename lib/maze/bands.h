/* Advances a large frontier by several steps in parallel. */
#ifndef MAZE_BANDS_H
#define MAZE_BANDS_H

#include "maze/frontier.h"

enum { BAND_STEPS = 48 };

typedef struct Band Band;

typedef struct {
	Band *items;
	size_t count;
	Vertices active; /* the indices of the bands that contain frontier cells */
} Bands;

/* Equivalent to BAND_STEPS sequential steps. `bands` must initially be zeroed. */
void bands_advance(Bands *bands, const Maze *maze, Frontier *frontier);
void bands_free(Bands *bands);

#endif
