/* A band samples only the rows that it needs, and is painted by scanline, layer over layer. */
#include "render/relief.h"

#include "export/captions.h"
#include "render/hillshade.h"

#include <stdlib.h>

enum { HEIGHT_CONTOURS = 16, SURFACE_CONTOURS = 10, MIN_CONTOUR_ZOOM = 6, HATCH_SPACING = 8 };
enum { HIGHLIGHT_COLOUR = 0xfffcf0, SHADOW_COLOUR = 0x141c30 };

static SamplePosition locate_pixel(const Relief *relief, size_t pixel, size_t pixels,
				   size_t samples)
{
	double position = ((double)pixel + 0.5) * (double)samples / (double)pixels - 0.5;
	position = MIN(MAX(position, 0), (double)samples - 1);
	size_t first = (size_t)position, nearest = (size_t)(position + 0.5);
	if (relief->style == RELIEF_CELLS || relief->data->surface.kind == SURFACE_STEPS) /* flat */
		return (SamplePosition){nearest, nearest, nearest, 0};
	return (SamplePosition){first, MIN(first + 1, samples - 1), nearest,
				(float)(position - (double)first)};
}

static SamplePosition locate_row(const Relief *relief, size_t y)
{
	return locate_pixel(relief, y, relief->height, relief->rows);
}

Relief *relief_create(const PlotData *data, size_t width, size_t height, ReliefStyle style)
{
	const Surface *surface = &data->surface;
	Ramp terrain = create_terrain_ramp(data);
	size_t rows = MIN(data->window.rows, height), cols = MIN(data->window.cols, width);
	Relief *relief = allocate(1, sizeof *relief);
	*relief = (Relief){data, style, width, height, rows, cols, .terrain = terrain};
	relief->surface = create_surface_ramp(data);
	relief->line_width = fmaxf(1, (float)MAX(width, height) / 1200);
	relief->columns = allocate(width + 1, sizeof *relief->columns);
	for (size_t x = 0; x <= width; x++)
		relief->columns[x] = locate_pixel(relief, x, width, cols);
	for (size_t i = 0; i <= LOOKUP_STEPS; i++) {
		float fraction = (float)i / LOOKUP_STEPS;
		relief->terrain_lookup[i] = sample_colormap(terrain.colormap, fraction);
		relief->surface_lookup[i] = sample_colormap(relief->surface.colormap, fraction);
	}
	if (has_elevations(data) && style != RELIEF_CELLS)
		relief->z_factor = choose_z_factor(data, rows, cols);
	if (style != RELIEF_SMOOTH)
		return relief;
	if (surface->kind == SURFACE_COST && !data->nearest.kind)
		relief->surface_interval = (float)choose_interval(
			surface->max - surface->min, SURFACE_CONTOURS, get_surface_unit(data));
	/* Contours add detail to a map that is blurred by magnification. */
	if (has_elevations(data) && !surface->kind && width >= MIN_CONTOUR_ZOOM * cols)
		relief->height_interval =
			(float)choose_interval(terrain.max - terrain.min, HEIGHT_CONTOURS, "");
	return relief;
}

void relief_cache_samples(Relief *relief)
{
	relief->cache = samples_create(relief->data, relief->rows, relief->cols, 0, relief->rows);
}

void relief_free(Relief *relief)
{
	if (!relief)
		return;
	samples_free(&relief->cache);
	free(relief->columns);
	free(relief);
}

Colour tint_area(Colour background, AreaKind kind)
{
	return blend_colours(background, kind == AREA_ORIGIN ? ORIGIN_COLOUR : DESTINATION_COLOUR,
			     0.6F);
}

typedef struct {
	const Relief *relief;
	const Samples *samples;
	float time;
	size_t y;
	SamplePosition row, next_row; /* of y and of y + 1 */
	Colour *pixels;
	float *values, *next_values, *scratch; /* buffers of width + 1 */
} Scanline;

/* If one of the two is NAN, returns the other. */
static float lerp_known_values(float first, float second, float fraction)
{
	float value = first + fraction * (second - first);
	return !isnan(value) ? value : isnan(first) ? second : first;
}

/* Bilinear interpolation of `layer`, laid out as in the samples, at each x from 0 to the width. */
static void interpolate_row(const Scanline *line, const float *layer, SamplePosition row,
			    float *out)
{
	const Relief *relief = line->relief;
	const float *upper = layer + (row.first - line->samples->first) * relief->cols;
	const float *lower = layer + (row.second - line->samples->first) * relief->cols;
	float *merged = line->scratch;
	for (size_t col = 0; col < relief->cols; col++)
		merged[col] = lerp_known_values(upper[col], lower[col], row.fraction);
	for (size_t x = 0; x <= relief->width; x++) {
		const SamplePosition *col = &relief->columns[x];
		out[x] = lerp_known_values(merged[col->first], merged[col->second], col->fraction);
	}
}

static const float *get_nearest_row(const Scanline *line, Layer layer)
{
	return samples_get_row(line->samples, layer, line->row.nearest);
}

static Colour look_up_colour(const Colour *lookup, float fraction)
{
	return lookup[fraction > 0 ? (size_t)(MIN(fraction, 1) * LOOKUP_STEPS + 0.5F) : 0];
}

/* The coverage of pixel `x` by a contour of line->values. Dense contours fade out. */
static float get_contour_coverage(const Scanline *line, size_t x, float interval, float offset)
{
	float value = line->values[x];
	float east = line->values[x + 1] - value, south = line->next_values[x] - value;
	float level = rintf((value + offset) / interval), error = value + offset - level * interval;
	float radius = line->relief->line_width / 2 + 0.6F,
	      slope_squared = east * east + south * south;
	if (!(error * error < radius * radius * slope_squared) || level == 0)
		return 0;
	float slope = sqrtf(slope_squared);
	return MIN(radius - fabsf(error) / slope, 1) * MAX(1 - 4 * slope / interval, 0);
}

/* Under a surface, elevations show only as hillshade, and frictions as greys. */
static void paint_terrain(const Scanline *line)
{
	const Relief *relief = line->relief;
	const float *layer = line->samples->layers[LAYER_HEIGHT];
	bool has_surface = relief->data->surface.kind, is_elevation = has_elevations(relief->data);
	for (size_t x = 0; x < relief->width; x++)
		line->pixels[x] = FLOOR_COLOUR;
	if (!layer || (has_surface && is_elevation))
		return;
	const float *nearest = get_nearest_row(line, LAYER_HEIGHT);
	if (is_elevation)
		interpolate_row(line, layer, line->row, line->values);
	for (size_t x = 0; x < relief->width; x++) {
		float value = is_elevation ? line->values[x] : nearest[relief->columns[x].nearest];
		float fraction = ramp_normalise(&relief->terrain, value);
		line->pixels[x] = has_surface ? blend_colours(FLOOR_COLOUR, LIGHT_GREY, fraction)
					      : look_up_colour(relief->terrain_lookup, fraction);
	}
	if (!(relief->height_interval > 0))
		return;
	/* Half a unit of the last decimal, so that no contour is at the height of a plateau. */
	float offset = (float)(0.5 / pow10_real(relief->data->map->heights.decimals));
	interpolate_row(line, layer, line->next_row, line->next_values);
	for (size_t x = 0; x < relief->width; x++) {
		float coverage = get_contour_coverage(line, x, relief->height_interval, offset);
		line->pixels[x] = blend_colours(line->pixels[x], DARK_GREY, 0.35F * coverage);
	}
}

static void paint_surface(const Scanline *line)
{
	const Relief *relief = line->relief;
	const Ramp *ramp = &relief->surface;
	const float *layer = line->samples->layers[LAYER_SURFACE];
	if (!layer || (relief->data->surface.kind == SURFACE_COUNT &&
		       relief->style == RELIEF_SMOOTH && !has_dense_flows(relief->data)))
		return;
	const float *nearest = get_nearest_row(line, LAYER_SURFACE);
	const float *sites = get_nearest_row(line, LAYER_SITE);
	bool has_friction = line->samples->layers[LAYER_HEIGHT] && !has_elevations(relief->data);
	float interval = relief->surface_interval;
	interpolate_row(line, layer, line->row, line->values);
	if (interval > 0)
		interpolate_row(line, layer, line->next_row, line->next_values);
	for (size_t x = 0; x < relief->width; x++) {
		size_t col = relief->columns[x].nearest;
		float value = line->values[x];
		if (isnan(nearest[col]) ||
		    (line->time < TIME_ROUTES && ramp_get_time(ramp, value) > line->time))
			continue;
		Colour colour =
			sites ? blend_colours(get_site_colour((size_t)sites[col]), WHITE, 0.3F)
			      : look_up_colour(relief->surface_lookup, ramp_normalise(ramp, value));
		if (has_friction)
			colour = blend_colours(colour, line->pixels[x], 0.25F);
		if (interval > 0)
			colour = blend_colours(colour, DARK_GREY,
					       0.6F * get_contour_coverage(line, x, interval, 0));
		line->pixels[x] = colour;
	}
}

static void paint_hillshade(const Scanline *line, const float *hillshade)
{
	float strength = line->relief->data->surface.kind ? 0.55F : 1;
	interpolate_row(line, hillshade, line->row, line->values);
	for (size_t x = 0; x < line->relief->width; x++) {
		float light = strength * line->values[x];
		Colour colour = line->pixels[x];
		colour = light > 0
				 ? blend_colours(colour, HIGHLIGHT_COLOUR, 0.75F * light)
				 : blend_colours(colour, SHADOW_COLOUR, MIN(-0.62F * light, 0.7F));
		/* The two low bits of each channel are invisible, but a third of a PNG's size. */
		line->pixels[x] = colour & 0xfcfcfc;
	}
}

static void paint_obstacles(const Scanline *line)
{
	const Relief *relief = line->relief;
	const float *heights = get_nearest_row(line, LAYER_HEIGHT);
	const float *walls = get_nearest_row(line, LAYER_WALL);
	const float *barriers = get_nearest_row(line, LAYER_BARRIER);
	bool has_no_data = heights && relief->data->map->heights.has_nulls;
	bool is_hatched = relief->style != RELIEF_COARSE;
	for (size_t x = 0; (has_no_data || walls || barriers) && x < relief->width; x++) {
		size_t col = relief->columns[x].nearest;
		Colour colour = line->pixels[x];
		if (walls) /* A block of many cells is about half wall; squaring lets its floor
			      show. */
			colour = blend_colours(colour, WALL_COLOUR, walls[col] * walls[col]);
		if (barriers)
			colour = blend_colours(colour, BARRIER_COLOUR, 0.9F * barriers[col]);
		if (has_no_data && isnan(heights[col]))
			colour = is_hatched && (x + line->y) % HATCH_SPACING == 0 ? HATCH_COLOUR
										  : NO_DATA_COLOUR;
		line->pixels[x] = colour;
	}
}

/* Tints the areas, and draws a boundary wherever the value of `layer` changes. */
static void paint_outlines(const Scanline *line, Layer layer)
{
	const Relief *relief = line->relief;
	size_t width = (size_t)relief->line_width;
	const float *row = get_nearest_row(line, layer),
		    *costs = get_nearest_row(line, LAYER_SURFACE);
	const float *below =
		samples_get_row(line->samples, layer, locate_row(relief, line->y + width).nearest);
	for (size_t x = 0; row && x < relief->width; x++) {
		size_t col = relief->columns[x].nearest;
		size_t next = relief->columns[MIN(x + width, relief->width)].nearest;
		if (layer == LAYER_AREA && row[col] > 0)
			line->pixels[x] = tint_area(line->pixels[x], (AreaKind)row[col]);
		if (relief->style == RELIEF_COARSE ||
		    !(islessgreater(row[col], row[next]) || islessgreater(row[col], below[col])))
			continue;
		if (layer == LAYER_AREA ||
		    ramp_get_time(&relief->surface, costs[col]) <= line->time)
			line->pixels[x] = blend_colours(line->pixels[x], DARK_GREY, 0.7F);
	}
}

static void paint_grid_lines(const Scanline *line)
{
	const SamplePosition *columns = line->relief->columns;
	for (size_t x = 0; x < line->relief->width; x++)
		if (line->row.nearest != line->next_row.nearest ||
		    columns[x].nearest != columns[x + 1].nearest)
			line->pixels[x] = blend_colours(line->pixels[x], WALL_COLOUR, 0.35F);
}

void relief_paint(const Relief *relief, float time, size_t top, Bitmap band)
{
	/* The hillshade reads one more row of samples each way, and outlines a few pixels below. */
	size_t first = locate_row(relief, top).first, bottom = top + band.height;
	size_t last = locate_row(relief, bottom + (size_t)relief->line_width).second;
	size_t start = first ? first - 1 : 0, end = MIN(last + 2, relief->rows);
	Samples samples = relief->cache.rows ? samples_slice(&relief->cache, start, end)
					     : samples_create(relief->data, relief->rows,
							      relief->cols, start, end);
	float *hillshade =
		relief->z_factor > 0 ? compute_hillshade(&samples, relief->z_factor) : NULL;
	Scanline line = {relief, &samples, time,
			 .values = allocate(relief->width + 1, 3 * sizeof(float))};
	line.next_values = line.values + relief->width + 1;
	line.scratch = line.next_values + relief->width + 1;
	for (line.y = top; line.y < bottom; line.y++) {
		line.row = locate_row(relief, line.y);
		line.next_row = locate_row(relief, line.y + 1);
		line.pixels = band.pixels + (line.y - top) * band.stride;
		paint_terrain(&line);
		paint_surface(&line);
		if (hillshade)
			paint_hillshade(&line, hillshade);
		paint_obstacles(&line);
		paint_outlines(&line, LAYER_SITE);
		paint_outlines(&line, LAYER_AREA);
		if (relief->style == RELIEF_CELLS)
			paint_grid_lines(&line);
	}
	free(line.values);
	free(hillshade);
	if (!relief->cache.rows)
		samples_free(&samples);
}
