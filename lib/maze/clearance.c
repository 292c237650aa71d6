/*
 * A two-pass distance transform, whose time is independent of the radius. The first pass computes
 * each cell's vertical distance to the nearest wall. That wall's disc covers a known interval of
 * the cell's row, and the second pass merges the intervals with one sweep in each direction.
 */
#include "maze/clearance.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* For each vertical distance from a wall, the number of cells in half the chord of its disc. */
static uint32_t *compute_half_chords(double radius, uint32_t limit, uint32_t col_count)
{
	uint32_t *chords = allocate_zeroed((size_t)limit + 1, sizeof *chords);
	for (uint32_t distance = 0; distance < limit; distance++)
		chords[distance] = (uint32_t)fmin(
			sqrt(radius * radius - (double)distance * distance) + 1, col_count);
	return chords;
}

static void inflate_row(char *cells, const uint32_t *distances, const uint32_t *chords,
			size_t col_count)
{
	int64_t left = 0, right = 0;
	for (size_t col = 0, mirror = col_count - 1; col < col_count; col++, mirror--) {
		left = MAX(left - 1, (int64_t)chords[distances[col]]);
		right = MAX(right - 1, (int64_t)chords[distances[mirror]]);
		cells[col] = (char)(left ? WALL : cells[col]);
		cells[mirror] = (char)(right ? WALL : cells[mirror]);
	}
}

void maze_inflate_walls(Maze *maze, double radius)
{
	size_t col_count = maze->col_count;
	uint32_t limit = (uint32_t)fmin(radius + 1, maze->row_count);
	uint32_t *chords = compute_half_chords(radius, limit, maze->col_count);
	uint32_t *distances = allocate(maze->row_count * col_count, sizeof *distances);
	for (size_t row = 0; row < maze->row_count; row++) {
		const char *cells = maze_get_row(maze, row);
		uint32_t *current = distances + row * col_count;
		for (size_t col = 0; col < col_count; col++) {
			uint32_t above = row ? distances[(row - 1) * col_count + col] + 1 : limit;
			current[col] = cells[col] == WALL ? 0 : MIN(above, limit);
		}
	}
	for (size_t row = maze->row_count; row--;) {
		uint32_t *current = distances + row * col_count;
		for (size_t col = 0; row + 1 < maze->row_count && col < col_count; col++)
			current[col] = MIN(current[col], current[col + col_count] + 1);
		inflate_row(maze_get_row(maze, row), current, chords, col_count);
	}
	free(distances);
	free(chords);
}
