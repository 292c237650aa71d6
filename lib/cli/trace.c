#include "cli/trace.h"

#include "base/threads.h"
#include "base/utf8.h"
#include "stream/stream.h"

enum { MAX_COLUMNS = 200 };

static void end_cell(SolverTrace *trace)
{
	strings_add(&trace->cells, writer_get_span(&trace->cell), 0);
	trace->cell.length = 0;
}

static void add_vertex_cell(SolverTrace *trace, Vertex vertex, const char *if_none)
{
	if (vertex == NO_VERTEX)
		write_text(&trace->cell, if_none);
	else
		stream_write_vertex(&trace->cell, trace->problem->names, vertex);
	end_cell(trace);
}

static void add_headings(SolverTrace *trace, const char *corner)
{
	add_vertex_cell(trace, NO_VERTEX, corner);
	for (size_t i = 0; i < trace->columns.count; i++)
		add_vertex_cell(trace, trace->columns.items[i], "");
}

static size_t count_characters(Span text)
{
	size_t count = 0;
	for (; text.length; count++)
		utf8_decode(&text);
	return count;
}

/* Writes the cells as comment lines in aligned columns, and clears them. */
static void write_table(SolverTrace *trace)
{
	const StringList *cells = &trace->cells;
	size_t width = trace->columns.count + 1, widths[MAX_COLUMNS + 1] = {0};
	for (size_t i = 0; i < cells->count; i++)
		widths[i % width] = MAX(widths[i % width], count_characters(strings_get(cells, i)));
	for (size_t i = 0; i < cells->count; i++) {
		Span cell = strings_get(cells, i);
		bool is_last = i % width + 1 == width;
		write_format(trace->out, "%s%.*s%*s", i % width ? "  " : "#   ", (int)cell.length,
			     cell.text,
			     is_last ? 0 : (int)(widths[i % width] - count_characters(cell)),
			     is_last ? "\n" : "");
	}
	strings_clear(&trace->cells);
}

/* A vertex's entry is in brackets on the row that settles it, and is a dot from then on. */
static void add_entry(SolverTrace *trace, Vertex v, bool is_settled_now, Cost distance,
		      Vertex predecessor)
{
	if (trace->is_visited[v] && !is_settled_now) {
		add_vertex_cell(trace, NO_VERTEX, ".");
		return;
	}
	write_text(&trace->cell, is_settled_now ? "[" : "");
	write_cost(&trace->cell, distance, trace->problem->network->decimals, "inf");
	if (predecessor != NO_VERTEX) {
		write_char(&trace->cell, '/');
		stream_write_vertex(&trace->cell, trace->problem->names, predecessor);
	}
	add_vertex_cell(trace, NO_VERTEX, is_settled_now ? "]" : "");
}

static void show_table(void *context, Vertex visited, const Cost *distance,
		       const Vertex *predecessor)
{
	SolverTrace *trace = context;
	bool is_finished = true;
	if (!trace->out)
		return;
	if (visited == NO_VERTEX) {
		memset(trace->is_visited, 0, trace->problem->network->vertex_count * sizeof(bool));
		add_headings(trace, "visit");
	} else {
		trace->is_visited[visited] = true;
	}
	add_vertex_cell(trace, visited, "start");
	for (size_t i = 0; i < trace->columns.count; i++) {
		Vertex v = trace->columns.items[i];
		add_entry(trace, v, v == visited, distance[v], predecessor[v]);
		is_finished &= trace->is_visited[v] || distance[v] == NO_COST;
	}
	if (is_finished) {
		write_text(
			trace->out,
			"# Dijkstra's table after each visit: distance/previous vertex, [final]\n");
		write_table(trace);
	}
}

static void show_matrix(void *context, Vertex k, Cost *const *distance)
{
	SolverTrace *trace = context;
	const Network *network = trace->problem->network;
	const Vertex *columns = trace->columns.items;
	if (!trace->out && k != NO_VERTEX)
		progress_show(&trace->progress, (double)k / network->vertex_count);
	if (!trace->out || (k != NO_VERTEX && !network_has_vertex(network, k)))
		return;
	write_text(trace->out,
		   k == NO_VERTEX ? "# Floyd's matrix at the start, from each row to each column\n"
				  : "# After k = ");
	if (k != NO_VERTEX) {
		stream_write_vertex(trace->out, trace->problem->names, k);
		write_text(trace->out, " (* is shorter by way of it)\n");
	}
	add_headings(trace, "");
	Cost *previous = trace->previous_matrix;
	for (size_t i = 0; i < trace->columns.count; i++) {
		add_vertex_cell(trace, columns[i], "");
		for (size_t j = 0; j < trace->columns.count; j++) {
			Cost cost = distance[columns[i]][columns[j]];
			write_cost(&trace->cell, cost, network->decimals, "inf");
			add_vertex_cell(trace, NO_VERTEX,
					k != NO_VERTEX && cost < *previous ? "*" : "");
			*previous++ = cost;
		}
	}
	write_table(trace);
}

static void show_progress(void *context, double fraction)
{
	progress_show(&((SolverTrace *)context)->progress, fraction);
}

static void report_solver(const char *name, bool is_backward)
{
	if (getenv("PATHPIPE_TRACE"))
		warn_at(NO_LOCATION, "ran %s%s", name, is_backward ? " backward" : "");
}

void trace_init(SolverTrace *trace, Problem *problem, Writer *out)
{
	const Network *network = problem->network;
	*trace = (SolverTrace){{show_progress, show_table, show_matrix, report_solver, trace},
			       problem,
			       .progress = progress_start(problem->options->tool)};
	if (problem->options->textbook_level < 2)
		return;
	if (problem->locator.turns.count)
		fail_at(problem->document->location,
			"-TT cannot show a graph with turn restrictions; give -T once");
	const Vertex *order = problem_get_id_order(problem);
	for (Vertex v = 0; v < network->vertex_count; v++)
		if (network_has_vertex(network, v))
			APPEND(&trace->columns, order ? order[v] : v);
	size_t count = trace->columns.count;
	if (count > MAX_COLUMNS)
		fail_at(problem->document->location,
			"-TT shows up to %d vertices, but the graph has %zu; give -T once",
			MAX_COLUMNS, count);
	threads_set_limit(1); /* so that the tables of different searches do not interleave */
	trace->out = out;
	trace->previous_matrix = allocate(count * count, sizeof(Cost));
	trace->is_visited = allocate(network->vertex_count, sizeof(bool));
}

void trace_free(SolverTrace *trace)
{
	vertices_free(&trace->columns);
	strings_free(&trace->cells);
	writer_close(&trace->cell);
	free(trace->previous_matrix);
	free(trace->is_visited);
}
