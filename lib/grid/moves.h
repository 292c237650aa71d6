/*
 * The moves from a cell: their endpoints, their steps, and which of them are traversable.
 *
 * A move of (row, col) has max(|row|, |col|) equal steps, and is long if it has more than one. Each
 * step but the last ends between two adjacent cells, whose values are interpolated linearly there.
 */
#ifndef GRID_MOVES_H
#define GRID_MOVES_H

#include "grid/map.h"

#include <stdlib.h>

enum { MAX_NEIGHBOURS = 32, MAX_STEPS = 3, MAX_INTERMEDIATES = 2 * (MAX_STEPS - 1) };

typedef struct {
	int row, col;
} CellDelta;

static inline bool is_valid_neighbour_count(uint64_t count)
{
	return count == 4 || count == 8 || count == 16 || count == 32;
}

/* The most steps of any move in a neighbourhood, which is also its radius in cells. */
static ALWAYS_INLINE int get_max_steps(unsigned neighbour_count)
{
	return neighbour_count <= 8 ? 1 : neighbour_count == 16 ? 2 : 3;
}

static ALWAYS_INLINE int count_steps(CellDelta move)
{
	return MAX(abs(move.row), abs(move.col));
}

/* Requires at most MAX_STEPS steps. */
static ALWAYS_INLINE bool is_in_neighbourhood(CellDelta move, unsigned neighbour_count)
{
	enum { NONE = MAX_NEIGHBOURS + 1 };
	static const unsigned min_neighbour_counts[MAX_STEPS + 1][MAX_STEPS + 1] = {
		{NONE, 4, NONE, NONE}, {4, 8, 16, 32}, {NONE, 16, NONE, 32}, {NONE, 32, 32, NONE}};
	return min_neighbour_counts[abs(move.row)][abs(move.col)] <= neighbour_count;
}

/* The nearer or the farther of the two cells beside the end of `step`, from 1, of a long move. */
static ALWAYS_INLINE CellDelta get_intermediate_cell(CellDelta move, int step, bool is_farther)
{
	int step_count = count_steps(move);
	CellDelta cell = {step * move.row / step_count, step * move.col / step_count};
	CellDelta remainder = {step * move.row % step_count, step * move.col % step_count};
	if ((2 * abs(remainder.row + remainder.col) > step_count) == is_farther)
		return cell;
	return (CellDelta){cell.row + COMPARE(remainder.row, 0),
			   cell.col + COMPARE(remainder.col, 0)};
}

typedef struct {
	CellDelta delta;
	int step_count;
	bool is_diagonal;
	int64_t offset; /* from the start cell to the end cell */
	/*
	 * The offsets of the nearer and the farther cell for each step of a long move but the last,
	 * or of the two cells beside a diagonal. Unused entries are 0.
	 */
	int64_t intermediates[MAX_INTERMEDIATES];
} MoveDirection;

/*
 * On a map that wraps in longitude, a move across the border has different offsets, so each column
 * within MAX_STEPS of a border has its own direction set. If the last column repeats the first, no
 * move from those two wraps. Instead, a seam arc of weight 0 joins their cells in each row.
 */
enum {
	DIRECTION_SETS = 1 + 2 * MAX_STEPS,
	SEAM_TO_LAST_COLUMN = DIRECTION_SETS * MAX_NEIGHBOURS,
	SEAM_TO_FIRST_COLUMN,
	MAX_DIRECTIONS
};

typedef struct {
	uint32_t row_count, col_count;
	unsigned neighbour_count;
	uint32_t column_period; /* see georef_get_column_period */
	/* Set s starts at s * MAX_NEIGHBOURS, and is in row-major order of its deltas. */
	MoveDirection directions[MAX_DIRECTIONS];
	uint8_t *obstacles; /* the map's obstacle mask, or NULL */
	/* Precomputed for is_interior_cell. */
	uint32_t first_interior, interior_count;
	uint64_t column_step, interior_width;
} Moves;

void moves_init(Moves *moves, const Map *map, unsigned neighbour_count);
void moves_free(Moves *moves);

/* True if no move from `cell` leaves the map or crosses its border. */
static inline bool is_interior_cell(const Moves *moves, Vertex cell)
{
	/*
	 * column_step is 2^64 / col_count, so the product modulo 2^64 is proportional to the
	 * column. That avoids a division.
	 */
	uint32_t index = cell - moves->first_interior;
	return index < moves->interior_count && index * moves->column_step < moves->interior_width;
}

static inline bool is_seam_column(const Moves *moves, uint32_t col)
{
	return moves->column_period && moves->column_period < moves->col_count &&
	       (col == 0 || col == moves->column_period);
}

/* The index in `directions` of the direction set for `col`. It is 0 if no move from `col` wraps. */
static inline unsigned get_direction_set(const Moves *moves, uint32_t col)
{
	if (!moves->column_period || (col >= MAX_STEPS && col < moves->col_count - MAX_STEPS) ||
	    is_seam_column(moves, col))
		return 0;
	return (col < MAX_STEPS ? 1 + col : MAX_STEPS + moves->col_count - col) * MAX_NEIGHBOURS;
}

/* A bit mask of the directions in the set at `first` that stay on the map and use no obstacle. */
static inline uint32_t get_traversable_mask(const Moves *moves, Vertex cell, RowCol position,
					    unsigned first)
{
	bool is_interior = is_interior_cell(moves, cell);
	if (is_interior && !moves->obstacles)
		return UINT32_MAX >> (MAX_NEIGHBOURS - moves->neighbour_count);
	const uint8_t *obstacles = moves->obstacles ? moves->obstacles + cell : NULL;
	uint32_t mask = 0;
	for (unsigned index = 0; index < moves->neighbour_count; index++) {
		const MoveDirection *to = &moves->directions[first + index];
		/* A negative row or column wraps to a large unsigned value. */
		if (!is_interior &&
		    (position.row + (uint32_t)to->delta.row >= moves->row_count ||
		     (!first && position.col + (uint32_t)to->delta.col >= moves->col_count)))
			continue;
		uint32_t is_blocked = obstacles ? obstacles[0] | obstacles[to->offset] : 0;
		if (obstacles)
			is_blocked |=
				obstacles[to->intermediates[0]] | obstacles[to->intermediates[1]];
		if (obstacles && moves->neighbour_count == MAX_NEIGHBOURS)
			is_blocked |=
				obstacles[to->intermediates[2]] | obstacles[to->intermediates[3]];
		mask |= (is_blocked ^ 1) << index;
	}
	return mask;
}

/*
 * Sets `samples[0]` to `samples[step_count]` to the values at a move's start and after each step,
 * less `base`. They are in units of 1 / step_count of the array's unit, so they are integers.
 */
static ALWAYS_INLINE void sample_values(const DecimalArray *values, const MoveDirection *direction,
					int step_count, Vertex cell, int64_t base,
					double samples[MAX_STEPS + 1])
{
	const int64_t *offsets = direction->intermediates;
	samples[0] = step_count * (double)(decimals_get(values, cell) - base);
	for (int step = 1; step < step_count; step++, offsets += 2) {
		int64_t nearer = decimals_get(values, (size_t)(cell + offsets[0])) - base;
		int64_t farther = decimals_get(values, (size_t)(cell + offsets[1])) - base;
		samples[step] = (step_count - 1) * (double)nearer + (double)farther;
	}
	samples[step_count] =
		step_count *
		(double)(decimals_get(values, (size_t)(cell + direction->offset)) - base);
}

typedef struct {
	double height; /* after the step, in the map's unit; NAN if there is no data */
	double length; /* horizontal, as from georef_measure_move */
} StepSample;

/*
 * Sets `samples` for each step from one cell to another, and returns the step count. If no move
 * joins the cells, as after an edit, that is one step. `georef` is the map's, with its unit
 * resolved.
 */
int map_sample_move(const Map *map, const Georef *georef, Vertex from, Vertex to,
		    StepSample samples[MAX_STEPS]);

#endif
