/* Mazes of digits or of delimited cells. A blank is never a cell in these formats. */
#include "import/maze_readers.h"

#include "import/maze_preamble.h"
#include "import/raster_readers.h"
#include "import/sidecars.h"
#include "import/tiff_band.h"

#include <math.h>

typedef enum { ROLE_CELL, ROLE_SPACE, ROLE_COMMA, ROLE_CLOSING_BRACKET } Role;

/* Parses `line` into `cells`, and returns their count.  */
static size_t parse_row(Legend *legend, const uint8_t *roles, Span line, const RowLocation *row,
			char *cells)
{
	size_t count = 0, field_count = 0, field_start = 0, comma_count = 0;
	size_t end_column = 0, end_count = 0; /* at the first empty field or closing bracket */
	for (size_t i = 0; i < line.length; i++) {
		unsigned char code = (unsigned char)line.text[i];
		if (legend->cached_cells[code] || roles[code] == ROLE_CELL) {
			cells[count] = legend_read_cell(legend, line.text[i], row, i, count);
			count++;
			continue;
		}
		field_count += count > field_start;
		field_start = count;
		Role role = roles[code];
		if (role != ROLE_SPACE && (role != ROLE_COMMA || comma_count++ >= count) &&
		    !end_column) {
			end_column = i + 1;
			end_count = count;
		}
	}
	if (end_column && count > end_count)
		fail_at(row->location, "column %zu: %s", end_column,
			strchr(",;", line.text[end_column - 1])
				? "a cell is empty; expected 0 or 1"
				: "cells follow a closing bracket; expected one row per line");
	field_count += count > field_start;
	if (field_count > 1 && field_count < count)
		fail_at(row->location,
			"a field has several digits or letters; expected one per cell. For "
			"heights, use dem2graph");
	return count;
}

Maze read_maze_matrix(Reader *reader, Legend *legend)
{
	uint8_t roles[CODE_COUNT] = {0};
	for (const char *c = CELL_SEPARATORS; *c; c++)
		if (is_cell_separator(legend, *c))
			roles[(unsigned char)*c] = strchr(",;", *c)    ? ROLE_COMMA
						   : strchr("]})", *c) ? ROLE_CLOSING_BRACKET
								       : ROLE_SPACE;
	ByteBuffer row = {0};
	Maze maze = {0};
	for (Span line; reader_read_line(reader, &line);) {
		line = legend_encode(legend, line);
		RowLocation location = {reader_locate(reader),
					(size_t)maze.row_count * maze.col_count};
		size_t count = parse_row(legend, roles, line, &location,
					 byte_buffer_reserve(&row, line.length));
		if (!count)
			continue;
		if (!maze.row_count)
			maze = maze_create((uint32_t)MIN(count, UINT32_MAX));
		require_row_length(location.location, line.length, count, &maze);
		memcpy(append_maze_row(reader, &maze), row.bytes, count);
	}
	byte_buffer_free(&row);
	require_grid_size(reader, maze.row_count, maze.col_count);
	return maze;
}

/* Maps each value through the legend as a digit, and frees `raster`. Nodata may be a wall. */
static Maze convert_raster_to_maze(Raster *raster, Legend *legend, bool allows_nodata)
{
	SourceLocation location = {raster->location.file, 0};
	legend_use_digits(legend);
	Maze maze = maze_create_filled(raster->row_count, raster->col_count, WALL);
	for (Vertex row = 0, cell = 0; row < raster->row_count; row++)
		for (Vertex col = 0; col < raster->col_count; col++, cell++) {
			if (allows_nodata && decimals_is_null(&raster->values, cell))
				continue;
			double value = decimals_get_real(&raster->values, cell);
			char digit = (char)(value >= 0 && value <= 9 ? '0' + (int)value : 0);
			if (digit - '0' != value ||
			    legend_get_meaning(legend, digit) == CHAR_INVALID)
				fail_at(location,
					"cell %zu,%zu is %g; expected 0, 1 or a digit given to -w "
					"or -m. For heights, use dem2graph",
					(size_t)row + 1, (size_t)col + 1,
					decimals_is_null(&raster->values, cell) ? NAN : value);
			maze_get_row(&maze, row)[col] = legend_read_cell(
				legend, digit, &(RowLocation){location, cell - col}, col, col);
		}
	raster_free(raster);
	return maze;
}

Maze read_maze_numbers(Reader *reader, Legend *legend)
{
	Raster raster = raster_create(legend->document->location);
	read_value_matrix(reader, &raster);
	return convert_raster_to_maze(&raster, legend, false);
}

Maze read_maze_grid(Reader *reader, Legend *legend)
{
	Map *map = &legend->document->map;
	Raster raster = raster_create(legend->document->location);
	read_value_matrix(reader, &raster);
	read_sidecars(reader, &raster);
	tiff_threshold_picture(&reader->decoder.tiff, &raster.values);
	map->georef = raster.georef;
	map->projection = raster.projection;
	raster.projection = NULL;
	return convert_raster_to_maze(&raster, legend, true);
}
