/* The parameters of a map's edge weights, and their validation. */
#ifndef GRID_COST_SETTINGS_H
#define GRID_COST_SETTINGS_H

#include "base/fail.h"
#include "grid/map.h"
#include "grid/models.h"

typedef struct {
	const Model *model; /* NULL if no cost model has been applied */
	unsigned neighbour_count;
	double max_grade; /* the maximum absolute slope, or INFINITY */
	int decimals;     /* the decimal places of a weight */
} CostSettings;

/* Slopes as rise over run. */
typedef struct {
	double min, max;
} SlopeRange;

/* The traversable slopes, under both the model and the grade limit. */
SlopeRange cost_settings_get_slopes(const CostSettings *settings, const Map *map);
/* True if the arcs depend on ground distances. */
bool cost_settings_use_metres(const CostSettings *settings);
/* True if some weight may be negative. */
bool cost_settings_allow_negative(const CostSettings *settings, const Map *map);

/* A candidate for Johnson's potential: each cell's height times `cost_per_height`. */
typedef struct {
	double cost_per_height;
	bool is_feasible; /* on the implicit graph, with no need to check each arc */
} HeightPotential;

/* `settings` need not have a model. */
HeightPotential cost_settings_choose_potential(const CostSettings *settings, const Map *map);

/* Overrides the cell size unless `size` is 0, and the unit unless `unit` is UNIT_UNKNOWN. */
void map_override_cell_size(Map *map, double size, Unit unit, SourceLocation location);

/* Infers the map's unit if the weights depend on it. Fails if a unit is ambiguous. */
void cost_settings_resolve_unit(const CostSettings *settings, Map *map, SourceLocation location);

/* Fails if the map's values are invalid for the model. */
void cost_settings_check(const CostSettings *settings, const Map *map, SourceLocation location);

/* The fewest decimal places that bound the relative error of a route's cost by 1e-6. */
int cost_settings_choose_decimals(const CostSettings *settings, const Map *map,
				  SourceLocation location);

#endif
