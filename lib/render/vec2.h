/* Points and rectangles of an image, in pixels from its top left corner. */
#ifndef RENDER_VEC2_H
#define RENDER_VEC2_H

#include <math.h>
#include <stddef.h>

typedef struct {
	float x, y;
} Vec2;

typedef struct {
	Vec2 *items;
	size_t count, capacity;
} Vec2List;

typedef struct {
	float x, y, width, height;
} Rect;

static inline float vec2_get_distance(Vec2 from, Vec2 to)
{
	return sqrtf((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

static inline Vec2 vec2_lerp(Vec2 from, Vec2 to, float fraction)
{
	return (Vec2){from.x + fraction * (to.x - from.x), from.y + fraction * (to.y - from.y)};
}

static inline Vec2 vec2_get_midpoint(Vec2 from, Vec2 to)
{
	return (Vec2){(from.x + to.x) / 2, (from.y + to.y) / 2};
}

static inline Rect make_rect_around(Vec2 centre, float width, float height)
{
	return (Rect){centre.x - width / 2, centre.y - height / 2, width, height};
}

#endif
