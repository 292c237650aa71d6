/* The anti-aliasing rasteriser for the shapes of a scene. */
#ifndef RENDER_CANVAS_H
#define RENDER_CANVAS_H

#include "render/scene.h"

typedef struct {
	const Shape *shapes;
	size_t count;
	Vec2 origin; /* the scene's pixel at the image's top left; integers */
	float time;  /* TIME_END for a still image */
} Canvas;

/* The `paint` function of an Image whose context is a Canvas. */
void canvas_paint(const void *context, size_t top, Bitmap band);

#endif
