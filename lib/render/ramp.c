#include "render/ramp.h"

#include "render/image.h"

/* Above this ratio of maximum to minimum, a linear ramp would give most values one colour. */
enum { MAX_LINEAR_RATIO = 20, MAX_FLOW_RATIO = 1000 };

/* Keeps the classes sorted. A class_count above MAX_CLASSES means that there are too many. */
static void add_class(Ramp *ramp, double value)
{
	double *classes = ramp->classes;
	size_t i = 0;
	while (i < ramp->class_count && classes[i] < value)
		i++;
	if ((i < ramp->class_count && classes[i] == value) || ramp->class_count++ == MAX_CLASSES)
		return;
	memmove(classes + i + 1, classes + i, (ramp->class_count - 1 - i) * sizeof value);
	classes[i] = value;
}

Ramp create_terrain_ramp(const PlotData *data)
{
	const DecimalArray *values = &data->map->heights;
	Window window = data->window;
	bool is_friction = values->count && !has_elevations(data), has_classes = is_friction;
	bool is_cropped = (size_t)window.rows * window.cols < values->count;
	double scale = pow10_real(values->decimals);
	int64_t min = is_cropped ? INT64_MAX : values->min,
		max = is_cropped ? INT64_MIN : values->max;
	Ramp ramp = {.colormap = is_friction ? COLORMAP_FRICTION : COLORMAP_ELEVATION};
	for (size_t row = 0; row < window.rows && (is_cropped || has_classes); row++)
		for (size_t col = 0; col < window.cols; col++) {
			size_t cell = (window.top + row) * data->map->col_count + window.left + col;
			if (decimals_is_null(values, cell))
				continue;
			min = MIN(min, decimals_get(values, cell));
			max = MAX(max, decimals_get(values, cell));
			if (has_classes)
				add_class(&ramp, (double)decimals_get(values, cell) / scale);
			has_classes &= ramp.class_count <= MAX_CLASSES;
		}
	ramp.min = min <= max ? (double)min / scale : 0;
	ramp.max = min <= max ? (double)max / scale : 0;
	ramp.class_count = has_classes ? ramp.class_count : 0;
	ramp.is_logarithmic = is_friction && ramp.min > 0 && ramp.max > MAX_LINEAR_RATIO * ramp.min;
	return ramp;
}

Ramp create_surface_ramp(const PlotData *data)
{
	const Surface *surface = &data->surface;
	bool is_count = surface->kind == SURFACE_COUNT;
	Ramp ramp = {is_count || !data->map ? COLORMAP_LINE : COLORMAP_COST, surface->min,
		     surface->max,
		     .is_logarithmic = is_count && surface->max > MAX_LINEAR_RATIO * surface->min};
	/* A logarithmic ramp would darken most of a surface of flows, and hide its corridors. */
	ramp.is_logarithmic &= !has_dense_flows(data);
	/* Tied paths leave tiny shares, which would take most of the colours. */
	if (has_flows(data))
		ramp.min = fmax(ramp.min, ramp.max / MAX_FLOW_RATIO);
	while (is_count && !has_flows(data) && ramp.max <= MAX_CLASSES &&
	       (double)ramp.class_count < ramp.max)
		add_class(&ramp, (double)ramp.class_count + 1);
	return ramp;
}

float ramp_normalise(const Ramp *ramp, double value)
{
	if (!(ramp->max > ramp->min))
		return 0.25F;
	if (ramp->class_count) {
		size_t i = 0;
		while (i + 1 < ramp->class_count &&
		       2 * value > ramp->classes[i] + ramp->classes[i + 1])
			i++;
		return (float)i / (float)(ramp->class_count - 1);
	}
	if (ramp->is_logarithmic)
		return logf((float)fmax(value / ramp->min, 1)) /
		       logf((float)(ramp->max / ramp->min));
	return (float)((value - ramp->min) / (ramp->max - ramp->min));
}

Colour ramp_get_colour(const Ramp *ramp, double value)
{
	return sample_colormap(ramp->colormap, ramp_normalise(ramp, value));
}

/* Slightly early, so that rounding cannot delay a step of a wave to the next frame. */
float ramp_get_time(const Ramp *ramp, double value)
{
	double fraction = ramp->max > ramp->min ? (value - ramp->min) / (ramp->max - ramp->min) : 0;
	return TIME_ROUTES * (float)MIN(fraction, 1) - 1e-4F;
}
