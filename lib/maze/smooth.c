/*
 * The standard method (Botea, Mueller and Schaeffer, 2004) tests line of sight from a waypoint to
 * each later cell until one is occluded, in O(n^2) time for a segment of n cells. Exponential
 * search finds the last visible cell in O(n log n). One pass may keep a waypoint whose neighbours
 * are mutually visible, so passes repeat until none is removed.
 */
#include "maze/smooth.h"

#include <stdlib.h>

/* Traverses the line's supercover (every cell that it touches) in exact arithmetic. */
bool has_line_of_sight(const Maze *maze, Vertex from, Vertex to)
{
	int64_t col_count = maze->col_count, stride = (int64_t)maze->stride;
	int64_t row_delta = (int64_t)(to / maze->col_count) - from / maze->col_count;
	int64_t col_delta = (int64_t)to - from - row_delta * col_count;
	int64_t height = llabs(row_delta), width = llabs(col_delta);
	int64_t row_step = row_delta < 0 ? -stride : stride, col_step = col_delta < 0 ? -1 : 1;
	const char *cell = maze->text + vertex_to_offset(maze, from);
	const char *end = cell + row_delta * stride + col_delta;
	/*
	 * Positive if the line crosses a column boundary next, negative for a row, 0 at a corner.
	 */
	for (int64_t error = width - height; *cell != WALL && cell != end;) {
		bool next_col = error >= 0, next_row = error <= 0;
		if (next_col && next_row && (cell[col_step] == WALL || cell[row_step] == WALL))
			return false;
		cell += next_col * col_step + next_row * row_step;
		error += 2 * (next_row * width - next_col * height);
	}
	return *cell != WALL;
}

/* The index of a cell visible from `from` that is last in `path` or precedes an occluded one. */
static size_t find_last_visible(const Maze *maze, const Vertex *path, size_t from, size_t count)
{
	size_t visible = from + 1, occluded = count;
	while (visible + 1 < occluded) {
		/* Double the distance until a cell is occluded, then bisect. */
		size_t next = occluded == count ? MIN(visible + (visible - from), count - 1)
						: visible + (occluded - visible) / 2;
		if (has_line_of_sight(maze, path[from], path[next]))
			visible = next;
		else
			occluded = next;
	}
	return visible;
}

static size_t run_smoothing_pass(const Maze *maze, Vertex *path, size_t count)
{
	size_t kept_count = 1;
	for (size_t index = 0; index + 1 < count;) {
		index = find_last_visible(maze, path, index, count);
		path[kept_count++] = path[index];
	}
	return kept_count;
}

size_t smooth_path(const Maze *maze, Vertex *path, size_t count)
{
	if (count > 2 && has_line_of_sight(maze, path[0], path[count - 1])) {
		path[1] = path[count - 1];
		return 2;
	}
	for (size_t previous_count = 0; count > 2 && count != previous_count;) {
		previous_count = count;
		count = run_smoothing_pass(maze, path, count);
	}
	return count;
}
