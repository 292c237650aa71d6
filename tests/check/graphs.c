/* Checks a tool against Bellman-Ford. usage: graphs SEED GRAPH_COUNT VERTEX_COUNT COMMAND */
#include "graph_cases.h"

enum { SOURCE_COUNT = 6, QUERY_COUNT = 240, SITE_COUNT = 36 };

static int64_t parse_cost(const TestGraph *graph, const char *text)
{
	int64_t units = 0;
	int decimals = -1;
	text += *text == ' ';
	if (!strcmp(text, "+inf"))
		return UNREACHABLE;
	for (const char *digit = text + (*text == '-'); *digit; digit++) {
		decimals += decimals >= 0 || *digit == '.';
		units = *digit == '.' ? units : units * 10 + (*digit - '0');
	}
	REQUIRE(decimals <= graph->decimals && decimals != 0 && (decimals < 0 || units % 10));
	for (int i = MAX(decimals, 0); i < graph->decimals; i++)
		units *= 10;
	return *text == '-' ? -units : units;
}

/* The weight of a list of vertices, which arcs must join. Sets its first and last vertex. */
static int64_t sum_path_weights(const TestGraph *graph, char *text, int64_t *first, int64_t *last)
{
	int64_t sum = 0;
	for (*first = *last = parse_next_number(&text); *text;) {
		int64_t next = parse_next_number(&text);
		sum += find_min_weight(graph, *last, next);
		*last = next;
	}
	return sum;
}

/* Checks the next route against `cost`, and its path too if `with_path`. Returns its target. */
static int64_t check_route(CommandOutput *output, const TestGraph *graph, int64_t cost,
			   bool with_path)
{
	char *text = find_output_record(output, "route ");
	int64_t from = parse_next_number(&text), to = parse_next_number(&text), first, last;
	REQUIRE(parse_cost(graph, text) == cost);
	if (cost != UNREACHABLE && with_path)
		REQUIRE(sum_path_weights(graph, find_output_record(output, "path "), &first,
					 &last) == cost &&
			first == from && last == to);
	return to;
}

static void check_cycle(CommandOutput *output, const TestGraph *graph)
{
	int64_t first, last,
		sum = sum_path_weights(graph, find_output_record(output, "cycle "), &first, &last);
	REQUIRE(sum + find_min_weight(graph, last, first) < 0);
}

static void check_nearest(const TestGraph *graphs, int graph_count, const char *command)
{
	CommandOutput output = start_command("%s graphs 2>>log", command);
	int status = 0;
	for (const TestGraph *graph = graphs; graph < graphs + graph_count; graph++) {
		int64_t *costs = compute_reference_costs(graph, graph->sources, 2),
			*global_costs = compute_reference_costs(graph, NULL, 0);
		if (!costs || (!global_costs && strstr(command, "floyd"))) {
			check_cycle(&output, graph);
			status = 3;
		} else {
			int64_t min_cost = MIN(costs[graph->targets[0]], costs[graph->targets[1]]);
			REQUIRE(costs[check_route(&output, graph, min_cost, true)] == min_cost);
			status = MAX(status, min_cost == UNREACHABLE);
		}
		free(costs);
		free(global_costs);
	}
	REQUIRE(finish_command(&output) == status);
}

static void check_distances(const TestGraph *graphs, int graph_count, const char *command)
{
	CommandOutput output = start_command("%s -a -s 0 -l 150 graphs 2>>log", command);
	for (const TestGraph *graph = graphs; graph < graphs + graph_count; graph++) {
		int64_t *costs = compute_reference_costs(graph, (const int[]){0}, 1),
			limit = parse_cost(graph, "150");
		find_output_record(&output, "begin");
		for (int v = 0; !graph->may_have_negative_cycle && v < graph->vertex_count; v++) {
			char *text = costs[v] <= limit ? find_output_record(&output, "d 0 ") : NULL;
			REQUIRE(!text || (parse_next_number(&text) == v &&
					  parse_cost(graph, text) == costs[v]));
		}
		REQUIRE(graph->may_have_negative_cycle ||
			!strcmp(read_output_line(&output), "end"));
		free(costs);
	}
	finish_command(&output);
}

static void check_via_vertex(const TestGraph *graphs, int graph_count, const char *command)
{
	CommandOutput output = start_command("%s -s 0 -v 2 -t 1 graphs 2>>log", command);
	for (const TestGraph *graph = graphs; graph < graphs + graph_count; graph++) {
		find_output_record(&output, "begin");
		if (graph->may_have_negative_cycle)
			continue;
		int64_t *first_leg = compute_reference_costs(graph, (const int[]){0}, 1),
			*second_leg = compute_reference_costs(graph, (const int[]){2}, 1);
		check_route(&output, graph,
			    first_leg[2] == UNREACHABLE || second_leg[1] == UNREACHABLE
				    ? UNREACHABLE
				    : first_leg[2] + second_leg[1],
			    true);
		free(first_leg);
		free(second_leg);
	}
	finish_command(&output);
}

static void check_queries(const TestGraph *graphs, int graph_count, const char *command)
{
	FILE *file = create_file("queries");
	int vertex_count = graphs->vertex_count;
	REQUIRE(vertex_count > 0);
	for (int i = 0; i < QUERY_COUNT; i++)
		fprintf(file, "%d %d\n", i % SOURCE_COUNT * vertex_count / SOURCE_COUNT,
			i * 7919 % vertex_count);
	fclose(file);
	CommandOutput output = start_command("%s -Q queries graphs 2>>log", command);
	for (const TestGraph *graph = graphs; graph < graphs + graph_count; graph++) {
		int64_t *costs[SOURCE_COUNT];
		find_output_record(&output, "begin");
		for (int i = 0; i < SOURCE_COUNT; i++)
			costs[i] = graph->may_have_negative_cycle
					   ? NULL
					   : compute_reference_costs(
						     graph,
						     (const int[]){i * vertex_count / SOURCE_COUNT},
						     1);
		for (int i = 0; !graph->may_have_negative_cycle && i < QUERY_COUNT; i++)
			check_route(&output, graph,
				    costs[i % SOURCE_COUNT][i * 7919 % vertex_count],
				    vertex_count < 100 || i % 40 == 0);
		for (int i = 0; i < SOURCE_COUNT; i++)
			free(costs[i]);
	}
	finish_command(&output);
}

/* Each origin to each destination: few destinations make the searches run backward. */
static void check_every_pair(const TestGraph *graphs, int graph_count, const char *command,
			     int destination_count, bool with_paths)
{
	FILE *origin_file = create_file("origins"), *destination_file = create_file("destinations");
	for (int i = 0; i < SITE_COUNT; i++)
		fprintf(origin_file, "%d\n", i * 7919 % graphs->vertex_count);
	for (int i = 0; i < destination_count; i++)
		fprintf(destination_file, "%d\n", i * 31 % graphs->vertex_count);
	fclose(origin_file);
	fclose(destination_file);
	CommandOutput output = start_command("%s -e %s -O origins -D destinations solvable 2>>log",
					     command, with_paths ? "" : "-q");
	for (const TestGraph *graph = graphs; graph < graphs + graph_count; graph++)
		for (int i = 0; !graph->may_have_negative_cycle && i < SITE_COUNT; i++) {
			int64_t *costs = compute_reference_costs(
				graph, (const int[]){i * 7919 % graph->vertex_count}, 1);
			for (int j = 0, to; j < destination_count; j++) {
				to = j * 31 % graph->vertex_count;
				REQUIRE(check_route(&output, graph, costs[to],
						    with_paths && (graph->vertex_count < 100 ||
								   i % 9 == 0)) == to);
			}
			free(costs);
		}
	REQUIRE(finish_command(&output) == 0);
}

static int64_t *compute_costs_to_target(const TestGraph *graph, int target)
{
	TestGraph reversed = *graph;
	reversed.arcs = allocate_or_exit((size_t)graph->arc_count, sizeof *graph->arcs);
	for (int i = 0; i < graph->arc_count; i++)
		reversed.arcs[i] =
			(TestArc){graph->arcs[i].head, graph->arcs[i].tail, graph->arcs[i].weight};
	int64_t *costs = compute_reference_costs(&reversed, &target, 1);
	free(reversed.arcs);
	return costs;
}

static void check_reverse_and_corridor(const TestGraph *graphs, int graph_count,
				       const char *command)
{
	CommandOutput reverse = start_command("%s -a -t 1 solvable 2>>log", command);
	CommandOutput corridor = start_command("%s -a -s 2 -t 1 solvable 2>>log", command);
	for (const TestGraph *graph = graphs; graph < graphs + graph_count; graph++) {
		if (graph->may_have_negative_cycle)
			continue;
		int64_t *from = compute_reference_costs(graph, (const int[]){2}, 1),
			*to = compute_costs_to_target(graph, 1);
		for (int v = 0; v < graph->vertex_count; v++) {
			char *text =
				to[v] == UNREACHABLE ? NULL : find_output_record(&reverse, "d ");
			REQUIRE(!text ||
				(parse_next_number(&text) == v && parse_next_number(&text) == 1 &&
				 parse_cost(graph, text) == to[v]));
			text = to[v] == UNREACHABLE || from[v] == UNREACHABLE
				       ? NULL
				       : find_output_record(&corridor, "via ");
			REQUIRE(!text || (parse_next_number(&text) == v &&
					  parse_cost(graph, text) == from[v] + to[v]));
		}
		REQUIRE(!strcmp(read_output_line(&reverse), "end"));
		check_route(&corridor, graph, from[1], true);
		free(from);
		free(to);
	}
	finish_command(&reverse);
	finish_command(&corridor);
}

int main(int argc, char **argv)
{
	REQUIRE(argc == 5);
	Random random = {(uint64_t)parse_next_number(&argv[1])};
	int graph_count = (int)parse_next_number(&argv[2]),
	    vertex_count = (int)parse_next_number(&argv[3]);
	const char *command = argv[4];
	REQUIRE(graph_count > 0 && vertex_count > 2);
	bool allow_negative = strcmp(command, "dijkstra -T") != 0;
	TestGraph *graphs = allocate_or_exit((size_t)graph_count, sizeof *graphs);
	FILE *file = create_file("graphs"), *solvable = create_file("solvable");
	for (int i = 0; i < graph_count; i++) {
		graphs[i] = generate_graph(&random, vertex_count, allow_negative && i % 2,
					   allow_negative && vertex_count < 1000 && i % 4 == 3);
		write_graph(file, &graphs[i]);
		if (!graphs[i].may_have_negative_cycle)
			write_graph(solvable, &graphs[i]);
	}
	fclose(solvable);
	fclose(file);
	check_nearest(graphs, graph_count, command);
	check_distances(graphs, graph_count, command);
	check_via_vertex(graphs, graph_count, command);
	check_queries(graphs, graph_count, command);
	check_every_pair(graphs, graph_count, command, SITE_COUNT, false);
	check_every_pair(graphs, graph_count, command, 3, true);
	check_reverse_and_corridor(graphs, graph_count, command);
	for (int i = 0; i < graph_count; i++)
		free(graphs[i].arcs);
	free(graphs);
	return 0;
}
