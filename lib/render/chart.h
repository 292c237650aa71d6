/* Axes, and the chart of routes' elevation profiles. */
#ifndef RENDER_CHART_H
#define RENDER_CHART_H

#include "render/layout.h"

/* It maps values from `min` to `max` onto the segment `from` to `to`. */
typedef struct {
	double min, max;
	Vec2 from, to;
	const char *unit; /* as for format_quantity */
	bool is_logarithmic, is_integer;
} Axis;

/* Adds about `max_count` labelled ticks of `length` pixels, at round values. */
void add_ticks(Layout *layout, const Axis *axis, int max_count, float length, Colour colour);
/* Adds the chart at layout->y, and advances that. */
void add_profile_chart(Layout *layout);

#endif
