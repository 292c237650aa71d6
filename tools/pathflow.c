#include "cli/links.h"
#include "cli/report.h"
#include "cli/select_endpoints.h"
#include "cli/trace.h"
#include "solve/flows.h"

static const Option option_table[] = {
	{'O', "origins", "FILE", "a file of sites (default: every vertex)"},
	{'D', "destinations", "FILE", "a file of sites (default: the origins)"},
	{'Q', "queries", "FILE", "a file of FROM TO pairs, in place of those"},
	{DEMAND_KEY, "demand", "COLUMN", "the column of -Q or -O with each row's demand"},
	{SAMPLE_KEY, "sample", "N", "estimate the flows from N origins"},
	{'l', "limit", "COST", "omit pairs that cost more than COST"},
	{'u', "undirected", NULL, "take each arc both ways"},
	{'q', "quiet", NULL, "write only the flow records"},
	SNAP_OPTIONS,
	{0},
};

static const Tool tool = {
	.name = "pathflow",
	.operands = "[FILE]",
	.description =
		"Assigns demand to shortest paths, and writes the flow on each arc.\n"
		"With no endpoints, that is edge betweenness.",
	.example = "demgen 33 | dem2graph -n 8 -r | pathflow | pathplot",
	.options = option_table,
};

static void write_flow(Writer *out, const Problem *problem, const Flow *flow, int decimals)
{
	Waypoint from = flow->is_from_source ? get_endpoint_waypoint(&problem->sources, flow->from)
					     : make_vertex_waypoint(flow->from);
	Waypoint to = flow->is_to_target ? get_endpoint_waypoint(&problem->targets, flow->to)
					 : make_vertex_waypoint(flow->to);
	/* Other links have been written with their endpoints. */
	if (problem->options->format == OUTPUT_STREAM &&
	    (problem->inputs->queries || (flow->is_from_source && flow->is_to_target)))
		write_link(out, problem, &from, &to);
	write_text(out, "flow");
	write_waypoint(out, problem, &from);
	write_waypoint(out, problem, &to);
	write_char(out, ' ');
	write_decimal(out, flow->units, decimals);
	write_char(out, '\n');
}

static const double *get_demands(const Problem *problem)
{
	const SolverOptions *options = problem->options;
	const double *demands =
		options->demand_column ? problem_get_rows(problem)->demands.items : NULL;
	if (options->demand_column && !demands)
		fail_at((SourceLocation){options->queries ? options->queries
							  : options->sources.files.items[0],
					 0},
			"--demand %s requires a table with a header", options->demand_column);
	return demands;
}

static int assign_flows(Problem *problem, Writer *out, bool is_first)
{
	Pairs pairs = {0};
	SolverTrace trace;
	if (problem->network->has_negative_arcs)
		fail_at(problem->document->location,
			"the graph has negative arcs; expected weights of 0 or more");
	if (problem->inputs->queries)
		select_query_endpoints(problem, &pairs);
	else
		select_endpoints(problem);
	const double *demands = get_demands(problem);
	trace_init(&trace, problem, out);
	Request request = problem_make_request(problem, REQUEST_FLOWS, &trace.observer);
	Planner planner = planner_new(&request);
	planner_prepare(&planner);
	Flows flows = solve_flows(&planner, &(Demand){pairs.items, pairs.count, demands,
						      problem->options->sample_count});
	report_begin(out, problem, is_first);
	for (size_t i = 0; i < flows.count; i++)
		write_flow(out, problem, &flows.items[i], flows.decimals);
	report_end(out, problem);
	planner_free(&planner);
	trace_free(&trace);
	free(flows.items);
	free(pairs.items);
	return EXIT_OK;
}

int main(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	SolverOptions chosen = solver_options_parse(&options, METHOD_DIJKSTRA);
	if (chosen.queries && !strcmp(chosen.queries, "-"))
		fail("invalid -Q '-'; expected a file, since flows need all pairs at once");
	if (chosen.demand_column && !chosen.queries && chosen.sources.files.count != 1)
		fail("--demand requires -Q, or exactly one -O");
	chosen.is_each = !chosen.queries;
	chosen.keeps_arcs = chosen.ignores_marks = true;
	int status = solve_documents(&chosen, assign_flows);
	solver_options_free(&chosen);
	return status;
}
