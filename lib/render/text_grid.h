/* The characters of a text picture: the map's window in blocks of cells, with marks over them. */
#ifndef RENDER_TEXT_GRID_H
#define RENDER_TEXT_GRID_H

#include "render/samples.h"

/* MARK_ROUTE + i is a route of colour i. */
enum { MARK_NONE, MARK_START, MARK_END, MARK_ROUTE };

typedef struct {
	const PlotData *data;
	size_t rows, cols;      /* in blocks */
	size_t block_width;     /* in characters */
	const Surface *surface; /* what the characters show; NULL for the map itself */
	bool has_colour, has_numbers, has_route, is_downsampled;
	Samples samples; /* only if is_downsampled */
	uint8_t *marks;  /* by block */
} TextGrid;

/* An upper bound on the length of a value of the surface, or else of a height. */
size_t text_grid_get_number_width(const TextGrid *grid);
/* Fills `out` with block_width characters for each block of `row`. */
void text_grid_format_row(const TextGrid *grid, size_t row, char *out);
/* Writes what the surface's symbols mean, unless they are its values. */
void text_grid_write_legend(const TextGrid *grid, Writer *out);

#endif
