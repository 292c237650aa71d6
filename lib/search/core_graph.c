/*
 * `totals` holds sums of the sources' factors: for each core vertex, of the sources that reach it;
 * then for each chain and each count j, of those that reach exactly j of its vertices from end 0.
 */
#include "search/core_graph.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* A vertex's state is its count of remaining neighbours, or one of these. */
enum { MAX_REMOVABLE_DEGREE = 8, IN_CORE = 0xfe, REMOVED = 0xff };

struct Chain {
	Vertex ends[2];        /* in the core */
	ArcId core_arcs[2];    /* that enter each end */
	Cost weights[2];       /* of those */
	uint32_t first, count; /* in `chain_vertices`, where a sentinel follows them */
};

struct ChainVertex {
	Cost threshold;        /* its cost from end 0, less its cost from end 1 */
	double earlier_demand; /* of the vertices between it and end 0 */
	Vertex vertex;
	ArcId arcs[2]; /* that enter it from the side of each end */
};

/* True if it has one arc to and one from each neighbour, and no other. */
static bool is_two_way(const Csr *csr, const Csr *in_arcs, Vertex v)
{
	const Vertex *heads = csr->heads + csr->starts[v],
		     *tails = in_arcs->heads + in_arcs->starts[v];
	uint32_t degree = csr->starts[v + 1] - csr->starts[v];
	if (degree > MAX_REMOVABLE_DEGREE || degree != in_arcs->starts[v + 1] - in_arcs->starts[v])
		return false;
	for (uint32_t i = 0; i < degree; i++) {
		uint32_t head_count = 0, tail_count = 0;
		for (uint32_t j = 0; j < degree; j++) {
			head_count += heads[j] == heads[i];
			tail_count += tails[j] == heads[i];
		}
		if (head_count != 1 || tail_count != 1 || heads[i] == v)
			return false;
	}
	return true;
}

/* The arc that enters `v` from a remaining neighbour other than `excluded`. */
static ArcId find_remaining_arc(const Csr *in_arcs, const uint8_t *states, Vertex v,
				Vertex excluded)
{
	ArcId arc = in_arcs->starts[v];
	while (states[in_arcs->heads[arc]] == REMOVED || in_arcs->heads[arc] == excluded)
		arc++;
	return arc;
}

/* Removes the trees. Returns the states, in which 2 marks the vertices of chains. */
static uint8_t *remove_trees(CoreGraph *core, const Csr *csr, const Vertices *kept)
{
	const Csr *in_arcs = core->in_arcs;
	Vertex count = csr->network.vertex_count;
	uint8_t *states = allocate(count, sizeof *states);
	for (Vertex v = 0; v < count; v++)
		states[v] = is_two_way(csr, in_arcs, v)
				    ? (uint8_t)(csr->starts[v + 1] - csr->starts[v])
				    : IN_CORE;
	for (size_t i = 0; i < kept->count; i++)
		states[kept->items[i]] = IN_CORE;
	for (Vertex leaf = 0; leaf < count; leaf++)
		for (Vertex v = leaf; states[v] == 1;) {
			ArcId arc = find_remaining_arc(in_arcs, states, v, NO_VERTEX);
			Vertex parent = in_arcs->heads[arc];
			APPEND(&core->tree_arcs, v);
			APPEND(&core->tree_arcs, arc);
			core->demands[parent] += core->demands[v];
			states[v] = REMOVED;
			states[v = parent] -= states[parent] != IN_CORE;
		}
	return states;
}

/* Numbers the core vertices that `kept` reaches, breadth first, to keep neighbours close. */
static void number_vertices(CoreGraph *core, const Csr *csr, const uint8_t *states,
			    const Vertices *kept)
{
	Vertex count = csr->network.vertex_count,
	       *queue = allocate((size_t)count + 1, sizeof *queue);
	uint8_t *is_queued = allocate_zeroed(count, sizeof *is_queued);
	core->indexes = memset(allocate(count, sizeof(Vertex)), 0xff, count * sizeof(Vertex));
	for (size_t i = 0, head = 0, tail = 0; i < kept->count; i++) {
		tail += !is_queued[queue[tail] = kept->items[i]];
		for (is_queued[kept->items[i]] = true; head < tail; head++) {
			Vertex v = queue[head];
			if (states[v] != 2 && states[v] != REMOVED) {
				core->indexes[v] = (Vertex)core->originals.count;
				APPEND(&core->originals, v);
			}
			for (ArcId arc = csr->starts[v]; arc < csr->starts[v + 1]; arc++) {
				tail += !is_queued[queue[tail] = csr->heads[arc]];
				is_queued[csr->heads[arc]] = true;
			}
		}
	}
	free(is_queued);
	free(queue);
}

/* Follows the chain whose `arc` enters the core vertex `end`, and numbers its vertices. */
static void add_chain(CoreGraph *core, const uint8_t *states, Vertex end, ArcId arc,
		      uint32_t *chain_numbers)
{
	const Csr *in_arcs = core->in_arcs;
	Chain chain = {{core->indexes[end]},
		       .weights = {decimals_get(&in_arcs->weights, arc)},
		       .first = (uint32_t)core->chain_vertices.count};
	double demand = 0;
	Vertex v = in_arcs->heads[arc];
	for (Vertex previous = end; states[v] == 2;
	     previous = v, v = in_arcs->heads[arc], chain.count++) {
		arc = find_remaining_arc(in_arcs, states, v, previous);
		ArcId from_start = find_remaining_arc(in_arcs, states, v, in_arcs->heads[arc]);
		chain.weights[1] += decimals_get(&in_arcs->weights, from_start);
		APPEND(&core->chain_vertices,
		       ((ChainVertex){
			       chain.weights[0] + chain.weights[1], demand, v, {from_start, arc}}));
		chain.weights[0] += decimals_get(&in_arcs->weights, arc);
		demand += core->demands[v];
		chain_numbers[v] = (uint32_t)core->chains.count + 1;
	}
	for (uint32_t i = 0; i < chain.count; i++)
		core->chain_vertices.items[chain.first + i].threshold -= chain.weights[0];
	APPEND(&core->chain_vertices, ((ChainVertex){NO_COST, .earlier_demand = demand}));
	chain.ends[1] = core->indexes[v];
	APPEND(&core->chains, chain);
}

static void connect_core(CoreGraph *core, const uint8_t *states)
{
	const Csr *in_arcs = core->in_arcs;
	uint32_t *chain_numbers =
		allocate_zeroed(in_arcs->network.vertex_count, sizeof *chain_numbers);
	Arcs arcs = EMPTY_ARCS;
	for (Vertex head = 0; head < core->originals.count; head++) {
		Vertex v = core->originals.items[head];
		core->core_demands[head] = core->demands[v];
		for (ArcId arc = in_arcs->starts[v]; arc < in_arcs->starts[v + 1]; arc++) {
			Vertex neighbour = in_arcs->heads[arc], tail = core->indexes[neighbour];
			Cost weight = decimals_get(&in_arcs->weights, arc);
			if (states[neighbour] == 2) {
				bool end = chain_numbers[neighbour];
				if (!end)
					add_chain(core, states, v, arc, chain_numbers);
				Chain *chain = &core->chains.items[chain_numbers[neighbour] - 1];
				chain->core_arcs[end] = (ArcId)core->arc_origins.count;
				tail = chain->ends[!end];
				weight = chain->weights[end] += end ? weight : 0;
			}
			if (tail == NO_VERTEX)
				continue;
			APPEND(&core->arc_origins, arc);
			arcs_add(&arcs, head, tail, (Decimal){.units = weight});
		}
	}
	core->reversed = &csr_new(&arcs, (Vertex)core->originals.count, NULL)->network;
	core->network = network_reverse(core->reversed);
	arcs_free(&arcs);
	free(chain_numbers);
}

CoreGraph core_graph_new(const Csr *csr, const Csr *in_arcs, const Vertices *kept, double *demands)
{
	CoreGraph core = {.in_arcs = in_arcs};
	core.demands = demands;
	uint8_t *states = remove_trees(&core, csr, kept);
	number_vertices(&core, csr, states, kept);
	core.core_demands = allocate(core.originals.count, sizeof *core.core_demands);
	connect_core(&core, states);
	core.total_count = core.originals.count + core.chain_vertices.count;
	free(states);
	return core;
}

void core_graph_free(CoreGraph *core)
{
	network_free(core->network);
	network_free(core->reversed);
	free(core->indexes);
	vertices_free(&core->originals);
	free(core->demands);
	free(core->core_demands);
	vertices_free(&core->tree_arcs);
	vertices_free(&core->arc_origins);
	free(core->chains.items);
	free(core->chain_vertices.items);
}

/* The first `count` vertices of the chain are reached from end 0, and the others from end 1. */
static inline void divide_chain(const Chain *chain, const ChainVertex *vertices, uint32_t count,
				double factor, Accumulation *accumulation, int64_t *totals)
{
	double demand = vertices[count].earlier_demand;
	brandes_add_demand(accumulation, chain->ends[0], factor * demand);
	brandes_add_demand(accumulation, chain->ends[1],
			   factor * (vertices[chain->count].earlier_demand - demand));
	totals[chain->first + count] += (int64_t)(factor + 0.5);
}

void core_graph_add_demands(const CoreGraph *core, const Tree *tree, double factor,
			    Accumulation *accumulation, int64_t *totals)
{
	const Cost *labels = tree->labels;
	for (Vertex v = 0; v < core->originals.count; v++) {
		if (!labels[v])
			continue;
		brandes_count_paths(accumulation, v);
		brandes_add_demand(accumulation, v, factor * core->core_demands[v]);
		totals[v] += (int64_t)(factor + 0.5);
	}
	totals += core->originals.count;
	for (size_t i = 0; i < core->chains.count; i++) {
		const Chain *chain = &core->chains.items[i];
		if (!labels[chain->ends[0]])
			continue;
		const ChainVertex *vertices = core->chain_vertices.items + chain->first;
		Cost difference = labels[chain->ends[1]] - labels[chain->ends[0]];
		uint32_t count = 0;
		for (uint32_t size = chain->count + 1, half; (half = size / 2); size -= half)
			count += vertices[count + half - 1].threshold < difference ? half : 0;
		double share = 0;
		if (UNLIKELY(vertices[count].threshold == difference)) {
			PathCount paths = brandes_count_paths(accumulation, chain->ends[0]);
			share = divide_path_counts(
				paths, add_path_counts(paths, brandes_count_paths(accumulation,
										  chain->ends[1])));
			divide_chain(chain, vertices, count + 1, factor * share, accumulation,
				     totals);
		}
		divide_chain(chain, vertices, count, factor * (1 - share), accumulation, totals);
	}
}

void core_graph_expand_flows(const CoreGraph *core, const int64_t *core_flows,
			     const int64_t *totals, int64_t *flows)
{
	/* For each vertex, the sum of the factors of the sources that reach it. */
	double *factors = allocate_zeroed(core->in_arcs->network.vertex_count, sizeof *factors);
	for (size_t i = 0; i < core->originals.count; i++)
		factors[core->originals.items[i]] = (double)totals[i];
	for (size_t arc = 0; arc < core->arc_origins.count; arc++)
		flows[core->arc_origins.items[arc]] += core_flows[arc];
	for (size_t number = 0; number < core->chains.count; number++)
		for (size_t side = 0; side < 2; side++) {
			const Chain *chain = &core->chains.items[number];
			double flow = (double)core_flows[chain->core_arcs[!side]], factor = 0;
			for (uint32_t i = 0; i < chain->count; i++) {
				size_t index = chain->first + (side ? i : chain->count - 1 - i);
				const ChainVertex *own = &core->chain_vertices.items[index];
				factor += (double)totals[core->originals.count + index + !side];
				flows[own->arcs[side]] +=
					llround(flow += factor * core->demands[own->vertex]);
				factors[own->vertex] = (double)totals[chain->ends[0]];
			}
		}
	for (size_t i = core->tree_arcs.count; i; i -= 2) {
		Vertex v = core->tree_arcs.items[i - 2];
		ArcId arc = core->tree_arcs.items[i - 1];
		factors[v] = factors[core->in_arcs->heads[arc]];
		flows[arc] += llround(factors[v] * core->demands[v]);
	}
	free(factors);
}
