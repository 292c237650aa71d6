/* Random graphs with zero, negative, decimal, parallel and huge weights, and plain Bellman-Ford. */
#ifndef TESTS_CHECK_GRAPH_CASES_H
#define TESTS_CHECK_GRAPH_CASES_H

#include "check.h"

#define UNREACHABLE INT64_MAX

typedef struct {
	int tail, head;
	int64_t weight;
} TestArc;

typedef struct {
	int vertex_count, arc_count, decimals;
	TestArc *arcs;
	bool may_have_negative_cycle;
	int sources[2], targets[2];
} TestGraph;

static inline int64_t generate_weight(Random *random, unsigned weight_class)
{
	static const uint32_t bounds[] = {3, 100, 20000, 2000000000};
	if (weight_class == COUNT(bounds))
		return (int64_t)(random_next(random) >> (16 + random_below(random, 48)));
	return random_below(random, bounds[weight_class]);
}

/* In half of the graphs, arcs join close ids, as on roads. Every vertex is the tail of an arc. */
static inline TestGraph generate_graph(Random *random, int vertex_count, bool allow_negative,
				       bool may_have_negative_cycle)
{
	TestGraph graph = {vertex_count, vertex_count * (2 + (int)random_below(random, 3)),
			   .may_have_negative_cycle = may_have_negative_cycle};
	unsigned weight_class = random_below(random, 5), is_local = random_below(random, 2),
		 has_ring_gaps = random_below(random, 2);
	bool is_nearly_acyclic =
		allow_negative && !random_below(random, 3); /* nearly all arcs lead to higher ids */
	int64_t *potentials = allocate_or_exit((size_t)vertex_count, sizeof *potentials);
	graph.decimals = random_below(random, 2) ? 0 : 1 + (int)random_below(random, 9);
	graph.arcs = allocate_or_exit((size_t)graph.arc_count, sizeof *graph.arcs);
	for (int v = 0; allow_negative && v < vertex_count; v++)
		potentials[v] = 2 * generate_weight(random, weight_class);
	for (int i = 0; i < graph.arc_count; i++) {
		int tail = i < vertex_count ? i : (int)random_below(random, (uint32_t)vertex_count);
		int offset = i < vertex_count ? !has_ring_gaps || random_below(random, 8)
			     : is_local       ? 8 * vertex_count + (int)random_below(random, 15) - 7
					      : (int)random_below(random, (uint32_t)vertex_count);
		int head = (tail + offset) % vertex_count;
		if (is_nearly_acyclic && head < tail &&
		    random_below(random, (uint32_t)graph.arc_count / 2)) {
			int lower = head;
			head = tail;
			tail = lower;
		}
		graph.arcs[i] = (TestArc){tail, head,
					  generate_weight(random, weight_class) + potentials[head] -
						  potentials[tail]};
		if (may_have_negative_cycle && !random_below(random, (uint32_t)vertex_count))
			graph.arcs[i].weight -= 3 * generate_weight(random, weight_class);
	}
	for (int i = 0; i < 2; i++) {
		graph.sources[i] = (int)random_below(random, (uint32_t)vertex_count);
		graph.targets[i] = (int)random_below(random, (uint32_t)vertex_count);
	}
	free(potentials);
	return graph;
}

static inline void write_graph(FILE *file, const TestGraph *graph)
{
	fprintf(file, "begin pathpipe 1\nsource %d %d\ntarget %d %d\n", graph->sources[0],
		graph->sources[1], graph->targets[0], graph->targets[1]);
	for (const TestArc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++) {
		int64_t scale = 1;
		for (int i = 0; i < graph->decimals; i++)
			scale *= 10;
		fprintf(file, "a %d %d %s%" PRId64, arc->tail, arc->head,
			arc->weight < 0 ? "-" : "", imaxabs(arc->weight) / scale);
		if (graph->decimals)
			fprintf(file, ".%0*" PRId64, graph->decimals, imaxabs(arc->weight) % scale);
		fputc('\n', file);
	}
	fputs("end\n", file);
}

/* The least weight of the arcs from `tail` to `head`, of which there must be one. */
static inline int64_t find_min_weight(const TestGraph *graph, int64_t tail, int64_t head)
{
	int64_t min_weight = UNREACHABLE;
	for (const TestArc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++)
		if (arc->tail == tail && arc->head == head)
			min_weight = MIN(min_weight, arc->weight);
	REQUIRE(min_weight != UNREACHABLE);
	return min_weight;
}

static inline int64_t *allocate_costs(const TestGraph *graph, int64_t initial_cost)
{
	int64_t *costs = allocate_or_exit((size_t)graph->vertex_count, sizeof *costs);
	for (int v = 0; v < graph->vertex_count; v++)
		costs[v] = initial_cost;
	return costs;
}

/* Bellman-Ford, in place. Returns `costs`; on a negative cycle, frees it and returns NULL. */
static inline int64_t *relax_until_stable(const TestGraph *graph, int64_t *costs)
{
	for (int round = 0; round <= graph->vertex_count; round++) {
		bool changed = false;
		for (const TestArc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++)
			if (costs[arc->tail] != UNREACHABLE &&
			    costs[arc->tail] + arc->weight < costs[arc->head]) {
				costs[arc->head] = costs[arc->tail] + arc->weight;
				changed = true;
			}
		if (!changed)
			return costs;
	}
	free(costs);
	return NULL;
}

/* The costs from the sources, or from all vertices if there are none. NULL on a negative cycle. */
static inline int64_t *compute_reference_costs(const TestGraph *graph, const int *sources,
					       int source_count)
{
	int64_t *costs = allocate_costs(graph, source_count ? UNREACHABLE : 0);
	for (int i = 0; i < source_count; i++)
		costs[sources[i]] = 0;
	return relax_until_stable(graph, costs);
}

#endif
