/*
 * Mazes with one character per cell. Whether a blank is an open cell, spacing or indentation
 * depends on the whole file, so rows are buffered from the first one that contains a blank. Packed
 * rows of equal length go directly into the maze.
 */
#include "import/maze_readers.h"

#include "base/memory.h"
#include "import/maze_preamble.h"
#include "maze/row.h"

enum { MIN_BORDER_WALLS = 3 };

typedef struct {
	Reader *reader;
	Legend *legend;
	Maze maze;
	StringList buffered;   /* encoded */
	bool has_visible_open; /* some open cell is a character other than a blank */
} TextMaze;

/* The layout of the buffered rows. Lengths exclude the indentation. */
typedef struct {
	size_t indent;
	size_t max_length; /* without trailing blanks */
	size_t raw_length; /* with trailing blanks; 0 if the rows differ */
	bool has_inner_blanks;
	size_t pitch; /* the greatest common divisor of the non-blank columns */
} Layout;

static void add_row(TextMaze *text, Span line, size_t indent, size_t pitch, SourceLocation location)
{
	Legend *legend = text->legend;
	char *cells = append_maze_row(text->reader, &text->maze);
	size_t col = 0, col_count = text->maze.col_count,
	       end = MIN(line.length, indent + col_count * pitch);
	RowLocation row = {location, (text->maze.row_count - 1) * col_count};
	for (size_t i = indent; i < end; col++, i += pitch)
		cells[col] = legend_read_cell(legend, line.text[i], &row, i, col);
	for (; col < col_count; col++) /* past the end of a short line */
		cells[col] = legend_read_cell(legend, ' ', &row, end, col);
}

/* The fast path for a row of # and dots as long as the previous rows. False for any other. */
static bool add_plain_row(TextMaze *text, Span line)
{
	Maze *maze = &text->maze;
	Legend *legend = text->legend;
	if (!maze->row_count || line.length != maze->col_count || text->buffered.count ||
	    legend_get_meaning(legend, WALL) != CHAR_WALL ||
	    legend_get_meaning(legend, OPEN) != CHAR_OPEN)
		return false;
	if (BEST_KERNEL(copy_row)(append_maze_row(text->reader, maze), line)) {
		maze->row_count--;
		return false;
	}
	legend->seen[(unsigned char)*line.text] = true;
	legend->seen[OPEN] = legend->seen[OPEN] || span_contains(line, OPEN);
	text->has_visible_open |= legend->seen[OPEN];
	return true;
}

static void read_rows(TextMaze *text)
{
	Maze *maze = &text->maze;
	for (Span raw; reader_read_line(text->reader, &raw);) {
		if (add_plain_row(text, raw))
			continue;
		require_grid_size(text->reader, 1, MAX(raw.length, 1));
		raw = legend_encode(text->legend, raw);
		Span line = span_trim_end(raw);
		text->has_visible_open =
			text->has_visible_open || legend_has_visible_open(text->legend, line);
		if (text->buffered.count || span_contains(line, ' ') ||
		    (!maze->row_count && span_contains(line, '\t')) ||
		    (line.length < raw.length && !text->has_visible_open) ||
		    (maze->row_count && line.length && line.length != maze->col_count)) {
			if (raw.length)
				strings_add(&text->buffered, raw, text->reader->line);
		} else if (line.length) {
			if (!maze->row_count)
				*maze = maze_create((uint32_t)line.length);
			if (!add_plain_row(text, line))
				add_row(text, line, 0, 1, reader_locate(text->reader));
		}
	}
}

static bool is_border(const Legend *legend, Span row)
{
	return measure_line(legend, row).wall_count >= MIN_BORDER_WALLS;
}

/* Common leading blanks are indentation if open cells are visible, or a border follows them. */
static size_t measure_indent(const TextMaze *text)
{
	size_t indent = SIZE_MAX, row_count = 0, aligned_count = 0;
	Span top = {0}, bottom = {0};
	for (size_t i = 0; !text->maze.row_count && i < text->buffered.count; i++) {
		Span row = strings_get(&text->buffered, i), trimmed = span_trim(row);
		size_t blanks = (size_t)(trimmed.text - row.text);
		if (!trimmed.length)
			continue;
		aligned_count = blanks < indent ? 1 : aligned_count + (blanks == indent);
		indent = MIN(indent, blanks);
		top = row_count++ ? top : trimmed;
		bottom = trimmed;
	}
	if (!row_count || !indent || legend_get_meaning(text->legend, ' ') == CHAR_WALL)
		return 0;
	bool has_border = row_count >= MIN_BORDER_WALLS && 3 * aligned_count >= 2 * row_count &&
			  is_border(text->legend, top) && is_border(text->legend, bottom);
	return text->has_visible_open || has_border ? indent : 0;
}

static size_t compute_gcd(size_t a, size_t b)
{
	while (b) {
		size_t remainder = a % b;
		a = b;
		b = remainder;
	}
	return a;
}

static Layout measure_layout(const TextMaze *text)
{
	Layout layout = {.indent = measure_indent(text)};
	for (size_t i = 0; i < text->buffered.count; i++) {
		Span raw = strings_get(&text->buffered, i), line = span_trim_end(raw);
		if (!line.length)
			continue;
		raw = span_skip(raw, layout.indent);
		line = span_skip(line, layout.indent);
		layout.raw_length =
			!layout.max_length || raw.length == layout.raw_length ? raw.length : 0;
		layout.max_length = MAX(layout.max_length, line.length);
		layout.has_inner_blanks |= span_contains(line, ' ');
		for (size_t col = 1; layout.pitch != 1 && col < line.length; col++)
			if (!is_blank(line.text[col]))
				layout.pitch = compute_gcd(col, layout.pitch);
	}
	return layout;
}

/* For a pitch above 1: true if blanks are spacing, as shown by visible open cells or a border. */
static bool is_spaced(const TextMaze *text)
{
	const StringList *buffered = &text->buffered;
	size_t top = 0;
	if (text->maze.col_count > 1)
		return false;
	while (!span_trim(strings_get(buffered, top)).length)
		top++;
	LineShape border = measure_line(text->legend, strings_get(buffered, top));
	return text->has_visible_open || border.invalid_count ||
	       (border.wall_count >= MIN_BORDER_WALLS && buffered->count >= MIN_BORDER_WALLS);
}

/* Trailing blanks in rows of equal length are cells, unless a full column precedes them. */
static size_t measure_ragged_width(const TextMaze *text, const Layout *layout)
{
	size_t width = MAX(layout->max_length, text->maze.col_count);
	for (size_t i = 0;
	     layout->raw_length > width && !text->maze.row_count && i < text->buffered.count; i++) {
		Span row = span_trim_end(strings_get(&text->buffered, i));
		if (row.length && row.length < layout->indent + width)
			return layout->raw_length;
	}
	return width;
}

/* Pads the existing rows with blanks, and renumbers their marks. */
static void widen_maze(TextMaze *text, uint32_t col_count)
{
	Maze old = text->maze;
	Marks *found = &text->legend->document->marks;
	Vertices *marks[] = {&found->sources, &found->targets};
	char blank = legend_get_meaning(text->legend, ' ') == CHAR_WALL ? WALL : OPEN;
	require_grid_size(text->reader, (uint64_t)old.row_count + 1, col_count);
	text->maze = maze_create(col_count);
	for (size_t row = 0; row < old.row_count; row++)
		memcpy(memset(maze_add_row(&text->maze), blank, col_count), maze_get_row(&old, row),
		       old.col_count);
	for (size_t kind = 0; kind < 2; kind++)
		for (size_t i = 0; i < marks[kind]->count; i++)
			marks[kind]->items[i] +=
				marks[kind]->items[i] / old.col_count * (col_count - old.col_count);
	maze_free(&old);
}

/* If rows may be short, a trailing line of numbers or words could be misread as a row. */
static void reject_footer(const TextMaze *text, size_t last)
{
	const StringList *buffered = &text->buffered;
	Span line = span_trim(strings_get(buffered, last));
	size_t top_length = text->maze.row_count ? text->maze.col_count
						 : span_trim(strings_get(buffered, 0)).length;
	if (line.length != top_length && is_preamble_text(text->legend, line))
		fail_at((SourceLocation){text->reader->name, buffered->items[last].line},
			"this line is not a row of the maze; remove the text that follows the "
			"grid");
}

static void add_buffered_rows(TextMaze *text)
{
	Maze *maze = &text->maze;
	const StringList *buffered = &text->buffered;
	Layout layout = measure_layout(text);
	bool has_spacing = layout.pitch > 1 && is_spaced(text);
	/* If blanks are cells, an editor may have trimmed trailing ones. */
	bool is_ragged =
		has_spacing ? !text->has_visible_open
			    : layout.has_inner_blanks || (!text->has_visible_open &&
							  layout.raw_length > layout.max_length);
	size_t pitch = has_spacing ? layout.pitch : 1, end = buffered->count;
	size_t width =
		has_spacing ? layout.max_length / pitch + 1 : measure_ragged_width(text, &layout);
	while (end && !span_trim(strings_get(buffered, end - 1)).length)
		end--;
	if (end)
		reject_footer(text, end - 1);
	if (is_ragged && width != maze->col_count)
		widen_maze(text, (uint32_t)width);
	for (size_t i = 0; i < end; i++) {
		SourceLocation location = {text->reader->name, buffered->items[i].line};
		Span raw = strings_get(buffered, i), line = span_trim_end(raw);
		size_t cell_count =
			line.length ? (line.length - layout.indent + pitch - 1) / pitch : 0;
		if (!cell_count && !(is_ragged && !text->has_visible_open && maze->row_count &&
				     raw.length + pitch > layout.indent + maze->col_count * pitch))
			continue;
		if (!maze->col_count)
			*maze = maze_create((uint32_t)cell_count);
		if (!is_ragged && cell_count != maze->col_count) {
			legend_check_characters(text->legend);
			require_row_length(location, line.length, cell_count, maze);
		}
		add_row(text, line, layout.indent, pitch, location);
	}
}

Maze read_maze_text(Reader *reader, Legend *legend)
{
	TextMaze text = {.reader = reader, .legend = legend};
	read_rows(&text);
	add_buffered_rows(&text);
	strings_free(&text.buffered);
	require_grid_size(reader, text.maze.row_count, text.maze.col_count);
	return text.maze;
}
