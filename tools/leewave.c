#include "base/memory.h"
#include "cli/options.h"
#include "import/input.h"
#include "maze/wave.h"
#include "stream/passthrough.h"
#include "stream/stream.h"

#include <stdlib.h>

static const Option option_table[] = {
	{'a', "all", NULL, "label every reachable cell"},
	{'d', "distances", NULL,
	 "add a d record with each labelled cell's full\n"
	 "distance"},
	{'f', "fast", NULL,
	 "use goal-directed search, which labels at least one\n"
	 "shortest route"},
	{'l', "limit", "N", "stop after N steps"},
	{0},
};

static const Tool tool = {
	.name = "leewave",
	.operands = "[FILE]",
	.description =
		"Runs Lee's algorithm, a breadth-first search, on each maze of a stream.\n"
		"Labels cells with the last digit of their distance, up to the nearest target.",
	.example = "mazegen 21 | leewave | pathplot",
	.options = option_table,
};

typedef struct {
	bool flood, distances, is_fast;
	uint32_t max_steps;
} Settings;

static void write_distances(Writer *out, const Maze *maze, const WaveLog *log)
{
	for (Vertex row = 0, cell = 0; row < maze->row_count; row++)
		for (Vertex col = 0; col < maze->col_count; col++, cell++)
			if (is_digit(maze_get_row(maze, row)[col]))
				stream_write_pair(out, 'd', NULL, log->origins[cell], cell,
						  log->distances[cell], 0);
}

static void run_wave(Writer *out, Document *document, const Settings *settings)
{
	Maze *maze = &document->map.maze;
	WaveLog log = {0};
	Wave wave = {&document->marks.sources, &document->marks.targets, settings->flood,
		     settings->max_steps, settings->distances ? &log : NULL};
	reset_maze_document(document);
	if (!wave.sources->count)
		fail_at(document->location,
			"the maze has no source; mark one with S, or give mazeparse -s");
	if (settings->distances) {
		log.distances = allocate(map_count_cells(&document->map), sizeof *log.distances);
		log.origins = allocate(map_count_cells(&document->map), sizeof *log.origins);
	}
	document->wave.kind = settings->is_fast ? WAVE_QUICK : WAVE_FULL;
	/* Hadlock's search needs a target, and supports neither -l nor -d. */
	if (settings->is_fast && wave.targets->count && !wave.log &&
	    wave.max_steps == NO_STEP_LIMIT)
		wave_run_goal_directed(maze, wave.sources, wave.targets, &document->wave.nearest);
	else if (!wave_run(maze, &wave, &document->wave.nearest))
		document->wave.kind = WAVE_STOPPED;
	if (!wave.log) {
		pass_through_maze(out, document);
		return;
	}
	stream_begin(out, document);
	pass_through_graph(out, document);
	write_distances(out, maze, &log);
	stream_end(out);
	free(log.distances);
	free(log.origins);
}

int main(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	Settings settings = {.max_steps = NO_STEP_LIMIT};
	for (int letter; (letter = options_next(&options));) {
		settings.flood |= letter == 'a';
		settings.distances |= letter == 'd';
		settings.is_fast |= letter == 'f';
		if (letter == 'l')
			settings.max_steps =
				(uint32_t)options_parse_uint(&options, 0, NO_STEP_LIMIT);
	}
	if (settings.flood && settings.is_fast)
		fail("-a and -f are mutually exclusive");
	Input input = input_open(options.operands[0], INPUT_STREAM);
	Writer out = writer_open_stdout();
	for (Document document; input_read_document(&input, &document); document_free(&document))
		run_wave(&out, &document, &settings);
	input_close(&input);
	writer_close(&out);
	return EXIT_OK;
}
