/*
 * Checks every solver against the reference Bellman-Ford, with random (vertex, cost) endpoints,
 * target groups and limits. usage: graph_endpoints SEED GRAPH_COUNT VERTEX_COUNT
 */
#include "graph_cases.h"

#include "graph/csr_build.h"
#include "search/bellman_ford.h"
#include "search/bidirectional.h"
#include "search/contraction_hierarchy.h"
#include "search/dijkstra.h"
#include "search/floyd_warshall.h"
#include "search/landmarks.h"
#include "search/parallel_dijkstra.h"
#include "search/textbook_solvers.h"
#include "search/topological.h"

#include <math.h>

enum { QUERIES_PER_GRAPH = 24, MAX_SOURCES = 4, MAX_TARGETS = 48, MAX_TEXTBOOK_VERTICES = 100 };
enum { MAX_MATRIX_VERTICES = 500, MAX_SOLVERS = 10 };

typedef struct {
	Solver *solver;
	bool supports_each_target, supports_all_vertices;
	bool returns_first_tie; /* among target entries of equal total cost */
	Tree tree;
} Subject;

typedef struct {
	const TestGraph *graph;
	Query query;
	Vertex sources[MAX_SOURCES], targets[MAX_TARGETS];
	Cost source_costs[MAX_SOURCES], target_costs[MAX_TARGETS];
	uint32_t group_ids[MAX_TARGETS];
	Cost *expected; /* each vertex's cost from the sources; NULL if they reach a negative cycle
			 */
} TestQuery;

/* NOLINTBEGIN(readability-non-const-parameter): Observer fixes the types */
static void ignore_progress(void *context, double fraction)
{
	(void)context, (void)fraction;
}

static void ignore_table(void *context, Vertex visited, const Cost *distance,
			 const Vertex *previous)
{
	(void)context, (void)visited, (void)distance, (void)previous;
}

static void ignore_matrix(void *context, Vertex k, Cost *const *distance)
{
	(void)context, (void)k, (void)distance;
}
/* NOLINTEND(readability-non-const-parameter) */

static const Observer observer = {ignore_progress, ignore_table, ignore_matrix, NULL, NULL};

static Csr *build_csr(const TestGraph *graph)
{
	Arcs arcs = EMPTY_ARCS;
	for (const TestArc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++)
		arcs_add(&arcs, (Vertex)arc->tail, (Vertex)arc->head,
			 (Decimal){.units = arc->weight});
	Csr *csr = csr_from_indexed_arcs(&arcs, (Vertex)graph->vertex_count, NULL, NO_LOCATION);
	arcs_free(&arcs);
	return csr;
}

/* Usually on the scale of the graph's weights, but sometimes on any scale. */
static Cost generate_entry_cost(Random *random, const TestGraph *graph, bool may_be_negative)
{
	Cost weight = graph->arcs[random_below(random, (uint32_t)graph->arc_count)].weight;
	Cost cost = random_below(random, 8) ? imaxabs(weight) * random_below(random, 4)
					    : generate_weight(random, random_below(random, 5));
	return may_be_negative && random_below(random, 2) ? -cost : cost;
}

static void generate_query(Random *random, bool has_negative_arcs, TestQuery *test)
{
	const TestGraph *graph = test->graph;
	uint32_t vertex_count = (uint32_t)graph->vertex_count;
	size_t source_count = 1 + random_below(random, MAX_SOURCES);
	size_t target_count = 1 + random_below(random, random_below(random, 3) ? 4 : MAX_TARGETS);
	bool has_source_costs = random_below(random, 4), has_target_costs = random_below(random, 4);
	Cost *initial = allocate_costs(graph, UNREACHABLE);
	for (size_t i = 0; i < source_count; i++) {
		Vertex source = test->sources[i] = random_below(random, vertex_count);
		test->source_costs[i] =
			has_source_costs ? generate_entry_cost(random, graph, has_negative_arcs)
					 : 0;
		initial[source] = MIN(initial[source], test->source_costs[i]);
	}
	for (size_t i = 0; i < target_count; i++) {
		test->targets[i] = random_below(random, vertex_count);
		test->target_costs[i] =
			has_target_costs ? generate_entry_cost(random, graph, has_negative_arcs)
					 : 0;
		test->group_ids[i] = random_below(random, 2);
	}
	test->expected = relax_until_stable(graph, initial);
	test->query = (Query){.sources = {.items = test->sources, .count = source_count},
			      .targets = {.items = test->targets, .count = target_count},
			      .stop_condition = (StopCondition)random_below(random, 3),
			      .limit = NO_COST,
			      .source_costs = has_source_costs ? test->source_costs : NULL,
			      .target_costs = has_target_costs ? test->target_costs : NULL,
			      .target_group_ids = random_below(random, 2) ? test->group_ids : NULL};
	/* A limit equal to one entry's total cost, or just below it. */
	size_t index = random_below(random, (uint32_t)target_count);
	if (test->expected && test->expected[test->targets[index]] != UNREACHABLE &&
	    random_below(random, 2))
		test->query.limit = test->expected[test->targets[index]] +
				    test->target_costs[index] - random_below(random, 2);
}

/* The path must start at a source entry, follow arcs, and add up to the expected cost. */
static void check_path(const TestQuery *test, const Tree *tree, Vertex target)
{
	Vertices path = {0};
	tree_extract_path(tree, target, &path);
	Cost cost = UNREACHABLE;
	for (size_t i = 0; i < test->query.sources.count; i++)
		if (test->sources[i] == path.items[0])
			cost = MIN(cost, test->source_costs[i]);
	REQUIRE(cost != UNREACHABLE);
	for (size_t i = 1; i < path.count; i++)
		cost += find_min_weight(test->graph, path.items[i - 1], path.items[i]);
	REQUIRE(cost == test->expected[target]);
	vertices_free(&path);
}

static void check_group(const TestQuery *test, const Subject *subject, size_t first, size_t end)
{
	Arrival expected = {first, NO_COST};
	for (size_t i = first; i < end; i++) {
		Cost cost = test->expected[test->targets[i]];
		if (cost != UNREACHABLE && cost + test->target_costs[i] < expected.cost)
			expected = (Arrival){i, cost + test->target_costs[i]};
	}
	if (expected.cost > test->query.limit)
		expected = (Arrival){first, NO_COST};
	Arrival actual = query_find_nearest(&test->query, &subject->tree, first, end - first);
	REQUIRE(actual.cost == expected.cost);
	REQUIRE(actual.index == expected.index || !subject->returns_first_tie);
	if (actual.cost == NO_COST)
		return;
	Vertex target = test->targets[actual.index];
	REQUIRE(tree_get_cost(&subject->tree, target) == test->expected[target]);
	if (tree_has_paths(&subject->tree))
		check_path(test, &subject->tree, target);
}

static void check_query(const TestQuery *test, Subject *subject, bool with_parents)
{
	const Query *query = &test->query;
	if ((query->stop_condition == ALL_VERTICES && !subject->supports_all_vertices) ||
	    (query->stop_condition == EACH_TARGET && !subject->supports_each_target))
		return;
	solver_prepare_tree(subject->solver, with_parents, &subject->tree);
	solver_run(subject->solver, 0, query, &subject->tree);
	REQUIRE(!subject->tree.cycle.count == !!test->expected);
	if (!test->expected)
		return;
	if (query->stop_condition == ALL_VERTICES) {
		for (Vertex v = 0; v < (Vertex)test->graph->vertex_count; v++) {
			Cost actual = tree_get_cost(&subject->tree, v);
			REQUIRE(actual == test->expected[v] ||
				MIN(actual, test->expected[v]) > query->limit);
		}
		return;
	}
	for (size_t first = 0, end = 1; end <= query->targets.count; end++)
		if (end == query->targets.count ||
		    (query->stop_condition == EACH_TARGET &&
		     (!query->target_group_ids ||
		      test->group_ids[end] != test->group_ids[first]))) {
			check_group(test, subject, first, end);
			first = end;
		}
}

/* Fills `tree` from all vertices. False if the network has a negative cycle. */
static bool compute_potential_tree(const Network *network, Tree *tree)
{
	Query query = {.stop_condition = ALL_VERTICES, .limit = NO_COST};
	for (Vertex v = 0; v < network->vertex_count; v++)
		vertices_append(&query.sources, &v, 1);
	*tree = tree_new(network, false);
	bellman_ford_run(network, &query, tree);
	vertices_free(&query.sources);
	return !tree->cycle.count;
}

/* Prints each solver's name, and frees it. */
static void check_subjects(Random *random, const TestGraph *graph, bool has_negative_arcs,
			   Subject *subjects, size_t count)
{
	for (int i = 0; i < QUERIES_PER_GRAPH; i++) {
		TestQuery test = {.graph = graph};
		generate_query(random, has_negative_arcs, &test);
		/* Solvers keep state between queries, so those without parents come both first and
		 * last. */
		for (size_t j = 0; j < count; j++)
			if (subjects[j].solver)
				check_query(&test, &subjects[j], i * 3 / QUERIES_PER_GRAPH == 1);
		free(test.expected);
	}
	for (size_t j = 0; j < count; j++) {
		if (subjects[j].solver)
			puts(subjects[j].solver->type->name);
		solver_free(subjects[j].solver);
		tree_free(&subjects[j].tree);
	}
}

static Subject make_general_subject(Solver *solver)
{
	return (Subject){solver, true, true, .returns_first_tie = true};
}

static void check_graph(Random *random, const TestGraph *graph)
{
	Csr *csr = build_csr(graph);
	const Network *network = &csr->network;
	Network *reversed = network_reverse(network);
	Tree potential_tree;
	bool is_solvable = compute_potential_tree(network, &potential_tree);
	Potential johnson = potential_from_tree(&potential_tree);
	const Potential *potential = network->has_negative_arcs ? &johnson : NULL;
	DistanceMatrix *matrices[2] = {NULL};
	Subject subjects[MAX_SOLVERS], *next = subjects;
	*next++ = make_general_subject(bellman_ford_solver_new(network));
	*next++ = make_general_subject(topological_solver_new(network));
	if (is_solvable)
		*next++ = make_general_subject(dijkstra_solver_new(network, potential));
	if (is_solvable && graph->vertex_count <= MAX_MATRIX_VERTICES)
		matrices[0] = floyd_warshall_run(csr, potential, &observer);
	if (is_solvable && graph->vertex_count <= MAX_TEXTBOOK_VERTICES)
		matrices[1] = textbook_matrix_new(network, &observer);
	for (size_t i = 0; i < 2 && matrices[i]; i++)
		*next++ = make_general_subject(matrix_solver_new(matrices[i], false));
	if (!network->has_negative_arcs) {
		if (graph->vertex_count <= MAX_TEXTBOOK_VERTICES)
			*next++ = make_general_subject(
				textbook_dijkstra_solver_new(network, &observer));
		*next++ = make_general_subject(parallel_dijkstra_solver_new(network));
		*next++ = (Subject){.solver = bidirectional_solver_new(network, reversed)};
		*next++ = (Subject){landmarks_solver_new(network, reversed, 0),
				    .returns_first_tie = true};
		if (graph->vertex_count <= MAX_MATRIX_VERTICES)
			*next++ = (Subject){
				hierarchy_solver_new(network, reversed, INFINITY, &observer),
				.supports_each_target = true};
	}
	check_subjects(random, graph, network->has_negative_arcs, subjects,
		       (size_t)(next - subjects));
	for (size_t i = 0; i < 2 && matrices[i]; i++)
		matrices[i]->free(matrices[i]);
	tree_free(&potential_tree);
	network_free(reversed);
	network_free(&csr->network);
}

int main(int argc, char **argv)
{
	REQUIRE(argc == 4);
	Random random = {(uint64_t)parse_next_number(&argv[1])};
	int graph_count = (int)parse_next_number(&argv[2]),
	    vertex_count = (int)parse_next_number(&argv[3]);
	for (int i = 0; i < graph_count; i++) {
		TestGraph graph = generate_graph(&random, vertex_count, i % 2,
						 vertex_count < 1000 && i % 8 == 7);
		check_graph(&random, &graph);
		free(graph.arcs);
	}
	return 0;
}
