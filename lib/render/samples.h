/* A map's window, downsampled to at most its drawn size: a sample aggregates a block of cells. */
#ifndef RENDER_SAMPLES_H
#define RENDER_SAMPLES_H

#include "export/plot_data.h"

typedef enum {
	LAYER_HEIGHT,  /* the mean; NAN if most cells have no data */
	LAYER_SURFACE, /* the mean of the known values, or NAN; for route counts, the maximum */
	LAYER_WALL,    /* the fraction of such cells */
	LAYER_BARRIER,
	LAYER_SITE, /* the maximum index of a nearest site, or NAN */
	LAYER_AREA, /* the maximum AreaKind */
	LAYER_COUNT
} Layer;

typedef struct {
	size_t rows, cols;          /* of the whole window */
	size_t first, end;          /* the range of rows that are in memory */
	float *layers[LAYER_COUNT]; /* NULL for those that the data lacks */
} Samples;

/* `rows` and `cols` are at most the window's. */
Samples samples_create(const PlotData *data, size_t rows, size_t cols, size_t first, size_t end);
/* A view of the rows from `first` to `end`. It shares their memory, and must not be freed. */
Samples samples_slice(const Samples *samples, size_t first, size_t end);
void samples_free(Samples *samples);

/* Returns NULL if there is no such layer. */
static inline float *samples_get_row(const Samples *samples, Layer layer, size_t row)
{
	float *values = samples->layers[layer];
	return values ? values + (row - samples->first) * samples->cols : NULL;
}

#endif
