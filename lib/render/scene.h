/* A display list: an image as shapes, from back to front. PNG and SVG are both drawn from it. */
#ifndef RENDER_SCENE_H
#define RENDER_SCENE_H

#include "render/relief.h"
#include "render/vec2.h"

/* One of very many line segments, such as a graph's edges. */
typedef struct {
	Vec2 from, to;
	Colour colour;
	float width, start_time;
} Stroke;

typedef struct {
	Stroke *items;
	size_t count, capacity;
} Strokes;

typedef enum {
	SHAPE_RELIEF, /* these four are confined to `rect` */
	SHAPE_GRADIENT,
	SHAPE_STROKES,
	SHAPE_RECT,
	SHAPE_LINE, /* through `points`, with round caps */
	SHAPE_AREA, /* under `points`, which run left to right, down to anchor.y */
	SHAPE_TEXT  /* with `anchor` on its baseline */
} ShapeKind;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
	ShapeKind kind;
	Colour colour;
	Rect rect;
	Vec2 anchor;
	float size;                 /* a line's width, or the height of a text's digits */
	float start_time, duration; /* in an animation; a line grows during `duration` */
	Vec2List points;
	Strokes strokes;
	Relief *relief;
	Colormap colormap;
	char *text;
	Align align;
	bool has_halo; /* a white outline around text */
} Shape;

/* It owns all that its shapes point to. */
typedef struct {
	Shape *items;
	size_t count, capacity;
	size_t width, height;
} Scene;

/* The returned pointers are valid until the next shape is added. */
Shape *scene_add(Scene *scene, Shape shape);
void scene_add_rect(Scene *scene, Rect rect, Colour colour);
/* Copies `points`, of which there is at least one. A line of no length is a disc. */
Shape *scene_add_line(Scene *scene, const Vec2 *points, size_t count, float width, Colour colour);
void scene_add_segment(Scene *scene, Vec2 from, Vec2 to, float width, Colour colour);
/* The text is DARK_GREY. */
Shape *scene_add_text(Scene *scene, Vec2 anchor, float size, Align align, const char *text);
void scene_free(Scene *scene);

#endif
