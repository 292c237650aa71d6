#include "cli/options.h"
#include "import/input.h"
#include "maze/smooth.h"
#include "stream/passthrough.h"
#include "stream/stream.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const Tool tool = {
	.name = "pathsmooth",
	.operands = "[FILE]",
	.description =
		"Reduces each path in a maze to waypoints, joined by straight segments that\n"
		"touch no wall. The route's cost becomes their length.",
	.example = "mazegen -k rooms 41 | leewave | leetrace -g | pathsmooth | pathplot",
};

enum { LENGTH_DECIMALS = 8 };

static const char cannot_smooth[] =
	"straight legs would ignore what it went round; make costly "
	"ground a barrier, with dem2graph -x";

/* If not, they are in cells. A wave counts cells whatever the map's cost model is. */
static bool costs_are_metres(const Document *document)
{
	const Model *model = document->graph.cost_settings.model;
	return model && model->uses_metres && !document->wave.kind;
}

/* In the unit of the route's cost. */
static double measure_path(const Document *document, const Vertices *path)
{
	const Map *map = &document->map;
	bool is_in_metres = costs_are_metres(document);
	long double length = 0; /* a path may have millions of legs */
	for (size_t i = 1; i < path->count; i++) {
		RowCol from = map_get_row_col(map, path->items[i - 1]);
		RowCol to = map_get_row_col(map, path->items[i]);
		double down = (double)to.row - from.row, right = (double)to.col - from.col;
		length += is_in_metres ? georef_measure_move(&map->georef, map->row_count, from.row,
							     down, right)
				       : sqrt(down * down + right * right);
	}
	return (double)length;
}

static void require_clear_path(const Document *document, const Maze *walls, const Vertices *path)
{
	for (size_t i = 0; i < path->count; i++) {
		if (has_line_of_sight(walls, path->items[i ? i - 1 : 0], path->items[i]))
			continue;
		RowCol cell = map_get_row_col(&document->map, path->items[i]);
		fail_at(document->location,
			"a path touches a wall on its way to %" PRIu32 ",%" PRIu32
			"; if the maze was edited, solve it again",
			cell.row + 1, cell.col + 1);
	}
}

/* Returns the route's cost, which must be its length but for the rounding of each move. */
static double require_cost_is_length(const Document *document, const Route *route)
{
	double cost = decimal_to_double(route->cost), length = measure_path(document, &route->path);
	if (fabs(cost - length) > 1e-6 * (length + 1))
		fail_at(document->location, "a route costs %.15g, but its length is %.10g, so %s",
			cost, length, cannot_smooth);
	return cost;
}

/* Smooths each section between stops by itself, so that the stops remain. */
static void smooth_between_stops(const Maze *walls, const Vertices *stops, Vertices *path)
{
	size_t kept = 1, start = 0;
	for (size_t stop = 0; start + 1 < path->count; stop++) {
		Vertex stop_cell = stop < stops->count ? stops->items[stop] : NO_VERTEX;
		size_t end = start;
		while (end + 1 < path->count && path->items[end] != stop_cell)
			end++;
		Vertex *section = path->items + start;
		size_t count = smooth_path(walls, section, end - start + 1);
		memmove(path->items + kept, section + 1, (count - 1) * sizeof *section);
		kept += count - 1;
		start = end;
	}
	path->count = kept;
}

static void smooth_route(const Document *document, const Maze *walls, const Vertices *stops,
			 Route *route)
{
	require_clear_path(document, walls, &route->path);
	double cost = require_cost_is_length(document, route);
	smooth_between_stops(walls, stops, &route->path);
	double length = measure_path(document, &route->path);
	int decimals = LENGTH_DECIMALS;
	while (decimals && length * pow10_real(decimals) > 1e15)
		decimals--;
	double scale = pow10_real(decimals), units = round(length * scale);
	/* The old cost is a sum of rounded moves, so it may be slightly below the same length. */
	if (units / scale >= cost || units >= (double)COST_LIMIT)
		return;
	route->cost = (Decimal){(int64_t)units, decimals, false};
}

static Maze merge_barriers(const Map *map)
{
	Maze walls = maze_create_filled(map->row_count, map->col_count, OPEN);
	for (size_t row = 0; row < map->row_count; row++) {
		const char *maze = maze_get_row(&map->maze, row),
			   *barrier = maze_get_row(&map->barrier, row);
		for (size_t col = 0; col < map->col_count; col++)
			if (maze[col] == WALL || barrier[col] == WALL)
				maze_get_row(&walls, row)[col] = WALL;
	}
	return walls;
}

static void require_routes_on_maze(const Document *document)
{
	const Map *map = &document->map;
	const GraphPart *graph = &document->graph;
	if (!map->maze.row_count)
		fail_at(document->location, "only a path on a maze can be smoothed, and this is %s",
			map_exists(map) ? "terrain, where a straight line may cost more"
					: "a graph");
	if (!document->answers.routes.count && document->wave.kind != WAVE_STOPPED)
		fail_at(document->location, "this maze has no route yet; pipe it through %s first",
			document->wave.kind          ? "leetrace -g"
			: graph->form                ? "dijkstra"
			: graph->cost_settings.model ? "dem2graph, and dijkstra without -a,"
						     : "leewave and leetrace -g");
	/* A solver gives the unit only if the costs are still in it. */
	bool has_lost_unit = costs_are_metres(document) && !*document->answers.unit;
	if (map->cover.count || document->factors || has_lost_unit)
		fail_at(document->location, "land cover or edited arcs chose this route, so %s",
			cannot_smooth);
}

static void smooth_document(Document *document)
{
	const Map *map = &document->map;
	Routes *routes = &document->answers.routes;
	require_routes_on_maze(document);
	Maze merged = map->barrier.row_count ? merge_barriers(map) : (Maze){0};
	for (size_t i = 0; i < routes->count; i++)
		if (routes->items[i].exists && routes->items[i].path.count)
			smooth_route(document, merged.row_count ? &merged : &map->maze,
				     &document->answers.stops, &routes->items[i]);
	maze_free(&merged);
}

int main(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	while (options_next(&options))
		continue;
	Input input = input_open(options.operands[0], INPUT_STREAM);
	Writer out = writer_open_stdout();
	for (Document document; input_read_document(&input, &document); document_free(&document)) {
		smooth_document(&document);
		stream_begin(&out, &document);
		pass_through_graph(&out, &document);
		pass_through_answers(&out, &document);
		stream_end(&out);
	}
	input_close(&input);
	writer_close(&out);
	return EXIT_OK;
}
