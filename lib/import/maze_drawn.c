/*
 * Mazes drawn with posts, dashes and bars, as in micromouse contest files. Each post, wall and room
 * becomes one cell. The first line defines the columns of the posts.
 */
#include "import/maze_readers.h"

#include "base/memory.h"

typedef struct {
	Reader *reader;
	Legend *legend;
	Maze maze;
	Vertices posts; /* column indices */
	char post;      /* the character of the first post */
	Span line;      /* encoded */
} Drawing;

static bool is_post(char c)
{
	return c == '+' || c == 'o' || c == 'O' || c == '.';
}

static char get_char(const Drawing *drawing, size_t column)
{
	return (char)(column < drawing->line.length ? drawing->line.text[column] : ' ');
}

static _Noreturn void fail_at_column(const Drawing *drawing, size_t column, const char *expected)
{
	const char *found = drawing->legend->spellings[(unsigned char)get_char(drawing, column)];
	if (column >= drawing->line.length)
		reader_fail(drawing->reader, "this row ends at column %zu; expected %s",
			    drawing->line.length, expected);
	reader_fail(drawing->reader,
		    "column %zu: invalid character '%s'; expected %s. Define other marks with -m, "
		    "or read each character as a cell with -w '%c-|'",
		    column + 1, found, expected, drawing->post);
}

/* The cell for the columns [start, end): WALL if they all contain `stroke`. */
static char read_cell(Drawing *drawing, size_t start, size_t end, char stroke, size_t col)
{
	size_t stroke_count = 0;
	RowLocation row = {reader_locate(drawing->reader),
			   (size_t)(drawing->maze.row_count - 1) * drawing->maze.col_count};
	for (size_t i = start; i < end; i++) {
		char c = get_char(drawing, i);
		Meaning meaning = legend_get_meaning(drawing->legend, c);
		if (stroke && c == stroke)
			stroke_count++;
		else if (meaning == CHAR_SOURCE || meaning == CHAR_TARGET)
			legend_read_cell(drawing->legend, c, &row, i, col);
		else if (stroke ? c != ' ' : meaning != CHAR_OPEN)
			fail_at_column(drawing, i,
				       stroke == '-' ? "only dashes or only blanks"
				       : stroke      ? "| or a blank"
						     : "a blank or a mark");
	}
	if (stroke_count && stroke_count < end - start)
		fail_at_column(drawing, start, "only dashes or only blanks");
	return stroke_count ? WALL : OPEN;
}

static void read_row(Drawing *drawing)
{
	const Vertex *posts = drawing->posts.items;
	size_t count = drawing->posts.count;
	bool is_room_row = drawing->maze.row_count % 2;
	char *cells = append_maze_row(drawing->reader, &drawing->maze);
	if (span_trim((Span){drawing->line.text, MIN(posts[0], drawing->line.length)}).length)
		fail_at_column(drawing, 0, "only blanks before the first post");
	for (size_t i = 0; i < count; i++) {
		if (!is_room_row && !is_post(get_char(drawing, posts[i])))
			fail_at_column(drawing, posts[i],
				       "a post below each post of the first line");
		cells[2 * i] =
			(char)(is_room_row ? read_cell(drawing, posts[i], posts[i] + 1, '|', 2 * i)
					   : WALL);
		if (i + 1 < count)
			cells[2 * i + 1] = read_cell(drawing, posts[i] + 1, posts[i + 1],
						     is_room_row ? '\0' : '-', 2 * i + 1);
	}
	if (drawing->line.length > (size_t)posts[count - 1] + 1)
		fail_at_column(drawing, posts[count - 1] + 1, "nothing after the last post");
}

static void find_posts(Drawing *drawing)
{
	require_grid_size(drawing->reader, 2, drawing->line.length);
	for (size_t i = 0; i < drawing->line.length; i++)
		if (is_post(drawing->line.text[i]))
			APPEND(&drawing->posts, (Vertex)i);
	drawing->post = *span_trim(drawing->line).text;
	if (drawing->posts.count < 2)
		fail_at_column(drawing, drawing->line.length,
			       "at least two posts in the first line");
	drawing->maze = maze_create((uint32_t)(2 * drawing->posts.count - 1));
	drawing->maze.notation = NOTATION_ROOMS;
}

Maze read_drawn_maze(Reader *reader, Legend *legend)
{
	Drawing drawing = {.reader = reader, .legend = legend};
	bool follows_blank_line = false;
	for (Span line; reader_read_line(reader, &line);) {
		Span trimmed = span_trim(line);
		if (!trimmed.length || span_starts_with(trimmed, "#")) {
			follows_blank_line = true;
			continue;
		}
		drawing.line = (Span){line.text, 0};
		if (follows_blank_line && drawing.maze.row_count % 2 && is_post(*trimmed.text))
			read_row(&drawing); /* a row of rooms with no vertical wall */
		drawing.line = legend_encode(legend, span_trim_end(line));
		if (!drawing.posts.count)
			find_posts(&drawing);
		read_row(&drawing);
		follows_blank_line = false;
	}
	if (drawing.maze.row_count < 3 || drawing.maze.row_count % 2 == 0)
		reader_fail(reader, "truncated maze: the bottom wall is missing");
	vertices_free(&drawing.posts);
	return drawing.maze;
}
