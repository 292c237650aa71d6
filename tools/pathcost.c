#include "cli/report.h"
#include "io/reader.h"
#include "table/fields.h"

#include <stdio.h>

static const Option option_table[] = {
	{'u', "undirected", NULL, "take each arc both ways"},
	{'k', "keep-arcs", NULL, "keep the arcs in the output"},
	{'q', "quiet", NULL, "write only the route records"},
	{0},
};

static const Tool tool = {
	.name = "pathcost",
	.operands = "PATHS [FILE]",
	.description =
		"Prices the paths in PATHS, one on each line, on a graph, terrain or a maze.\n"
		"A path is a list of vertices, ROW,COL or @X,Y.",
	.example = "demgen 9 | dem2graph > graph; echo 1,1 1,2 2,2 | pathcost - graph",
	.options = option_table,
};

typedef struct {
	Problem *problem;
	uint32_t pitch; /* 2 if ROW,COL counts the rooms of a maze */
	Relaxations scratch;
} Pricer;

static Vertex find_vertex(Pricer *pricer, VertexSpec spec)
{
	const Map *map = &pricer->problem->document->map;
	return map_exists(map) ? find_traversable_cell(map, spec, pricer->pitch)
			       : locator_find(&pricer->problem->locator, spec).ends[0];
}

/* Extends the route by one arc. Returns why that is invalid, or NULL. */
static const char *add_move(Pricer *pricer, RouteResult *route, Vertex head)
{
	const Locator *locator = &pricer->problem->locator;
	Vertex state = route->path.items[route->path.count - 1];
	Cost weight = network_get_weight(locator->network,
					 turn_graph_get_original(&locator->turns, state), head,
					 &pricer->scratch);
	if (weight == NO_COST)
		return "there is no such arc";
	state = turn_graph_advance(&locator->turns, state, head);
	if (state == NO_VERTEX)
		return "a turn restriction forbids it";
	route->total.cost += weight;
	if (llabs(route->total.cost) > COST_LIMIT)
		fail_cost_overflow();
	APPEND(&route->path, state);
	return NULL;
}

/* Prices `count` vertices of `specs` from index `first` on, and reports the first invalid move. */
static RouteResult price_path(Pricer *pricer, const StringList *specs, size_t first, size_t count)
{
	Problem *problem = pricer->problem;
	SourceLocation location = {problem->options->paths_file, specs->items[first].line};
	uint32_t index = (uint32_t)endpoints_count(&problem->sources.set);
	RouteResult route = {.pair = {index, index}};
	Vertex vertex = NO_VERTEX;
	for (size_t i = first; i < first + count; i++) {
		Vertex previous = vertex;
		Span text = strings_get(specs, i);
		char role[128] = "the first vertex";
		if (i > first)
			snprintf(role, sizeof role,
				 "invalid move from %.*s:", SPAN_ARGS(strings_get(specs, i - 1)));
		vertex = find_vertex(
			pricer, (VertexSpec){text, role, location, route.total.cost == NO_COST});
		if (i == first)
			endpoint_list_add_labelled(&problem->sources, &problem->locator,
						   make_vertex_position(route.total.from = vertex),
						   text);
		if (i + 1 == first + count)
			endpoint_list_add_labelled(&problem->targets, &problem->locator,
						   make_vertex_position(route.total.to = vertex),
						   text);
		if (vertex == NO_VERTEX || route.total.cost == NO_COST) {
			route.total.cost = NO_COST;
			continue;
		}
		if (i == first) {
			APPEND(&route.path, vertex);
			continue;
		}
		bool passes_door = pricer->pitch == 2 && span_contains(text, ',');
		const char *fault = passes_door
					    ? add_move(pricer, &route,
						       (Vertex)(((uint64_t)previous + vertex) / 2))
					    : NULL;
		if (fault || (fault = add_move(pricer, &route, vertex))) {
			warn_at(location, "invalid move from %.*s to %.*s: %s",
				SPAN_ARGS(strings_get(specs, i - 1)), SPAN_ARGS(text), fault);
			route.total.cost = NO_COST;
		}
	}
	return route;
}

static int price_paths(Problem *problem, Writer *out, bool is_first)
{
	const StringList *specs = &problem->options->path_vertices;
	bool has_rooms = problem->document->map.maze.notation == NOTATION_ROOMS &&
			 !problem->document->graph.form;
	Pricer pricer = {problem, .pitch = has_rooms ? 2 : 1};
	struct {
		RouteResult *items;
		size_t count, capacity;
	} routes = {0};
	int status = EXIT_OK;
	for (size_t first = 0, end = 0; first < specs->count; first = end) {
		while (end < specs->count && specs->items[end].line == specs->items[first].line)
			end++;
		APPEND(&routes, price_path(&pricer, specs, first, end - first));
	}
	report_begin(out, problem, is_first);
	for (size_t i = 0; i < routes.count; i++) {
		report_route(out, problem, &routes.items[i]);
		status = routes.items[i].total.cost == NO_COST ? EXIT_NO_ROUTE : status;
		vertices_free(&routes.items[i].path);
	}
	report_end(out, problem);
	free(routes.items);
	free(pricer.scratch.items);
	return status;
}

static void read_paths(SolverOptions *chosen)
{
	Reader reader = reader_open(chosen->paths_file);
	Fields fields = {0};
	for (Span line; reader_read_content(&reader, "#", &line);) {
		if (!fields_split(&fields, line, ' '))
			reader_fail(&reader, "a quote is not closed, or text follows it");
		for (size_t i = 0; i < fields.count; i++)
			strings_add(&chosen->path_vertices, fields.items[i], reader.line);
	}
	if (!chosen->path_vertices.count)
		fail_at((SourceLocation){reader.name, 0},
			"the file is empty; expected a path on each line");
	chosen->paths_file = reader.name;
	fields_free(&fields);
	reader_close(&reader);
}

int main(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	options.max_operands = 2;
	SolverOptions chosen = solver_options_parse(&options, METHOD_DIJKSTRA);
	chosen.paths_file = options.operands[0];
	chosen.file = options.operands[1];
	chosen.snap.to_vertices = true;
	if (!chosen.paths_file)
		fail("missing PATHS; see pathcost --help");
	if (!strcmp(chosen.paths_file, "-") && (!chosen.file || !strcmp(chosen.file, "-")))
		fail("only one input can be standard input; give the graph as a file");
	read_paths(&chosen);
	int status = solve_documents(&chosen, price_paths);
	solver_options_free(&chosen);
	return status;
}
