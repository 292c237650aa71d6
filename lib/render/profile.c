#include "render/profile.h"

#include "export/geometry.h"

#include <stdlib.h>

enum { LABEL_WIDTH = 10 };

/* Advances to the next vertex. The point's `height` is the cumulative cost there. */
static bool advance_cost_profile(Profile *profile)
{
	Polyline *line = &profile->line;
	do {
		if (!polyline_next(line))
			return false;
	} while (line->point.vertex == NO_VERTEX);
	double scale = pow10_real(get_route_weights(line->data, line->route)->decimals);
	profile->previous = profile->point;
	profile->point =
		(ProfilePoint){(double)(int64_t)line->point.cost.low / scale, line->point.distance};
	return true;
}

/* Heights are in metres. An edited arc may end on a nodata cell, which keeps the last height. */
static bool advance_profile(Profile *profile)
{
	const PlotData *data = profile->line.data;
	if (data->profiles_cost)
		return advance_cost_profile(profile);
	if (!profile_next(profile))
		return false;
	profile->point.height *= georef_get_vertical_scale(&data->georef);
	if (isnan(profile->point.height))
		profile->point.height =
			isnan(profile->previous.height) ? 0 : profile->previous.height;
	return true;
}

ProfileRange measure_profiles(const PlotData *data)
{
	ProfileRange range = {0, INFINITY, -INFINITY};
	for (size_t i = 0; data->profiles_cost && i < data->route_count; i++)
		if (data->routes[i].path.count > 1 && !get_route_weights(data, i)->count)
			fail_at(data->location,
				"--cost-profile needs routes that dijkstra or pathcost priced on "
				"terrain or a graph");
	if (!data->profiles_cost && (!data->map || !data->map->heights.count))
		fail_at(data->location, "-p needs heights, but a %s has none",
			data->map ? "maze" : "graph");
	for (size_t i = 0; i < data->route_count; i++) {
		for (Profile profile = profile_start(data, i); advance_profile(&profile);) {
			range.length = fmax(range.length, profile.point.distance);
			range.min = fmin(range.min, profile.point.height);
			range.max = fmax(range.max, profile.point.height);
		}
	}
	return range;
}

size_t sample_profile(const PlotData *data, size_t route, double length, double *heights,
		      size_t count)
{
	double spacing = length / (double)(count - 1), height = 0;
	size_t i = 0;
	for (Profile profile = profile_start(data, route); advance_profile(&profile);) {
		double start = profile.previous.distance, end = profile.point.distance;
		double next = profile.point.height;
		for (; end > start && i < count && (double)i * spacing <= end * (1 + 1e-12); i++) {
			double fraction = ((double)i * spacing - start) / (end - start);
			heights[i] = height + (next - height) * fmin(fraction, 1);
		}
		height = next;
	}
	return i;
}

void write_text_profile(Writer *out, const PlotData *data, size_t route, ProfileRange range,
			size_t width)
{
	size_t cols = MAX(width, LABEL_WIDTH + 4) - LABEL_WIDTH - 2;
	double *heights = allocate(cols, sizeof *heights);
	size_t count = sample_profile(data, route, range.length, heights, cols);
	for (int row = PROFILE_ROWS - 1; count && row >= 0; row--) {
		double level =
			range.min + (range.max - range.min) * (row - 0.5) / (PROFILE_ROWS - 1);
		if (row == 0 || row == PROFILE_ROWS - 1)
			write_format(out, "%*.6g |", LABEL_WIDTH, row ? range.max : range.min);
		else
			write_format(out, "%*s |", LABEL_WIDTH, "");
		size_t end = count;
		while (end && row && heights[end - 1] <= level)
			end--;
		for (size_t i = 0; i < end; i++)
			write_char(out, !row || heights[i] > level ? '#' : ' ');
		write_char(out, '\n');
	}
	if (count)
		write_format(out, "%*s 0 to %.6g %s\n", LABEL_WIDTH + 1, "", range.length,
			     data->georef.dx > 0 ? "m" : "cells");
	free(heights);
}
