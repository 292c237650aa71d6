#include "grid/cost_settings.h"

#include <math.h>
#include <stdlib.h>

enum { MAZE_DECIMALS = 8, MAX_WEIGHT_DECIMALS = 30 };

void map_override_cell_size(Map *map, double size, Unit unit, SourceLocation location)
{
	Georef *georef = &map->georef;
	bool is_resized = size != 0 && (size != georef->dx || size != georef->dy);
	if (size != 0 && georef->is_georeferenced && georef->unit >= UNIT_PROJECTION &&
	    unit == UNIT_UNKNOWN)
		fail_at(location,
			"-c has no unit, and the map is not in metres; give the unit with -u");
	if (unit != UNIT_UNKNOWN)
		georef->unit = unit;
	if (!is_resized)
		return;
	/* The origin is discarded if the new cell size invalidates the coordinates. */
	bool was_degrees = georef_implies_degrees(georef, map->row_count, map->col_count);
	if (!georef_is_geographic(georef) && (map->projection || (was_degrees && size >= 0.01)))
		*georef = (Georef){.unit = georef->unit, .vertical_scale = georef->vertical_scale};
	free(map->projection);
	map->projection = NULL;
	georef->dx = georef->dy = size;
}

bool cost_settings_use_metres(const CostSettings *settings)
{
	return settings->model->uses_metres || isfinite(settings->max_grade);
}

bool cost_settings_allow_negative(const CostSettings *settings, const Map *map)
{
	const Model *model = settings->model;
	return model->uses_curve ? curve_find_min_cost(&map->curve) < 0
				 : model->has_negative_costs && map->heights.count;
}

HeightPotential cost_settings_choose_potential(const CostSettings *settings, const Map *map)
{
	const Model *model = settings->model;
	if (model && model->uses_curve)
		return (HeightPotential){curve_find_supporting_slope(&map->curve) *
						 georef_get_vertical_scale(&map->georef),
					 false};
	/* Land cover can amplify a descent, and a seam arc is free whatever its rise. */
	bool has_seam =
		georef_get_column_period(&map->georef, map->col_count) + 1 == map->col_count;
	return (HeightPotential){1, model && model->has_negative_costs && !map->cover.count &&
					    !has_seam};
}

static void require_latitudes(const Map *map, SourceLocation location)
{
	const Georef *georef = &map->georef;
	if (!georef_is_geographic(georef) ||
	    georef_fits_globe(georef, map->row_count, map->col_count))
		return;
	if (georef->is_georeferenced)
		fail_at(location,
			"the unit is degrees, but the extent is outside the range of longitude and "
			"latitude; override the unit with -u m or -u ft");
	fail_at(location, "-u %s means degrees, but the map has no origin to give its latitude",
		unit_get_name(georef->unit));
}

void cost_settings_resolve_unit(const CostSettings *settings, Map *map, SourceLocation location)
{
	Georef *georef = &map->georef;
	require_latitudes(map, location);
	if (!cost_settings_use_metres(settings))
		return;
	if (georef->dx == 0)
		warn_at(location, "no cell size is given, so it is 1 %s; set it with -c",
			georef->unit == UNIT_FEET ? "ft" : "m");
	else
		georef_infer_unit(georef, map->row_count, map->col_count, location);
	bool is_in_feet = fabs(georef_get_scale(georef).metres / METRES_PER_FOOT - 1) < 1e-4;
	if (!map->heights.count || settings->model->uses_cell_costs)
		return;
	if (georef->vertical_scale == UNKNOWN_VERTICAL_SCALE)
		fail_at(location,
			"the height unit is unrecognised or ambiguous; give -z m or -z ft");
	if (is_in_feet && georef->vertical_scale == 0)
		fail_at(location,
			"ambiguous height unit on a map with cells in feet; give -z ft or -z m");
}

SlopeRange cost_settings_get_slopes(const CostSettings *settings, const Map *map)
{
	const Model *model = settings->model;
	double limit =
		fmin(settings->max_grade, model->max_slope > 0 ? model->max_slope : INFINITY);
	if (!model->uses_curve)
		return (SlopeRange){-limit, limit};
	const Curve *curve = &map->curve;
	return (SlopeRange){fmax(-limit, curve->items[0].slope),
			    fmin(limit, curve->items[curve->count - 1].slope)};
}

static void require_minimum(const DecimalArray *values, const Map *map, int64_t minimum,
			    const char *requirement, SourceLocation location)
{
	for (size_t i = 0; values->min < minimum && i < values->count; i++)
		if (!decimals_is_null(values, i) && decimals_get(values, i) < minimum)
			fail_at(location, "cell %zu,%zu is %g; expected %s", i / map->col_count + 1,
				i % map->col_count + 1, decimals_get_real(values, i), requirement);
}

static void validate_maze(const CostSettings *settings, const Map *map, SourceLocation location)
{
	const Model *model = settings->model;
	bool is_distance = !strcmp(model->unit, "m");
	if (isfinite(settings->max_grade) || (model->uses_metres && !is_distance))
		fail_at(location, "a maze has no heights, which %s requires",
			isfinite(settings->max_grade) ? "a grade limit" : model->name);
	if (is_distance && map->georef.dx == 0)
		fail_at(location,
			"this maze has no resolution; give the cell size in metres with -c, or "
			"omit -m to count cells");
}

void cost_settings_check(const CostSettings *settings, const Map *map, SourceLocation location)
{
	if (map->maze.row_count)
		validate_maze(settings, map, location);
	if (settings->model->uses_curve && map->curve.count < 2)
		fail_at(location, "the curve records are missing; expected at least two");
	if (cost_settings_use_metres(settings))
		georef_require_measurable(&map->georef, location);
	if (settings->model->uses_cell_costs && isfinite(settings->max_grade))
		fail_at(location, "-g requires heights, but the cell values of model %s are costs",
			settings->model->name);
	if (settings->model->uses_cell_costs)
		require_minimum(&map->heights, map, 0, "a friction that is not negative", location);
	require_minimum(&map->cover, map, 1, "a positive land cover factor", location);
}

/* Returns 1 if no value is positive. */
static double find_min_positive(const DecimalArray *values)
{
	int64_t minimum = values->min > 0 ? values->min : INT64_MAX;
	for (size_t i = 0; values->min <= 0 && i < values->count; i++)
		if (decimals_get(values, i) > 0)
			minimum = MIN(minimum, decimals_get(values, i));
	return minimum == INT64_MAX ? 1 : (double)minimum / pow10_real(values->decimals);
}

static double get_max_value(const DecimalArray *values)
{
	return values->max > 0 ? (double)values->max / pow10_real(values->decimals) : 1;
}

/* Positive and negative weights cancel, so a curve with both needs extra decimal places. */
static double find_min_significant_cost(const Curve *curve)
{
	double minimum = INFINITY;
	for (size_t i = 0; i < curve->count; i++)
		if (curve->items[i].cost != 0)
			minimum = fmin(minimum, fabs(curve->items[i].cost));
	return isinf(minimum) ? 1 : curve_find_min_cost(curve) < 0 ? minimum / 100 : minimum;
}

/* The shorter of a move from the first row and its mirror image from the last row. */
static double measure_min_move(const Map *map, int row_delta, int col_delta)
{
	return fmin(georef_measure_move(&map->georef, map->row_count, 0, row_delta, col_delta),
		    georef_measure_move(&map->georef, map->row_count, map->row_count - 1,
					-row_delta, col_delta));
}

static double estimate_min_weight(const CostSettings *settings, const Map *map)
{
	const Model *model = settings->model;
	double minimum =
		model->uses_curve ? find_min_significant_cost(&map->curve) : model->min_cost;
	minimum *= find_min_positive(&map->cover);
	if (model->uses_cell_costs)
		minimum *= find_min_positive(&map->heights) / 4;
	if (model->uses_metres) {
		double cell_height = measure_min_move(map, 1, 0);
		/* A row at a pole has zero width. */
		minimum *= fmin(cell_height, fmax(measure_min_move(map, 0, 1), cell_height / 1000));
	}
	return minimum;
}

/* Overestimates the cost of a shortest route. The solvers still check each sum for overflow. */
static double estimate_max_cost(const CostSettings *settings, const Map *map)
{
	const DecimalArray *heights = &map->heights;
	double range = fmax((double)heights->max - (double)heights->min, 0) /
		       pow10_real(heights->decimals);
	const Model *model = settings->model;
	double move_count = (double)map->row_count + map->col_count, max_cost = 0;
	Step move = {.cells = 1, .mean = get_max_value(heights)};
	move.metres = georef_measure_move(&map->georef, map->row_count, map->row_count / 2.0, 2, 2);
	for (size_t i = 0; i < map->curve.count; i++)
		max_cost =
			fmax(max_cost, fabs(map->curve.items[i].cost) * move.metres * move_count);
	if (!model->uses_curve) { /* a horizontal traverse, or the whole ascent in one move */
		max_cost = model->cost(&move) * move_count;
		move.rise =
			range * (model->uses_metres ? georef_get_vertical_scale(&map->georef) : 1);
		move.slope = move.rise / move.metres;
		if (model->max_slope == 0 || move.slope <= model->max_slope)
			max_cost = fmax(max_cost, model->cost(&move));
	}
	return 16 * max_cost * get_max_value(&map->cover);
}

int cost_settings_choose_decimals(const CostSettings *settings, const Map *map,
				  SourceLocation location)
{
	int decimals = 0;
	double minimum = estimate_min_weight(settings, map);
	while (decimals < MAX_WEIGHT_DECIMALS && minimum * pow10_real(decimals) < 1e6)
		decimals++;
	if (map->maze.row_count)
		decimals = MAX(decimals, MAZE_DECIMALS);
	int cover_decimals = map->cover.count ? map->cover.decimals + 1 : 0;
	if (!settings->model->uses_metres &&
	    settings->neighbour_count == 4) /* the weights are exact */
		decimals = MIN(decimals, 2 * map->heights.decimals + cover_decimals);
	int ideal_decimals = decimals;
	double max_cost = estimate_max_cost(settings, map);
	while (decimals && max_cost * pow10_real(decimals) > (double)COST_LIMIT)
		decimals--;
	if (decimals < ideal_decimals)
		warn_at(location, "costs exceed 64 bits: weights are rounded to %d decimal places",
			decimals);
	return decimals;
}
