#include "render/chart.h"

#include "export/captions.h"
#include "export/geometry.h"
#include "render/font.h"
#include "render/profile.h"

#include <stdlib.h>

enum { PROFILE_SAMPLES = 600, PROFILE_FILL_COLOUR = 0xf1e9dc };

static Vec2 project_on_axis(const Axis *axis, double value)
{
	Ramp ramp = {.min = axis->min, .max = axis->max, .is_logarithmic = axis->is_logarithmic};
	return vec2_lerp(axis->from, axis->to, ramp_normalise(&ramp, value));
}

static void add_tick(Layout *layout, const Axis *axis, double value, float length, Colour colour)
{
	float em = layout->em;
	bool is_vertical = axis->from.x == axis->to.x;
	Vec2 start = project_on_axis(axis, value);
	Vec2 end =
		is_vertical ? (Vec2){start.x + length, start.y} : (Vec2){start.x, start.y + length};
	Vec2 anchor = is_vertical ? (Vec2){start.x - 0.6F * em, start.y + 0.45F * em}
				  : (Vec2){start.x, start.y + 1.6F * em};
	scene_add_segment(layout->scene, start, end, 0.1F * em, colour);
	scene_add_text(layout->scene, anchor, 0.9F * em, is_vertical ? ALIGN_RIGHT : ALIGN_CENTRE,
		       format_quantity(value, axis->unit).text);
}

/* At 1, 3, 10 and so on; or at powers of ten, if there would be too many or they would overlap. */
static void add_logarithmic_ticks(Layout *layout, const Axis *axis, int max_count, float length,
				  Colour colour)
{
	double decades = log10(axis->max / axis->min);
	Caption widest = format_quantity(pow(10, floor(log10(axis->max))), axis->unit);
	float spacing = font_measure(widest.text, layout->em) + layout->em / 2;
	max_count = MAX(MIN(max_count, (int)((axis->to.x - axis->from.x) / spacing)), 1);
	int step = (int)ceil(decades / max_count), max_factor = 2 * decades <= max_count ? 3 : 1;
	for (int power = (int)floor(log10(axis->min)); pow(10, power) <= axis->max; power += step)
		for (int factor = 1; factor <= max_factor; factor += 2) {
			double value = factor * pow(10, power);
			if (value >= axis->min && value <= axis->max)
				add_tick(layout, axis, value, length, colour);
		}
}

/* The smallest round interval that gives at most `max_count` ticks, with labels that fit. */
static double choose_tick_interval(const Axis *axis, int max_count, float em)
{
	double range = axis->max - axis->min, interval = range;
	for (int count = max_count; count > 0; count--) {
		interval = fmax(choose_interval(range, count, axis->unit), axis->is_integer);
		double last = floor(axis->max / interval) * interval;
		float width =
			fmaxf(font_measure(format_quantity(last, axis->unit).text, em),
			      font_measure(format_quantity(last - interval, axis->unit).text, em));
		double spacing = interval / range * (axis->to.x - axis->from.x);
		if (axis->from.x == axis->to.x || spacing > width + em / 2)
			break;
	}
	return interval;
}

void add_ticks(Layout *layout, const Axis *axis, int max_count, float length, Colour colour)
{
	if (!(axis->max > axis->min)) {
		add_tick(layout, axis, axis->min, length, colour);
	} else if (axis->is_logarithmic) {
		add_logarithmic_ticks(layout, axis, max_count, length, colour);
	} else {
		double interval = choose_tick_interval(axis, max_count, layout->em);
		double first = ceil(axis->min / interval), limit = axis->max + interval / 100;
		for (int i = 0; i <= max_count && (first + i) * interval <= limit; i++)
			add_tick(layout, axis, (first + i) * interval, length, colour);
	}
}

static Vec2List project_profile(const PlotData *data, size_t route, const Axis *x, const Axis *y)
{
	double heights[PROFILE_SAMPLES];
	Vec2List points = {0};
	size_t count = sample_profile(data, route, x->max, heights, PROFILE_SAMPLES);
	for (size_t i = 0; i < count; i++) {
		Vec2 point = project_on_axis(x, x->max * (double)i / (PROFILE_SAMPLES - 1));
		APPEND(&points, ((Vec2){point.x, project_on_axis(y, heights[i]).y}));
	}
	return points;
}

void add_profile_chart(Layout *layout)
{
	const PlotData *data = layout->data;
	ProfileRange range = measure_profiles(data);
	if (!(range.length > 0))
		return;
	bool in_metres = data->graph ? has_metric_lengths(data) : data->georef.dx > 0;
	float em = layout->em, left = layout->left + 5 * em, right = layout->right - 2 * em;
	float top = layout->y + 3.2F * em, bottom = top + 12 * em;
	double margin = range.max > range.min ? (range.max - range.min) / 10 : 1;
	Axis x = {0, range.length, {left, bottom}, {right, bottom}, .unit = in_metres ? "m" : ""};
	Axis y = {range.min - margin, range.max + margin, {left, bottom}, {left, top}, .unit = ""};
	const char *height = in_metres ? "height (m)" : "height";
	Caption title = format_caption("%s against %s along the route",
				       data->profiles_cost    ? "cost"
				       : has_elevations(data) ? height
							      : "friction",
				       in_metres || data->graph ? "distance" : "cells");
	scene_add_text(layout->scene, (Vec2){layout->left, top - 1.2F * em}, em, ALIGN_LEFT,
		       title.text);
	if (data->route_count == 1)
		scene_add(layout->scene, (Shape){SHAPE_AREA, PROFILE_FILL_COLOUR, .anchor = x.from,
						 .points = project_profile(data, 0, &x, &y)});
	add_ticks(layout, &y, 6, right - left, NO_DATA_COLOUR);
	add_ticks(layout, &x, (int)((right - left) / (7 * em)), 0.35F * em, DARK_GREY);
	scene_add_segment(layout->scene, x.from, x.to, 0.1F * em, DARK_GREY);
	for (size_t i = 0; i < MIN(data->route_count, ROUTE_COLOUR_COUNT); i++) {
		Vec2List line = project_profile(data, i, &x, &y);
		if (line.count)
			scene_add_line(layout->scene, line.items, line.count, 0.22F * em,
				       get_route_colour(i));
		free(line.items);
	}
	layout->y = bottom + 2.6F * em;
}
