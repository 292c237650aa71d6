#include "grid/moves.h"

#include <math.h>

/* For a move from `col`. It wraps unless `period` is 0. */
static int64_t compute_offset(CellDelta delta, int64_t col, int64_t col_count, int64_t period)
{
	return delta.row * col_count +
	       (period ? (col + delta.col + period) % period - col : delta.col);
}

static MoveDirection make_direction(CellDelta move, int64_t col, int64_t col_count, int64_t period)
{
	if (col + move.col >= 0 && col + move.col < col_count)
		period = 0;
	MoveDirection direction = {move, count_steps(move), abs(move.row * move.col) == 1,
				   .offset = compute_offset(move, col, col_count, period)};
	CellDelta cells[MAX_INTERMEDIATES] = {{move.row, 0}, {0, move.col}};
	int cell_count = direction.is_diagonal ? 2 : 2 * (direction.step_count - 1);
	for (int i = 0; i < cell_count; i++) {
		if (!direction.is_diagonal)
			cells[i] = get_intermediate_cell(move, 1 + i / 2, i % 2);
		direction.intermediates[i] = compute_offset(cells[i], col, col_count, period);
	}
	return direction;
}

static void fill_direction_set(Moves *moves, uint32_t col)
{
	unsigned first = get_direction_set(moves, col);
	MoveDirection *next = moves->directions + first;
	for (CellDelta move = {-MAX_STEPS, 0}; move.row <= MAX_STEPS; move.row++)
		for (move.col = -MAX_STEPS; move.col <= MAX_STEPS; move.col++)
			if (is_in_neighbourhood(move, moves->neighbour_count))
				*next++ = make_direction(move, col, moves->col_count,
							 first ? moves->column_period : 0);
}

void moves_init(Moves *moves, const Map *map, unsigned neighbour_count)
{
	uint32_t row_count = map->row_count, col_count = map->col_count;
	uint32_t margin = (uint32_t)get_max_steps(neighbour_count);
	*moves = (Moves){row_count, col_count, neighbour_count,
			 georef_get_column_period(&map->georef, col_count),
			 .obstacles = map_build_obstacle_mask(map)};
	fill_direction_set(moves, MAX_STEPS);
	for (uint32_t i = 0; moves->column_period && i < MAX_STEPS; i++) {
		fill_direction_set(moves, i);
		fill_direction_set(moves, col_count - 1 - i);
	}
	if (is_seam_column(moves, 0)) {
		moves->directions[SEAM_TO_LAST_COLUMN].offset = moves->column_period;
		moves->directions[SEAM_TO_FIRST_COLUMN].offset = -(int64_t)moves->column_period;
	}
	if (row_count > 2 * margin && col_count > 2 * margin) {
		moves->first_interior = margin * col_count + margin;
		moves->interior_count = (row_count - 2 * margin) * col_count - 2 * margin;
		moves->column_step = UINT64_MAX / col_count + 1;
		moves->interior_width = (col_count - 2 * margin) * moves->column_step;
	}
}

void moves_free(Moves *moves)
{
	free(moves->obstacles);
}

static double get_height(const Map *map, int64_t cell)
{
	return map->heights.count && !decimals_is_null(&map->heights, (size_t)cell)
		       ? decimals_get_real(&map->heights, (size_t)cell)
		       : NAN;
}

int map_sample_move(const Map *map, const Georef *georef, Vertex from, Vertex to,
		    StepSample samples[MAX_STEPS])
{
	RowCol start = map_get_row_col(map, from), end = map_get_row_col(map, to);
	uint32_t period = georef_get_column_period(georef, map->col_count);
	int64_t row_delta = (int64_t)end.row - start.row;
	int64_t col_delta = wrap_column_delta((int64_t)end.col - start.col, period);
	CellDelta move = {(int)row_delta, (int)col_delta};
	MoveDirection direction = {.step_count = 1};
	if (MAX(llabs(row_delta), llabs(col_delta)) <= MAX_STEPS &&
	    is_in_neighbourhood(move, MAX_NEIGHBOURS))
		direction = make_direction(move, start.col, map->col_count, period);
	int step_count = direction.step_count;
	double length = georef_measure_move(georef, map->row_count, start.row, (double)row_delta,
					    (double)col_delta) /
			step_count;
	const int64_t *offsets = direction.intermediates;
	for (int step = 0; step < step_count - 1; step++, offsets += 2) {
		double nearer = get_height(map, from + offsets[0]);
		double farther = get_height(map, from + offsets[1]);
		samples[step] = (StepSample){nearer + (farther - nearer) / step_count, length};
	}
	samples[step_count - 1] = (StepSample){get_height(map, to), length};
	return step_count;
}
