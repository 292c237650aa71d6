/* GDAL's view of a TIFF: its description, the values of its first band, and its mask. */
#ifndef IO_GEOTIFF_H
#define IO_GEOTIFF_H

#include "io/child.h"

#include <stdint.h>

enum { MAX_PALETTE_SIZE = 256 };

typedef struct {
	const char *path; /* NULL if the input is not a TIFF */
	uint32_t row_count, col_count;
	bool has_transform;
	double transform[6]; /* x, dx, rotation, y, rotation, dy; from the top left corner */
	char *crs;           /* one line of WKT, or NULL; the caller frees it */
	/* Of the first band. A value is raw * scale + offset, unless raw is `no_data`. */
	double no_data; /* NAN if there is none */
	double scale, offset;
	char unit[24];
	bool is_byte;
	bool is_signed_byte; /* raw values from 128 to 255 stand for -128 to -1 */
	char mask_band[12];  /* "mask", the number of the alpha band, or "" */
	size_t palette_size;
	bool has_colour_palette;
	uint8_t palette_greys[MAX_PALETTE_SIZE];
} TiffInfo;

/* Fails for an RGB image. Messages cite `location`. */
TiffInfo tiff_describe(const char *path, SourceLocation location);
/* Starts a child that writes the raw values as an ESRI grid, whose georeferencing is inexact. */
Child tiff_start_decoding(const TiffInfo *info, SourceLocation location);
/* One byte per cell, 0 if it has no data; NULL if there is no mask. The caller frees it. */
uint8_t *tiff_read_mask(const TiffInfo *info, SourceLocation location);

#endif
