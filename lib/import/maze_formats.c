#include "import/maze_formats.h"

#include "import/maze_preamble.h"
#include "import/maze_readers.h"
#include "import/raster_readers.h"
#include "table/table.h"

enum { HEADER_LOOKAHEAD = 3 }; /* two header lines and a row */

bool is_maze_row(Span line)
{
	return span_consists_of(line, "#*Xx\u2588. \tSTEGABFstegabf");
}

static bool is_moving_ai(Span line)
{
	return span_equals_nocase(span_take_word(&line), "type") &&
	       span_equals_nocase(span_take_word(&line), "octile");
}

static bool is_drawn_maze(Span line)
{
	return span_measure_run(line, "+oO.") && span_contains(line, '-') &&
	       span_consists_of(line, "+oO.- STEGABFstegabf");
}

bool is_maze_signature(Span line)
{
	return is_moving_ai(line) || is_drawn_maze(line);
}

static bool is_ros_key(Span line)
{
	return span_contains(line, ':') &&
	       span_find_word(span_trim(span_take_until(&line, ':')),
			      "image resolution free_thresh occupied_thresh");
}

/* Only these keys are unambiguous: a line such as "rows: 5" may be a title. */
static bool is_gis_header(Span line)
{
	return (span_starts_with_nocase(line, "ncols") || span_starts_with_nocase(line, "north")) &&
	       is_grid_keyword(line);
}

static bool is_row_of_numbers(Span line)
{
	return span_consists_of(line, "0123456789.eE+-,; \t\"") && span_contains_any(line, "01");
}

/* True if one of the next `count` lines, less comments, has one of `marks` and is a match. */
static bool has_line(Reader *reader, size_t count, const char *marks, bool (*is_match)(Span))
{
	size_t offset = 0;
	for (Span line; count && reader_peek_content(reader, "", &offset, &line);
	     count -= !span_starts_with(line, "# "))
		if (span_contains_any(line, marks) && is_match(line))
			return true;
	return false;
}

/*
 * For -w: true if only blanks can be the open cells, since no other character is open, and they
 * are not just single separators between `field_count` cells.
 */
static bool uses_blanks_as_cells(Reader *reader, Legend *legend, size_t field_count)
{
	bool is_matrix = true;
	Span line;
	for (size_t offset = 0; reader_peek_line(reader, &offset, &line);) {
		line = legend_encode(legend, span_trim_end(line));
		if (legend_has_visible_open(legend, line))
			return false;
		if (is_matrix && line.length)
			is_matrix = line.length == 2 * field_count - 1 &&
				    measure_line(legend, line).field_count == field_count;
	}
	return !is_matrix;
}

/* With -w any character may be a cell, so only commas distinguish a header from a row. */
static bool is_header(Reader *reader, const Legend *legend, LineShape shape, bool has_commas)
{
	if (legend->options.walls)
		return has_commas && !shape.wall_count && !shape.digit_count &&
		       has_line(reader, HEADER_LOOKAHEAD, ",;", is_row_of_numbers);
	bool has_words =
		shape.invalid_count > shape.digit_count || (has_commas && !shape.digit_count);
	return has_words && 2 * shape.wall_count <= shape.character_count &&
	       (shape.max_field_length > 1 || !shape.digit_count) &&
	       has_line(reader, HEADER_LOOKAHEAD, ",; \t", is_row_of_numbers);
}

/* Selects the reader by the first row, and adapts the legend to it. */
static CharacterMazeReader *detect_format(Reader *reader, Legend *legend)
{
	size_t offset = 0;
	Span row = legend_encode(legend, span_trim(peek_cell_line(reader, &offset)));
	LineShape shape = measure_line(legend, row);
	bool has_walls_option = legend->options.walls, is_split = shape.field_count > 1;
	bool has_commas = span_contains_any(row, ",;"), has_signs = span_contains_any(row, ".-");
	bool has_single_characters = is_split && shape.max_field_length == 1;
	bool is_numeric = is_split && shape.number_count == shape.field_count;
	bool is_numeric_with_marks =
		shape.number_count > 1 && shape.number_count + 2 >= shape.field_count;
	bool has_only_digit_cells = !has_walls_option && shape.digit_count && !shape.wall_count;
	if (!has_walls_option && is_drawn_maze(row))
		return read_drawn_maze;
	/* Lookahead invalidates `row`, so it is not used below. */
	if (has_empty_corner(row) ? has_line(reader, HEADER_LOOKAHEAD, ",;", is_row_of_numbers)
				  : is_header(reader, legend, shape, has_commas))
		return read_maze_numbers;
	if (has_walls_option && is_split && shape.digit_count &&
	    uses_blanks_as_cells(reader, legend, shape.field_count))
		return read_maze_text;
	bool is_digit_row =
		has_single_characters && (has_walls_option ? is_numeric_with_marks : is_numeric);
	if (!is_digit_row && is_numeric &&
	    (has_commas || has_signs || shape.wall_count < shape.digit_count))
		return read_maze_numbers;
	if (has_only_digit_cells && (has_signs || (is_split && !has_single_characters)))
		return read_maze_numbers;
	if (!is_digit_row && !has_only_digit_cells)
		return has_single_characters && has_commas ? read_maze_matrix : read_maze_text;
	legend_use_digits(legend);
	return read_maze_matrix;
}

static void read_character_maze(Reader *reader, bool is_grid, bool has_hash_comments,
				const MazeOptions *options, Document *document)
{
	DeclaredSizes sizes = is_grid ? (DeclaredSizes){0}
				      : skip_maze_preamble(reader, options, has_hash_comments);
	Legend legend = legend_create(options, document);
	CharacterMazeReader *read_maze = is_grid ? read_maze_grid : detect_format(reader, &legend);
	legend.follows_box_row = false; /* the first row will be encoded again */
	Maze maze = read_maze(reader, &legend);
	legend_check(&legend);
	require_declared_size(&sizes, &maze);
	maze_write_sentinels(&maze);
	map_set_maze(&document->map, maze);
	legend_free(&legend);
}

void read_any_maze(Reader *reader, Span line, const MazeOptions *options, Document *document)
{
	bool could_be_yaml = span_contains(line, ':') || span_is(line, "---");
	bool could_be_grid = !is_maze_row(line);
	bool is_binary =
		is_row_of_numbers(line) ||
		(span_consists_of(line, "01STEG" CELL_SEPARATORS) && span_contains_any(line, "01"));
	/* Above a drawn maze or a digit matrix, a line that starts with # can only be a comment. */
	bool has_hash_comments = !(options && options->walls) && (is_drawn_maze(line) || is_binary);
	if (is_moving_ai(line)) {
		reject_legend_options(options, "a Moving AI map", document->location);
		read_moving_ai(reader, document);
	} else if (could_be_yaml && has_line(reader, MAX_TITLE_ROWS, ":", is_ros_key)) {
		reject_legend_options(options, "a ROS map", document->location);
		read_ros_map(reader, document);
	} else {
		bool is_grid =
			could_be_grid && has_line(reader, MAX_TITLE_ROWS, DIGITS, is_gis_header);
		read_character_maze(reader, is_grid, has_hash_comments, options, document);
	}
}

void read_image_maze(Reader *reader, const MazeOptions *options, Document *document)
{
	Thresholds thresholds = {DEFAULT_FREE_THRESH, 1, .transparent = OPEN};
	reject_legend_options(options, "an image", document->location);
	map_set_maze(&document->map, convert_image_to_maze(reader, thresholds));
}
