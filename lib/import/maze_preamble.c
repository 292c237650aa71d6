/*
 * A line is skipped only if it cannot be a row of the grid below it. Declared sizes are checked
 * against the grid, which detects a corrupt first row or a missing last row.
 */
#include "import/maze_preamble.h"

#include "table/table.h"

#include <ctype.h>

enum { MAX_SIZES_PER_LINE = 6, MAX_SIZE_DIGITS = 6, MIN_WORD_LETTERS = 3 };

bool is_cell_separator(const Legend *legend, char code)
{
	return span_contains(span_of(CELL_SEPARATORS), code) &&
	       (is_blank(code) || legend_get_meaning(legend, code) < CHAR_WALL);
}

Span peek_cell_line(Reader *reader, size_t *offset)
{
	for (Span line; reader_peek_line(reader, offset, &line);)
		if (!span_consists_of(line, CELL_SEPARATORS))
			return line;
	return span_of("");
}

bool has_empty_corner(Span line)
{
	return span_starts_with(line, ",") || span_starts_with(line, "\"\"");
}

LineShape measure_line(const Legend *legend, Span codes)
{
	LineShape shape = {0};
	for (size_t i = 0; i < codes.length; i++) {
		Span field = {codes.text + i, 0};
		for (; i < codes.length && !is_cell_separator(legend, codes.text[i]); i++) {
			field.length++;
			Meaning meaning = legend_get_meaning(legend, codes.text[i]);
			shape.digit_count += is_digit(codes.text[i]);
			shape.wall_count += meaning == CHAR_WALL;
			shape.invalid_count += meaning == CHAR_INVALID;
		}
		shape.field_count += field.length > 0;
		shape.number_count += field.length && is_number(field);
		shape.character_count += field.length;
		shape.max_field_length = MAX(shape.max_field_length, field.length);
	}
	return shape;
}

/* True if a run of letters contains MIN_WORD_LETTERS distinct letters. */
static bool has_word(Span codes)
{
	uint32_t letters = 0;
	for (size_t i = 0, count = 0; i < codes.length; i++) {
		int letter = tolower((unsigned char)codes.text[i]) - 'a';
		if (letter < 0 || letter > 'z' - 'a') {
			letters = count = 0;
		} else if (!(letters >> letter & 1)) {
			letters |= UINT32_C(1) << letter;
			if (++count == MIN_WORD_LETTERS)
				return true;
		}
	}
	return false;
}

typedef enum { LINE_ROW, LINE_COMMENT, LINE_TITLE, LINE_SIZES } LineKind;

/* A non-empty line, and its kind if it is not a row. */
typedef struct {
	LineShape shape;
	size_t length, raw_length; /* without and with the surrounding blanks */
	size_t end_offset;         /* for lookahead from the next line */
	LineKind kind;
	bool starts_with_hash;
	bool has_only_cells;      /* it has no open character except blanks */
	bool has_nonbinary_digit; /* it has a digit above 1 that the legend does not define */
	DeclaredSizes sizes;      /* of the size lines up to this one */
} Candidate;

/* True for a few integers, such as "10 20" or "10x20", which it appends to `sizes`. */
static bool parse_size_line(Span line, DeclaredSizes *sizes)
{
	for (size_t count = 1; line.length; count++) {
		Span digits = span_take_run(&line, DIGITS);
		uint64_t number;
		if (digits.length > MAX_SIZE_DIGITS || count > MAX_SIZES_PER_LINE ||
		    !parse_uint(digits, UINT32_MAX, &number))
			return false;
		if (sizes->count < MAX_SIZES)
			sizes->numbers[sizes->count++] = number;
		span_take_run(&line,
			      count == 1 && span_contains_any(line, DIGITS) ? " \t,;xX" : " \t,;");
	}
	return true;
}

static bool is_title(const Legend *legend, Span codes)
{
	LineShape shape = measure_line(legend, codes);
	return has_word(codes) && 2 * shape.wall_count < shape.character_count;
}

bool is_preamble_text(const Legend *legend, Span codes)
{
	return is_title(legend, codes) || (parse_size_line(codes, &(DeclaredSizes){0}) &&
					   !measure_line(legend, codes).wall_count);
}

static bool is_underline(Span line)
{
	return line.length > 2 && span_contains(span_of("=-~"), *line.text) &&
	       !memcmp(line.text, line.text + 1, line.length - 1);
}

/* `above` is the previous line, or NULL. The numbers of a size line are added to `line`. */
static LineKind get_line_kind(const Legend *legend, Span codes, Candidate *line,
			      const Candidate *above, bool has_hash_comments)
{
	const LineShape *shape = &line->shape;
	bool follows_title = above && above->kind != LINE_SIZES;
	bool is_bare_hash = span_is(codes, "#");
	if ((follows_title && is_underline(codes) && !shape->wall_count) ||
	    (has_hash_comments && is_comment(codes) && (shape->invalid_count || is_bare_hash)))
		return LINE_COMMENT;
	if (follows_title && above->starts_with_hash &&
	    (is_bare_hash ||
	     (span_starts_with(codes, "# ") && 2 * shape->wall_count < shape->character_count)))
		return LINE_TITLE;
	/* A cell position such as "0 1" may follow a size line, but cannot be the first one. */
	bool is_binary = shape->field_count > 1 && shape->max_field_length == 1 &&
			 !line->has_nonbinary_digit && !legend->options.walls;
	DeclaredSizes sizes = line->sizes;
	if ((!is_binary || (above && !follows_title)) && parse_size_line(codes, &sizes)) {
		line->sizes = sizes;
		return LINE_SIZES;
	}
	/* A header above named rows is left to the matrix reader. */
	return is_title(legend, codes) && !has_empty_corner(codes) ? LINE_TITLE : LINE_ROW;
}

static Candidate classify_line(Legend *legend, Span text, const Candidate *above,
			       bool has_hash_comments)
{
	Span codes = legend_encode(legend, span_trim(text));
	Candidate line = {.shape = measure_line(legend, codes),
			  .length = codes.length,
			  .raw_length = text.length,
			  .has_only_cells = !legend_has_visible_open(legend, codes),
			  .starts_with_hash = span_starts_with(codes, "#")};
	for (size_t i = 0; i < codes.length; i++)
		line.has_nonbinary_digit |=
			codes.text[i] > '1' && codes.text[i] <= '9' &&
			legend_get_meaning(legend, codes.text[i]) == CHAR_INVALID;
	line.sizes = above ? above->sizes : (DeclaredSizes){0};
	line.kind = get_line_kind(legend, codes, &line, above, has_hash_comments);
	return line;
}

/* True if `line` could be a row of the same grid as `row`. */
static bool is_possible_row(const Candidate *line, const Candidate *row)
{
	const LineShape *shape = &line->shape;
	bool has_same_length = line->length == row->length, is_binary = !line->has_nonbinary_digit;
	if (line->kind == LINE_TITLE) {
		/* A matrix row may have one corrupt cell, as in inf,1,0,0. */
		if (is_binary && row->shape.number_count > 2 &&
		    shape->number_count + 1 >= row->shape.field_count)
			return true;
		return !shape->invalid_count && has_same_length &&
		       (shape->field_count == 1 || row->shape.field_count > 1);
	}
	if (line->kind != LINE_SIZES)
		return line->kind == LINE_ROW;
	if (shape->field_count == 1 && is_binary && has_same_length)
		return true;
	/* Above a binary matrix with two columns, "5 2" is a size line. */
	if (shape->field_count == 2 && !is_binary && !row->has_nonbinary_digit)
		return false;
	return (row->shape.digit_count || !shape->invalid_count) &&
	       shape->field_count == row->shape.field_count &&
	       shape->character_count == row->shape.character_count;
}

static bool declares_size(const DeclaredSizes *sizes, uint64_t height, uint64_t width)
{
	for (size_t i = 0; i < sizes->count; i++) {
		uint64_t size = sizes->numbers[i],
			 next = i + 1 < sizes->count ? sizes->numbers[i + 1] : 0;
		if (size == height ? next == width || height == width || sizes->count == 1
				   : size == width && next == height)
			return true;
	}
	return false;
}

/* A size may count the cells, or the rooms between walls. */
static bool matches_grid(const DeclaredSizes *sizes, uint64_t height, uint64_t width)
{
	bool has_rooms = height % 2 && width % 2 && height > 3;
	return declares_size(sizes, height, width) ||
	       (has_rooms && declares_size(sizes, height / 2, width / 2));
}

/*
 * In a maze of digit walls and blanks, rows have the syntax of size lines. So the preamble ends at
 * the first line that consists of cells, unless another end declares the size of the grid below it.
 * `count` is the estimate from the shapes of the lines, the last of which is a row.
 */
static size_t separate_digit_rows(Reader *reader, Legend *legend, const Candidate *lines,
				  size_t count, size_t last)
{
	size_t estimate = count, height = 0, width = 0;
	bool has_sizes = count && lines[count - 1].sizes.count;
	while (!has_sizes && count < last && lines[count].kind == LINE_SIZES &&
	       !lines[count].has_only_cells)
		count++;
	size_t first = count, offset = count ? lines[count - 1].end_offset : 0;
	while (first && lines[first - 1].kind == LINE_SIZES && lines[first - 1].has_only_cells)
		first--;
	for (Span row; reader_peek_line(reader, &offset, &row); height += row.length > 0) {
		if ((first == estimate && first == count) ||
		    legend_has_visible_open(legend, legend_encode(legend, row)))
			return estimate;
		width = MAX(width, row.length);
	}
	const DeclaredSizes *top = &lines[first].sizes;
	bool is_short = lines[first].raw_length < width;
	/* One number suffices to declare a square, so that is left to the second pass. */
	for (int pass = 0; pass < 2; pass++)
		for (size_t end = MAX(first, 1); end <= count; end++) {
			const DeclaredSizes *sizes = &lines[end - 1].sizes;
			size_t row_count = height + count - end;
			if (row_count > 1 && (pass || row_count != width) &&
			    (end == first || is_short || sizes->count > 1) &&
			    (matches_grid(sizes, row_count, width) ||
			     matches_grid(sizes, row_count, (width + 1) / 2)))
				return end;
		}
	/* A short line with the right width is a size, so that a truncated grid is reported. */
	return MIN(estimate, first + (is_short && top->count == 2 && top->numbers[1] == width));
}

/* Classifies the first non-empty lines into `lines`, and returns how many precede the grid. */
static size_t count_preamble_lines(Reader *reader, Legend *legend, bool has_hash_comments,
				   Candidate *lines)
{
	size_t count = 0, offset = 0, preamble_count = 0;
	for (Span line;
	     count < MAX_TITLE_ROWS && (line = peek_cell_line(reader, &offset)).length;) {
		lines[count] = classify_line(legend, line, count ? &lines[count - 1] : NULL,
					     has_hash_comments);
		lines[count].end_offset = offset;
		if (lines[count++].kind == LINE_ROW)
			break;
	}
	/* The last line examined is a row, even if it resembles a size line. */
	while (preamble_count + 1 < count &&
	       !is_possible_row(&lines[preamble_count], &lines[count - 1]))
		preamble_count++;
	return count > 1 && legend->options.walls
		       ? separate_digit_rows(reader, legend, lines, preamble_count, count - 1)
		       : preamble_count;
}

DeclaredSizes skip_maze_preamble(Reader *reader, const MazeOptions *options, bool has_hash_comments)
{
	Legend legend = legend_create(options, NULL);
	Candidate lines[MAX_TITLE_ROWS];
	DeclaredSizes sizes = {0};
	size_t count = count_preamble_lines(reader, &legend, has_hash_comments, lines), index = 0;
	for (Span line; index < count && reader_read_line(reader, &line);) {
		SourceLocation location = sizes.count ? sizes.location : reader_locate(reader);
		if (!span_consists_of(line, CELL_SEPARATORS))
			sizes = lines[index++].sizes;
		sizes.location = location;
	}
	legend_free(&legend);
	return sizes;
}

void require_declared_size(const DeclaredSizes *sizes, const Maze *maze)
{
	if (sizes->count && !matches_grid(sizes, maze->row_count, maze->col_count))
		fail_at(sizes->location,
			"the size on this line does not match the grid, which has %zu rows of %zu "
			"cells; correct the grid or remove the line",
			(size_t)maze->row_count, (size_t)maze->col_count);
}
