/* Netpbm images: PBM, PGM, PPM and PAM. A Reader on a PNG file decodes it to one of these. */
#ifndef IMPORT_NETPBM_H
#define IMPORT_NETPBM_H

#include "io/reader.h"

typedef struct {
	Reader *reader;
	uint32_t row_count, col_count;
	uint32_t maxval;        /* the value of white; black is 0 */
	uint32_t row, col;      /* of the next pixel */
	unsigned channel_count; /* grey or RGB, then optionally alpha */
	bool is_bitmap, is_raw;
	uint32_t min_alpha; /* a pixel with less is transparent; initially half of maxval */
	bool has_colour;    /* some pixel read so far was not grey */
} Image;

enum { IMAGE_BLOCK = 2048, TRANSPARENT = -1 };

/* True if the unread bytes start with a Netpbm magic number. */
bool is_image(Reader *reader);

/* Reads the header. Its size is untrusted: allocate only as pixels are read. */
Image image_open(Reader *reader);

/*
 * Reads at most IMAGE_BLOCK pixels of one row, and returns their count: 0 at the end. A colour
 * gives the mean of its channels, and a pixel whose alpha is below `min_alpha` gives TRANSPARENT.
 */
size_t image_read(Image *image, int32_t *greys);

#endif
