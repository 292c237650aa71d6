#include "cli/report.h"

#include "cli/links.h"
#include "grid/grid_network.h"
#include "stream/checksum.h"
#include "stream/stream.h"
#include "table/fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* Writes an endpoint's label, or its vertices without their copies. */
static void write_endpoint_vertices(Writer *out, const Problem *problem, const EndpointList *list,
				    size_t index)
{
	Vertices vertices = endpoints_get(&list->set, index).vertices;
	Waypoint waypoint = get_endpoint_waypoint(list, index);
	if (is_inside_edge(&waypoint.position)) {
		write_waypoint(out, problem, &waypoint);
		return;
	}
	for (size_t i = 0; i < vertices.count && vertices.items[i] < problem->vertex_count; i++) {
		write_char(out, ' ');
		stream_write_vertex(out, problem->names, vertices.items[i]);
	}
}

static void write_sites(Writer *out, const Problem *problem, const EndpointList *list)
{
	for (size_t i = 0; i < list->names.count; i++) {
		if (!endpoints_get(&list->set, i).vertices.count)
			continue;
		stream_begin_site(out, list->is_target, strings_get(&list->numbers, i),
				  strings_get(&list->names, i));
		write_endpoint_vertices(out, problem, list, i);
		write_char(out, '\n');
	}
	if (!problem->inputs->queries)
		write_endpoint_links(out, problem, list);
}

static void write_stops(Writer *out, const Problem *problem)
{
	for (size_t i = 0, count = endpoints_count(&problem->stop_targets.set); i < count; i++) {
		write_text(out, i ? "" : "stops");
		write_endpoint_vertices(out, problem, &problem->stop_targets, i);
		write_text(out, i + 1 < count ? "" : "\n");
	}
}

void report_graph(Writer *out, Problem *problem, bool keeps_arcs)
{
	Document solved = *problem->document; /* a view, which is never freed */
	GraphPart *graph = &solved.graph;
	bool is_unedited = has_model_weights(&solved, problem->network);
	if (solved.map.heights.count && graph->cost_settings.model && !is_unedited &&
	    !solved.map.cover.count)
		problem->model_network =
			grid_network_new(&problem->document->map, &graph->cost_settings);
	/* A graph with points is its own map. */
	graph->form = keeps_arcs || graph->points.ids.count ? graph->form : ARCS_NONE;
	graph->edge_lines.length = graph->form ? graph->edge_lines.length : 0;
	solved.wave.kind = WAVE_NONE;
	if (solved.map.maze.row_count && graph->checksum_kind && !is_unedited)
		solved.factors = FACTORS_EDITED;
	if (map_exists(&solved.map)) {
		const SolverOptions *options = problem->options;
		bool is_all = !has_endpoints(&options->sources) &&
			      (options->ignores_marks ||
			       (problem->is_each && options->query_type != QUERY_ROUTES));
		solved.marks.sources =
			is_all || options->queries ? (Vertices){0} : problem->sources.set.vertices;
		solved.marks.targets =
			(is_all && !has_endpoints(&options->targets)) || options->queries
				? (Vertices){0}
				: problem->targets.set.vertices;
	}
	stream_begin(out, &solved);
	stream_write_points(out, &graph->points);
	if (graph->form == ARCS_LISTED)
		stream_write_network(out, problem->locator.network, problem->names, is_unedited);
	write_sites(out, problem, &problem->sources);
	write_sites(out, problem, &problem->targets);
	write_stops(out, problem);
	bool is_routes = problem->options->query_type == QUERY_ROUTES,
	     has_map = map_exists(&solved.map);
	Answers answers = {.unit = !has_map      ? solved.answers.unit
				   : is_unedited ? graph->cost_settings.model->unit
						 : "",
			   .has_limit =
				   !has_map && !is_routes && llabs(problem->limit) < COST_LIMIT,
			   .limit = {problem->limit, problem->network->decimals, false}};
	answers.is_every_pair = is_routes && problem->is_each && !problem->options->ignores_marks;
	answers.is_toward_targets = !is_routes && !endpoints_count(&problem->sources.set) &&
				    endpoints_count(&problem->targets.set);
	stream_write_answer_settings(out, &answers);
}

void report_begin(Writer *out, Problem *problem, bool is_first)
{
	const SolverOptions *options = problem->options;
	if (options->format == OUTPUT_STREAM)
		report_graph(out, problem, options->keeps_arcs);
	else if (options->format == OUTPUT_CSV && is_first && options->query_type == QUERY_ROUTES)
		write_text(out, "seed,rows,cols,roughness,from,to,cost,steps,seconds\n");
	else if (options->format == OUTPUT_CSV && is_first)
		write_text(out, is_corridor(options) ? "via,cost\n" : "from,to,cost\n");
}

void report_end(Writer *out, const Problem *problem)
{
	if (problem->options->format == OUTPUT_STREAM)
		stream_end(out);
	writer_flush(out);
}

Span get_endpoint_text(const Problem *problem, const EndpointList *list, size_t index,
		       Vertex vertex, char *digits)
{
	if (list && list->names.count && problem->options->format != OUTPUT_STREAM)
		return strings_get(&list->names, index);
	Span label = list ? endpoint_list_get_label(list, index) : span_of("");
	vertex = turn_graph_get_original(&problem->locator.turns, vertex);
	return label.length ? label : names_get_text(problem->names, vertex, digits);
}

void report_endpoint(Writer *out, const Problem *problem, const EndpointList *list, size_t index,
		     Vertex vertex)
{
	char digits[NUMBER_BYTES];
	Span text = get_endpoint_text(problem, list, index, vertex, digits);
	if (text.text == digits) /* a number, which needs no quotes */
		write_span(out, text);
	else
		(problem->options->format >= OUTPUT_CSV ? write_csv_field : write_field)(out, text);
}

static void write_csv_row(Writer *out, const Problem *problem, const RouteResult *result)
{
	const Map *map = &problem->document->map;
	Span seed = document_get_parameter(problem->document, "seed");
	Span roughness = document_get_parameter(problem->document, "roughness");
	write_format(out, map_exists(map) ? "%.*s,%" PRIu32 ",%" PRIu32 "," : "%.*s,,,",
		     SPAN_ARGS(seed), map->row_count, map->col_count);
	write_format(out, "%.*s,", SPAN_ARGS(roughness));
	report_endpoint(out, problem, &problem->sources, result->pair.source, result->total.from);
	write_char(out, ',');
	report_endpoint(out, problem, &problem->targets, result->pair.target, result->total.to);
	write_char(out, ',');
	write_cost(out, result->total.cost, problem->network->decimals, "+inf");
	write_char(out, ',');
	bool is_source_snapped =
		endpoint_list_get_label(&problem->sources, result->pair.source).length;
	bool is_target_snapped =
		endpoint_list_get_label(&problem->targets, result->pair.target).length;
	if (result->total.cost != NO_COST)
		write_uint(out, result->path.count - 1 + is_source_snapped + is_target_snapped);
	write_char(out, ',');
	write_decimal(out, llround(result->seconds * 1e6), 6);
	write_char(out, '\n');
}

/* The output has no arcs or land cover, so weights that depend on them go with the path. */
static void write_weights(Writer *out, const Problem *problem, const Vertices *path)
{
	const Network *model = problem->model_network, *network = problem->network;
	Relaxations scratch = {0};
	bool differs = problem->document->map.heights.count && problem->document->map.cover.count;
	for (size_t i = 1; model && !differs && i < path->count; i++) {
		Cost weight =
			network_get_weight(network, path->items[i - 1], path->items[i], &scratch);
		differs = network->decimals > model->decimals ||
			  !scale_units_up(weight, model->decimals - network->decimals, &weight) ||
			  weight != network_get_weight(model, path->items[i - 1], path->items[i],
						       &scratch);
	}
	for (size_t i = 1; differs && i < path->count; i++) {
		write_text(out, i > 1 ? " " : "weights ");
		Cost weight =
			network_get_weight(network, path->items[i - 1], path->items[i], &scratch);
		write_decimal(out, weight, network->decimals);
		write_text(out, i + 1 < path->count ? "" : "\n");
	}
	free(scratch.items);
}

static void write_path(Writer *out, const Problem *problem, const RouteResult *result)
{
	if (!problem->locator.snapper.geometry && !problem->locator.turns.count) {
		stream_write_list(out, "path", problem->names, &result->path);
		write_weights(out, problem, &result->path);
		return;
	}
	Waypoints waypoints = {0};
	list_waypoints(problem, result, &waypoints);
	write_text(out, "path");
	for (size_t i = 0; i < waypoints.count; i++)
		write_waypoint(out, problem, &waypoints.items[i]);
	write_char(out, '\n');
	/* Other links have been written with their endpoints. */
	bool has_own_links = problem->inputs->queries || problem->stop_targets.labels.count ||
			     !result->path.count;
	for (size_t i = 1; has_own_links && i < waypoints.count; i++)
		write_link(out, problem, &waypoints.items[i - 1], &waypoints.items[i]);
	free(waypoints.items);
}

void report_route(Writer *out, const Problem *problem, const RouteResult *result)
{
	char digits[2][NUMBER_BYTES];
	RouteCost total = result->total;
	Pair pair = result->pair;
	OutputFormat format = problem->options->format;
	if (result->is_cycle)
		report_cycle(out, problem, &result->path);
	else if (format == OUTPUT_CSV)
		write_csv_row(out, problem, result);
	else
		stream_write_route(out,
				   get_endpoint_text(problem, &problem->sources, pair.source,
						     total.from, digits[0]),
				   get_endpoint_text(problem, &problem->targets, pair.target,
						     total.to, digits[1]),
				   total.cost, problem->network->decimals);
	if (!result->is_cycle && total.cost != NO_COST && format == OUTPUT_STREAM)
		write_path(out, problem, result);
}

void report_cycle(Writer *out, const Problem *problem, const Vertices *cycle)
{
	Vertices originals = {0};
	for (size_t i = 0; i < cycle->count; i++)
		APPEND(&originals,
		       turn_graph_get_original(&problem->locator.turns, cycle->items[i]));
	if (problem->options->format < OUTPUT_CSV)
		stream_write_list(out, "cycle", problem->names, &originals);
	vertices_free(&originals);
}

void warn_cycle(const Problem *problem)
{
	OutputFormat format = problem->options->format;
	warn_at(problem->document->location,
		"there is a negative cycle, so no route through it is shortest%s",
		format == OUTPUT_CSV      ? "; -q in place of -C shows it"
		: format == OUTPUT_JOIN   ? "; -q in place of --join shows it"
		: format == OUTPUT_MATRIX ? "; -eq in place of -M shows it"
					  : "");
}

void warn_no_path(const Problem *problem)
{
	const CostSettings *settings = &problem->document->graph.cost_settings;
	fputs("No path found.\n", stderr);
	if (settings->model && isfinite(settings->max_grade))
		warn_at(NO_LOCATION,
			"the map has a grade limit of %g%% (dem2graph -g), which may block the "
			"route%s",
			100 * settings->max_grade,
			settings->neighbour_count < 32 ? "; more neighbours (dem2graph -n 32) "
							 "allow gentler headings across a slope"
						       : "");
}
