#include "stream/route_line.h"

#include "base/threads.h"
#include "maze/stations.h"

#include <stdlib.h>

enum {
	PART_CELLS = 1 << 14,
	MIN_PARTS_PER_THREAD = 4,
	CELL_BYTES = 24,
	MAX_NUMBER_TEXT = 10000000
};

/* The decimal digits of a row or column number. */
typedef struct {
	char digits[7];
	uint8_t length;
} NumberText;

typedef struct {
	const Maze *maze;
	const Vertices *route;
	bool is_backward;
	size_t length;       /* up to its last printed cell */
	NumberText *numbers; /* by index from 0; NULL unless the route is long enough to repay it */
} Line;

static Vertex get_cell(const Line *line, size_t i)
{
	return line->route->items[line->is_backward ? line->route->count - 1 - i : i];
}

static bool is_printed(const Maze *maze, Vertex cell)
{
	if (maze->notation == NOTATION_CROSSINGS)
		return get_crossing_number(cell) >= 0;
	return maze->notation == NOTATION_CELLS ||
	       (cell / maze->col_count % 2 && cell % maze->col_count % 2);
}

static inline char *put_number_text(char *cursor, const NumberText *number)
{
	memcpy(cursor, number, sizeof *number);
	return cursor + number->length;
}

static NumberText *format_numbers(size_t count)
{
	NumberText *numbers = allocate(count, sizeof *numbers);
	for (size_t i = 0; i < count; i++) {
		char digits[NUMBER_BYTES] = {0};
		numbers[i].length = (uint8_t)(put_uint(digits, i + 1) - digits);
		memcpy(numbers[i].digits, digits, sizeof numbers[i].digits);
	}
	return numbers;
}

/* A route moves by one row at most, so the row is tracked, which is quicker than dividing. */
static ALWAYS_INLINE char *put_cells(char *cursor, const Line *line, Notation notation,
				     size_t start, size_t end)
{
	const Vertex *cell =
		line->route->items + (line->is_backward ? line->route->count - 1 - start : start);
	const ptrdiff_t stride = line->is_backward ? -1 : 1;
	const int64_t cols = line->maze->col_count, halve = notation == NOTATION_ROOMS;
	const NumberText *numbers = line->numbers;
	int64_t row = *cell / cols;
	for (ptrdiff_t i = 0; i < (ptrdiff_t)(end - start); i++) {
		int64_t col = cell[i * stride] - row * cols, down = (col >= cols) - (col < 0);
		row += down;
		col -= down * cols;
		if (notation != NOTATION_CELLS && !is_printed(line->maze, cell[i * stride]))
			continue;
		if (notation == NOTATION_CROSSINGS) {
			*cursor++ = 'c';
			*cursor++ = (char)('0' + get_crossing_number(cell[i * stride]) / 10);
			*cursor++ = (char)('0' + get_crossing_number(cell[i * stride]) % 10);
		} else if (numbers) {
			cursor = put_number_text(cursor, &numbers[row >> halve]);
			*cursor++ = ',';
			cursor = put_number_text(cursor, &numbers[col >> halve]);
		} else {
			cursor = put_uint(cursor, (uint64_t)(row >> halve) + 1);
			*cursor++ = ',';
			cursor = put_uint(cursor, (uint64_t)(col >> halve) + 1);
		}
		*cursor++ = ' ';
	}
	return cursor;
}

static void write_part(void *context, unsigned worker, size_t part, Writer *out)
{
	const Line *line = context;
	Notation notation = line->maze->notation;
	size_t start = part * PART_CELLS, end = MIN(start + PART_CELLS, line->length);
	char *cursor = writer_reserve(out, (end - start + 1) * CELL_BYTES);
	(void)worker;
	cursor = notation == NOTATION_CELLS ? put_cells(cursor, line, NOTATION_CELLS, start, end)
					    : put_cells(cursor, line, notation, start, end);
	writer_commit(out, cursor - (end == line->length));
}

void write_route_cells(Writer *out, const Maze *maze, const Vertices *route, bool is_reversed)
{
	Line line = {maze, route, is_reversed == (maze->notation == NOTATION_CROSSINGS),
		     route->count, NULL};
	size_t side = MAX(maze->row_count, maze->col_count);
	if (route->count > 4 * side && side < MAX_NUMBER_TEXT)
		line.numbers = format_numbers(side);
	while (line.length && !is_printed(maze, get_cell(&line, line.length - 1)))
		line.length--;
	size_t parts = (line.length + PART_CELLS - 1) / PART_CELLS;
	write_parts(out, count_workers(parts / MIN_PARTS_PER_THREAD), parts, write_part, &line);
	free(line.numbers);
	write_char(out, '\n');
}

void write_route_moves(Writer *out, const Maze *maze, const Vertices *route, bool is_reversed)
{
	Line line = {maze, route, is_reversed, 0, NULL};
	Vertex last = NO_VERTEX;
	for (size_t i = 0; i < route->count; i++) {
		Vertex cell = get_cell(&line, i);
		if (!is_printed(maze, cell))
			continue;
		if (last != NO_VERTEX) {
			bool is_horizontal = cell / maze->col_count == last / maze->col_count;
			write_char(out, "NSWE"[2 * is_horizontal + (cell > last)]);
		}
		last = cell;
	}
	write_char(out, '\n');
}
