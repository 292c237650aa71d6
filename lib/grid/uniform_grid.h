/* Recognises maps on which all straight moves weigh the same, and so do all diagonal ones. */
#ifndef GRID_UNIFORM_GRID_H
#define GRID_UNIFORM_GRID_H

#include "grid/cost_settings.h"
#include "search/subgoal_solver.h"

/* Its `straight` is 0 if the map is not one. */
UniformGrid find_uniform_grid(const Map *map, const CostSettings *settings, int decimals);

#endif
