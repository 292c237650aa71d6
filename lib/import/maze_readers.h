/* The reader of each maze format. Each consumes its whole input, or fails. */
#ifndef IMPORT_MAZE_READERS_H
#define IMPORT_MAZE_READERS_H

#include "import/maze_legend.h"
#include "stream/grid_lines.h"

/* Returns an unsealed maze, and adds its marks to the legend's document. */
typedef Maze CharacterMazeReader(Reader *reader, Legend *legend);
CharacterMazeReader read_maze_text;    /* S.# or S . # */
CharacterMazeReader read_drawn_maze;   /* +--+ */
CharacterMazeReader read_maze_matrix;  /* 001, 0 0 1 or S,.,# */
CharacterMazeReader read_maze_numbers; /* 0.0,1.0 or any matrix under a header */
CharacterMazeReader read_maze_grid;    /* numbers under an ESRI or GRASS header */

void read_moving_ai(Reader *reader, Document *document);
void read_ros_map(Reader *reader, Document *document);

/* The classification of pixels, with the parameter names of a ROS map. */
typedef struct {
	double free_thresh, occupied_thresh; /* the darkness of an open cell is below both */
	bool negate;                         /* white has darkness 1 */
	bool is_trinary;                     /* grey 205 is unknown space, and so a wall */
	char transparent;                    /* the cell for a transparent pixel */
} Thresholds;

#define DEFAULT_FREE_THRESH 0.196

Maze convert_image_to_maze(Reader *reader, Thresholds thresholds);

/* maze_add_row, but a maze that is too large is reported with the reader's location. */
static inline char *append_maze_row(const Reader *reader, Maze *maze)
{
	require_grid_size(reader, (uint64_t)maze->row_count + 1, maze->col_count);
	return maze_add_row(maze);
}

/* Fails unless a row that ends at `column` has as many cells as the maze has columns. */
static inline void require_row_length(SourceLocation location, size_t column, size_t count,
				      const Maze *maze)
{
	if (count != maze->col_count)
		fail_at(location, "this row ends at column %zu with %zu cells; expected %zu cells",
			column, count, (size_t)maze->col_count);
}

#endif
