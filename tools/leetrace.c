#include "cli/options.h"
#include "import/input.h"
#include "maze/trace.h"
#include "stream/passthrough.h"
#include "stream/route_line.h"
#include "stream/stream.h"

static const Option option_table[] = {
	{'r', "reverse", NULL, "reverse the order of the route"},
	{'m', "moves", NULL,
	 "print the moves from source to target, as N, E, S\n"
	 "and W"},
	{'k', "fewest-turns", NULL, "pick a shortest route with the fewest turns"},
	{'a', "all", NULL, "print every shortest route"},
	{'g', "stream", NULL,
	 "write the stream with route and path records, for\n"
	 "pathplot"},
	{0},
};

static const Tool tool = {
	.name = "leetrace",
	.operands = "[FILE]",
	.description =
		"Backtraces each wave of a stream from its nearest target, and prints the route:\n"
		"cells or rooms from target to source, or crossings from source to target.",
	.example = "mazegen 21 | leewave | leetrace -m",
	.options = option_table,
};

typedef struct {
	bool is_reversed, prints_moves, minimizes_turns, prints_all, writes_stream;
	Writer out;
	const Maze *maze;
} Printer;

static void print_route(void *context, const Vertices *route)
{
	Printer *printer = context;
	if (printer->writes_stream) {
		stream_write_cell_route(&printer->out, &(Route){route->items[0],
								route->items[route->count - 1],
								true,
								{.units = (Cost)route->count - 1},
								.path = *route});
	} else if (printer->prints_moves) {
		write_route_moves(&printer->out, printer->maze, route, printer->is_reversed);
	} else {
		write_route_cells(&printer->out, printer->maze, route, printer->is_reversed);
	}
}

static void print_routes(Printer *printer, Document *document)
{
	vertices_sort(&document->marks.sources);
	vertices_sort(&document->wave.nearest);
	Trace trace = {printer->maze, &document->marks.sources, &document->wave.nearest,
		       print_route, printer};
	if (!trace_routes(&trace, printer->prints_all        ? TRACE_ALL_ROUTES
				  : printer->minimizes_turns ? TRACE_FEWEST_TURNS
							     : TRACE_ANY_ROUTE))
		fail_at(document->location,
			"the labels do not lead back to a source; if the maze was edited, run "
			"leewave again");
}

static void require_wave(const Printer *printer, const Document *document)
{
	if (!printer->maze->row_count || !document->wave.kind)
		fail_at(document->location,
			printer->maze->row_count
				? "the maze has no wave record; pipe it through leewave first"
				: "the input has no maze; expected the output of leewave");
	if (!document->marks.targets.count || !document->marks.sources.count)
		fail_at(document->location,
			"the maze has no target; mark one with T, or give mazeparse -t");
	if (document->wave.kind == WAVE_QUICK && (printer->prints_all || printer->minimizes_turns))
		fail_at(document->location,
			"-a and -k require a complete wave; run leewave without -f");
	if (document->map.barrier.row_count)
		fail_at(document->location,
			"leewave ignores the barriers of dem2graph -x; solve this maze with "
			"dijkstra, or use mazeparse -x");
}

/* A wave that was stopped early does not prove that there is no route. */
static void print_no_route(Printer *printer, const Document *document)
{
	bool is_stopped = document->wave.kind == WAVE_STOPPED;
	if (!printer->writes_stream)
		write_text(&printer->out, is_stopped ? "The wave stopped short of a target.\n"
						     : "No path found.\n");
	else if (!is_stopped)
		stream_write_cell_route(&printer->out,
					&(Route){document->marks.sources.items[0],
						 .to = document->marks.targets.items[0]});
}

/* True if there is a route. */
static bool trace_document(Printer *printer, Document *document)
{
	printer->maze = &document->map.maze;
	require_wave(printer, document);
	if (printer->writes_stream) {
		stream_begin(&printer->out, document);
		pass_through_graph(&printer->out, document);
		stream_write_arcs(&printer->out, 'd', &document->answers.distances);
	}
	if (document->wave.nearest.count)
		print_routes(printer, document);
	else
		print_no_route(printer, document);
	if (printer->writes_stream)
		stream_end(&printer->out);
	writer_flush(&printer->out);
	return document->wave.nearest.count;
}

int main(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	Printer printer = {.out = writer_open_stdout()};
	for (int letter; (letter = options_next(&options));) {
		printer.is_reversed |= letter == 'r';
		printer.writes_stream |= letter == 'g';
		printer.prints_moves |= letter == 'm';
		printer.minimizes_turns |= letter == 'k';
		printer.prints_all |= letter == 'a';
	}
	if ((printer.prints_all && printer.minimizes_turns) ||
	    (printer.writes_stream && (printer.prints_moves || printer.is_reversed)))
		fail(printer.prints_all && printer.minimizes_turns
			     ? "-a and -k are mutually exclusive"
			     : "-g cannot be combined with -m or -r");
	Input input = input_open(options.operands[0], INPUT_STREAM);
	int status = EXIT_OK;
	for (Document document; input_read_document(&input, &document); document_free(&document))
		if (!trace_document(&printer, &document))
			status = EXIT_NO_ROUTE;
	input_close(&input);
	writer_close(&printer.out);
	return status;
}
