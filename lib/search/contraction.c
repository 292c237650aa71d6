/*
 * Returns the ranks and upward links of a contraction hierarchy (Geisberger, Sanders, Schultes and
 * Delling, 2008). Contracting a vertex removes it, and adds the shortcuts that preserve all
 * distances among the rest. Each round contracts the vertices whose priority is a local minimum
 * (Vetter, 2009). They are independent, so each stage runs in parallel, deterministically.
 *
 * A priority is low where contraction adds few shortcuts per removed arc, and where the vertex's
 * level is low, which keeps the hierarchy shallow.
 */
#include "search/contraction.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "base/threads.h"
#include "search/witness_search.h"

#include <math.h>
#include <stdlib.h>

enum { PART = 128, PARTS_PER_THREAD = 4, STRIPE = 256, MAX_CORE_SIZE = 4096 };
/* The settled-vertex limits of a witness search: to estimate a priority, and to contract. */
enum { SETTLED_TO_ESTIMATE = 4, SETTLED_TO_CONTRACT = 30 };
enum {
	SETTLED_PER_LINK = 6, /* the limit grows with the degree, to limit fill-in */
	WORK_PER_LINK = 2,    /* scanned by a witness search */
	WORK_PER_PAIR = 64,   /* of links at a vertex; about the total on roads */
	MAX_ROAD_PAIRS = 12,  /* per vertex */
	NON_ROAD_FACTOR = 3,  /* a factor on the estimate */
};

typedef struct {
	Vertex owner;
	Link link;
} Shortcut;

typedef struct {
	Shortcut *items;
	size_t count, capacity;
} Shortcuts;

typedef struct {
	WitnessSearch search;
	LinkPool pool;
	char cache_line_padding[64];
} Worker;

typedef struct {
	const Network *networks[2];
	Vertex vertex_count;
	OverlayVertex *overlay;
	Vertices remaining, order;
	Vertices selected;    /* a view of the end of `order`: the vertices of this round */
	Shortcuts *shortcuts; /* for each part of `selected` */
	unsigned shard_count;
	Worker workers[MAX_THREADS];
} Contraction;

static size_t count_parts(const Vertices *list)
{
	return (list->count + PART - 1) / PART;
}

static void for_each_part(Contraction *state, const Vertices *list, Job *job)
{
	parallel_for(count_workers(count_parts(list) / PARTS_PER_THREAD + 1), count_parts(list),
		     job, state);
}

static Vertices get_part(const Vertices *list, size_t part)
{
	return (Vertices){list->items + part * PART, MIN(list->count - part * PART, PART), 0};
}

static void load_part(void *context, unsigned thread, size_t part)
{
	Contraction *state = context;
	overlay_load(state->overlay, state->networks, part * SWEEP_SIZE,
		     &state->workers[thread].pool);
}

static uint64_t compute_priority(Contraction *state, unsigned thread, Vertex v)
{
	Worker *worker = &state->workers[thread];
	const OverlayVertex *vertex = &state->overlay[v];
	size_t degree = vertex->degree, arcs = 0, added_count = 0;
	const Cost *shortcuts = find_shortcuts(&worker->search, state->overlay, state->vertex_count,
					       v, degree > 2 ? SETTLED_TO_ESTIMATE : 0);
	for (size_t i = 0; i < degree * degree; i++)
		added_count += shortcuts[i] != NO_ARC;
	for (size_t i = 0; i < degree; i++)
		arcs += (size_t)(vertex->links[i].weights[OUT] != NO_ARC) +
			(vertex->links[i].weights[IN] != NO_ARC);
	uint64_t score = UINT64_C(16) * vertex->level + 128 * (added_count + 1) / (arcs + 1);
	return score << 32 | (uint32_t)(v * UINT32_C(0x9e3779b9)); /* a hash, to break ties */
}

static void update_priorities(void *context, unsigned thread, size_t part)
{
	Contraction *state = context;
	Vertices slice = get_part(&state->remaining, part);
	for (size_t i = 0; i < slice.count; i++) {
		OverlayVertex *vertex = &state->overlay[slice.items[i]];
		if (!vertex->is_stale)
			continue;
		vertex->priority = compute_priority(state, thread, slice.items[i]);
		vertex->is_stale = false;
	}
}

static void select_local_minima(void *context, unsigned thread, size_t part)
{
	Contraction *state = context;
	Vertices slice = get_part(&state->remaining, part);
	(void)thread;
	for (size_t i = 0; i < slice.count; i++) {
		OverlayVertex *vertex = &state->overlay[slice.items[i]];
		const Link *link = vertex->links, *end = link + vertex->degree;
		while (link < end && state->overlay[link->neighbour].priority > vertex->priority)
			link++;
		if (link == end)
			vertex->selected = true;
	}
}

static void collect_shortcuts(void *context, unsigned thread, size_t part)
{
	Contraction *state = context;
	Worker *worker = &state->workers[thread];
	Vertices slice = get_part(&state->selected, part);
	Shortcuts found = {0};
	for (const Vertex *v = slice.items; v < slice.items + slice.count; v++) {
		const Link *links = state->overlay[*v].links;
		size_t degree = state->overlay[*v].degree;
		const Cost *weights = find_shortcuts(
			&worker->search, state->overlay, state->vertex_count, *v,
			degree > 2 ? MAX(SETTLED_TO_CONTRACT, SETTLED_PER_LINK * (unsigned)degree)
				   : 2);
		for (size_t i = 0; i < degree; i++)
			for (size_t j = 0; j < degree; j++) {
				Link link = {{weights[i * degree + j], weights[j * degree + i]},
					     {*v, *v},
					     links[j].neighbour};
				if (link.weights[OUT] != NO_ARC || link.weights[IN] != NO_ARC)
					APPEND(&found, ((Shortcut){links[i].neighbour, link}));
			}
	}
	state->shortcuts[part] = found;
}

/* Each shard reads all the changes, and applies those at its own vertices. */
static void update_overlay(void *context, unsigned thread, size_t shard)
{
	Contraction *state = context;
	OverlayVertex *overlay = state->overlay;
	const unsigned shard_count = state->shard_count;
	for (size_t i = 0; i < state->selected.count; i++) {
		const OverlayVertex *removed = &overlay[state->selected.items[i]];
		for (size_t j = 0; j < removed->degree; j++) {
			OverlayVertex *neighbour = &overlay[removed->links[j].neighbour];
			if (removed->links[j].neighbour / STRIPE % shard_count != shard)
				continue;
			overlay_remove_link(neighbour, state->selected.items[i]);
			neighbour->level = MAX(neighbour->level, removed->level + 1);
			neighbour->is_stale = true;
		}
	}
	for (size_t part = 0; part < count_parts(&state->selected); part++) {
		const Shortcut *found = state->shortcuts[part].items;
		for (size_t i = 0, count = state->shortcuts[part].count; i < count; i++)
			if (found[i].owner / STRIPE % shard_count == shard)
				overlay_add_link(&overlay[found[i].owner], found[i].link,
						 &state->workers[thread].pool);
	}
}

static void run_round(Contraction *state)
{
	Vertices *remaining = &state->remaining;
	for_each_part(state, remaining, update_priorities);
	for_each_part(state, remaining, select_local_minima);
	size_t kept = 0, first = state->order.count;
	for (size_t i = 0; i < remaining->count; i++) {
		Vertex v = remaining->items[i];
		if (state->overlay[v].selected)
			APPEND(&state->order, v);
		else
			remaining->items[kept++] = v;
	}
	remaining->count = kept;
	state->selected = (Vertices){state->order.items + first, state->order.count - first, 0};
	size_t part_count = count_parts(&state->selected);
	parallel_for(count_workers(part_count), part_count, collect_shortcuts, state);
	state->shard_count = count_workers(MIN(part_count, 8));
	parallel_for(state->shard_count, state->shard_count, update_overlay, state);
	while (part_count)
		free(state->shortcuts[--part_count].items);
}

double estimate_min_contraction_work(Vertex vertex_count, double degree)
{
	return WORK_PER_PAIR * degree * degree * vertex_count;
}

/* The sum of the squared out-degrees; infinite if a route's cost could reach COST_LIMIT. */
static double count_arc_pairs(const Network *network, bool check_costs)
{
	double pairs = 0, cost_bound = 0;
	for (ArcSweep sweep = {.network = network}; sweep_next(&sweep);) {
		uint32_t degrees[SWEEP_SIZE] = {0};
		Cost max_weights[SWEEP_SIZE] = {0};
		for (size_t i = 0; i < sweep.arcs.count; i++) {
			size_t tail = network_get_tail(network, sweep.arcs.items[i]) - sweep.first;
			degrees[tail]++;
			max_weights[tail] = MAX(max_weights[tail], sweep.arcs.items[i].cost);
		}
		for (size_t i = 0; i < SWEEP_SIZE; i++) {
			pairs += (double)degrees[i] * degrees[i];
			cost_bound += (double)max_weights[i];
		}
	}
	return check_costs && cost_bound * (1 + 1e-7) >= (double)COST_LIMIT ? INFINITY : pairs;
}

/* The overlay graph after a round. */
typedef struct {
	double remaining, pairs; /* vertices, and the sum of their squared degrees */
	double work;             /* cumulative */
} RoundStats;

static RoundStats measure_round(const Contraction *state)
{
	RoundStats round = {.remaining = (double)state->remaining.count};
	uint64_t links = 0;
	for (size_t i = 0; i < state->remaining.count; i++) {
		double degree = state->overlay[state->remaining.items[i]].degree;
		round.pairs += degree * degree;
	}
	for (size_t i = 0; i < MAX_THREADS; i++)
		links += state->workers[i].search.work;
	round.work = (double)links * WORK_PER_LINK;
	return round;
}

/*
 * The remaining work: the latest round's, times the rounds needed at the latest shrink rate. That
 * holds on roads. Graphs that start denser or grow denser, such as grids, take more.
 */
static double estimate_work(RoundStats first, RoundStats last, RoundStats latest, double core)
{
	double rounds = log(core / latest.remaining) / log(latest.remaining / last.remaining);
	double work = fmax((latest.work - last.work) * rounds, WORK_PER_PAIR * latest.pairs);
	bool is_road_like =
		first.pairs < MAX_ROAD_PAIRS * first.remaining && latest.pairs < first.pairs;
	return is_road_like ? work : work * NON_ROAD_FACTOR;
}

static bool contract_to_core(Contraction *state, double budget)
{
	Vertex vertex_count = state->vertex_count;
	size_t sweep_count = (vertex_count - 1) / SWEEP_SIZE + 1;
	double core = fmin(fmin(4 * sqrt(vertex_count), vertex_count / 4.0), MAX_CORE_SIZE);
	parallel_for(count_workers(sweep_count / 16), sweep_count, load_part, state);
	for (Vertex v = 0; v < vertex_count; v++)
		APPEND(&state->remaining, v);
	for (RoundStats first = measure_round(state), last = first; last.remaining > core;) {
		run_round(state);
		RoundStats latest = measure_round(state);
		if (latest.remaining > core &&
		    fmax(estimate_work(first, last, latest, core), latest.work) > budget)
			return false;
		last = latest;
	}
	return true;
}

static ContractedGraph number_vertices_by_rank(Contraction *state)
{
	Vertex vertex_count = state->vertex_count;
	ContractedGraph result = {allocate(vertex_count, sizeof(Vertex)),
				  .vertex_count = vertex_count,
				  .first_core = (Vertex)state->order.count,
				  .starts = allocate((size_t)vertex_count + 1, sizeof(uint32_t))};
	vertices_append(&state->order, state->remaining.items, state->remaining.count);
	result.vertex_of = state->order.items;
	state->order = (Vertices){0};
	uint32_t link_count = result.starts[0] = 0;
	for (Vertex rank = 0; rank < vertex_count; rank++) {
		result.rank_of[result.vertex_of[rank]] = rank;
		link_count += state->overlay[result.vertex_of[rank]].degree;
		result.starts[rank + 1] = link_count;
	}
	Link *next = result.links = allocate(link_count, sizeof(Link));
	for (Vertex rank = 0; rank < vertex_count; rank++) {
		const OverlayVertex *vertex = &state->overlay[result.vertex_of[rank]];
		for (size_t i = 0; i < vertex->degree; i++, next++) {
			*next = vertex->links[i];
			next->neighbour = result.rank_of[next->neighbour];
			for (Vertex *middle = next->middles; middle < next->middles + 2; middle++)
				if (*middle != NO_VERTEX)
					*middle = result.rank_of[*middle];
		}
	}
	return result;
}

bool contract_graph(const Network *network, const Network *reversed, double budget,
		    ContractedGraph *result)
{
	double pairs = (count_arc_pairs(network, true) + count_arc_pairs(reversed, false)) / 2;
	if (isinf(pairs) || WORK_PER_PAIR * pairs > budget)
		return false;
	Contraction *state = allocate(1, sizeof *state);
	*state = (Contraction){{network, reversed}, .vertex_count = network->vertex_count};
	state->overlay = allocate(network->vertex_count, sizeof *state->overlay);
	state->shortcuts = allocate(network->vertex_count / PART + 1, sizeof *state->shortcuts);
	bool contracted = contract_to_core(state, budget);
	if (contracted)
		*result = number_vertices_by_rank(state);
	for (Worker *worker = state->workers; worker < state->workers + MAX_THREADS; worker++) {
		witness_search_free(&worker->search);
		link_pool_free(&worker->pool);
	}
	vertices_free(&state->remaining);
	vertices_free(&state->order);
	free(state->shortcuts);
	free(state->overlay);
	free(state);
	return contracted;
}

void contracted_graph_free(ContractedGraph *contracted)
{
	free(contracted->rank_of);
	free(contracted->vertex_of);
	free(contracted->starts);
	free(contracted->links);
}
