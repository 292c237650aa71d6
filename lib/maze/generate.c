#include "maze/generate.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "base/random.h"

#include <stdlib.h>

enum { SCATTER_PERCENT = 30, BRAID_ONE_IN = 12, MIN_ROOM_SIZE = 3, MAX_ROOM_SIZE = 12 };

/* The cells from (top, left) to (bottom, right), inclusive. */
typedef struct {
	uint32_t top, left, bottom, right;
} Area;

const char *maze_get_kind_name(MazeKind kind)
{
	static const char *const names[MAZE_KIND_COUNT] = {"perfect", "braided", "scatter",
							   "rooms"};
	return names[kind];
}

static void open_area(Maze *maze, Area area, uint32_t step)
{
	for (size_t row = area.top; row <= area.bottom; row += step)
		for (size_t col = area.left; col <= area.right; col += step)
			maze_get_row(maze, row)[col] = OPEN;
}

/*
 * Randomised depth-first search (the "recursive backtracker") over every second cell. Each cell on
 * the current path stores the heading to its parent, so no stack is needed.
 */
static void carve_corridors(Maze *maze, Area area, Random *random)
{
	uint32_t row = area.top, col = area.left;
	static const int row_deltas[HEADING_COUNT] = {-2, 0, 2, 0},
			 col_deltas[HEADING_COUNT] = {0, 2, 0, -2};
	char *text = maze->text;
	size_t two_rows = 2 * maze->stride;
	CellOffset start = maze_get_offset(maze, row, col), current = start;
	text[current] = OPEN;
	for (;;) {
		unsigned choices[HEADING_COUNT + 1], count = 0, heading;
		choices[count] = NORTH;
		count += row > area.top && text[current - two_rows] == WALL;
		choices[count] = EAST;
		count += col < area.right && text[current + 2] == WALL;
		choices[count] = SOUTH;
		count += row < area.bottom && text[current + two_rows] == WALL;
		choices[count] = WEST;
		count += col > area.left && text[current - 2] == WALL;
		if (!count && current == start)
			return;
		heading = count ? choices[random_below(random, count)] : (unsigned)text[current];
		CellOffset door = get_adjacent_offset(maze, current, heading);
		text[count ? door : current] = OPEN;
		current = get_adjacent_offset(maze, door, heading);
		row += (uint32_t)row_deltas[heading];
		col += (uint32_t)col_deltas[heading];
		if (count)
			text[current] = (char)(heading ^ 2);
	}
}

/* Removes random walls between corridors, which creates cycles. */
static void braid_corridors(Maze *maze, Area area, Random *random)
{
	for (size_t row = area.top; row <= area.bottom; row++)
		for (size_t col = area.left + 1 - (row - area.top) % 2; col <= area.right; col += 2)
			if (!random_below(random, BRAID_ONE_IN))
				maze_get_row(maze, row)[col] = OPEN;
}

/* Generates random walls, then opens a monotone path between the corners to guarantee a route. */
static void scatter_walls(Maze *maze, Area area, Random *random)
{
	for (size_t row = area.top; row <= area.bottom; row++) {
		char *cells = maze_get_row(maze, row);
		for (size_t col = area.left; col <= area.right; col++)
			cells[col] = random_below(random, 100) < SCATTER_PERCENT ? WALL : OPEN;
	}
	for (uint32_t row = area.top, col = area.left;;) {
		uint32_t rows_left = area.bottom - row, steps = rows_left + (area.right - col);
		maze_get_row(maze, row)[col] = OPEN;
		if (!steps)
			return;
		if (random_below(random, steps) < rows_left)
			row++;
		else
			col++;
	}
}

/* An odd offset for a wall across `span` + 1 cells that leaves a room on each side. */
static uint32_t choose_wall_offset(uint32_t span, Random *random)
{
	return MIN_ROOM_SIZE + 2 * random_below(random, (span - 2 * MIN_ROOM_SIZE) / 2 + 1);
}

/* Recursive division. Walls are at odd offsets and doors at even ones, so no wall blocks a door. */
static void divide_rooms(Maze *maze, Area area, Random *random)
{
	struct {
		Area *items;
		size_t count, capacity;
	} pending = {0};
	APPEND(&pending, area);
	while (pending.count) {
		Area first = pending.items[--pending.count], second = first;
		uint32_t height = first.bottom - first.top, width = first.right - first.left;
		if (MAX(height, width) < 2 * MIN_ROOM_SIZE ||
		    (MAX(height, width) < MAX_ROOM_SIZE && random_below(random, 4))) {
			open_area(maze, first, 1);
			continue;
		}
		uint32_t wall = choose_wall_offset(MAX(height, width), random);
		if (height > width) {
			first.bottom = first.top + wall - 1;
			second.top = first.top + wall + 1;
		} else {
			first.right = first.left + wall - 1;
			second.left = first.left + wall + 1;
		}
		for (uint32_t door_count = 1 + MIN(height, width) / (2 * MAX_ROOM_SIZE);
		     door_count--;) {
			uint32_t door = 2 * random_below(random, MIN(height, width) / 2 + 1);
			uint32_t row = first.top + (height > width ? wall : door);
			uint32_t col = first.left + (height > width ? door : wall);
			maze_get_row(maze, row)[col] = OPEN;
		}
		APPEND(&pending, first);
		APPEND(&pending, second);
	}
	free(pending.items);
}

Maze maze_generate(MazeKind kind, uint32_t row_count, uint32_t col_count, uint64_t seed,
		   Vertex *source, Vertex *target)
{
	Maze maze = maze_create_filled(row_count, col_count, WALL);
	Random random = {seed};
	uint32_t border = MIN(row_count, col_count) >= 3 && MAX(row_count, col_count) >= 5;
	Area area = {border, border, row_count - 1 - border, col_count - 1 - border};
	if (kind == MAZE_SCATTER || MAX(row_count, col_count) < 3) {
		scatter_walls(&maze, area, &random);
	} else if (kind == MAZE_ROOMS) {
		divide_rooms(&maze, area, &random);
	} else {
		area.bottom -= (area.bottom - area.top) % 2;
		area.right -= (area.right - area.left) % 2;
		carve_corridors(&maze, area, &random);
		if (kind == MAZE_BRAIDED)
			braid_corridors(&maze, area, &random);
	}
	*source = area.top * col_count + area.left;
	*target = area.bottom * col_count + area.right;
	return maze;
}
