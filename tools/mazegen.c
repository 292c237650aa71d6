#include "base/memory.h"
#include "cli/options.h"
#include "cli/series.h"
#include "maze/generate.h"

#include <inttypes.h>
#include <stdio.h>

static const Option option_table[] = {
	{'s', "seed", "SEED", "the same seed gives the same maze (default: random)"},
	{'n', "count", "COUNT", "write COUNT mazes, with seeds SEED, SEED+1, ..."},
	{'k', "kind", "KIND", "perfect (the default), braided, scatter or rooms"},
	{0},
};

static const Tool tool = {
	.name = "mazegen",
	.operands = "SIZE",
	.description =
		"Writes solvable mazes, with a source and a target, as a stream.\n"
		"SIZE is N or ROWSxCOLS, walls included.",
	.example = "mazegen 21 | leewave | leetrace -g | pathplot",
	.options = option_table,
};

typedef struct {
	Series series;
	uint32_t rows, cols;
	MazeKind kind;
} Settings;

static MazeKind parse_kind(const char *name)
{
	for (MazeKind kind = 0; kind < MAZE_KIND_COUNT; kind++)
		if (span_equals_nocase(span_of(name), maze_get_kind_name(kind)))
			return kind;
	fail("-k takes perfect, braided, scatter or rooms, not '%s'", name);
}

static Settings parse_options(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	Settings settings = {.series = series_new()};
	for (int letter; (letter = options_next(&options));) {
		if (letter == 's' || letter == 'n')
			series_apply_option(&settings.series, &options);
		else
			settings.kind = parse_kind(options.value);
	}
	options_parse_size(&options, &settings.rows, &settings.cols);
	if (settings.rows == 1 && settings.cols == 1)
		fail("a maze needs two cells or more, for its source and its target");
	return settings;
}

static void make_maze(Document *document, const void *context, uint64_t seed)
{
	const Settings *settings = context;
	Vertex source, target;
	map_set_maze(&document->map, maze_generate(settings->kind, settings->rows, settings->cols,
						   seed, &source, &target));
	APPEND(&document->marks.sources, source);
	APPEND(&document->marks.targets, target);
	char text[64];
	snprintf(text, sizeof text, "mazegen seed %" PRIu64 " kind %s", seed,
		 maze_get_kind_name(settings->kind));
	document_add_parameters(document, span_of(text));
}

int main(int argc, char **argv)
{
	Settings settings = parse_options(argc, argv);
	series_write(settings.series, make_maze, &settings);
	return EXIT_OK;
}
