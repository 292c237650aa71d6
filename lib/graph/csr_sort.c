/* A counting sort. Each worker reads all arcs, and stores those whose tails are in its shard. */
#include "graph/csr_sort.h"

#include "base/memory.h"
#include "base/threads.h"

#include <inttypes.h>

typedef struct {
	SortedArcs *rows;
	const Arcs *arcs;
	Vertex width; /* of a shard, in vertices */
} Sorter;

enum { SORT_BLOCK = 1024 };

/* Consecutive arcs of the input. */
typedef struct {
	const Vertex *tails, *heads;
	DecimalArray weights;
	size_t first, count; /* `first` is an index into the weights */
} Block;

/* Counts or stores the block's arcs that `selected` lists; all of them if it is NULL. */
static ALWAYS_INLINE void visit_arcs(const SortedArcs *rows, Block block, const uint16_t *selected,
				     size_t count, bool stores)
{
	uint32_t *cursors = rows->starts + 1, slots[SORT_BLOCK];
	Vertex *heads = rows->heads;
	DecimalArray weights = rows->weights;
	for (size_t i = 0; i < count; i++)
		slots[i] = cursors[block.tails[selected ? selected[i] : i]]++;
	for (size_t i = 0; stores && i < count; i++) {
		size_t arc = selected ? selected[i] : i;
		heads[slots[i]] = block.heads[arc];
		decimals_set(&weights, slots[i], decimals_get(&block.weights, block.first + arc));
	}
}

static ALWAYS_INLINE void visit_block(const Sorter *sorter, Block block, size_t shard, bool stores)
{
	const Vertex low = (Vertex)shard * sorter->width, width = sorter->width;
	uint32_t own_count = 0;
	for (size_t i = 0; i < block.count; i++)
		own_count += block.tails[i] - low < width;
	/* In most files, a block of arcs belongs to one shard. */
	if (own_count == block.count) {
		visit_arcs(sorter->rows, block, NULL, own_count, stores);
	} else if (own_count) {
		uint16_t selected[SORT_BLOCK];
		for (size_t i = 0, count = 0; i < block.count; i++) {
			selected[count] = (uint16_t)i;
			count += block.tails[i] - low < width;
		}
		visit_arcs(sorter->rows, block, selected, own_count, stores);
	}
}

static ALWAYS_INLINE void visit_shard(const Sorter *sorter, size_t shard, bool stores)
{
	const Arcs *arcs = sorter->arcs;
	for (int is_reversed = 0; is_reversed <= arcs->is_undirected; is_reversed++) {
		const Vertex *tails = is_reversed ? arcs->heads.items : arcs->tails.items;
		const Vertex *heads = is_reversed ? arcs->tails.items : arcs->heads.items;
		for (size_t done = 0; done < arcs->heads.count; done += SORT_BLOCK)
			visit_block(sorter,
				    (Block){tails + done, heads + done, arcs->weights, done,
					    MIN(arcs->heads.count - done, SORT_BLOCK)},
				    shard, stores);
	}
}

static void count_shard(void *sorter, unsigned worker, size_t shard)
{
	(void)worker;
	visit_shard(sorter, shard, false);
}

static void store_shard(void *sorter, unsigned worker, size_t shard)
{
	(void)worker;
	visit_shard(sorter, shard, true);
}

SortedArcs sort_arcs_by_tail(const Arcs *arcs, Vertex vertex_count, size_t padding)
{
	size_t count = arcs->heads.count * (1 + (size_t)arcs->is_undirected);
	if (count > MAX_ARCS)
		fail("the undirected graph exceeds the limit of %" PRIu32 " arcs", MAX_ARCS);
	unsigned shard_count = count_workers(MIN(count >> 18, 8));
	SortedArcs rows = {allocate_zeroed((size_t)vertex_count + 1, sizeof *rows.starts),
			   allocate(count + padding, sizeof *rows.heads),
			   decimals_new_like(&arcs->weights, count + padding)};
	Sorter sorter = {&rows, arcs, vertex_count / shard_count + 1};
	rows.weights.count = count;
	parallel_for(shard_count, shard_count, count_shard, &sorter);
	for (uint32_t v = 0, start = 0; v < vertex_count; v++) {
		uint32_t degree = rows.starts[v + 1];
		rows.starts[v + 1] = start;
		start += degree;
	}
	parallel_for(shard_count, shard_count, store_shard, &sorter);
	return rows;
}
