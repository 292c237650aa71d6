/*
 * Returns a shortest-path tree, by delta-stepping for distributed memory (Meyer and Sanders, 2003).
 * Stripes of vertex ids alternate between two partitions, each with a Dijkstra search that accesses
 * only its own labels, so no locks are needed. In a round, both scan all keys below a common
 * horizon. A step into the other partition is sent to it, and relaxed in the next round. A late
 * step, with a key below the horizon, causes rescans, so the horizon's stride adapts to keep those
 * rare. There are always two partitions, so the result does not depend on the thread count.
 */
#include "search/parallel_dijkstra.h"

#include "base/memory.h"
#include "search/dijkstra.h"

#include <limits.h>
#include <stdlib.h>

enum { STRIPES = 64, STRIPE_REACHES = 32, LOOKAHEAD = 32, BLOCK = 128 };
/* The least work per round that pays for a second thread, and the most that helps. */
enum { THREADED_ROUND = 1 << 10, FULL_ROUND = 1 << 14 };
enum { SHRINK_RATIO = 32, GROW_RATIO = 128, MAX_BUCKETS = 32 /* in a stride */ };

/* A partition's search sees only the arcs within the partition. */
typedef struct {
	Network network;
	const Network *full;
	unsigned side, stripe_bits;
	uint64_t reach;                 /* the largest difference of ids along an arc */
	Relaxations *outbox, *crossing; /* buffers of the Partition */
} Subgraph;

typedef struct {
	Subgraph subgraph;
	Tree tree; /* a view of the caller's */
	Dijkstra search;
	Relaxations outboxes[2], crossing; /* outboxes for even and odd rounds */
	uint64_t min_key, late_count;      /* of its queue and outbox; late steps in this round */
	unsigned shift;                    /* for its buckets in this round */
	char cache_line_padding[64];
} Partition;

typedef struct {
	Partition parts[2];
	uint64_t round, horizon, last_horizon, stride;
} Parallel;

static inline unsigned get_side(uint64_t vertex, unsigned stripe_bits)
{
	return vertex >> stripe_bits & 1;
}

/* Sends the steps that leave the partition, and appends the others that improve `best` to `out`. */
static void distribute_steps(const Subgraph *part, const Cost *best, Relaxations *out)
{
	Relaxations *steps = part->crossing, *outbox = part->outbox;
	const unsigned side = part->side, bits = part->stripe_bits;
	LIST_RESERVE(outbox, outbox->count + steps->count + 1);
	LIST_RESERVE(out, out->count + steps->count + 1);
	Relaxation *own = steps->items, *remote = outbox->items + outbox->count,
		   *kept = out->items + out->count;
	for (const Relaxation *item = steps->items, *end = item + steps->count; item < end;
	     item++) {
		const Relaxation step = *item;
		size_t is_remote = get_side(step.to, bits) ^ side;
		*own = step;
		*remote = step;
		own += 1 - is_remote;
		remote += is_remote;
	}
	for (const Relaxation *item = steps->items; item < own; item++) {
		if (own - item > LOOKAHEAD)
			PREFETCH(&best[item[LOOKAHEAD].to]);
		bool improves = item->cost < best[item->to];
		*kept = *item;
		kept += improves;
	}
	outbox->count = (size_t)(remote - outbox->items);
	out->count = (size_t)(kept - out->items);
}

/* Only a vertex within `reach` of a stripe boundary can have an arc to the other partition. */
static void expand_subgraph(const Network *network, const Relaxation *from, size_t count,
			    const Cost *best, Relaxations *out)
{
	const Subgraph *part = (const Subgraph *)network;
	const uint64_t stripe = UINT64_C(1) << part->stripe_bits, reach = part->reach;
	Relaxation inner[BLOCK + 1], outer[BLOCK + 1];
	size_t inner_count = 0, outer_count = 0;
	out->count = 0;
	if (2 * reach < stripe) {
		for (size_t i = 0; i < count; i++) {
			bool is_boundary = (from[i].to + reach) % stripe < 2 * reach;
			inner[inner_count] = from[i];
			outer[outer_count] = from[i];
			inner_count += !is_boundary;
			outer_count += is_boundary;
		}
		network_expand(part->full, inner, inner_count, best, out);
		from = outer;
		count = outer_count;
	}
	network_expand(part->full, from, count, NULL, part->crossing);
	distribute_steps(part, best, out);
}

static void run_round(void *context, unsigned worker, size_t side)
{
	Parallel *state = context;
	Partition *part = &state->parts[side];
	Relaxations *inbox = &state->parts[!side].outboxes[(state->round + 1) % 2],
		    *outbox = &part->outboxes[state->round % 2];
	(void)worker;
	part->subgraph.outbox = outbox;
	outbox->count = 0;
	if (part->shift != part->search.queue.shift)
		dijkstra_set_shift(&part->search, part->shift);
	part->late_count =
		dijkstra_receive(&part->search, inbox->items, inbox->count, state->last_horizon);
	uint64_t min_key = dijkstra_scan_below(&part->search, state->horizon);
	for (size_t i = 0; i < outbox->count; i++)
		min_key = MIN(min_key, make_key(outbox->items[i].cost, 0));
	part->min_key = min_key;
}

static void start_partition(Partition *part, unsigned side, const Network *network,
			    const Query *query, const Tree *tree)
{
	static const NetworkType type = {expand_subgraph, NULL, NULL};
	uint64_t count = network->vertex_count,
		 reach = network->offsets ? network->max_offset : count;
	uint64_t min_stripe = network->offsets ? MIN(reach * STRIPE_REACHES, count / 4) : 0;
	unsigned bits = find_highest_bit(MAX(count / STRIPES, min_stripe) + 1);
	part->subgraph = (Subgraph){*network, network, side, bits, reach, NULL, &part->crossing};
	part->subgraph.network.type = &type;
	part->tree = *tree;
	part->shift = 0;
	part->outboxes[0].count = part->outboxes[1].count = 0;
	Cost *costs = allocate(query->sources.count, sizeof *costs);
	Query own = {.source_costs = costs};
	for (size_t i = 0; i < query->sources.count; i++)
		if (get_side(query->sources.items[i], bits) == side) {
			costs[own.sources.count] = get_entry_cost(query->source_costs, i);
			APPEND(&own.sources, query->sources.items[i]);
		}
	dijkstra_start(&part->search, &part->subgraph.network, NULL, &own, &part->tree);
	vertices_free(&own.sources);
	free(costs);
}

/* If one partition narrows its buckets, the other follows; otherwise their work would alternate. */
static void match_widths(Parallel *state)
{
	unsigned max_shift = UINT_MAX;
	for (Partition *part = state->parts; part < state->parts + 2; part++)
		if (part->search.queue.shift < part->shift)
			max_shift = MIN(max_shift, part->search.queue.shift);
	for (Partition *part = state->parts; part < state->parts + 2; part++) {
		unsigned shift = part->search.queue.shift;
		part->shift = shift > max_shift && shift - max_shift > 1 ? max_shift : shift;
	}
}

/* The horizon is a bucket boundary in both partitions; otherwise one would often be idle. */
static void advance_horizon(Parallel *state, uint64_t min_key)
{
	unsigned first = state->parts[0].shift, second = state->parts[1].shift;
	unsigned shift = MIN(first, second) + (first != second);
	uint64_t width = UINT64_C(1) << shift;
	state->stride = state->stride >> shift < MAX_BUCKETS ? state->stride : MAX_BUCKETS * width;
	state->last_horizon = state->horizon;
	/* Late steps delay the horizon only if they are more than a stride behind. */
	uint64_t start = MAX(min_key, MIN(state->horizon, min_key + state->stride + width));
	state->horizon = (((start + state->stride - 1) >> shift) + 1) << shift;
}

static void adjust_stride(Parallel *state, uint64_t work, uint64_t total_work)
{
	uint64_t late_count = state->parts[0].late_count + state->parts[1].late_count,
		 target_work = MIN(FULL_ROUND, total_work / 16);
	if (late_count * SHRINK_RATIO > work || work > 4 * target_work)
		state->stride -= state->stride / 2;
	else if (late_count * GROW_RATIO <= work && work < target_work)
		state->stride += state->stride / 4 + 1;
}

static void solve_query(const Solver *solver, void *scratch, const Query *query, Tree *tree)
{
	Parallel *state = scratch;
	const Partition *parts = state->parts;
	tree_touch_all(tree);
	for (unsigned side = 0; side < 2; side++)
		start_partition(&state->parts[side], side, solver->network, query, tree);
	uint64_t min_key = state->horizon = make_key(LABEL_BASE, 0), recent_work = 0,
		 next_check = 0;
	for (state->stride = 1; min_key != UINT64_MAX; state->round++) {
		if (tree->work >= next_check) {
			if (query_is_answered(query, tree, NULL, min_key))
				return;
			next_check = tree->work + query->targets.count;
		}
		match_widths(state);
		advance_horizon(state, min_key);
		parallel_for(count_workers(recent_work < THREADED_ROUND ? 1 : 2), 2, run_round,
			     state);
		min_key = MIN(parts[0].min_key, parts[1].min_key);
		uint64_t work = parts[0].tree.work + parts[1].tree.work - tree->work;
		tree->work += work;
		recent_work = MAX(work, recent_work / 2);
		adjust_stride(state, work, tree->work);
	}
}

static void free_scratch(void *scratch)
{
	Parallel *state = scratch;
	for (Partition *part = state->parts; part < state->parts + 2; part++) {
		dijkstra_free(&part->search);
		free(part->outboxes[0].items);
		free(part->outboxes[1].items);
		free(part->crossing.items);
	}
}

Solver *parallel_dijkstra_solver_new(const Network *network)
{
	static const SolverType type = {"parallel", solve_query, sizeof(Parallel), free_scratch,
					NULL};
	return solver_new(&type, network, NULL);
}
