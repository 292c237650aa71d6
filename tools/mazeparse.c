#include "base/memory.h"
#include "cli/options.h"
#include "import/input.h"
#include "maze/clearance.h"
#include "maze/openings.h"
#include "stream/locate.h"
#include "stream/passthrough.h"

static const Option option_table[] = {
	{'s', "source", "CELL",
	 "a source, as ROW,COL from 1,1 or @X,Y, in place of\n"
	 "the file's"},
	{'t', "target", "CELL", "a target, in place of the file's"},
	{'w', "walls", "CHARS", "these characters are walls, and all others are open"},
	{'m', "marks", "XY", "X marks the source, and Y the target"},
	{'x', "obstacle", "CELL:CELL", "wall off the rectangle with these corners"},
	{'c', "clearance", "RADIUS",
	 "keep this clear of walls: in cells, or in metres as\n"
	 "0.22m"},
	{0},
};

static const Tool tool = {
	.name = "mazeparse",
	.operands = "[FILE]",
	.description =
		"Reads a maze of characters, 0s and 1s or drawn walls, a Moving AI map, an image,\n"
		"a ROS map or a stream, and writes it as a stream.",
	.example = "printf 'S.#\\n#.T\\n' | mazeparse | leewave | leetrace",
	.options = option_table,
};

typedef struct {
	MazeOptions legend;
	StringList sources, targets, rectangles;
	double clearance;
	bool is_in_metres;
} Settings;

static void set_clearance(Settings *settings, const char *argument)
{
	Span number = span_of(argument);
	settings->is_in_metres = number.length && number.text[number.length - 1] == 'm';
	number.length -= settings->is_in_metres;
	if (span_contains(number, ',') || !parse_real(span_trim(number), &settings->clearance) ||
	    settings->clearance < 0 || settings->clearance > 1e10)
		fail("invalid -c '%s'; expected a radius in cells, as in 4.4, or in metres, as in "
		     "0.22m",
		     argument);
	if (!settings->is_in_metres && settings->clearance > 0 && settings->clearance < 1)
		fail("invalid -c %s: a radius below 1 cell has no effect; for metres, write -c %sm",
		     argument, argument);
}

static void apply_option(Settings *settings, const Options *options)
{
	if (options->key == 'c')
		set_clearance(settings, options->value);
	else if (options->key == 'w')
		settings->legend.walls = options->value;
	else if (options->key == 'm')
		settings->legend.marks = options->value;
	else
		strings_add(options->key == 's'   ? &settings->sources
			    : options->key == 't' ? &settings->targets
						  : &settings->rectangles,
			    span_of(options->value), 0);
}

static double get_clearance_in_cells(const Document *document, const Settings *settings)
{
	const Georef *georef = &document->map.georef;
	if (!settings->is_in_metres)
		return settings->clearance;
	if (georef->unit != UNIT_METRES || georef->dx <= 0 || georef->dx != georef->dy)
		fail_at(document->location,
			"this maze has no resolution in metres; give -c in cells, or read a ROS "
			"map by its YAML file");
	/* In floating point, 0.15 / 0.05 is slightly below 3. */
	double cells = MIN(settings->clearance / georef->dx * (1 + 1e-12), 1e10);
	if (cells > 0 && cells < 1)
		warn_at(document->location, "-c %gm has no effect, since the cell size is %g m",
			settings->clearance, georef->dx);
	return cells;
}

static void replace_marks(const Document *document, const StringList *argument, const char *role,
			  Vertices *marks)
{
	if (argument->count)
		marks->count = 0;
	require_cells(&document->map, argument,
		      (VertexSpec){.role = role, .location = document->location},
		      document->map.maze.notation == NOTATION_ROOMS ? 2 : 1, marks);
}

static RowCol find_corner(const Document *document, Span text)
{
	const Map *map = &document->map;
	Vertex cell = find_cell(
		map, (VertexSpec){span_trim(text), "the corner", .location = document->location},
		map->maze.notation == NOTATION_ROOMS ? 2 : 1);
	if (cell == NO_VERTEX)
		exit_failure();
	return map_get_row_col(map, cell);
}

static void fill_rectangle(Document *document, Span corners)
{
	bool has_two_corners = span_contains(corners, ':');
	RowCol a = find_corner(document, span_take_until(&corners, ':'));
	RowCol b = has_two_corners ? find_corner(document, corners) : a;
	uint32_t left = MIN(a.col, b.col), right = MAX(a.col, b.col);
	for (uint32_t row = MIN(a.row, b.row); row <= MAX(a.row, b.row); row++)
		memset(maze_get_row(&document->map.maze, row) + left, WALL, right - left + 1);
}

static void require_marks_open(const Document *document, const char *source, const char *target)
{
	require_traversable(&document->map, &document->marks.sources, source, document->location);
	require_traversable(&document->map, &document->marks.targets, target, document->location);
}

static void prepare_maze(Document *document, const Settings *settings, bool is_from_stream)
{
	Map *map = &document->map;
	Marks *marks = &document->marks;
	reset_maze_document(document);
	if (is_from_stream)
		reject_legend_options(&settings->legend, "a stream", document->location);
	double clearance = get_clearance_in_cells(document, settings);
	bool has_cell_size = map->georef.dx > 0; /* its border openings are not endpoints */
	/* A rotated ROS map has no valid coordinates. */
	if (!is_from_stream && !map->georef.is_georeferenced)
		map->georef = (Georef){0};
	replace_marks(document, &settings->sources, "the source", &marks->sources);
	replace_marks(document, &settings->targets, "the target", &marks->targets);
	for (size_t i = 0; i < settings->rectangles.count; i++)
		fill_rectangle(document, strings_get(&settings->rectangles, i));
	if (settings->rectangles.count)
		require_marks_open(document, "with -x, the source", "with -x, the target");
	if (clearance >= 1) {
		maze_inflate_walls(&map->maze, clearance);
		require_marks_open(document, "with the clearance, the source",
				   "with the clearance, the target");
	}
	Vertex openings[2];
	if (!is_from_stream && !has_cell_size && !marks->sources.count && !marks->targets.count &&
	    maze_find_two_openings(&map->maze, openings)) {
		APPEND(&marks->sources, openings[0]);
		APPEND(&marks->targets, openings[1]);
	}
}

int main(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	Settings settings = {0};
	while (options_next(&options))
		apply_option(&settings, &options);
	settings.legend.has_source = settings.sources.count;
	settings.legend.has_target = settings.targets.count;
	Input input = input_open(options.operands[0], INPUT_MAZE);
	input.maze_options = &settings.legend;
	Writer out = writer_open_stdout();
	for (Document document; input_read_document(&input, &document); document_free(&document)) {
		prepare_maze(&document, &settings, input.is_stream);
		pass_through_maze(&out, &document);
	}
	input_close(&input);
	writer_close(&out);
	strings_free(&settings.sources);
	strings_free(&settings.targets);
	strings_free(&settings.rectangles);
	return EXIT_OK;
}
