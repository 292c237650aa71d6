/*
 * Hadlock's algorithm (1977). A detour is a move away from the target, and a route's length is the
 * Manhattan distance plus twice its detour count. Cells are expanded in order of detour count,
 * depth first among ties. Each label is the cell's exact distance, so the backtrace is the same as
 * for a wave.
 */
#include "maze/hadlock.h"

#include "base/memory.h"

#include <stdlib.h>

enum { BASE_BUDGET = 1 << 14, BUDGET_DIVISOR = 8 };

typedef struct {
	uint32_t row, col;
} Cell;

typedef struct {
	Cell *items;
	size_t count, capacity;
} Cells;

typedef struct {
	Maze *maze;
	Cell target;
	/* The cells with the current detour number, and those with the next. */
	Cells stack, next_stack;
	size_t top, bottom; /* the range of rows with labels */
} Hadlock;

static uint64_t get_manhattan_distance(Cell a, Cell b)
{
	return (uint64_t)(MAX(a.row, b.row) - MIN(a.row, b.row)) + MAX(a.col, b.col) -
	       MIN(a.col, b.col);
}

static inline void push_open_cell(Hadlock *search, const char *text, Cell cell, bool is_closer)
{
	Cells *list = is_closer ? &search->stack : &search->next_stack;
	list->items[list->count] = cell;
	list->count += *text == OPEN;
}

static void push_neighbours(Hadlock *search, char *text, uint32_t row, uint32_t col)
{
	Cell to = search->target;
	size_t stride = search->maze->stride;
	LIST_RESERVE(&search->stack, search->stack.count + HEADING_COUNT);
	LIST_RESERVE(&search->next_stack, search->next_stack.count + HEADING_COUNT);
	/* The last cell pushed is expanded first: prefer the axis with the larger distance. */
	bool is_vertical =
		MAX(row, to.row) - MIN(row, to.row) > MAX(col, to.col) - MIN(col, to.col);
	for (int pass = 0; pass < 2; pass++) {
		if (pass == is_vertical) {
			push_open_cell(search, text - stride, (Cell){row - 1, col}, row > to.row);
			push_open_cell(search, text + stride, (Cell){row + 1, col}, row < to.row);
		} else {
			push_open_cell(search, text - 1, (Cell){row, col - 1}, col > to.col);
			push_open_cell(search, text + 1, (Cell){row, col + 1}, col < to.col);
		}
	}
	search->top = MIN(search->top, row);
	search->bottom = MAX(search->bottom, row);
}

/*
 * The search continues only while it is projected to label a small fraction of the maze. The label
 * count grows quadratically with progress toward the target, so the budget does too. A route with
 * many detours, as in corridors, gets only BASE_BUDGET.
 */
static bool is_over_budget(const Maze *maze, uint64_t label_count, uint64_t detour_count,
			   uint64_t progress, uint64_t distance)
{
	double fraction = (double)progress / (double)distance;
	double budget =
		(double)maze->row_count * maze->col_count / BUDGET_DIVISOR * fraction * fraction;
	bool has_many_detours = 8 * detour_count > progress;
	return (double)label_count > BASE_BUDGET + (has_many_detours ? 0 : budget);
}

/* True if the target was reached or is unreachable; false if the budget was exceeded. */
static bool run_search(Hadlock *search, Cell source)
{
	Maze *maze = search->maze;
	uint64_t distance = get_manhattan_distance(source, search->target),
		 min_remaining = distance, label_count = 0;
	APPEND(&search->stack, source);
	for (uint64_t detour_count = 0; search->stack.count; detour_count++) {
		uint64_t route_length = distance + 2 * detour_count;
		while (search->stack.count) {
			Cell cell = search->stack.items[--search->stack.count];
			char *text = maze_get_row(maze, cell.row) + cell.col;
			if (*text != OPEN)
				continue;
			uint64_t remaining = get_manhattan_distance(cell, search->target);
			*text = (char)('0' + (route_length - remaining) % 10);
			if (!remaining)
				return true;
			min_remaining = MIN(min_remaining, remaining);
			push_neighbours(search, text, cell.row, cell.col);
			label_count++;
		}
		if (is_over_budget(maze, label_count, detour_count, distance - min_remaining,
				   distance))
			return false;
		Cells empty = search->stack;
		search->stack = search->next_stack;
		search->next_stack = empty;
	}
	return true;
}

bool hadlock_search(Maze *maze, Vertex source, Vertex target)
{
	Hadlock search = {
		maze, {target / maze->col_count, target % maze->col_count}, .top = maze->row_count};
	bool is_solved =
		run_search(&search, (Cell){source / maze->col_count, source % maze->col_count});
	if (!is_solved)
		maze_clear_labels(maze, search.top, search.bottom + 1);
	free(search.stack.items);
	free(search.next_stack.items);
	return is_solved;
}
