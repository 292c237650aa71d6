#include "cli/join.h"

#include "cli/report.h"
#include "cli/select_endpoints.h"
#include "solve/accessibility.h"
#include "table/fields.h"

#include <math.h>

enum { ROWS_PER_PART = 1 << 12 };

void join_write_header(Writer *out, const Problem *problem)
{
	bool is_summary = problem->options->query_type == QUERY_SUMMARY;
	const Writer *header = &problem_get_rows(problem)->header;
	if (header->length)
		write_span(out, writer_get_span(header));
	else
		write_text(out, problem->inputs->queries ? "from,to" : "vertex");
	write_text(out, is_summary                 ? ",reached,sum,max,status"
			: problem->inputs->queries ? ",cost,status"
						   : ",nearest,cost,status");
	if (problem_has_points(problem))
		write_text(out, is_summary ? ",snap_distance" : ",length,snap_distance");
	write_char(out, '\n');
}

/* A file with no header is written back as its locations. */
static void write_input_row(Writer *out, const Problem *problem, size_t row)
{
	const RowCopy *copy = problem_get_rows(problem);
	const Queries *queries = problem->inputs->queries;
	if (copy->header.length)
		write_span(out, strings_get(&copy->rows, row));
	for (size_t i = 0; !copy->header.length && i < (queries ? 2U : 1U); i++) {
		Span text = queries ? strings_get(&queries->endpoints, 2 * row + i)
				    : strings_get(&problem->sources.names, row);
		write_text(out, i ? "," : "");
		write_csv_field(out, has_controls(text) ? span_of("?") : text);
	}
	write_char(out, ',');
}

static const char *get_status(bool is_matched, bool is_reached)
{
	return !is_matched ? ",unmatched" : is_reached ? ",ok" : ",unreachable";
}

/* In metres, if the coordinates' unit is known. The field is empty unless `length` is finite. */
static void write_length(Writer *out, const Problem *problem, double length)
{
	if (!problem_has_points(problem))
		return;
	double metres = problem->locator.metres_per_unit;
	write_char(out, ',');
	if (metres > 0 && length * metres < 1e15)
		write_decimal(out, llround(length * metres * 1e3), 3);
	else if (length < 1e12)
		write_decimal(out, llround(length * 1e6), 6);
	else if (isfinite(length))
		write_real(out, length);
}

static double get_snap_distance(const EndpointList *list, size_t index)
{
	return endpoints_get_position(&list->set, index).distance;
}

/* Adds the links to the length of a path from `first` to `last`, which are NO_VERTEX if it is
 * empty. */
static double measure_route(const Problem *problem, Pair pair, Vertex first, Vertex last,
			    double path_length)
{
	const TurnGraph *turns = &problem->locator.turns;
	Waypoint source = get_endpoint_waypoint(&problem->sources, pair.source),
		 target = get_endpoint_waypoint(&problem->targets, pair.target);
	if (first == NO_VERTEX)
		return measure_link(problem, &source, &target);
	Waypoint start = make_vertex_waypoint(turn_graph_get_original(turns, first)),
		 end = make_vertex_waypoint(turn_graph_get_original(turns, last));
	return measure_link(problem, &source, &start) + path_length +
	       measure_link(problem, &end, &target);
}

void join_write_query(Writer *out, const Problem *problem, size_t row, const RouteResult *result)
{
	bool is_matched = result && !is_unmatched(problem, result->pair);
	bool is_reached = is_matched && !result->is_cycle && result->total.cost != NO_COST;
	write_input_row(out, problem, row);
	if (is_matched && result->is_cycle) {
		write_text(out, "-inf,cycle");
	} else {
		write_cost(out, is_reached ? result->total.cost : NO_COST,
			   problem->network->decimals, "inf");
		write_text(out, get_status(is_matched, is_reached));
	}
	double length = NAN;
	if (is_reached && problem_has_points(problem))
		length = measure_route(problem, result->pair,
				       result->path.count ? result->total.from : NO_VERTEX,
				       result->total.to, result->metric_sum);
	write_length(out, problem, length);
	write_length(out, problem,
		     is_matched ? fmax(get_snap_distance(&problem->sources, result->pair.source),
				       get_snap_distance(&problem->targets, result->pair.target))
				: NAN);
	write_char(out, '\n');
}

typedef struct {
	const Problem *problem;
	Summary *summaries;     /* with -S */
	NearestTarget *nearest; /* otherwise */
	double *lengths;        /* from the origins' entries to their nearest targets' entries */
} OriginResults;

/* Each arc of the tree is measured once, however many routes share it. */
static double *measure_routes(const Problem *problem, const Tree *tree,
			      const NearestTarget *nearest)
{
	double *lengths = allocate(tree->vertex_count, sizeof *lengths);
	uint8_t *is_known = allocate_zeroed(tree->vertex_count, sizeof *is_known);
	Vertices stack = {0};
	for (size_t i = 0; i < endpoints_count(&problem->sources.set); i++) {
		Vertex next = nearest[i].from;
		for (; next != NO_VERTEX && !is_known[next];
		     next = tree_get_predecessor(tree, next))
			APPEND(&stack, next);
		for (; stack.count; next = stack.items[--stack.count]) {
			Vertex vertex = stack.items[stack.count - 1];
			is_known[vertex] = true;
			lengths[vertex] =
				next == NO_VERTEX
					? 0
					: lengths[next] + locator_measure_step(&problem->locator,
									       vertex, next);
		}
	}
	vertices_free(&stack);
	free(is_known);
	return lengths;
}

static void write_origin(Writer *out, const OriginResults *results, size_t row)
{
	const Problem *problem = results->problem;
	const int decimals = problem->network->decimals;
	bool is_matched = endpoints_get(&problem->sources.set, row).vertices.count;
	double snap_distance = is_matched ? get_snap_distance(&problem->sources, row) : NAN;
	write_input_row(out, problem, row);
	if (results->summaries) {
		const Summary *summary = &results->summaries[row];
		write_uint(out, summary->count);
		write_char(out, ',');
		write_sum128(out, summary->sum, decimals);
		write_char(out, ',');
		write_decimal(out, summary->max, decimals);
		write_text(out, get_status(is_matched, summary->count));
	} else {
		NearestTarget nearest = results->nearest[row];
		bool is_reached = nearest.cost != NO_COST;
		if (is_reached) {
			report_endpoint(out, problem, &problem->targets, nearest.target,
					nearest.to);
			snap_distance = fmax(snap_distance,
					     get_snap_distance(&problem->targets, nearest.target));
		}
		write_char(out, ',');
		write_cost(out, nearest.cost, decimals, "inf");
		write_text(out, get_status(is_matched, is_reached));
		double length = NAN;
		if (is_reached && results->lengths)
			length = measure_route(
				problem, (Pair){(uint32_t)row, nearest.target}, nearest.from,
				nearest.to,
				nearest.from == NO_VERTEX ? 0 : results->lengths[nearest.from]);
		write_length(out, problem, length);
	}
	write_length(out, problem, snap_distance);
	write_char(out, '\n');
}

static void write_origin_part(void *context, unsigned worker, size_t part, Writer *out)
{
	const OriginResults *results = context;
	size_t end =
		MIN((part + 1) * ROWS_PER_PART, endpoints_count(&results->problem->sources.set));
	(void)worker;
	for (size_t row = part * ROWS_PER_PART; row < end; row++)
		write_origin(out, results, row);
}

void join_write_origins(Writer *out, Problem *problem, Planner *planner)
{
	OriginResults results = {.problem = problem};
	Tree tree = {0};
	if (planner->request->type == REQUEST_NEAREST)
		results.nearest = solve_nearest_targets(planner, &tree);
	else
		results.summaries = solve_source_summaries(planner);
	if (!planner->cycle.count)
		join_write_header(out, problem);
	if (results.nearest && problem_has_points(problem))
		results.lengths = measure_routes(problem, &tree, results.nearest);
	size_t part_count = (endpoints_count(&problem->sources.set) - 1) / ROWS_PER_PART + 1;
	if (results.nearest || results.summaries)
		write_parts(out, count_workers(part_count), part_count, write_origin_part,
			    &results);
	tree_free(&tree);
	free(results.summaries);
	free(results.nearest);
	free(results.lengths);
}
