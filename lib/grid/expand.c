/*
 * expand_cell handles any cell of any map. Most cells are interior, have no adjacent obstacle or
 * steep slope, and have weights that need no call to the model: specialized kernels expand those.
 */
#include "grid/expand.h"

enum { PREFETCH_DISTANCE = 8 }; /* in cells */

/*
 * The kernel is written once and specialized by inlining. Sanitizer builds skip that, because it
 * takes them a minute to compile.
 */
#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif
#if defined(__GNUC__) && !defined(SANITIZED) && !defined(__SANITIZE_ADDRESS__) &&                  \
	!defined(__SANITIZE_THREAD__)
#define SPECIALIZED ALWAYS_INLINE
#define UNROLL _Pragma("GCC unroll 7")
#else
#define SPECIALIZED inline
#define UNROLL
#endif

/* Writes a relaxation, and advances `out` without a branch if it must be kept. */
static ALWAYS_INLINE Relaxation *append_relaxation(Relaxation from, size_t to, unsigned direction,
						   Cost weight, const Cost *best, Relaxation *out)
{
	Cost cost = (Cost)((uint64_t)from.cost + (uint64_t)weight);
	*out = (Relaxation){cost, (Vertex)to, direction};
	/* A missing arc weighs at least `no_arc_units`, so `cost` is not below `best[to]`. */
	return out + (best ? cost < best[to] : weight < COST_LIMIT);
}

/* Clears the bit of each direction whose minimum weight cannot improve on `best`. */
static inline uint32_t prune_directions(const EdgeWeights *weights, const MoveDirection *directions,
					Relaxation from, uint32_t mask, const Cost *best)
{
	for (unsigned index = 0; index < weights->neighbour_count; index++) {
		size_t to = (size_t)(from.to + (mask >> index & 1 ? directions[index].offset : 0));
		mask &= ~((uint32_t)(best[to] <= from.cost + weights->min_weights[index]) << index);
	}
	return mask;
}

/* Removes the diagonals with a half outside the slope limits, and returns the new end. */
static ALWAYS_INLINE Relaxation *remove_steep_diagonals(const Grid *restrict grid, Vertex cell,
							size_t row, Relaxation *entry,
							const Relaxation *end)
{
	const StepLength *lengths = get_step_lengths(&grid->weights, row);
	Relaxation *kept = entry;
	for (; entry < end; entry++) {
		const MoveDirection *direction = &grid->moves.directions[entry->parent];
		*kept = *entry;
		kept += !direction->is_diagonal ||
			is_diagonal_valid(&grid->weights, direction, cell,
					  lengths[entry->parent % MAX_NEIGHBOURS].metres);
	}
	return kept;
}

static Relaxation *append_seam_arc(const Moves *moves, Relaxation from, uint32_t col,
				   const Cost *best, Relaxation *out)
{
	unsigned direction = col ? SEAM_TO_FIRST_COLUMN : SEAM_TO_LAST_COLUMN;
	size_t to = (size_t)(from.to + moves->directions[direction].offset);
	if (moves->obstacles && (moves->obstacles[from.to] || moves->obstacles[to]))
		return out;
	return append_relaxation(from, to, direction, 0, best, out);
}

static ALWAYS_INLINE Cost get_weight(const EdgeWeights *weights, const MoveDirection *direction,
				     unsigned index, Vertex cell, size_t row)
{
	const DecimalArray *heights = &weights->map->heights;
	if (weights->weight_table && !heights->count)
		return weights->weights_by_rise[index][0];
	if (weights->weight_table && direction->step_count == 1) {
		int64_t rise = decimals_get(heights, (size_t)(cell + direction->offset)) -
			       decimals_get(heights, cell);
		if (rise >= -weights->table_radius && rise <= weights->table_radius)
			return weights->weights_by_rise[index][rise + weights->table_radius];
	}
	return compute_weight(weights, direction, index, cell, row);
}

/* Appends the relaxations from one cell at `out`, and returns their end. */
static ALWAYS_INLINE Relaxation *expand_cell(const Grid *restrict grid, Relaxation from,
					     const Cost *best, Relaxation *out)
{
	const EdgeWeights *weights = &grid->weights;
	RowCol position = map_get_row_col(weights->map, from.to);
	unsigned first = get_direction_set(&grid->moves, position.col);
	const MoveDirection *directions = grid->moves.directions + first;
	uint32_t mask = get_traversable_mask(&grid->moves, from.to, position, first);
	if (best && weights->uses_min_weights)
		mask = prune_directions(weights, directions, from, mask, best);
	if (UNLIKELY(is_seam_column(&grid->moves, position.col)))
		out = append_seam_arc(&grid->moves, from, position.col, best, out);
	Relaxation *start = out;
	for (; mask; mask &= mask - 1) {
		unsigned index = find_lowest_bit(mask);
		const MoveDirection *direction = &directions[index];
		Cost weight = get_weight(weights, direction, index, from.to, position.row);
		out = append_relaxation(from, (size_t)(from.to + direction->offset), first + index,
					weight, best, out);
	}
	return weights->checks_diagonals
		       ? remove_steep_diagonals(grid, from.to, position.row, start, out)
		       : out;
}

/* A single out-of-line expand_cell, for the cells that the kernels do not handle. */
static Relaxation *expand_cell_generic(const Grid *grid, Relaxation from, const Cost *best,
				       Relaxation *out)
{
	return expand_cell(grid, from, best, out);
}

/* The maximum column offset of the cells that a cell's moves use, at the row offset `row`. */
static ALWAYS_INLINE size_t get_column_radius(unsigned neighbour_count, int64_t row)
{
	if (neighbour_count == 4)
		return row == 0;
	size_t radius = (size_t)get_max_steps(neighbour_count);
	return radius > 1 && (row == 0 || (size_t)llabs(row) == radius) ? radius - 1 : radius;
}

/* Prefetches both ends of each row of neighbours, since a row may span two cache lines. */
static ALWAYS_INLINE void prefetch_neighbours(const void *entry, size_t size, size_t col_count,
					      unsigned neighbour_count)
{
	const int64_t radius_rows = get_max_steps(neighbour_count);
	UNROLL
	for (int64_t row = -radius_rows; row <= radius_rows; row++) {
		size_t radius = get_column_radius(neighbour_count, row);
		PREFETCH_OFFSET(entry, ((size_t)row * col_count - radius) * size);
		if (radius)
			PREFETCH_OFFSET(entry, ((size_t)row * col_count + radius) * size);
	}
}

static ALWAYS_INLINE void prefetch_cell_generic(const Grid *grid, Vertex cell, const Cost *best)
{
	const DecimalArray *heights = &grid->weights.map->heights;
	const Moves *moves = &grid->moves;
	prefetch_neighbours(best + cell, sizeof *best, moves->col_count, moves->neighbour_count);
	if (heights->count)
		prefetch_neighbours(decimals_get_address(heights, cell), heights->is_wide ? 8 : 4,
				    moves->col_count, moves->neighbour_count);
}

/* Passed by value, so that the kernel can keep it in registers. */
typedef struct {
	KernelType kernel;
	unsigned neighbour_count;
	const int32_t *heights, *cover; /* `heights` is NULL for a maze */
	const Cost *best;
	int64_t col_count, table_radius;
	bool checks_diagonals;
} KernelParams;

static ALWAYS_INLINE bool is_friction(KernelType kernel)
{
	return kernel == KERNEL_FRICTION || kernel == KERNEL_COVER_FRICTION;
}

static ALWAYS_INLINE bool has_cover(KernelType kernel)
{
	return kernel == KERNEL_COVER_TABLE || kernel == KERNEL_COVER_FRICTION;
}

static ALWAYS_INLINE bool is_flat(KernelParams params)
{
	return params.kernel == KERNEL_COVER_TABLE && !params.heights;
}

static ALWAYS_INLINE int64_t get_offset(KernelParams params, CellDelta delta)
{
	return delta.row * params.col_count + delta.col;
}

static SPECIALIZED bool has_adjacent_obstacle(const Grid *grid, KernelParams params, Vertex cell)
{
	const uint8_t *obstacles = grid->moves.obstacles + cell;
	const int radius_rows = get_max_steps(params.neighbour_count);
	unsigned has_obstacle = 0;
	UNROLL
	for (int row = -radius_rows; row <= radius_rows; row++) {
		const int radius = (int)get_column_radius(params.neighbour_count, row);
		UNROLL
		for (int col = -MAX_STEPS; col <= MAX_STEPS; col++)
			if (abs(col) <= radius)
				has_obstacle |=
					obstacles[get_offset(params, (CellDelta){row, col})];
	}
	return has_obstacle;
}

/* A move whose step count is a compile-time constant. */
typedef struct {
	unsigned index;
	int step_count;
	int64_t offset;
	const int64_t *intermediates;
} KernelMove;

/* One result of sample_values, for 32-bit values. */
static SPECIALIZED int64_t sample_value(const int32_t *values, int64_t cell, KernelMove move,
					int64_t step)
{
	int64_t step_count = move.step_count;
	if (step == 0 || step == step_count)
		return step_count * values[step ? cell + move.offset : cell];
	return (step_count - 1) * (values + cell)[move.intermediates[2 * step - 2]] +
	       (values + cell)[move.intermediates[2 * step - 1]];
}

static SPECIALIZED double sum_step_samples(const int32_t *values, Vertex cell, KernelMove move,
					   int step)
{
	return (double)(sample_value(values, cell, move, step) +
			sample_value(values, cell, move, step + 1));
}

/* `base_height` is the cell's height less `table_radius`. The result may be outside the table. */
static SPECIALIZED uint64_t get_table_index(KernelParams params, Vertex cell, int64_t base_height,
					    KernelMove move, int step)
{
	if (is_flat(params))
		return 0;
	int64_t base = step ? sample_value(params.heights, cell, move, step) -
				       move.step_count * params.table_radius
			    : move.step_count * base_height;
	return (uint64_t)(sample_value(params.heights, cell, move, step + 1) - base);
}

/* compute_weight for an interior cell. False if a rise exceeds `table_radius`. */
static SPECIALIZED bool price_move(const EdgeWeights *restrict weights, KernelParams params,
				   const StepLength *lengths, Vertex cell, int64_t base_height,
				   KernelMove move, Cost *weight)
{
	double costs[MAX_STEPS] = {0};
	UNROLL
	for (int step = 0; step < move.step_count; step++) {
		if (is_friction(params.kernel)) {
			costs[step] = sum_step_samples(params.heights, cell, move, step) *
				      lengths[move.index].friction_factor;
		} else {
			uint64_t entry = get_table_index(params, cell, base_height, move, step);
			if (UNLIKELY(entry > 2 * (uint64_t)(move.step_count * params.table_radius)))
				return false;
			if (params.kernel == KERNEL_TABLE && move.step_count == 1) {
				*weight = weights->weights_by_rise[move.index][entry];
				return true;
			}
			costs[step] = weights->costs_by_rise[move.index][entry];
		}
		if (has_cover(params.kernel))
			costs[step] *= sum_step_samples(params.cover, cell, move, step) *
				       weights->cover_factors[move.step_count];
	}
	double units = sum_steps(costs, move.step_count);
	if (!is_friction(params.kernel)) /* MIN also replaces NAN. */
		*weight = round_units(MIN(units, weights->no_arc_units), move.step_count);
	else /* NOLINTNEXTLINE(bugprone-incorrect-roundings): units is not negative */
		*weight = move.step_count == 1 ? (Cost)(units + 0.5) : llrint(units);
	return true;
}

/* Expands an interior cell with no adjacent obstacle. NULL if a rise exceeds `table_radius`. */
static SPECIALIZED Relaxation *expand_interior_cell(const Grid *restrict grid, KernelParams params,
						    Relaxation from, Relaxation *out)
{
	const EdgeWeights *weights = &grid->weights;
	bool needs_row = is_friction(params.kernel) && weights->row_stride;
	const StepLength *lengths = get_step_lengths(
		weights, needs_row ? map_get_row_col(weights->map, from.to).row : 0);
	int64_t base_height = is_flat(params) ? 0 : params.heights[from.to] - params.table_radius;
	unsigned index = 0;
	UNROLL
	for (int row = -MAX_STEPS; row <= MAX_STEPS; row++) {
		UNROLL
		for (int col = -MAX_STEPS; col <= MAX_STEPS; col++) {
			CellDelta delta = {row, col};
			if (!is_in_neighbourhood(delta, params.neighbour_count))
				continue;
			/* With more than 8 neighbours, computed offsets would spill registers. */
			const MoveDirection *direction = &grid->moves.directions[index];
			KernelMove move = {index++, count_steps(delta),
					   params.neighbour_count > 8 ? direction->offset
								      : get_offset(params, delta),
					   direction->intermediates};
			size_t to = (size_t)(from.to + move.offset);
			/* About half of the long moves lead to a settled cell. */
			if (move.step_count > 1 && params.best &&
			    params.best[to] <= from.cost + weights->min_weights[move.index])
				continue;
			Cost weight;
			if (!price_move(weights, params, lengths, from.to, base_height, move,
					&weight))
				return NULL;
			out = append_relaxation(from, to, move.index, weight, params.best, out);
		}
	}
	return out;
}

static ALWAYS_INLINE void prefetch_cell_specialized(KernelParams params, Vertex cell)
{
	size_t col_count = (size_t)params.col_count;
	prefetch_neighbours(params.best + cell, sizeof *params.best, col_count,
			    params.neighbour_count);
	if (!is_flat(params))
		prefetch_neighbours(params.heights + cell, sizeof *params.heights, col_count,
				    params.neighbour_count);
	if (has_cover(params.kernel))
		prefetch_neighbours(params.cover + cell, sizeof *params.cover, col_count,
				    params.neighbour_count);
}

static SPECIALIZED Relaxation *run_kernel(const Grid *restrict grid, KernelParams params,
					  const Relaxation *from, const Relaxation *end,
					  Relaxation *out)
{
	for (; from < end; from++) {
		if (params.best && end - from > PREFETCH_DISTANCE)
			prefetch_cell_specialized(params, from[PREFETCH_DISTANCE].to);
		bool is_regular =
			is_interior_cell(&grid->moves, from->to) &&
			!(grid->moves.obstacles && has_adjacent_obstacle(grid, params, from->to));
		Relaxation *next =
			is_regular ? expand_interior_cell(grid, params, *from, out) : NULL;
		if (params.checks_diagonals && next)
			next = remove_steep_diagonals(grid, from->to, 0, out, next);
		out = next ? next : expand_cell_generic(grid, *from, params.best, out);
	}
	return out;
}

/* Each call has a constant neighbour count, so the compiler unrolls a loop for each. */
static SPECIALIZED Relaxation *specialize_kernel(const Grid *grid, KernelType kernel,
						 const Relaxation *from, const Relaxation *end,
						 const Cost *best, Relaxation *out)
{
	const Map *map = grid->weights.map;
	KernelParams params = {kernel, .neighbour_count = 4, .best = best,
			       .col_count = map->col_count};
	params.heights = map->heights.entries;
	params.cover = map->cover.entries;
	params.table_radius = grid->weights.table_radius;
	params.checks_diagonals = !is_friction(kernel) && grid->weights.checks_diagonals &&
				  !grid->weights.has_safe_tables;
	/* The hints give the shorter kernels priority in register allocation. */
	if (!UNLIKELY(grid->moves.neighbour_count > 4))
		return run_kernel(grid, params, from, end, out);
	params.neighbour_count = 8;
	if (!UNLIKELY(grid->moves.neighbour_count > 8))
		return run_kernel(grid, params, from, end, out);
	params.neighbour_count = 16;
	if (grid->moves.neighbour_count == 16)
		return run_kernel(grid, params, from, end, out);
	params.neighbour_count = 32;
	return run_kernel(grid, params, from, end, out);
}

static SPECIALIZED Relaxation *dispatch_kernel(const Grid *grid, const Relaxation *from,
					       const Relaxation *end, const Cost *best,
					       Relaxation *out)
{
	switch (grid->kernel) {
	case KERNEL_TABLE:
		return specialize_kernel(grid, KERNEL_TABLE, from, end, best, out);
	case KERNEL_COVER_TABLE:
		return specialize_kernel(grid, KERNEL_COVER_TABLE, from, end, best, out);
	case KERNEL_FRICTION:
		return specialize_kernel(grid, KERNEL_FRICTION, from, end, best, out);
	case KERNEL_COVER_FRICTION:
		return specialize_kernel(grid, KERNEL_COVER_FRICTION, from, end, best, out);
	default:
		for (; from < end; from++) {
			if (best && end - from > PREFETCH_DISTANCE)
				prefetch_cell_generic(grid, from[PREFETCH_DISTANCE].to, best);
			out = expand_cell(grid, *from, best, out);
		}
		return out;
	}
}

Relaxation *expand_cells(const Grid *grid, const Relaxation *from, size_t count, const Cost *best,
			 Relaxation *out)
{
	/* Two calls, so that each specialization knows whether `best` is NULL. */
	return best ? dispatch_kernel(grid, from, from + count, best, out)
		    : dispatch_kernel(grid, from, from + count, NULL, out);
}
