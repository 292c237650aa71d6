/* The grid maps of the Moving AI benchmarks (Sturtevant, 2012). */
#include "import/maze_readers.h"

#include <inttypes.h>

static void read_row(const Reader *reader, Span line, char *cells)
{
	static const char cell_table[256] = {
		['.'] = OPEN, ['G'] = OPEN, ['S'] = OPEN, ['g'] = OPEN, ['s'] = OPEN, ['@'] = WALL,
		['O'] = WALL, ['T'] = WALL, ['W'] = WALL, ['o'] = WALL, ['t'] = WALL, ['w'] = WALL};
	for (size_t col = 0; col < line.length; col++)
		if (!(cells[col] = cell_table[(unsigned char)line.text[col]]))
			reader_fail(reader,
				    "column %zu: invalid character '%c' in a Moving AI map; "
				    "expected one of . G S @ O T W",
				    col + 1, line.text[col]);
}

void read_moving_ai(Reader *reader, Document *document)
{
	uint64_t row_count = 0, col_count = 0;
	Span line;
	while (reader_read_content(reader, "#", &line) && !span_equals_nocase(line, "map")) {
		Span key = span_take_word(&line);
		if (span_equals_nocase(key, "height"))
			row_count = reader_parse_uint(reader, span_trim(line), UINT32_MAX,
						      "the height");
		else if (span_equals_nocase(key, "width"))
			col_count =
				reader_parse_uint(reader, span_trim(line), UINT32_MAX, "the width");
		else if (!span_equals_nocase(key, "type"))
			reader_fail(reader,
				    "invalid header key '%.*s'; expected height, width or map",
				    SPAN_ARGS(key));
	}
	require_grid_size(reader, row_count, col_count);
	Maze maze = maze_create((uint32_t)col_count);
	while (reader_read_content(reader, "", &line)) {
		if (maze.row_count == row_count)
			reader_fail(reader, "too many rows; the header declares %" PRIu64,
				    row_count);
		require_row_length(reader_locate(reader), line.length, line.length, &maze);
		read_row(reader, line, maze_add_row(&maze));
	}
	if (maze.row_count < row_count)
		reader_fail(reader, "truncated map: it has %" PRIu32 " of its %" PRIu64 " rows",
			    maze.row_count, row_count);
	maze_write_sentinels(&maze);
	map_set_maze(&document->map, maze);
	document->map.is_octile = true;
}
