/* Images that are painted in bands of rows, so that they need not be in memory whole. */
#ifndef RENDER_IMAGE_H
#define RENDER_IMAGE_H

#include "export/colour.h"

typedef struct {
	Colour *pixels;
	size_t width, height;
	size_t stride; /* in pixels, from one row to the next */
} Bitmap;

typedef struct {
	size_t width, height;
	/* Fills `band` with the rows from `top` on. It may run on any thread. */
	void (*paint)(const void *context, size_t top, Bitmap band);
	const void *context;
} Image;

/* The pixels are uninitialised. */
Bitmap bitmap_create(size_t width, size_t height);

/* The band height is independent of the thread count, and so are a file's bytes. */
size_t image_get_band_height(const Image *image);
size_t image_count_bands(const Image *image);
/* Paints all bands, in parallel. */
Bitmap image_paint(const Image *image);

/* Animation time: the surface spreads from 0 to TIME_ROUTES, and routes grow until TIME_END. */
#define TIME_ROUTES 1.0F
#define TIME_END 2.0F

#endif
