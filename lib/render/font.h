/* A small stroke font with the Latin letters. Text is UTF-8, and `size` is a digit's height. */
#ifndef RENDER_FONT_H
#define RENDER_FONT_H

#include "render/vec2.h"

#include <stdbool.h>

bool font_has_glyphs(const char *text);
/* Returns the width of `text`. */
float font_measure(const char *text, float size);

/* Calls `draw` for each polyline of `text`, whose baseline starts at `origin`. */
typedef void LineCallback(void *context, const Vec2List *points);
void font_trace(const char *text, Vec2 origin, float size, LineCallback *draw, void *context);

#endif
