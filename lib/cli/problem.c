#include "cli/problem.h"

#include "graph/csr_build.h"
#include "graph/name_order.h"
#include "grid/grid_network.h"
#include "grid/uniform_grid.h"
#include "import/input.h"
#include "stream/checksum.h"

#include <math.h>

/* The precision of the cost of part of an edge: more than the weights have, and at least this. */
enum { EXTRA_SNAP_DECIMALS = 3, MIN_SNAP_DECIMALS = 6 };

static void keep_declared_vertex(Arcs *arcs, uint64_t number)
{
	char digits[NUMBER_BYTES];
	if (number - arcs->first_declared < arcs->declared_count)
		arcs_intern(arcs, format_uint(digits, number));
}

/* The lists of all endpoints that the user has given. NULL after the last. */
static const StringList *get_given_specs(const Problem *problem, size_t index)
{
	const SolverOptions *options = problem->options;
	const SideInputs *inputs = problem->inputs;
	enum { LIST_COUNT = 4 };
	const StringList *lists[LIST_COUNT] = {&options->sources.specs, &options->targets.specs,
					       &options->stops, &options->path_vertices};
	if (index < LIST_COUNT)
		return lists[index];
	if (index - LIST_COUNT < inputs->site_file_count)
		return &inputs->site_files[index - LIST_COUNT].specs;
	return inputs->queries && index == LIST_COUNT + inputs->site_file_count
		       ? &inputs->queries->endpoints
		       : NULL;
}

/* If far more vertices are declared than used, only those that may be endpoints are created. */
static void keep_endpoint_vertices(const Problem *problem, Arcs *arcs)
{
	keep_declared_vertex(arcs, arcs->first_declared);
	keep_declared_vertex(arcs, (uint64_t)arcs->first_declared + arcs->declared_count - 1);
	uint64_t number;
	const StringList *specs;
	for (size_t list = 0; (specs = get_given_specs(problem, list)); list++)
		for (size_t i = 0; i < specs->count; i++)
			if (parse_vertex_number(strings_get(specs, i), &number))
				keep_declared_vertex(arcs, number);
}

static bool may_snap_to_edges(const Problem *problem)
{
	if (!problem_has_points(problem) || problem->options->snap.to_vertices)
		return false;
	const StringList *specs;
	for (size_t list = 0; (specs = get_given_specs(problem, list)); list++)
		for (size_t i = 0; i < specs->count; i++)
			if (span_starts_with(strings_get(specs, i), "@"))
				return true;
	return problem->inputs->queries && problem->inputs->queries->is_interactive;
}

static Network *build_network(const Problem *problem)
{
	SourceLocation location = problem->document->location;
	const Map *map = &problem->document->map;
	GraphPart *graph = &problem->document->graph;
	Arcs *arcs = &graph->arcs;
	/* pathcost counts the steps on a bare maze, as leewave does. */
	if (map->maze.row_count && graph->form == ARCS_NONE && problem->options->paths_file)
		return grid_network_new(map, &(CostSettings){model_find_by_name(span_of("A")), 4,
							     .max_grade = INFINITY});
	if (map_exists(map) && graph->form == ARCS_NONE)
		fail_at(location, "this map has no arcs yet; pipe it through dem2graph first");
	if (!map_exists(map) && !arcs->heads.count && !arcs->declared_count)
		fail_at(location, "this document has no arcs");
	if (problem->options->is_undirected && map->heights.count)
		fail_at(location,
			"-u is invalid on terrain, where each direction has its own cost");
	if (graph->form == ARCS_BY_RULE)
		return grid_network_new(map, &graph->cost_settings);
	arcs->is_undirected |= problem->options->is_undirected;
	if (map_exists(map))
		return &csr_from_indexed_arcs(arcs, (Vertex)map_count_cells(map),
					      map_build_obstacle_mask(map), location)
				->network;
	if (arcs_are_sparse(arcs, (uint64_t)arcs->first_declared + arcs->declared_count))
		keep_endpoint_vertices(problem, arcs);
	return &csr_from_arcs(arcs, location)->network;
}

/* The limit in units of 10^-decimals, rounded down. */
static Cost parse_limit(const char *text, int decimals)
{
	Decimal limit;
	Cost units;
	if (!text || strchr(text, '%'))
		return NO_COST;
	/* The parser rounds excess digits up, so it is given the negated limit. */
	char *negated = format_text("%s%s", *text == '-' ? "" : "-", text + strspn(text, "+-"));
	bool fits = decimal_parse(span_of(negated), &limit) == DECIMAL_OK;
	free(negated);
	if (fits && limit.decimals > decimals)
		return -scale_units_down(limit.units, limit.decimals - decimals);
	if (fits && scale_units_up(limit.units, decimals - limit.decimals, &units))
		return -units;
	return *text == '-' ? -NO_COST : NO_COST;
}

Cost problem_get_corridor_limit(const Problem *problem, Cost best)
{
	const char *text = problem->options->limit;
	Decimal percent;
	if (!text || !strchr(text, '%') || best == NO_COST ||
	    decimal_parse((Span){text, strlen(text) - 1}, &percent) != DECIMAL_OK)
		return problem->limit;
	double extra =
		fabs((double)best) * (double)percent.units / pow10_real(percent.decimals + 2);
	return extra < 2 * (double)COST_LIMIT ? best + (Cost)extra : NO_COST;
}

Request problem_make_request(const Problem *problem, RequestType type, const Observer *observer)
{
	const SolverOptions *options = problem->options;
	const Document *document = problem->document;
	bool is_routes = options->query_type == QUERY_ROUTES;
	const CostSettings *settings = &document->graph.cost_settings;
	HeightPotential potential = cost_settings_choose_potential(settings, &document->map);
	bool is_model = type == REQUEST_PAIRS && map_exists(&document->map) && settings->model;
	UniformGrid grid =
		is_model ? find_uniform_grid(&document->map, settings, problem->network->decimals)
			 : (UniformGrid){0};
	return (Request){
		.type = type,
		.method = options->method,
		.network = problem->network,
		.turns = &problem->locator.turns,
		.sources = &problem->sources.set,
		.targets = &problem->targets.set,
		.stop_targets = &problem->stop_targets.set,
		.stop_sources = &problem->stop_sources.set,
		.limit = problem->limit,
		.with_paths = options->format == OUTPUT_STREAM ||
			      (options->format == OUTPUT_CSV && is_routes),
		.heights = &document->map.heights,
		.cost_per_height = potential.cost_per_height,
		.are_heights_feasible =
			document->graph.form == ARCS_BY_RULE && potential.is_feasible,
		.grid = grid.straight && has_model_weights(document, problem->network)
				? grid
				: (UniformGrid){0},
		.has_plain_endpoints = MAX(problem->sources.set.max_entry_count,
					   problem->targets.set.max_entry_count) <= 1 &&
				       !problem->locator.turns.count && !may_snap_to_edges(problem),
		.observer = observer,
	};
}

const Vertex *problem_get_id_order(Problem *problem)
{
	if (!problem->id_order && names_are_used(problem->names) && !problem->names->has_string_ids)
		problem->id_order = names_sort_vertices(problem->names);
	return problem->id_order;
}

/* How these files are read depends on the map, so they wait for the first document. */
static void read_side_inputs(SideInputs *inputs, const SolverOptions *options,
			     const Document *document)
{
	const EndpointOptions given[] = {options->sources, options->targets};
	bool is_geographic =
		georef_is_geographic(&document->map.georef) || document->graph.points.is_geographic;
	RowCopy copy = {options->format == OUTPUT_JOIN, .demand_column = options->demand_column};
	inputs->site_files =
		allocate(given[0].files.count + given[1].files.count, sizeof(SiteFile));
	for (size_t kind = 0; kind < COUNT(given); kind++)
		for (size_t i = 0; i < given[kind].files.count; i++)
			inputs->site_files[inputs->site_file_count++] =
				site_file_read(given[kind].files.items[i], &document->map,
					       is_geographic, kind ? (RowCopy){0} : copy);
	if (!inputs->queries)
		return;
	inputs->queries->graph = &document->graph;
	inputs->queries->copy = copy;
	if (!inputs->queries->is_interactive)
		queries_read(inputs->queries, &document->map);
}

static int solve_document(Problem problem, ProblemSolver *solve, Writer *out, bool is_first)
{
	const GraphPart *graph = &problem.document->graph;
	Network *network = build_network(&problem);
	if (may_snap_to_edges(&problem))
		csr_add_decimals((Csr *)network,
				 MAX(network->decimals + EXTRA_SNAP_DECIMALS, MIN_SNAP_DECIMALS));
	problem.names = &graph->arcs.names;
	problem.locator =
		(Locator){problem.document, network, .snap = problem.options->snap,
			  .metres_per_unit = document_get_metres_per_unit(problem.document)};
	if (graph->restrictions.ends.count)
		problem.locator.turns =
			turn_graph_new((Csr *)network, problem.names, &graph->restrictions);
	problem.network = problem.locator.turns.csr ? &problem.locator.turns.csr->network : network;
	problem.vertex_count = network->vertex_count;
	problem.targets.is_target = problem.stop_targets.is_target = true;
	problem.limit = parse_limit(problem.options->limit, problem.network->decimals);
	int status = solve(&problem, out, is_first);
	locator_free(&problem.locator);
	endpoint_list_free(&problem.sources);
	endpoint_list_free(&problem.targets);
	endpoint_list_free(&problem.stop_targets);
	endpoint_list_free(&problem.stop_sources);
	network_free(problem.model_network);
	free(problem.id_order);
	return MAX(status, problem.locator.unmatched_count ? EXIT_NO_ROUTE : EXIT_OK);
}

static bool has_coordinates(const StringList *specs)
{
	return span_contains(byte_buffer_get_span(&specs->text), '@');
}

/* Parsing lines takes a table off the bulk path, so they are read only if needed. */
static bool may_use_geometry(const SolverOptions *options)
{
	return options->format == OUTPUT_STREAM || options->queries ||
	       options->sources.files.count || options->targets.files.count ||
	       has_coordinates(&options->sources.specs) ||
	       has_coordinates(&options->targets.specs) || has_coordinates(&options->stops);
}

int solve_documents(const SolverOptions *options, ProblemSolver *solve)
{
	SideInputs inputs = {.queries = options->queries ? queries_open(options->queries) : NULL};
	Input input = input_open(options->file, INPUT_GRAPH);
	input.graph_options = &(GraphOptions){
		.is_undirected = options->is_undirected,
		.keeps_lines = may_use_geometry(options),
	};
	Writer out = writer_open_stdout();
	int status = EXIT_OK;
	for (Document document; input_read_document(&input, &document); document_free(&document)) {
		bool is_first = input.document_count == 1;
		if (is_first)
			read_side_inputs(&inputs, options, &document);
		else if (inputs.queries && inputs.queries->is_interactive)
			fail_at(document.location, "-Q - requires one graph, but this is a second");
		else if (options->format == OUTPUT_JOIN)
			fail_at(document.location,
				"--join requires one graph, but this is a second");
		else if (options->format == OUTPUT_MATRIX)
			fail_at(document.location,
				"-M requires one graph, but this is a second; -eC writes rows for "
				"any number");
		int result = solve_document((Problem){options, &inputs, .document = &document},
					    solve, &out, is_first);
		status = MAX(status, result);
	}
	while (inputs.site_file_count)
		site_file_free(&inputs.site_files[--inputs.site_file_count]);
	free(inputs.site_files);
	if (inputs.queries)
		queries_close(inputs.queries);
	input_close(&input);
	writer_close(&out);
	return status;
}
