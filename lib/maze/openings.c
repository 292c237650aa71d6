#include "maze/openings.h"

/* The border cell at `index`, counted clockwise from the top left corner. */
static Vertex get_border_cell(const Maze *maze, size_t index)
{
	size_t width = maze->col_count - 1, height = maze->row_count - 1, half = width + height;
	size_t half_index = index % half;
	size_t cell =
		half_index <= width ? half_index : (half_index - width) * maze->col_count + width;
	/* The second half of the border is the first, rotated by 180 degrees. */
	return (Vertex)(index / half % 2 ? (size_t)maze->row_count * maze->col_count - 1 - cell
					 : cell);
}

static bool is_border_open(const Maze *maze, size_t index)
{
	return maze->text[vertex_to_offset(maze, get_border_cell(maze, index))] != WALL;
}

bool maze_find_two_openings(const Maze *maze, Vertex openings[2])
{
	if (maze->row_count < 2 || maze->col_count < 2)
		return false;
	size_t length = 2 * ((size_t)maze->row_count + maze->col_count - 2), count = 0,
	       open_count = 0;
	Vertex centres[2];
	for (size_t start = 1; start <= length; start++) {
		if (is_border_open(maze, start - 1) || !is_border_open(maze, start))
			continue;
		size_t width = 1;
		while (is_border_open(maze, start + width))
			width++;
		if (count == 2)
			return false;
		centres[count++] = MIN(get_border_cell(maze, start + (width - 1) / 2),
				       get_border_cell(maze, start + width / 2));
		open_count += width;
	}
	if (count < 2 || 2 * open_count > length)
		return false;
	openings[0] = MIN(centres[0], centres[1]);
	openings[1] = MAX(centres[0], centres[1]);
	return true;
}
