/*
 * The maze is partitioned into bands of rows, and each band advances the wave by BAND_STEPS steps
 * independently. A wave moves at most one row per step, so after k steps only the first and last k
 * rows of a band can depend on other bands. Cells in those margins are deferred, and labelled
 * afterwards on one thread. Bands therefore need no locks, and each band's frontier fits in the
 * cache.
 */
#include "maze/bands.h"

#include "base/memory.h"
#include "base/threads.h"

#include <stdlib.h>

enum { BAND_ROWS = 768 };

struct Band {
	Frontier frontier;
	size_t deferred_ends[BAND_STEPS]; /* the count of deferred cells after each step */
};

typedef struct {
	Bands *bands;
	size_t band_bytes, total_bytes;
} Round;

static void run_band(void *context, unsigned worker, size_t job)
{
	const Round *round = context;
	size_t index = round->bands->active.items[job];
	Band *band = &round->bands->items[index];
	Frontier *frontier = &band->frontier;
	size_t low = index * round->band_bytes,
	       high = MIN(low + round->band_bytes, round->total_bytes);
	(void)worker;
	frontier->deferred.count = 0;
	for (size_t step = 0; step < BAND_STEPS; step++) {
		size_t margin = MIN((step + 1) * frontier->stride, (high - low) / 2);
		frontier->low = (CellOffset)(low + margin);
		frontier->high = (CellOffset)(high - margin);
		frontier_advance(frontier, 1, SIZE_MAX);
		frontier_compact(frontier);
		band->deferred_ends[step] = frontier->deferred.count;
	}
}

/* Moves each frontier cell to the queue of its band. */
static void partition_frontier(Bands *bands, Frontier *frontier, size_t band_bytes)
{
	bands->active.count = 0;
	for (size_t i = frontier->head; i < frontier->queue.count; i++) {
		Vertex index = (Vertex)(frontier->queue.items[i] / band_bytes);
		Frontier *local = &bands->items[index].frontier;
		if (!local->queue.count)
			APPEND(&bands->active, index);
		local->label = frontier->label;
		APPEND(&local->queue, frontier->queue.items[i]);
	}
	frontier->head = frontier->queue.count = 0;
}

static void label_deferred_cells(const Bands *bands, Frontier *frontier)
{
	for (size_t step = 0; step < BAND_STEPS; step++) {
		for (size_t i = 0; i < bands->active.count; i++) {
			const Band *band = &bands->items[bands->active.items[i]];
			size_t start = step ? band->deferred_ends[step - 1] : 0;
			if (band->deferred_ends[step] > start)
				vertices_append(&frontier->queue,
						band->frontier.deferred.items + start,
						band->deferred_ends[step] - start);
		}
		/* The label advances even if this step has no deferred cell. */
		char next = get_next_label(frontier->label);
		frontier_advance(frontier, 1, SIZE_MAX);
		frontier->label = next;
	}
}

void bands_advance(Bands *bands, const Maze *maze, Frontier *frontier)
{
	Round round = {bands, BAND_ROWS * maze->stride, maze_get_byte_count(maze)};
	if (!bands->items) {
		bands->count = (round.total_bytes - 1) / round.band_bytes + 1;
		bands->items = allocate(bands->count, sizeof *bands->items);
		for (size_t i = 0; i < bands->count; i++)
			bands->items[i].frontier = frontier_create(maze, &(Vertices){0});
	}
	partition_frontier(bands, frontier, round.band_bytes);
	parallel_for(count_workers(bands->active.count), bands->active.count, run_band, &round);
	label_deferred_cells(bands, frontier);
	for (size_t i = 0; i < bands->active.count; i++) {
		Vertices *queue = &bands->items[bands->active.items[i]].frontier.queue;
		vertices_append(&frontier->queue, queue->items, queue->count);
		queue->count = 0;
	}
}

void bands_free(Bands *bands)
{
	for (size_t i = 0; i < bands->count; i++)
		frontier_free(&bands->items[i].frontier);
	free(bands->items);
	vertices_free(&bands->active);
}
