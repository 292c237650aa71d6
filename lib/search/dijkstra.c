/*
 * Returns a shortest-path tree, by Dijkstra (1959) with buckets (Dial, 1969), as in delta-stepping
 * (Meyer and Sanders, 2003). Invariant: all keys below the current bucket are settled. Its vertices
 * are scanned in any order; an arc lighter than the bucket width may refill it, for another round.
 * bucket_width.c keeps such rescans rare.
 *
 * It is fast because a block of vertices passes through each stage together (filter stale entries,
 * expand, relax, push). Most stages have no unpredictable branch, so cache misses overlap.
 */
#include "search/dijkstra.h"

#include "base/memory.h"

#include <stdlib.h>

enum { BLOCK = 128 };

void dijkstra_free(void *scratch)
{
	Dijkstra *search = scratch;
	queue_free(&search->queue);
	free(search->round.items);
	free(search->steps.items);
	free(search->scanned_bits);
	vertices_free(&search->scanned_words);
}

/* Every vertex with a lower key is settled. */
static uint64_t get_min_key(const Dijkstra *search)
{
	return search->queue.bucket << search->queue.shift;
}

/* Converts the entries that are not stale to steps, and returns their count. */
static inline size_t remove_stale_entries(const Cost *labels, const Entry *entries, size_t count,
					  Relaxation *out)
{
	size_t kept_count = 0;
	for (size_t i = 0; i < count; i++) {
		out[kept_count] = (Relaxation){labels[entries[i].vertex], entries[i].vertex, 0};
		kept_count += (uint32_t)out[kept_count].cost == entries[i].stamp;
	}
	return kept_count;
}

/* For at most BLOCK steps. */
static void push_block(Dijkstra *search, const Relaxation *steps, size_t count)
{
	const Potential *potential = search->potential;
	Cost values[BLOCK];
	if (potential)
		potential->evaluate(potential, steps, count, values);
	queue_push(&search->queue, steps, potential ? values : NULL, count);
}

static uint64_t find_min_key(const Potential *potential, const Relaxation *steps, size_t count)
{
	Cost values[BLOCK] = {0};
	uint64_t min_key = UINT64_MAX;
	for (size_t first = 0; first < count; first += BLOCK) {
		size_t block = MIN(count - first, BLOCK);
		if (potential)
			potential->evaluate(potential, steps + first, block, values);
		for (size_t i = 0; i < block; i++)
			if (values[i] != NO_COST)
				min_key = MIN(min_key, make_key(steps[first + i].cost, values[i]));
	}
	return min_key;
}

/* Requeues the round's entries, and makes the lowest of their buckets the current one. */
static void requeue_round(Dijkstra *search)
{
	Relaxations *steps = &search->steps;
	LIST_RESERVE(steps, search->round.count);
	size_t count = remove_stale_entries(search->tree->labels, search->round.items,
					    search->round.count, steps->items);
	uint64_t min_key = find_min_key(search->potential, steps->items, count);
	search->round.count = search->scanned_count = 0;
	if (min_key == UINT64_MAX)
		return;
	search->queue.bucket = MIN(min_key, search->horizon - 1) >> search->queue.shift;
	for (size_t first = 0; first < count; first += BLOCK)
		push_block(search, steps->items + first, MIN(count - first, BLOCK));
}

static void start_period(Dijkstra *search)
{
	search->period = (PeriodStats){.first_key = get_min_key(search)};
	search->next_review = search->scan_count +
			      get_period_length(search->scan_count, queue_get_size(&search->queue));
}

void dijkstra_set_shift(Dijkstra *search, unsigned shift)
{
	BucketQueue *queue = &search->queue;
	dijkstra_list_frontier(search, &search->round);
	queue_clear(queue);
	bool is_narrower = shift < queue->shift;
	queue->shift = shift;
	requeue_round(search);
	if (is_narrower && search->horizon != UINT64_MAX) /* It was set for wider buckets. */
		search->horizon = MIN(search->horizon, (queue->bucket + 1) << shift);
	start_period(search);
}

static void adjust_bucket_width(Dijkstra *search)
{
	unsigned shift = choose_shift(search->queue.shift, search->period, get_min_key(search),
				      search->scan_count);
	/* Remote steps with lower keys may have accumulated, unordered, in the current bucket. */
	bool is_stalled =
		search->horizon != UINT64_MAX && get_min_key(search) <= search->period.first_key;
	if (shift != search->queue.shift || is_stalled)
		dijkstra_set_shift(search, shift);
	else
		start_period(search);
}

/* Ensures that the round has unscanned entries. False if none is queued below the horizon. */
static bool refill_round(Dijkstra *search)
{
	if (UNLIKELY(search->scan_count >= search->next_review))
		adjust_bucket_width(search);
	if (search->scanned_count < search->round.count)
		return true;
	BucketQueue *queue = &search->queue;
	uint64_t last = MAX((search->horizon - 1) >> queue->shift, queue->bucket);
	while (!queue_take_bucket(queue, last, &search->round)) {
		if ((last ^ queue->bucket) < WINDOW || !queue_take_overflow(queue, &search->round))
			return false;
		requeue_round(search);
	}
	search->scanned_count = 0;
	search->period.round_count++;
	return true;
}

static void count_rescans(Dijkstra *search, const Relaxation *block, size_t count)
{
	Vertices *words = &search->scanned_words;
	if (!search->scanned_bits)
		search->scanned_bits = allocate_zeroed(search->network->vertex_count / 64 + 1,
						       sizeof *search->scanned_bits);
	LIST_RESERVE(words, words->count + count + 1);
	uint64_t *scanned_bits = search->scanned_bits, rescan_count = 0;
	Vertex *next_word = words->items + words->count;
	for (size_t i = 0; i < count; i++) {
		Vertex word = block[i].to / 64, bit = block[i].to % 64;
		uint64_t bits = scanned_bits[word];
		scanned_bits[word] = bits | UINT64_C(1) << bit;
		rescan_count += bits >> bit & 1;
		*next_word = word;
		next_word += !bits;
	}
	words->count = (size_t)(next_word - words->items);
	search->period.rescan_count += rescan_count;
}

static void scan_block(Dijkstra *search)
{
	Tree *tree = search->tree;
	Relaxations *steps = &search->steps;
	Relaxation block[BLOCK];
	size_t entry_count = MIN(search->round.count - search->scanned_count, BLOCK);
	size_t count = remove_stale_entries(
		tree->labels, search->round.items + search->scanned_count, entry_count, block);
	search->scanned_count += entry_count;
	if (search->queue.shift) /* Width 1 has no rescans. */
		count_rescans(search, block, count);
	network_expand(search->network, block, count, tree->labels, steps);
	for (size_t first = 0; first < steps->count; first += BLOCK) {
		Relaxation *part = steps->items + first;
		push_block(search, part, tree_relax(tree, part, MIN(steps->count - first, BLOCK)));
	}
	search->scan_count += count;
	search->period.scan_count += count;
	tree->work += count + steps->count;
}

void dijkstra_start(Dijkstra *search, const Network *network, const Potential *potential,
		    const Query *query, Tree *tree)
{
	search->network = network;
	search->potential = potential;
	search->tree = tree;
	search->horizon = UINT64_MAX;
	search->scan_count = search->round.count = search->queue.bucket = search->queue.shift = 0;
	queue_clear(&search->queue);
	for (Vertices *words = &search->scanned_words; words->count;)
		search->scanned_bits[words->items[--words->count]] = 0;
	for (size_t i = 0; i < query->sources.count; i++) {
		Relaxation start = query_get_start(query, i);
		if (tree_relax(tree, &start, 1))
			APPEND(&search->round, ((Entry){start.to, (uint32_t)start.cost}));
	}
	requeue_round(search);
	start_period(search);
}

/* The lowest label whose cost is above `cost`, clamped to the range of labels. */
static Cost get_label_above(Cost cost)
{
	return LABEL_BASE + MAX(MIN(cost, COST_LIMIT), -COST_LIMIT) + 1;
}

bool query_is_answered(const Query *query, const Tree *tree, const Potential *potential,
		       uint64_t min_key)
{
	const Cost limit = MAX(MIN(query->limit, 2 * COST_LIMIT), -2 * COST_LIMIT);
	const bool is_a_star = potential && potential->is_lower_bound;
	if (query->stop_condition == ALL_VERTICES)
		return !potential && min_key >= make_key(get_label_above(limit), 0);
	for (size_t i = 0; i < query->targets.count;) {
		size_t end = query_find_group_end(query, i);
		/* Entries that tie with the nearest must be exact too, so that the first wins. */
		Cost bound = end - i > 1 ? query_find_nearest(query, tree, i, end - i).cost : limit;
		for (bound = MIN(bound, limit); i < end; i++) {
			Vertex target = query->targets.items[i];
			Cost cost = get_entry_cost(query->target_costs, i);
			Cost value = is_a_star ? cost : potential_get(potential, target);
			Cost label = MIN(tree->labels[target], get_label_above(bound - cost));
			if (min_key < make_key(label, value))
				return false;
		}
	}
	return true;
}

void dijkstra_finish(Dijkstra *search, const Query *query)
{
	/* A check takes time for each target, so it runs once per that many scans. */
	for (uint64_t next_check = 0; refill_round(search); scan_block(search)) {
		if (search->scan_count < next_check)
			continue;
		if (query_is_answered(query, search->tree, search->potential, get_min_key(search)))
			return;
		next_check = search->scan_count + query->targets.count;
	}
}

static uint32_t find_next_max_degree(const Dijkstra *search)
{
	const uint32_t *starts = search->network->arc_starts;
	const Entry *entries = search->round.items + search->scanned_count;
	uint32_t degree = 0;
	for (size_t i = 0; starts && i < MIN(search->round.count - search->scanned_count, BLOCK);
	     i++)
		degree = MAX(degree, starts[entries[i].vertex + 1] - starts[entries[i].vertex]);
	return degree;
}

Cost dijkstra_continue(Dijkstra *search, uint64_t work, Cost max_radius, uint64_t max_degree)
{
	for (uint64_t end = search->tree->work + work; refill_round(search); scan_block(search)) {
		Cost radius = (Cost)(get_min_key(search) - make_key(LABEL_BASE, 0));
		if (search->tree->work >= end || radius >= max_radius ||
		    (max_degree < search->network->max_arc_count &&
		     find_next_max_degree(search) > max_degree))
			return radius;
	}
	return NO_COST;
}

uint64_t dijkstra_scan_below(Dijkstra *search, uint64_t horizon)
{
	search->horizon = horizon;
	while (refill_round(search))
		scan_block(search);
	uint64_t next = queue_peek_bucket(&search->queue);
	return next == UINT64_MAX ? next : next << search->queue.shift;
}

size_t dijkstra_receive(Dijkstra *search, const Relaxation *steps, size_t count, uint64_t key)
{
	const Cost *labels = search->tree->labels;
	size_t late_count = 0;
	for (size_t first = 0; first < count; first += BLOCK) {
		Relaxation improving[BLOCK + 1];
		size_t kept_count = 0;
		for (size_t i = first; i < MIN(first + BLOCK, count); i++) {
			PREFETCH(&labels[steps[MIN(i + BLOCK / 4, count - 1)].to]);
			improving[kept_count] = steps[i];
			kept_count += steps[i].cost < labels[steps[i].to];
		}
		kept_count = tree_relax(search->tree, improving, kept_count);
		for (size_t i = 0; i < kept_count; i++)
			late_count += make_key(improving[i].cost, 0) < key;
		push_block(search, improving, kept_count);
		search->tree->work += kept_count;
	}
	return late_count;
}

void dijkstra_list_frontier(const Dijkstra *search, Entries *out)
{
	size_t end = search->round.count; /* `out` may be the round itself */
	out->count = 0;
	for (size_t i = search->scanned_count; i < end; i++)
		APPEND(out, search->round.items[i]);
	queue_list_all(&search->queue, out);
}

static void solve_query(const Solver *solver, void *search, const Query *query, Tree *tree)
{
	dijkstra_start(search, solver->network, solver->shared, query, tree);
	dijkstra_finish(search, query);
}

Solver *dijkstra_solver_new(const Network *network, const Potential *potential)
{
	static const SolverType type = {"dijkstra", solve_query, sizeof(Dijkstra), dijkstra_free,
					free};
	Potential *copy =
		potential ? memcpy(allocate(1, sizeof *copy), potential, sizeof *copy) : NULL;
	return solver_new(&type, network, copy);
}
