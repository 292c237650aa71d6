#include "cli/run_solver.h"

#include "base/clock.h"
#include "cli/join.h"
#include "cli/report.h"
#include "cli/report_distances.h"
#include "cli/report_pairs.h"
#include "cli/trace.h"
#include "search/floyd_warshall.h"
#include "search/textbook_solvers.h"
#include "solve/accessibility.h"
#include "solve/routes.h"

#include <math.h>
#include <stdio.h>

static void require_matrix_memory(const Problem *problem)
{
	const Network *network = problem->network;
	bool is_textbook = problem->options->method == METHOD_TEXTBOOK_FLOYD;
	double count = network->vertex_count;
	for (Vertex v = 0; network->absent && !is_textbook && v < network->vertex_count; v++)
		count -= network->absent[v];
	count = fmax(count, problem->document->graph.arcs.declared_count);
	char description[80];
	snprintf(description, sizeof description, "the matrix of %.0f vertices", count);
	memory_require(count * count * (is_textbook ? TEXTBOOK_PAIR_BYTES : MIN_PAIR_BYTES),
		       description, "dijkstra finds routes without one");
}

static RequestType get_request_type(const Problem *problem)
{
	const SolverOptions *options = problem->options;
	if (options->format == OUTPUT_JOIN && !options->queries)
		return REQUEST_NEAREST;
	if (is_corridor(options))
		return REQUEST_CORRIDOR;
	if (options->query_type != QUERY_ROUTES)
		return problem->is_each ? REQUEST_EACH_DISTANCES : REQUEST_DISTANCES;
	return options->queries || problem->is_each ? REQUEST_PAIRS : REQUEST_ROUTES;
}

typedef struct {
	const Problem *problem;
	Writer *out; /* NULL to write nothing */
	double start_time;
	Cost cost; /* of the latest route */
	bool has_missing_route;
} RouteOutput;

static void consume_route(void *context, const RouteResult *result)
{
	RouteOutput *output = context;
	RouteResult timed = *result;
	timed.seconds = (float)(get_time() - output->start_time);
	output->cost = result->total.cost;
	output->has_missing_route |= output->cost == NO_COST;
	if (output->out)
		report_route(output->out, output->problem, &timed);
}

/* A corridor's best route is solved first, since its limit may depend on that cost. */
static int report_routes(Writer *out, Problem *problem, Planner *planner, double start_time)
{
	bool has_corridor = planner->request->type == REQUEST_CORRIDOR;
	Writer deferred = {0};
	RouteOutput output = {problem,
			      !has_corridor                  ? out
			      : planner->request->with_paths ? &deferred
							     : NULL,
			      .start_time = start_time};
	solve_routes(planner, has_corridor || problem->has_marks, consume_route, &output);
	if (has_corridor && !planner->cycle.count)
		report_distances(out, problem, planner,
				 problem_get_corridor_limit(problem, output.cost));
	if (!planner->cycle.count)
		write_span(out, writer_get_span(&deferred));
	writer_close(&deferred);
	if (output.has_missing_route && !planner->cycle.count)
		warn_no_path(problem);
	return output.has_missing_route ? EXIT_NO_ROUTE : EXIT_OK;
}

static int report_results(Writer *out, Problem *problem, Planner *planner, Pairs *queries)
{
	double start_time = get_time();
	RequestType type = planner->request->type;
	if (!planner_prepare(planner))
		return EXIT_NEGATIVE_CYCLE;
	if (problem->options->format == OUTPUT_JOIN && !problem->options->queries) {
		join_write_origins(out, problem, planner);
		return EXIT_OK;
	}
	if (type == REQUEST_ROUTES || type == REQUEST_CORRIDOR)
		return report_routes(out, problem, planner, start_time);
	if (type == REQUEST_PAIRS)
		return problem->is_each ? report_all_pairs(out, problem, planner)
					: report_queries(out, problem, planner, queries);
	report_distances(out, problem, planner, NO_COST);
	return EXIT_OK;
}

/* Everything that can reject the input comes before report_begin. */
static int solve_problem(Problem *problem, Writer *out, bool is_first)
{
	const SolverOptions *options = problem->options;
	Pairs queries = {0};
	SolverTrace trace;
	if (!options->queries)
		select_endpoints(problem);
	else if (!problem->inputs->queries->is_interactive)
		select_query_endpoints(problem, &queries);
	trace_init(&trace, problem, out);
	Request request = problem_make_request(problem, get_request_type(problem), &trace.observer);
	if (options->format == OUTPUT_JOIN && options->query_type == QUERY_SUMMARY)
		request.type = choose_summary_request(&request);
	bool has_lengths = options->format == OUTPUT_JOIN && options->query_type != QUERY_SUMMARY &&
			   problem_has_points(problem);
	if (has_lengths)
		locator_load_lengths(&problem->locator);
	if (has_lengths && options->queries) {
		request.with_paths = true;
		request.metric = (ArcMetric){locator_measure_step, &problem->locator};
	}
	/* Lengths follow the arcs of a tree, which a matrix does not give. */
	if (has_lengths && !options->queries && is_all_pairs_method(request.method))
		request.method = METHOD_AUTO;
	if (is_all_pairs_method(request.method))
		require_matrix_memory(problem);
	Planner planner = planner_new(&request);
	if (options->method == METHOD_TEXTBOOK_DIJKSTRA && planner.cache.network->has_negative_arcs)
		fail_at(problem->document->location,
			"the textbook method is wrong on negative arcs; omit -T, or use floyd -T");
	report_begin(out, problem, is_first);
	int status = report_results(out, problem, &planner, &queries);
	planner_report_progress(&planner, 1);
	if (planner.cycle.count) {
		report_cycle(out, problem, &planner.cycle);
		warn_cycle(problem);
		status = EXIT_NEGATIVE_CYCLE;
	}
	report_end(out, problem);
	planner_free(&planner);
	trace_free(&trace);
	free(queries.items);
	return status;
}

int run_solver(Options options, Method method)
{
	SolverOptions chosen = solver_options_parse(&options, method);
	int status = solve_documents(&chosen, solve_problem);
	solver_options_free(&chosen);
	return status;
}
