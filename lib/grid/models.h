/* Cost models. To add one, write its function and its table row in models.c. */
#ifndef GRID_MODELS_H
#define GRID_MODELS_H

#include "base/span.h"
#include "grid/curve.h"

/* One step of a move: see moves.h. */
typedef struct {
	double rise; /* in metres if the model `uses_metres`, else in the map's height unit */
	double cells, metres; /* the horizontal length */
	double slope;         /* rise over run */
	double mean; /* of the values at its endpoints; set only if the model `uses_cell_costs` */
	const Curve *curve;
} Step;

typedef struct {
	const char *name;
	double (*cost)(const Step *step);
	const char *unit; /* of the cost: "s", "m" or "" */
	double min_cost;  /* a lower bound on the cost per metre, or else per cell */
	double max_slope; /* a steeper step has no arc; 0 for no limit */
	bool uses_metres;
	bool uses_cell_costs;    /* cell values are costs, and the cost is proportional to `mean` */
	bool uses_curve;         /* the curve defines the minimum cost and the slope range */
	bool has_negative_costs; /* a cost may be negative, but is at least the rise */
} Model;

/* Returns NULL if no model has that name. */
const Model *model_find_by_name(Span name);
/* Returns NULL if `index` is past the last model. */
const Model *model_get_by_index(size_t index);

#endif
