/*
 * A maze is stored as its stream records: for each row, "m ", the cells and a newline, with a
 * sentinel row of walls above and below. It can therefore be written in one call, and a step across
 * any border reaches a byte that is not OPEN. A CellOffset is a cell's offset in that text. A label
 * is the last digit of a cell's distance, written by a wave.
 */
#ifndef MAZE_MAZE_H
#define MAZE_MAZE_H

#include "base/compiler.h"
#include "base/span.h"
#include "base/vertex.h"

enum { WALL = '#', OPEN = '.' };
/* The bytes before a row's cells, and the total of its bytes that are not cells. */
enum { ROW_PREFIX = 2, ROW_OVERHEAD = 3 };

typedef uint32_t CellOffset;

/* How a route is printed: as cells, as rooms between drawn walls, or as field crossings. */
typedef enum { NOTATION_CELLS, NOTATION_ROOMS, NOTATION_CROSSINGS } Notation;

typedef struct {
	char *text;
	size_t stride, capacity;
	uint32_t row_count, col_count;
	Notation notation;
} Maze;

/* Returns a maze with no rows. */
Maze maze_create(uint32_t col_count);
/* Appends a row and returns its uninitialized cells. */
char *maze_add_row(Maze *maze);
/* Writes the sentinel rows. Call it after the last maze_add_row. */
void maze_write_sentinels(Maze *maze);
Maze maze_create_filled(uint32_t row_count, uint32_t col_count, char cell);
void maze_free(Maze *maze);

/* Resets the labelled cells in the rows [first, end) to OPEN. */
void maze_clear_labels(Maze *maze, size_t first, size_t end);

static inline size_t maze_get_byte_count(const Maze *maze)
{
	return ((size_t)maze->row_count + 2) * maze->stride;
}

static inline CellOffset maze_get_offset(const Maze *maze, size_t row, size_t col)
{
	return (CellOffset)((row + 1) * maze->stride + ROW_PREFIX + col);
}

static inline char *maze_get_row(const Maze *maze, size_t row)
{
	return maze->text + maze_get_offset(maze, row, 0);
}

static inline CellOffset vertex_to_offset(const Maze *maze, Vertex cell)
{
	return maze_get_offset(maze, cell / maze->col_count, cell % maze->col_count);
}

static inline Vertex offset_to_vertex(const Maze *maze, CellOffset offset)
{
	return (Vertex)((offset / maze->stride - 1) * maze->col_count + offset % maze->stride -
			ROW_PREFIX);
}

typedef enum { NORTH, EAST, SOUTH, WEST, HEADING_COUNT } Heading;

static inline CellOffset get_adjacent_offset(const Maze *maze, CellOffset offset, unsigned heading)
{
	CellOffset length = heading & 1 ? 1 : (CellOffset)maze->stride;
	return heading == EAST || heading == SOUTH ? offset + length : offset - length;
}

static inline Vertex get_adjacent_vertex(const Maze *maze, Vertex cell, unsigned heading)
{
	Vertex length = heading & 1 ? 1 : maze->col_count;
	return heading == EAST || heading == SOUTH ? cell + length : cell - length;
}

static inline char get_next_label(char label)
{
	return (char)(label == '9' ? '0' : label + 1);
}

static inline char get_previous_label(char label)
{
	return (char)(label == '0' ? '9' : label - 1);
}

/* Prefetches the rows that a wave or a backtrace can reach in four steps. */
static inline void prefetch_nearby_rows(const void *cell, size_t stride)
{
	PREFETCH_OFFSET(cell, -4 * stride);
	PREFETCH_OFFSET(cell, 4 * stride);
}

/*
 * The first neighbour, clockwise from north, with `label`; `offset` if there is none. Branchless,
 * because the direction of a backtrace is unpredictable.
 */
static inline CellOffset find_labelled_neighbour(const Maze *maze, CellOffset offset, char label)
{
	const char *cell = maze->text + offset;
	size_t stride = maze->stride;
	uint32_t north = -(uint32_t)(*(cell - stride) == label),
		 east = -(uint32_t)(cell[1] == label);
	uint32_t south = -(uint32_t)(cell[stride] == label), west = -(uint32_t)(cell[-1] == label);
	CellOffset north_or_east = (north & (CellOffset)-stride) | (~north & east & 1);
	CellOffset south_or_west = (south & (CellOffset)stride) | (~south & west);
	prefetch_nearby_rows(cell, stride);
	return offset + (north_or_east | (south_or_west & ~(north | east)));
}

#endif
