/* The PNG encoder, for 8-bit RGB, with the chunks of an animated PNG (APNG). */
#ifndef RENDER_PNG_H
#define RENDER_PNG_H

#include "io/writer.h"
#include "render/image.h"

/* In the frames of an animation, pixels of this colour are transparent. */
enum { TRANSPARENT = 0xff00ff };

/* Writes the header and the still image. `frame_count` frames follow it; 0 if not animated. */
void png_begin(Writer *out, const Image *image, size_t frame_count);
/* Writes a frame, at (left, top) over the previous one. `*sequence` counts chunks, from 0. */
void png_write_frame(Writer *out, const Image *image, size_t left, size_t top, size_t delay_ms,
		     uint32_t *sequence);
void png_end(Writer *out);

#endif
