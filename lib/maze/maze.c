#include "maze/maze.h"

#include "base/fail.h"
#include "base/memory.h"

#include <stdlib.h>

Maze maze_create(uint32_t col_count)
{
	return (Maze){.col_count = col_count, .stride = (size_t)col_count + ROW_OVERHEAD};
}

static void require_size(uint64_t row_count, uint64_t col_count)
{
	if ((row_count + 2) * (col_count + ROW_OVERHEAD) > UINT32_MAX)
		fail("the maze exceeds the size limit: (ROWS + 2) * (COLS + 3) must be below 2^32");
}

char *maze_add_row(Maze *maze)
{
	require_size(++maze->row_count, maze->col_count);
	RESERVE(maze->text, maze->capacity, maze_get_byte_count(maze));
	char *cells = maze_get_row(maze, maze->row_count - 1);
	cells[-2] = 'm';
	cells[-1] = ' ';
	cells[maze->col_count] = '\n';
	return cells;
}

void maze_write_sentinels(Maze *maze)
{
	memset(maze->text, WALL, maze->stride);
	memset(maze->text + maze_get_byte_count(maze) - maze->stride, WALL, maze->stride);
}

Maze maze_create_filled(uint32_t row_count, uint32_t col_count, char cell)
{
	Maze maze = maze_create(col_count);
	require_size(row_count, col_count);
	RESERVE(maze.text, maze.capacity, ((size_t)row_count + 2) * maze.stride);
	while (maze.row_count < row_count)
		memset(maze_add_row(&maze), cell, col_count);
	maze_write_sentinels(&maze);
	return maze;
}

void maze_free(Maze *maze)
{
	free(maze->text);
	*maze = (Maze){0};
}

void maze_clear_labels(Maze *maze, size_t first, size_t end)
{
	char *text = maze_get_row(maze, first);
	for (size_t i = 0, bytes = (end - first) * maze->stride; i < bytes; i++)
		text[i] = (char)(is_digit(text[i]) ? OPEN : text[i]);
}
