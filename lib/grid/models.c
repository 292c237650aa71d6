#include "grid/models.h"

#include "base/compiler.h"

#include <math.h>

static double compute_energy(const Step *step)
{
	double ascent = MAX(step->rise, 0);
	return step->cells + ascent * ascent / step->cells;
}

static double compute_braking_energy(const Step *step)
{
	return compute_energy(step) + MIN(step->rise, 0);
}

/* Naismith's rule with Langmuir's corrections, and the coefficients of GRASS r.walk. */
static double compute_walk_time(const Step *step)
{
	double downhill = step->slope >= -0.2125 ? 1.9998 : -1.9998;
	return 0.72 * step->metres + (step->rise > 0 ? 6 : downhill) * step->rise;
}

/* Tobler's hiking function. 6 km/h is 0.6 s/m. */
static double compute_tobler_time(const Step *step)
{
	return 0.6 * step->metres * exp(3.5 * fabs(step->slope + 0.05));
}

static double compute_distance(const Step *step)
{
	return sqrt(step->metres * step->metres + step->rise * step->rise);
}

static double compute_friction_cost(const Step *step)
{
	return step->metres * step->mean;
}

static double compute_curve_cost(const Step *step)
{
	return step->metres * curve_get_cost(step->curve, step->slope);
}

static const Model models[] = {
	{"A", compute_energy, "", .min_cost = 1},
	/* Positive and negative weights cancel, so B needs extra decimal places. */
	{"B", compute_braking_energy, "", .min_cost = 0.01, .has_negative_costs = true},
	{"walk", compute_walk_time, "s", .min_cost = 0.29, .uses_metres = true},
	{"tobler", compute_tobler_time, "s", .min_cost = 0.6, .max_slope = 3, .uses_metres = true},
	{"distance", compute_distance, "m", .min_cost = 1, .uses_metres = true},
	{"friction", compute_friction_cost, "", .min_cost = 1, .uses_metres = true,
	 .uses_cell_costs = true},
	{"curve", compute_curve_cost, "", .uses_metres = true, .uses_curve = true},
};

const Model *model_get_by_index(size_t index)
{
	return index < COUNT(models) ? &models[index] : NULL;
}

const Model *model_find_by_name(Span name)
{
	for (size_t i = 0; i < COUNT(models); i++)
		if (span_equals_nocase(name, models[i].name))
			return &models[i];
	return NULL;
}
