#include "import/maze_legend.h"

#include "base/utf8.h"

#include <ctype.h>

static const char default_walls[] = "#*Xx\u2588", default_open[] = ". ";
static const char default_sources[] = "SAsa", default_targets[] = "TEGBFtegbf";

/* Consumes one UTF-8 character of `rest`, and any variation selector after it. */
static Span take_character(Span *rest)
{
	Span character = utf8_take_character(rest);
	span_take_prefix(rest, "\ufe0f");
	return character;
}

/* Once the codes are exhausted, all further characters share the last one. */
static uint8_t get_code(Legend *legend, Span character)
{
	if ((unsigned char)*character.text < ASCII_CODES)
		return (uint8_t)*character.text;
	for (unsigned code = ASCII_CODES; code < legend->code_count; code++)
		if (span_is(character, legend->spellings[code]))
			return (uint8_t)code;
	if (legend->code_count < CODE_COUNT)
		memcpy(legend->spellings[legend->code_count++], character.text, character.length);
	return (uint8_t)(legend->code_count - 1);
}

static void define_characters(Legend *legend, const char *characters, Meaning meaning)
{
	for (Span rest = span_of(characters); rest.length;)
		legend->meanings[get_code(legend, take_character(&rest))] = (uint8_t)meaning;
}

static void define_marks(Legend *legend, const char *marks)
{
	Span codes = legend_encode(legend, span_of(marks));
	if (codes.length != 2 || codes.text[0] == codes.text[1])
		fail("invalid -m '%s'; expected two different characters, for the source and the "
		     "target",
		     marks);
	for (size_t i = 0; i < 2; i++) {
		if (legend->options.walls && legend_get_meaning(legend, codes.text[i]) == CHAR_WALL)
			fail("-w '%s' and -m '%s' have a character in common",
			     legend->options.walls, marks);
		legend->meanings[(unsigned char)codes.text[i]] = i ? CHAR_TARGET : CHAR_SOURCE;
	}
}

Legend legend_create(const MazeOptions *options, Document *document)
{
	Legend legend = {.options = options ? *options : (MazeOptions){0},
			 .document = document,
			 .code_count = ASCII_CODES};
	const char *walls = legend.options.walls;
	for (unsigned code = 0; code < ASCII_CODES; code++)
		legend.spellings[code][0] = (char)code;
	for (unsigned code = ' '; walls && code < CODE_COUNT; code++)
		legend.meanings[code] = CHAR_OPEN;
	define_characters(&legend, default_open, CHAR_OPEN);
	if (!legend.options.marks) {
		define_characters(&legend, default_sources, CHAR_SOURCE);
		define_characters(&legend, default_targets, CHAR_TARGET);
	}
	define_characters(&legend, walls ? walls : default_walls, CHAR_WALL);
	if (legend.options.marks)
		define_marks(&legend, legend.options.marks);
	if (legend.code_count == CODE_COUNT)
		fail("invalid -w; expected at most %d non-ASCII characters",
		     CODE_COUNT - ASCII_CODES - 3);
	return legend;
}

void legend_free(Legend *legend)
{
	byte_buffer_free(&legend->encoded);
}

void reject_legend_options(const MazeOptions *options, const char *format, SourceLocation location)
{
	if (options && (options->walls || options->marks))
		fail_at(location, "-%c applies only to a character maze, and this is %s",
			options->walls ? 'w' : 'm', format);
}

void legend_use_digits(Legend *legend)
{
	for (unsigned code = 0; !legend->options.walls && code < CODE_COUNT; code++)
		if (legend->meanings[code] < CHAR_SOURCE)
			legend->meanings[code] = code == '1'   ? CHAR_WALL
						 : code == '0' ? CHAR_OPEN
							       : CHAR_INVALID;
}

/* U+2500 to U+257F. */
static bool is_box_drawing(const char *spelling)
{
	return span_starts_with(span_of(spelling), "\xe2\x94") ||
	       span_starts_with(span_of(spelling), "\xe2\x95");
}

Span legend_encode(Legend *legend, Span line)
{
	unsigned char all_bits = 0;
	bool is_box_row = false;
	for (size_t i = 0; i < line.length; i++)
		all_bits |= (unsigned char)line.text[i];
	if (all_bits >= ASCII_CODES) {
		char *codes = byte_buffer_reserve(&legend->encoded, line.length);
		size_t count = 0;
		while (line.length) {
			uint8_t code = get_code(legend, take_character(&line));
			const char *spelling = legend->spellings[code];
			is_box_row |=
				is_box_drawing(spelling) && !strstr("\u2502\u2503\u2551", spelling);
			codes[count++] = (char)code;
		}
		line = (Span){codes, count};
	}
	legend->has_adjacent_box_rows |= is_box_row && legend->follows_box_row;
	legend->follows_box_row = line.length ? is_box_row : legend->follows_box_row;
	return line;
}

char legend_classify_cell(Legend *legend, char code, const RowLocation *row, size_t column,
			  size_t col)
{
	Meaning meaning = legend_get_meaning(legend, code);
	Marks *marks = &legend->document->marks;
	legend->seen[(unsigned char)code] = true;
	if (meaning == CHAR_WALL || meaning == CHAR_OPEN)
		return legend->cached_cells[(unsigned char)code] =
			       meaning == CHAR_WALL ? WALL : OPEN;
	if (meaning != CHAR_INVALID)
		APPEND(meaning == CHAR_SOURCE ? &marks->sources : &marks->targets,
		       (Vertex)(row->first_cell + col));
	else if (!legend->first_invalid.column)
		legend->first_invalid =
			(InvalidCharacter){row->location, column + 1, (uint8_t)code};
	return OPEN;
}

bool legend_has_visible_open(const Legend *legend, Span codes)
{
	if (!legend->options.walls)
		return legend_get_meaning(legend, OPEN) == CHAR_OPEN && span_contains(codes, OPEN);
	for (size_t i = 0; i < codes.length; i++)
		if (codes.text[i] != ' ' && legend_get_meaning(legend, codes.text[i]) == CHAR_OPEN)
			return true;
	return false;
}

/*
 * True if corridors lie between the rows of text and so have no cells: half blocks, box-drawing
 * lines on adjacent rows, underscores as horizontal walls, or dashes without posts.
 */
static bool has_thin_walls(const Legend *legend)
{
	const bool *seen = legend->seen;
	bool has_solid_wall = seen['+'];
	for (unsigned code = 1; code < legend->code_count; code++) {
		const char *spelling = legend->spellings[code];
		if (!seen[code] || legend->meanings[code] == CHAR_OPEN)
			continue;
		if (!strcmp(spelling, "\u2580") || !strcmp(spelling, "\u2584"))
			return true;
		has_solid_wall |= legend->meanings[code] == CHAR_WALL &&
				  !is_box_drawing(spelling) && !strstr("_|-", spelling);
	}
	return !has_solid_wall &&
	       (legend->has_adjacent_box_rows || (seen['|'] && (seen['_'] || seen['-'])));
}

void legend_check_characters(const Legend *legend)
{
	uint8_t code = legend->first_invalid.code;
	if (has_thin_walls(legend))
		fail_at(legend->document->location,
			"walls drawn as thin lines, with corridors between the rows of text, are "
			"not supported; redraw them with # or with +--+ and |");
	if (!legend->first_invalid.column)
		return;
	const char *advice =
		"define the walls with -w, as in -w '#', and the source and target marks with -m, "
		"as in -m ST";
	fail_at(legend->first_invalid.location, "column %zu: invalid character '%s'; %s%s",
		legend->first_invalid.column, legend->spellings[code],
		code < ' ' ? "expected a printable character" : advice,
		isdigit(code) ? ". For heights, use dem2graph" : "");
}

/* The first character seen with a given meaning, and one that conflicts with it. */
typedef struct {
	const char *first, *second;
} Conflict;

/* The two cases of a letter do not conflict, nor do T, E and G. */
static Conflict find_conflict(const Legend *legend, Meaning meaning)
{
	Conflict found = {0};
	for (unsigned code = 1; code < legend->code_count; code++) {
		const char *spelling = legend->spellings[code];
		if (!legend->seen[code] || legend->meanings[code] != meaning)
			continue;
		if (!found.first)
			found.first = spelling;
		else if (strcasecmp(spelling, found.first) != 0 &&
			 !(strchr("TEGteg", *spelling) && strchr("TEGteg", *found.first)))
			found.second = spelling;
	}
	return found;
}

void legend_check(const Legend *legend)
{
	const MazeOptions *options = &legend->options;
	SourceLocation location = legend->document->location;
	Conflict walls = find_conflict(legend, CHAR_WALL);
	Conflict sources = find_conflict(legend, CHAR_SOURCE),
		 targets = find_conflict(legend, CHAR_TARGET);
	legend_check_characters(legend);
	if (walls.second && !options->walls && !find_conflict(legend, CHAR_OPEN).first)
		fail_at(location,
			"ambiguous walls: '%s' and '%s' are both walls by default, so no cell is "
			"open; define the wall with -w, as in -w '%s'",
			walls.first, walls.second, walls.first);
	bool is_source_ambiguous = sources.second && !options->has_source;
	Conflict marks = is_source_ambiguous ? sources : targets;
	if (is_source_ambiguous || (targets.second && !options->has_target))
		fail_at(location,
			"ambiguous marks: '%s' and '%s' could mark the %s; define the source and "
			"target marks with -m, and the walls with -w",
			marks.first, marks.second, is_source_ambiguous ? "source" : "target");
	if (options->marks && !sources.first && !targets.first)
		fail_at(location, "neither character of -m '%s' is in this maze", options->marks);
}
