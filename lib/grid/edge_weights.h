/*
 * The weight of a move is the sum, over its steps, of the model's cost times the land cover,
 * rounded to integer units. compute_weight defines it. The lookup tables cache its terms, so
 * explicit arcs and every kernel in expand.c agree exactly.
 */
#ifndef GRID_EDGE_WEIGHTS_H
#define GRID_EDGE_WEIGHTS_H

#include "grid/cost_settings.h"
#include "grid/moves.h"

#include <math.h>

/* The properties of one step in a direction that do not depend on cell values. */
typedef struct {
	double cells, metres;   /* the horizontal length */
	double friction_factor; /* the weight per unit of the sum of the step's two samples */
} StepLength;

typedef struct {
	const Map *map;
	const Model *model;
	unsigned neighbour_count;
	bool is_reversed; /* each arc has the weight of the opposite move */
	SlopeRange slopes;
	bool checks_diagonals;     /* there are slope limits and diagonal moves */
	double min_rise, max_rise; /* `slopes` in height units per metre */
	double scale;              /* weight units per cost of 1 */
	double height_scale;       /* height units per height of 1 */
	/* By step count: converts the sum of a step's two land cover samples to their mean. */
	double cover_factors[MAX_STEPS + 1];

	StepLength *lengths; /* by row and direction; one row only if `row_stride` is 0 */
	size_t row_stride;
	Cost min_weights[MAX_NEIGHBOURS]; /* lower bounds; -COST_LIMIT if weights can be negative */
	bool uses_min_weights; /* they are useful, and cheaper to test than a weight is to compute
				*/

	/*
	 * Lookup tables by direction. The index is the difference of a step's two height samples,
	 * plus step_count * table_radius.
	 */
	int64_t table_radius; /* in height units; -1 if there are no tables */
	bool has_safe_tables; /* if all of a cell's rises are in the tables, its diagonals are valid
			       */
	const double *costs_by_rise[MAX_NEIGHBOURS]; /* of a step, unrounded; NAN for no arc */
	/* Of a move whose steps all have that rise. NULL with land cover. */
	const Cost *weights_by_rise[MAX_NEIGHBOURS];
	double *cost_table; /* the storage for those tables */
	Cost *weight_table;
	double no_arc_units;   /* like NO_COST, but exact as a double; a variable, so MIN has no
				  branch */
	double max_table_cost; /* the largest magnitude in `cost_table` */
} EdgeWeights;

void edge_weights_init(EdgeWeights *weights, const Map *map, const CostSettings *settings,
		       const Moves *moves);
/* Reverses every arc. Apply it to a shallow copy of the original. */
void edge_weights_reverse(EdgeWeights *weights, const Moves *moves);
void edge_weights_free(EdgeWeights *weights);

static inline const StepLength *get_step_lengths(const EdgeWeights *weights, size_t row)
{
	return weights->lengths + row * weights->row_stride;
}

/* The order of the additions is symmetric, so that a reversed arc has exactly the same weight. */
static ALWAYS_INLINE double sum_steps(const double costs[MAX_STEPS], int step_count)
{
	return step_count == 1   ? costs[0]
	       : step_count == 2 ? costs[0] + costs[1]
				 : costs[0] + costs[2] + costs[1];
}

/* A tie rounds away from zero for one step, and to even for a long move, which is faster. */
static ALWAYS_INLINE Cost round_units(double units, int step_count)
{
	return step_count == 1 ? (Cost)(units + copysign(0.5, units)) : llrint(units);
}

/* The weight of the move from `cell` in `row`, or NO_COST if a step is outside the slope limits. */
Cost compute_weight(const EdgeWeights *weights, const MoveDirection *direction, unsigned index,
		    Vertex cell, size_t row);

/*
 * True if both halves of a diagonal are within the slope limits, which stops it from skipping a
 * ridge. The midpoint height is the mean of its four cells.
 */
static inline bool is_diagonal_valid(const EdgeWeights *weights, const MoveDirection *direction,
				     Vertex cell, double metres)
{
	const DecimalArray *heights = &weights->map->heights;
	int64_t start = decimals_get(heights, cell);
	int64_t rise = decimals_get(heights, (size_t)(cell + direction->offset)) - start;
	const int64_t *offsets = direction->intermediates;
	double intermediate = (double)(decimals_get(heights, (size_t)(cell + offsets[0])) - start) +
			      (double)(decimals_get(heights, (size_t)(cell + offsets[1])) - start);
	/* Twice the rise of each half is the total rise plus or minus this. */
	double deviation = fabs(intermediate - (double)rise) / 2;
	double total_rise = (double)(weights->is_reversed ? -rise : rise);
	return total_rise - deviation >= weights->min_rise * metres &&
	       total_rise + deviation <= weights->max_rise * metres;
}

#endif
