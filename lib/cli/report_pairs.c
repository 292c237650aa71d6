#include "cli/report_pairs.h"

#include "cli/join.h"
#include "cli/report.h"
#include "solve/pair_solver.h"
#include "table/fields.h"

enum {
	WINDOW_WITH_PATHS = 1 << 12,
	WINDOW_OF_COSTS = 1 << 18,
	MAX_WINDOW = 1 << 24,
	MIN_ROWS = 16
};
enum { FIELDS_PER_PART = 1 << 13, MIN_PARTS_PER_THREAD = 4 };

/* Solved pairs, on their way to the output. */
typedef struct {
	const Problem *problem;
	const PairSolver *solver;
	const Pair *pairs;
	const RouteCost *costs;
	size_t count, part_size;
	size_t first_row; /* among the queries last read */
} PairWindow;

static void write_heading(Writer *out, const Problem *problem, const EndpointList *list,
			  size_t index)
{
	report_endpoint(out, problem, list, index,
			get_first_vertex(endpoints_get(&list->set, index)));
}

static void write_part(void *context, unsigned worker, size_t part, Writer *out)
{
	const PairWindow *window = context;
	const Problem *problem = window->problem;
	size_t first = part * window->part_size,
	       end = MIN(first + window->part_size, window->count);
	size_t last_column = endpoints_count(&problem->targets.set) - 1;
	bool is_matrix = problem->options->format == OUTPUT_MATRIX;
	(void)worker;
	for (size_t i = first; !is_matrix && i < end; i++) {
		RouteResult result = pair_solver_get_result(window->solver, i);
		if (problem->options->format == OUTPUT_JOIN)
			join_write_query(out, problem, window->first_row + i, &result);
		else
			report_route(out, problem, &result);
	}
	for (size_t i = first; is_matrix && i < end; i++) {
		if (!window->pairs[i].target)
			write_heading(out, problem, &problem->sources, window->pairs[i].source);
		write_char(out, ',');
		write_cost(out, window->costs[i].cost, problem->network->decimals, "inf");
		if (window->pairs[i].target == last_column)
			write_char(out, '\n');
	}
}

/* Solves and writes at least one pair. Returns true if any met a negative cycle. */
static bool report_window(Writer *out, const Problem *problem, PairSolver *solver,
			  const Pair *pairs, size_t count, size_t first_row)
{
	PairWindow window = {problem, solver, pairs,    solve_pairs(solver, pairs, count),
			     count,   0,      first_row};
	size_t field_count = count;
	bool has_cycle = false;
	for (size_t i = 0; problem->options->format != OUTPUT_MATRIX && i < count; i++) {
		RouteResult result = pair_solver_get_result(solver, i);
		field_count += result.path.count;
		has_cycle |= result.is_cycle;
	}
	window.part_size = FIELDS_PER_PART * count / MAX(field_count, 1) + 1;
	size_t part_count = (count - 1) / window.part_size + 1;
	write_parts(out, count_workers(part_count / MIN_PARTS_PER_THREAD), part_count, write_part,
		    &window);
	return has_cycle;
}

/*
 * A window is whole rows, unless their paths would take too much memory. The rows of a tall matrix
 * share one backward search for each column, so it has enough of them to repay those searches.
 */
static uint64_t get_window_size(const Request *request, uint64_t row_count, uint64_t col_count)
{
	if (request->with_paths)
		return col_count > WINDOW_WITH_PATHS ? WINDOW_WITH_PATHS
						     : WINDOW_WITH_PATHS / col_count * col_count;
	uint64_t rows = MAX(WINDOW_OF_COSTS / col_count,
			    MIN(MIN_ROWS, MIN_ROWS * (uint64_t)WINDOW_OF_COSTS / col_count + 1));
	if (row_count > MIN_ROWS * col_count)
		rows = MAX(rows, MIN(request->network->vertex_count, MAX_WINDOW / col_count));
	return rows * col_count;
}

int report_all_pairs(Writer *out, const Problem *problem, Planner *planner)
{
	uint64_t row_count = endpoints_count(&problem->sources.set),
		 col_count = endpoints_count(&problem->targets.set);
	uint64_t total = row_count * col_count,
		 size = MIN(get_window_size(planner->request, row_count, col_count), total);
	if (planner_find_cycle(planner, &problem->sources.set, false))
		return EXIT_NEGATIVE_CYCLE;
	for (size_t i = 0; problem->options->format == OUTPUT_MATRIX && i < col_count; i++) {
		write_char(out, ',');
		write_heading(out, problem, &problem->targets, i);
		write_text(out, i + 1 < col_count ? "" : "\n");
	}
	PairSolver *solver =
		pair_solver_new(planner, total, problem->options->format == OUTPUT_CSV);
	Pair *pairs = allocate((size_t)size, sizeof *pairs), next = {0, 0};
	for (uint64_t done = 0; done < total; done += size) {
		size_t count = (size_t)MIN(total - done, size);
		for (size_t i = 0; i < count; i++) {
			pairs[i] = next;
			next = next.target + 1 < col_count ? (Pair){next.source, next.target + 1}
							   : (Pair){next.source + 1, 0};
		}
		report_window(out, problem, solver, pairs, count, 0);
	}
	free(pairs);
	pair_solver_free(solver);
	return EXIT_OK;
}

/* One line in place of a live query's route, so that the client is never left waiting. */
static void report_refusal(Writer *out, const Problem *problem, size_t index)
{
	bool is_csv = problem->options->format == OUTPUT_CSV;
	if (problem->options->format == OUTPUT_JOIN) {
		join_write_query(out, problem, index, NULL);
		return;
	}
	write_text(out, is_csv ? ",,," : "refused");
	for (size_t i = 2 * index; i < 2 * index + 2; i++) {
		Span text = strings_get(&problem->inputs->queries->endpoints, i);
		write_char(out, is_csv ? ',' : ' ');
		(is_csv ? write_csv_field : write_field)(out, get_printable_label(text));
	}
	write_text(out, is_csv ? ",refused,,\n" : "\n");
}

static bool is_refused(const Problem *problem, const Pairs *pairs, size_t index)
{
	const Queries *queries = problem->inputs->queries;
	return queries->is_interactive && (!queries->endpoints.items[2 * index].line ||
					   is_unmatched(problem, pairs->items[index]));
}

int report_queries(Writer *out, Problem *problem, Planner *planner, Pairs *pairs)
{
	Queries *queries = problem->inputs->queries;
	PairSolver *solver =
		pair_solver_new(planner, pairs->count, problem->options->format == OUTPUT_CSV);
	size_t size = planner->request->with_paths || planner_may_find_cycle(planner)
			      ? WINDOW_WITH_PATHS
			      : MAX_WINDOW;
	bool has_cycle = false, has_refusal = false;
	for (bool has_header = problem->options->format != OUTPUT_JOIN;;
	     select_query_endpoints(problem, pairs)) {
		if (!has_header && (has_header = pairs->count))
			join_write_header(out, problem);
		for (size_t first = 0, end = 0; first < pairs->count; first = end) {
			while (end < MIN(first + size, pairs->count) &&
			       !is_refused(problem, pairs, end))
				end++;
			has_refusal |= end == first;
			if (end == first)
				report_refusal(out, problem, end++);
			else
				has_cycle |=
					report_window(out, problem, solver, pairs->items + first,
						      end - first, first);
		}
		writer_flush(out);
		if (!queries->is_interactive || !queries_read(queries, &problem->document->map))
			break;
	}
	pair_solver_free(solver);
	if (has_cycle)
		warn_cycle(problem);
	return has_refusal ? EXIT_ERROR : has_cycle ? EXIT_NEGATIVE_CYCLE : EXIT_OK;
}
