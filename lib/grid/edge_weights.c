#include "grid/edge_weights.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MAX_TABLE_RADIUS = 2047 }; /* keeps the lookup tables in the cache */

static Cost round_weight(const EdgeWeights *weights, double units, int step_count)
{
	if (fabs(units) < (double)COST_LIMIT)
		return round_units(units, step_count);
	if (!isnan(units))
		fail("move cost %g overflows 64-bit sums; check that the nodata value is declared",
		     units / weights->scale);
	return NO_COST;
}

/* `rise` is the difference of two height samples. NAN if the slope is outside the limits. */
static ALWAYS_INLINE double compute_step_cost(const EdgeWeights *weights, const StepLength *length,
					      int step_count, double rise)
{
	double height = rise / (weights->height_scale * step_count);
	double rise_metres = height * georef_get_vertical_scale(&weights->map->georef);
	Step step = {weights->model->uses_metres ? rise_metres : height, length->cells,
		     length->metres, rise_metres / length->metres, .curve = &weights->map->curve};
	if (step.slope < weights->slopes.min || step.slope > weights->slopes.max)
		return NAN;
	return weights->model->cost(&step) * weights->scale;
}

/* A move and its opposite have the same lengths and samples: only the sign of each rise differs. */
static ALWAYS_INLINE Cost sum_step_costs(const EdgeWeights *weights, const MoveDirection *direction,
					 int step_count, const StepLength *length, Vertex cell)
{
	const Map *map = weights->map;
	double costs[MAX_STEPS], samples[MAX_STEPS + 1] = {0};
	if (weights->model->uses_cell_costs) {
		sample_values(&map->heights, direction, step_count, cell, 0, samples);
		for (int i = 0; i < step_count; i++)
			costs[i] = (samples[i] + samples[i + 1]) * length->friction_factor;
	} else {
		if (map->heights.count)
			sample_values(&map->heights, direction, step_count, cell,
				      decimals_get(&map->heights, cell), samples);
		for (int i = 0; i < step_count; i++)
			costs[i] = compute_step_cost(weights, length, step_count,
						     weights->is_reversed
							     ? samples[i] - samples[i + 1]
							     : samples[i + 1] - samples[i]);
	}
	if (map->cover.count) {
		sample_values(&map->cover, direction, step_count, cell, 0, samples);
		for (int i = 0; i < step_count; i++)
			costs[i] *=
				(samples[i] + samples[i + 1]) * weights->cover_factors[step_count];
	}
	return round_weight(weights, sum_steps(costs, step_count), step_count);
}

Cost compute_weight(const EdgeWeights *weights, const MoveDirection *direction, unsigned index,
		    Vertex cell, size_t row)
{
	const StepLength *length = &get_step_lengths(weights, row)[index];
	/* Each call has a constant step count, so the compiler unrolls its loops. */
	if (direction->step_count == 1)
		return sum_step_costs(weights, direction, 1, length, cell);
	return direction->step_count == 2 ? sum_step_costs(weights, direction, 2, length, cell)
					  : sum_step_costs(weights, direction, 3, length, cell);
}

/* The factor that converts the sum of two results of sample_values to their mean. */
static double get_mean_factor(const DecimalArray *values, int step_count)
{
	return 0.5 / step_count / pow10_real(values->decimals);
}

static StepLength measure_step(const EdgeWeights *weights, const MoveDirection *direction,
			       size_t row)
{
	const Map *map = weights->map;
	CellDelta move = direction->delta;
	double cells = sqrt(move.row * move.row + move.col * move.col);
	double metres =
		georef_measure_move(&map->georef, map->row_count, (double)row, move.row, move.col);
	StepLength length = {cells / direction->step_count,
			     .metres = metres / direction->step_count};
	if (weights->model->uses_cell_costs) {
		Step step = {.metres = length.metres,
			     .mean = get_mean_factor(&map->heights, direction->step_count)};
		length.friction_factor = weights->model->cost(&step) * weights->scale;
	}
	return length;
}

static size_t count_length_rows(const EdgeWeights *weights)
{
	return weights->row_stride ? weights->map->row_count : 1;
}

static void measure_steps(EdgeWeights *weights, const Moves *moves)
{
	StepLength *next = weights->lengths =
		allocate(count_length_rows(weights) * weights->neighbour_count, sizeof *next);
	for (size_t row = 0; row < count_length_rows(weights); row++)
		for (unsigned index = 0; index < weights->neighbour_count; index++)
			*next++ = measure_step(weights, &moves->directions[index], row);
}

static size_t get_table_width(int64_t radius, int step_count)
{
	return 2 * (size_t)(radius * step_count) + 1;
}

/* Fills the table at `start`, followed by its mirror image for the reverse network. */
static void fill_table(EdgeWeights *weights, const StepLength *length, int step_count, size_t start)
{
	size_t width = get_table_width(weights->table_radius, step_count);
	for (size_t i = 0; i < width; i++) {
		size_t forward = start + i, backward = start + 2 * width - 1 - i;
		int64_t rise = (int64_t)i - weights->table_radius * step_count;
		double cost = compute_step_cost(weights, length, step_count, (double)rise);
		weights->cost_table[forward] = weights->cost_table[backward] = cost;
		if (fabs(cost) > weights->max_table_cost)
			weights->max_table_cost = fabs(cost);
		/* Only a maze has long moves that look up their weight. */
		if (weights->weight_table && (step_count == 1 || rise == 0))
			weights->weight_table[forward] = weights->weight_table[backward] =
				round_weight(weights, cost * step_count, step_count);
	}
}

/*
 * The largest r such that, if no rise from a cell exceeds r, both halves of each diagonal are
 * within the slope limits. The deviation in is_diagonal_valid is then at most 1.5 r.
 */
static double compute_safe_radius(const EdgeWeights *weights, const Moves *moves)
{
	unsigned diagonal = 0;
	while (!moves->directions[diagonal].is_diagonal)
		diagonal++;
	double limit = fmin(weights->max_rise, -weights->min_rise) * (1 - 1e-9);
	return limit * weights->lengths[diagonal].metres / 2.5;
}

static void build_tables(EdgeWeights *weights, const Moves *moves)
{
	const Map *map = weights->map;
	int64_t low = map->heights.min, high = map->heights.max;
	int64_t radius = low >= high                     ? 0
			 : high - MAX_TABLE_RADIUS < low ? high - low
							 : MAX_TABLE_RADIUS;
	/* If all slopes up to 1 are valid, shrink the tables so that a hit needs no check. */
	weights->has_safe_tables =
		weights->checks_diagonals && fmin(weights->slopes.max, -weights->slopes.min) >= 1;
	if (weights->has_safe_tables)
		radius = (int64_t)fmin((double)radius, compute_safe_radius(weights, moves));
	if (get_table_width(radius, 1) > map_count_cells(map))
		return;
	weights->table_radius = radius;
	const StepLength *lengths = weights->lengths;
	size_t starts[MAX_NEIGHBOURS], size = 0;
	bool is_shared[MAX_NEIGHBOURS];
	for (unsigned index = 0; index < moves->neighbour_count; index++) {
		unsigned first = 0; /* Directions of equal length share the table of the first. */
		while (first < index && (lengths[first].cells != lengths[index].cells ||
					 lengths[first].metres != lengths[index].metres))
			first++;
		is_shared[index] = first < index;
		starts[index] = is_shared[index] ? starts[first] : size;
		if (!is_shared[index])
			size += 2 * get_table_width(radius, moves->directions[index].step_count);
	}
	weights->cost_table = allocate(size, sizeof(double));
	weights->weight_table = map->cover.count ? NULL : allocate(size, sizeof(Cost));
	for (unsigned index = 0; index < moves->neighbour_count; index++) {
		if (!is_shared[index])
			fill_table(weights, &lengths[index], moves->directions[index].step_count,
				   starts[index]);
		weights->costs_by_rise[index] = weights->cost_table + starts[index];
		if (weights->weight_table)
			weights->weights_by_rise[index] = weights->weight_table + starts[index];
	}
}

static double get_min_value(const DecimalArray *values)
{
	return values->min > values->max ? 1 : (double)values->min / pow10_real(values->decimals);
}

static void set_min_weights(EdgeWeights *weights, const Moves *moves)
{
	const Model *model = weights->model;
	const Map *map = weights->map;
	double min_cost = model->uses_curve ? curve_find_min_cost(&map->curve) : model->min_cost;
	min_cost *= get_min_value(&map->cover) *
		    (model->uses_cell_costs ? get_min_value(&map->heights) : 1);
	for (unsigned index = 0; index < weights->neighbour_count; index++) {
		double min_length = INFINITY;
		for (size_t row = 0; row < count_length_rows(weights); row++) {
			const StepLength *length = &get_step_lengths(weights, row)[index];
			min_length = fmin(min_length,
					  model->uses_metres ? length->metres : length->cells);
		}
		min_length *= moves->directions[index].step_count;
		/* Slightly below the result of round_weight, to allow for rounding error. */
		double units = min_cost * min_length * weights->scale * (1 - 1e-9) + 0.25;
		weights->min_weights[index] = (Cost)fmin(units, (double)COST_LIMIT);
	}
	weights->uses_min_weights = map->heights.count || !weights->weight_table;
}

static void set_slope_limits(EdgeWeights *weights, const CostSettings *settings)
{
	const Map *map = weights->map;
	SlopeRange slopes = weights->slopes = cost_settings_get_slopes(settings, map);
	weights->checks_diagonals = weights->neighbour_count > 4 && isfinite(slopes.max);
	/* Widened so that rounding error cannot exclude half a diagonal exactly at the limit. */
	double units_per_metre = weights->height_scale / georef_get_vertical_scale(&map->georef);
	weights->min_rise = (slopes.min - fabs(slopes.min) * 1e-12) * units_per_metre;
	weights->max_rise = (slopes.max + fabs(slopes.max) * 1e-12) * units_per_metre;
}

void edge_weights_init(EdgeWeights *weights, const Map *map, const CostSettings *settings,
		       const Moves *moves)
{
	const Model *model = settings->model;
	*weights = (EdgeWeights){map, model, moves->neighbour_count, .table_radius = -1};
	weights->no_arc_units = 3.5 * (double)COST_LIMIT;
	weights->scale = pow10_real(settings->decimals);
	weights->height_scale = pow10_real(map->heights.decimals);
	for (int step_count = 1; step_count <= MAX_STEPS; step_count++)
		weights->cover_factors[step_count] = get_mean_factor(&map->cover, step_count);
	set_slope_limits(weights, settings);
	if (cost_settings_use_metres(settings) &&
	    georef_get_scale(&map->georef).kind != SCALE_UNIFORM)
		weights->row_stride = weights->neighbour_count;
	measure_steps(weights, moves);
	if (!weights->row_stride && !model->uses_cell_costs)
		build_tables(weights, moves);
	for (unsigned index = 0; index < weights->neighbour_count; index++)
		weights->min_weights[index] = -COST_LIMIT;
	if (!cost_settings_allow_negative(settings, map))
		set_min_weights(weights, moves);
}

void edge_weights_reverse(EdgeWeights *weights, const Moves *moves)
{
	weights->is_reversed = !weights->is_reversed;
	for (unsigned index = 0; weights->cost_table && index < weights->neighbour_count; index++) {
		ptrdiff_t width = (ptrdiff_t)get_table_width(weights->table_radius,
							     moves->directions[index].step_count);
		weights->costs_by_rise[index] += weights->is_reversed ? width : -width;
		if (weights->weight_table)
			weights->weights_by_rise[index] += weights->is_reversed ? width : -width;
	}
}

void edge_weights_free(EdgeWeights *weights)
{
	free(weights->lengths);
	free(weights->cost_table);
	free(weights->weight_table);
}
