#include "cli/select_endpoints.h"

#include "graph/name_order.h"

#include <inttypes.h>

static const char *get_role(const EndpointList *list)
{
	return list->is_target ? "the target" : "the source";
}

static bool is_empty(const EndpointList *list)
{
	return !endpoints_count(&list->set);
}

static void add_vertex(const Problem *problem, EndpointList *list, Vertex vertex)
{
	endpoint_list_add_position(list, &problem->locator, make_vertex_position(vertex));
}

/* Adds the endpoints of -t and -D if `are_targets`, and otherwise those of -s and -O. */
static void add_given(Problem *problem, bool are_targets, EndpointList *list)
{
	const SolverOptions *options = problem->options;
	const EndpointOptions *given = are_targets ? &options->targets : &options->sources;
	const SiteFile *files =
		problem->inputs->site_files + (are_targets ? options->sources.files.count : 0);
	endpoint_list_add_all(list, &problem->locator, &given->specs, get_role(list),
			      given->files.count);
	for (size_t i = 0; i < given->files.count; i++)
		endpoint_list_add_file(list, &problem->locator, &files[i],
				       are_targets != list->is_target);
}

static void add_marks(Problem *problem, bool are_targets, EndpointList *list)
{
	const Marks *marks = &problem->document->marks;
	const Vertices *cells = are_targets ? &marks->targets : &marks->sources;
	for (size_t i = 0; i < cells->count; i++)
		add_vertex(problem, list, cells->items[i]);
	endpoint_list_add_all(list, &problem->locator,
			      are_targets ? &marks->target_names : &marks->source_names,
			      get_role(list), false);
}

/* The lowest or the highest vertex; on a map, the first or last traversable cell. */
static Vertex find_default_vertex(const Problem *problem, bool is_target)
{
	const Map *map = &problem->document->map;
	const Network *network = problem->locator.network;
	if (problem->names->has_string_ids)
		fail_at(problem->document->location, "%s is required when vertex ids are strings",
			is_target ? "--target (-t)" : "--source (-s)");
	if (!map_exists(map) && names_are_used(problem->names))
		return names_find_extreme(problem->names, is_target);
	for (Vertex i = 0; i < network->vertex_count; i++) {
		Vertex vertex = is_target ? network->vertex_count - 1 - i : i;
		if (map_exists(map) ? !map_describe_obstacle(map, vertex)
				    : network_has_vertex(network, vertex))
			return vertex;
	}
	fail_at(problem->document->location, "this map has no traversable cell");
}

static void add_marks_or_default(Problem *problem, EndpointList *list)
{
	if (is_empty(list))
		add_marks(problem, list->is_target, list);
	if (is_empty(list))
		add_vertex(problem, list, find_default_vertex(problem, list->is_target));
}

static void add_all_vertices(Problem *problem, EndpointList *list)
{
	const Vertex *order = problem_get_id_order(problem);
	for (Vertex v = 0; v < problem->vertex_count; v++)
		if (network_has_vertex(problem->network, v))
			add_vertex(problem, list, order ? order[v] : v);
	if (is_empty(list) && problem->options->query_type == QUERY_ROUTES)
		fail_at(problem->document->location, "this map has no traversable cell");
}

/* For -e and -M: adds the default sources to either list. */
static void add_default_sources(Problem *problem, EndpointList *list)
{
	if (has_endpoints(&problem->options->sources))
		add_given(problem, false, list);
	else if (!problem->options->ignores_marks)
		add_marks(problem, false, list);
	if (is_empty(list))
		add_all_vertices(problem, list);
}

/* A sorted list of the endpoints' vertices; for one inside an edge, both ends of that edge. */
static Vertices list_endpoint_vertices(const Problem *problem, const EndpointSet *set)
{
	Vertices list = {0};
	for (size_t i = 0; i < endpoints_count(set); i++) {
		EdgePosition position = endpoints_get_position(set, i);
		Vertices entries = is_inside_edge(&position) ? (Vertices){position.ends, 2, 2}
							     : endpoints_get(set, i).vertices;
		for (size_t j = 0; j < entries.count; j++)
			APPEND(&list,
			       turn_graph_get_original(&problem->locator.turns, entries.items[j]));
	}
	vertices_sort(&list);
	return list;
}

/* The best route from several sites to the same sites is empty, and so is its corridor. */
static void require_distinct_corridor_ends(const Problem *problem)
{
	Vertices sources = list_endpoint_vertices(problem, &problem->sources.set),
		 targets = list_endpoint_vertices(problem, &problem->targets.set);
	if (endpoints_count(&problem->sources.set) > 1 && sources.count &&
	    sources.count == targets.count &&
	    !memcmp(sources.items, targets.items, sources.count * sizeof *sources.items))
		fail("the origins and the destinations are the same sites, so their corridor is "
		     "empty; for one pair, give one site with -s or -O, and another with -t or -D");
	vertices_free(&sources);
	vertices_free(&targets);
}

void select_endpoints(Problem *problem)
{
	const SolverOptions *options = problem->options;
	EndpointList *sources = &problem->sources, *targets = &problem->targets;
	bool has_any = has_endpoints(&options->sources) || has_endpoints(&options->targets);
	bool is_routes = options->query_type == QUERY_ROUTES;
	problem->is_each = options->is_each ||
			   (is_all_pairs_method(options->method) && !is_routes && !has_any);
	endpoint_list_add_all(&problem->stop_targets, &problem->locator, &options->stops,
			      "the stop", false);
	endpoint_list_add_all(&problem->stop_sources, &problem->locator, &options->stops,
			      "the stop", false);
	add_given(problem, false, sources);
	add_given(problem, true, targets);
	if (is_corridor(options))
		require_distinct_corridor_ends(problem);
	if (is_routes && problem->is_each) {
		if (is_empty(sources) && is_empty(targets) && !options->ignores_marks)
			add_marks(problem, true, targets);
		if (is_empty(sources))
			add_default_sources(problem, sources);
		if (is_empty(targets))
			add_default_sources(problem, targets);
	} else if (is_routes) {
		problem->has_marks = is_empty(targets);
		add_marks_or_default(problem, sources);
		add_marks_or_default(problem, targets);
	} else if (!has_any) {
		(problem->is_each ? add_all_vertices : add_marks_or_default)(problem, sources);
	}
}

/* Equal texts are one endpoint, so that their pairs can share a search. `seen` indexes `list`. */
static uint32_t find_query_endpoint(Problem *problem, EndpointList *list, Names *seen,
				    VertexSpec spec, const EdgePosition *snapped)
{
	uint32_t index = names_add(seen, spec.text);
	spec.role = get_role(list);
	if (index == endpoints_count(&list->set)) {
		endpoint_list_add(list, &problem->locator, spec, snapped);
	} else if (!endpoints_has_entries(&list->set, index) && !spec.is_silent) {
		locator_find(&problem->locator, spec); /* for its message */
	}
	return index;
}

void select_query_endpoints(Problem *problem, Pairs *pairs)
{
	const Queries *queries = problem->inputs->queries;
	const Map *map = &problem->document->map;
	UnmatchedRows unmatched = {queries->reader->name, 0};
	if (queries->map_rows &&
	    (queries->map_rows != map->row_count || queries->map_cols != map->col_count))
		fail_at((SourceLocation){unmatched.file, 0},
			"these queries are for a map of %" PRIu64 " rows of %" PRIu64
			", not %" PRIu32 " of %" PRIu32,
			queries->map_rows, queries->map_cols, map->row_count, map->col_count);
	Names seen[2] = {0};
	EdgePosition *positions = locator_snap_all(&problem->locator, &queries->endpoints);
	endpoint_list_clear(&problem->sources);
	endpoint_list_clear(&problem->targets);
	pairs->count = 0;
	for (size_t i = 0; i < queries->endpoints.count; i += 2) {
		VertexSpec spec = {strings_get(&queries->endpoints, i),
				   .location = {unmatched.file, queries->endpoints.items[i].line}};
		/* The reader has reported a malformed live query, and set its line to 0. */
		spec.is_silent = queries->is_interactive ? !spec.location.line
							 : unmatched.count >= MAX_REPORTED_ROWS;
		Pair pair;
		pair.source = find_query_endpoint(problem, &problem->sources, &seen[0], spec,
						  positions ? positions + i : NULL);
		spec.text = strings_get(&queries->endpoints, i + 1);
		spec.is_silent |= !endpoints_has_entries(&problem->sources.set, pair.source);
		pair.target = find_query_endpoint(problem, &problem->targets, &seen[1], spec,
						  positions ? positions + i + 1 : NULL);
		unmatched.count += is_unmatched(problem, pair);
		APPEND(pairs, pair);
	}
	free(positions);
	names_free(&seen[0]);
	names_free(&seen[1]);
	if (!queries->is_interactive)
		locator_finish_file(&problem->locator, unmatched, pairs->count);
}
