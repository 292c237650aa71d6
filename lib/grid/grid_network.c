#include "grid/grid_network.h"

#include "base/memory.h"
#include "grid/expand.h"

#include <stdlib.h>

typedef struct {
	Network network;
	Grid grid;
	int64_t offsets[MAX_DIRECTIONS];
	bool is_view; /* `grid` shares the memory of the forward network */
} GridNetwork;

static void expand_grid(const Network *network, const Relaxation *from, size_t count,
			const Cost *best, Relaxations *out)
{
	const Grid *grid = &((const GridNetwork *)network)->grid;
	LIST_RESERVE(out, count * grid->moves.neighbour_count + 1);
	out->count = (size_t)(expand_cells(grid, from, count, best, out->items) - out->items);
}

/* Every move has an opposite, so the reverse network has the same moves with swapped weights. */
static Network *reverse_grid(const Network *network)
{
	GridNetwork *copy = allocate(1, sizeof *copy);
	*copy = *(const GridNetwork *)network;
	copy->is_view = true;
	edge_weights_reverse(&copy->grid.weights, &copy->grid.moves);
	return &copy->network;
}

static void free_grid(Network *network)
{
	GridNetwork *self = (GridNetwork *)network;
	if (!self->is_view) {
		moves_free(&self->grid.moves);
		edge_weights_free(&self->grid.weights);
	}
	free(self);
}

static const NetworkType grid_type = {expand_grid, reverse_grid, free_grid};

/* True if no weight can reach COST_LIMIT, so that the kernels need no overflow check. */
static bool are_weights_bounded(const EdgeWeights *weights)
{
	const Map *map = weights->map;
	double max_step_cost = weights->max_table_cost;
	size_t length_count = MAX(map->row_count * weights->row_stride, weights->neighbour_count);
	for (size_t i = 0; weights->model->uses_cell_costs && i < length_count; i++)
		max_step_cost = fmax(max_step_cost, 2 * MAX_STEPS * (double)map->heights.max *
							    weights->lengths[i].friction_factor);
	double cover =
		map->cover.count ? 2 * (double)map->cover.max * weights->cover_factors[1] : 1;
	return MAX_STEPS * max_step_cost * cover < (double)COST_LIMIT;
}

static KernelType select_kernel(const EdgeWeights *weights)
{
	const Map *map = weights->map;
	if (map->heights.is_wide || map->cover.is_wide || !are_weights_bounded(weights))
		return KERNEL_GENERIC;
	if (weights->model->uses_cell_costs)
		return map->cover.count ? KERNEL_COVER_FRICTION : KERNEL_FRICTION;
	if (!weights->cost_table)
		return KERNEL_GENERIC;
	return map->cover.count     ? KERNEL_COVER_TABLE
	       : map->heights.count ? KERNEL_TABLE
				    : KERNEL_GENERIC;
}

Network *grid_network_new(const Map *map, const CostSettings *settings)
{
	GridNetwork *self = allocate_zeroed(1, sizeof *self);
	Grid *grid = &self->grid;
	moves_init(&grid->moves, map, settings->neighbour_count);
	edge_weights_init(&grid->weights, map, settings, &grid->moves);
	grid->kernel = select_kernel(&grid->weights);
	self->network = (Network){.type = &grid_type,
				  .vertex_count = (Vertex)map_count_cells(map),
				  .max_arc_count = (uint64_t)map_count_cells(map) *
						   settings->neighbour_count,
				  .absent = grid->moves.obstacles,
				  .decimals = settings->decimals,
				  .has_negative_arcs = cost_settings_allow_negative(settings, map),
				  .is_implicit = true,
				  .offsets = self->offsets};
	for (unsigned i = 0; i < MAX_DIRECTIONS; i++) {
		self->offsets[i] = grid->moves.directions[i].offset;
		self->network.max_offset =
			MAX(self->network.max_offset, (uint64_t)llabs(self->offsets[i]));
	}
	return &self->network;
}
