#include "render/canvas.h"

#include "render/font.h"

#include <stdlib.h>

/* Pixels of the scene. `right` and `bottom` are exclusive. */
typedef struct {
	int left, top, right, bottom;
} PixelBox;

/* A shape's coverage is accumulated and then blended once, so its self-overlaps do not show. */
typedef struct {
	Bitmap band;
	PixelBox bounds, clip; /* of the band, and of the part of it that may be drawn on */
	uint8_t *coverage;
	Vertices covered; /* the indexes at which `coverage` is nonzero */
	float line_width;
} Rasteriser;

static int clamp_to_int(float value, int min, int max)
{
	return value > (float)min ? (int)MIN(value, (float)max) : min;
}

/* The pixels of `clip` that a rectangle touches. */
static PixelBox clip_rect(PixelBox clip, float left, float top, float right, float bottom)
{
	return (PixelBox){clamp_to_int(left, clip.left, clip.right),
			  clamp_to_int(top, clip.top, clip.bottom),
			  clamp_to_int(right + 1, clip.left, clip.right),
			  clamp_to_int(bottom + 1, clip.top, clip.bottom)};
}

static size_t get_pixel_index(const Rasteriser *state, int x, int y)
{
	return (size_t)(y - state->bounds.top) * state->band.stride +
	       (size_t)(x - state->bounds.left);
}

static void cover_pixel(Rasteriser *state, int x, int y, float fraction)
{
	size_t index = get_pixel_index(state, x, y);
	uint8_t coverage = fraction > 0 ? (uint8_t)(MIN(fraction, 1) * 255) : 0;
	if (coverage && !state->coverage[index])
		APPEND(&state->covered, (Vertex)index);
	state->coverage[index] = MAX(state->coverage[index], coverage);
}

/* Blends `colour` into the covered pixels, and clears the coverage. */
static void blend_coverage(Rasteriser *state, Colour colour, float opacity)
{
	while (state->covered.count) {
		Vertex index = state->covered.items[--state->covered.count];
		Colour *pixel = &state->band.pixels[index];
		*pixel = blend_colours(*pixel, colour,
				       opacity / 255 * (float)state->coverage[index]);
		state->coverage[index] = 0;
	}
}

static void cover_segment(Rasteriser *state, Vec2 from, Vec2 to)
{
	float radius = state->line_width / 2 + 0.5F, dx = to.x - from.x, dy = to.y - from.y;
	PixelBox box =
		clip_rect(state->clip, MIN(from.x, to.x) - radius, MIN(from.y, to.y) - radius,
			  MAX(from.x, to.x) + radius, MAX(from.y, to.y) + radius);
	if (box.top == box.bottom)
		return;
	float length_squared = MAX(dx * dx + dy * dy, 1e-12F);
	/* For a tall segment, only pixels within `margin` of it on each row are tested. */
	bool is_tall = fabsf(dy) > 4 * radius;
	float margin = is_tall ? radius * sqrtf(length_squared) / fabsf(dy) + 1 : 0;
	for (int y = box.top; y < box.bottom; y++) {
		float py = (float)y + 0.5F - from.y, centre = is_tall ? from.x + py * dx / dy : 0;
		int left = is_tall ? clamp_to_int(centre - margin, box.left, box.right) : box.left;
		int right = is_tall ? clamp_to_int(centre + margin + 1, box.left, box.right)
				    : box.right;
		for (int x = left; x < right; x++) {
			float px = (float)x + 0.5F - from.x;
			float t = (px * dx + py * dy) / length_squared;
			t = MIN(MAX(t, 0), 1);
			float offset_x = px - t * dx, offset_y = py - t * dy;
			float distance_squared = offset_x * offset_x + offset_y * offset_y;
			if (distance_squared < radius * radius)
				cover_pixel(state, x, y, radius - sqrtf(distance_squared));
		}
	}
}

static void cover_line(void *state, const Vec2List *points)
{
	for (size_t i = 1; i < points->count; i++)
		cover_segment(state, points->items[i - 1], points->items[i]);
}

/* Covers the first `fraction` of a line's length. */
static void cover_partial_line(Rasteriser *state, const Vec2List *points, float fraction)
{
	double remaining = 0;
	for (size_t i = 1; i < points->count; i++)
		remaining += fraction * vec2_get_distance(points->items[i - 1], points->items[i]);
	for (size_t i = 1; i < points->count && remaining > 0; i++) {
		Vec2 from = points->items[i - 1], to = points->items[i];
		float length = vec2_get_distance(from, to);
		float part = remaining < length ? (float)remaining / length : 1;
		cover_segment(state, from, vec2_lerp(from, to, part));
		remaining -= length;
	}
}

static void cover_rect(Rasteriser *state, float left, float top, float right, float bottom)
{
	PixelBox box = clip_rect(state->clip, left, top, right, bottom);
	for (int y = box.top; y < box.bottom; y++) {
		float height = MIN((float)y + 1, bottom) - MAX((float)y, top);
		for (int x = box.left; x < box.right; x++)
			cover_pixel(state, x, y,
				    (MIN((float)x + 1, right) - MAX((float)x, left)) * height);
	}
}

/* Also draws the halo. */
static void cover_text(Rasteriser *state, const Shape *shape)
{
	Vec2 anchor = shape->anchor;
	float size = shape->size;
	if (anchor.y + size + 1 < (float)state->bounds.top ||
	    anchor.y - 2 * size - 1 > (float)state->bounds.bottom)
		return;
	Vec2 start = {anchor.x - font_measure(shape->text, size) * (float)shape->align / 2,
		      floorf(anchor.y) + 0.5F};
	if (shape->has_halo) {
		state->line_width = size / 2.2F;
		font_trace(shape->text, start, size, cover_line, state);
		blend_coverage(state, WHITE, 1);
	}
	state->line_width = size / 8;
	font_trace(shape->text, start, size, cover_line, state);
}

/* A stroke narrower than a pixel is drawn one pixel wide, with its width as its opacity. */
static void draw_strokes(Rasteriser *state, const Strokes *strokes, PixelBox clip, float time)
{
	state->clip = clip;
	for (size_t i = 0; i < strokes->count; i++) {
		const Stroke *stroke = &strokes->items[i];
		state->line_width = MAX(stroke->width, 1);
		float top = MIN(stroke->from.y, stroke->to.y) - state->line_width;
		float bottom = MAX(stroke->from.y, stroke->to.y) + state->line_width;
		if (stroke->start_time > time || top > (float)clip.bottom ||
		    bottom < (float)clip.top)
			continue;
		cover_segment(state, stroke->from, stroke->to);
		blend_coverage(state, stroke->colour, MIN(stroke->width, 1));
	}
	state->clip = state->bounds;
}

/* For shapes whose `rect` is aligned to pixels. A band spans the full width of any relief in it. */
static void draw_aligned_shape(Rasteriser *state, const Shape *shape, float time)
{
	Rect rect = shape->rect;
	PixelBox box = clip_rect(state->clip, rect.x, rect.y, rect.x + rect.width - 1,
				 rect.y + rect.height - 1);
	if (box.top >= box.bottom || box.left >= box.right)
		return;
	Bitmap view = {state->band.pixels + get_pixel_index(state, box.left, box.top),
		       (size_t)(box.right - box.left), (size_t)(box.bottom - box.top),
		       state->band.stride};
	if (shape->kind == SHAPE_RELIEF)
		relief_paint(shape->relief, time, (size_t)(box.top - (int)rect.y), view);
	for (size_t y = 0; shape->kind == SHAPE_GRADIENT && y < view.height; y++)
		for (size_t x = 0; x < view.width; x++)
			view.pixels[y * view.stride + x] =
				sample_colormap(shape->colormap, (float)x / (rect.width - 1));
	if (shape->kind == SHAPE_STROKES)
		draw_strokes(state, &shape->strokes, box, time);
}

static void draw_shape(Rasteriser *state, const Shape *shape, float time)
{
	Rect rect = shape->rect;
	const Vec2 *points = shape->points.items;
	state->line_width = shape->size;
	switch (shape->kind) {
	case SHAPE_RELIEF:
	case SHAPE_GRADIENT:
	case SHAPE_STROKES:
		draw_aligned_shape(state, shape, time);
		break;
	case SHAPE_RECT:
		cover_rect(state, rect.x, rect.y, rect.x + rect.width, rect.y + rect.height);
		break;
	case SHAPE_LINE:
		if (time < TIME_END && time < shape->start_time + shape->duration)
			cover_partial_line(state, &shape->points,
					   (time - shape->start_time) / shape->duration);
		else
			cover_line(state, &shape->points);
		break;
	case SHAPE_AREA:
		for (size_t i = 1; i < shape->points.count; i++)
			cover_rect(state, floorf(points[i - 1].x),
				   (points[i - 1].y + points[i].y) / 2, ceilf(points[i].x),
				   shape->anchor.y);
		break;
	case SHAPE_TEXT:
		cover_text(state, shape);
	}
	blend_coverage(state, shape->colour, 1);
}

void canvas_paint(const void *context, size_t top, Bitmap band)
{
	const Canvas *canvas = context;
	int left = (int)canvas->origin.x, first = (int)canvas->origin.y + (int)top;
	PixelBox box = {left, first, left + (int)band.width, first + (int)band.height};
	Rasteriser state = {band, box, box,
			    .coverage = allocate_zeroed(band.stride * band.height, 1)};
	for (size_t y = 0; y < band.height; y++)
		for (size_t x = 0; x < band.width; x++)
			band.pixels[y * band.stride + x] = WHITE;
	for (size_t i = 0; i < canvas->count; i++)
		if (canvas->shapes[i].start_time <= canvas->time)
			draw_shape(&state, &canvas->shapes[i], canvas->time);
	free(state.coverage);
	vertices_free(&state.covered);
}
