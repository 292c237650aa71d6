#include "grid/uniform_grid.h"

#include "grid/grid_network.h"

#include <stdlib.h>

/* The weights are those of an open map of 2 by 2 such cells. */
UniformGrid find_uniform_grid(const Map *map, const CostSettings *settings, int decimals)
{
	int dropped = settings->decimals - decimals;
	if (dropped < 0 || dropped > 18 || settings->neighbour_count > 8 || map->cover.count ||
	    (map->heights.count && map->heights.min != map->heights.max) ||
	    georef_wraps(&map->georef, map->col_count) ||
	    (settings->model->uses_metres && georef_get_scale(&map->georef).kind != SCALE_UNIFORM))
		return (UniformGrid){0};
	Map sample = {2,
		      2,
		      EMPTY_DECIMALS,
		      .georef = map->georef,
		      .cover = EMPTY_DECIMALS,
		      .curve = map->curve};
	while (map->heights.count && sample.heights.count < 4)
		decimals_push(&sample.heights,
			      (Decimal){map->heights.min, map->heights.decimals, false});
	Network *network = grid_network_new(&sample, settings);
	Relaxations scratch = {0};
	Cost east = network_get_weight(network, 0, 1, &scratch),
	     south = network_get_weight(network, 0, 2, &scratch);
	Cost diagonal =
		settings->neighbour_count == 8 ? network_get_weight(network, 0, 3, &scratch) : 0;
	free(scratch.items);
	network_free(network);
	decimals_free(&sample.heights);
	int64_t unit = pow10_int(dropped);
	bool is_uniform = east % unit == 0 && east == south && east > 0 && east < COST_LIMIT &&
			  (!diagonal || (diagonal > east && diagonal < 2 * east));
	/* If the weights have too few decimals for a diagonal, the map has no diagonal move. */
	return is_uniform ? (UniformGrid){map->col_count, east / unit,
					  diagonal % unit ? 0 : diagonal / unit}
			  : (UniformGrid){0};
}
