#include "maze/frontier.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MIN_SAMPLE_SIZE = 64, STEPS_BETWEEN_SAMPLES = 32 };

/* For each heading, its bit in a mask of open neighbours, times the size of a row of `offsets`. */
enum { ROW_BYTES = sizeof(CellOffset[HEADING_COUNT]) };
static const uint32_t open_bits[HEADING_COUNT][256] = {{[OPEN] = ROW_BYTES << NORTH},
						       {[OPEN] = ROW_BYTES << EAST},
						       {[OPEN] = ROW_BYTES << SOUTH},
						       {[OPEN] = ROW_BYTES << WEST}};

typedef enum { LABEL_NARROW, LABEL_WIDE, LABEL_BRANCHLESS } LabelMode;

Frontier frontier_create(const Maze *maze, const Vertices *sources)
{
	Frontier frontier = {maze->text, (CellOffset)maze->stride, .label = '0',
			     .high = (CellOffset)maze_get_byte_count(maze)};
	for (unsigned open_mask = 0; open_mask < 1 << HEADING_COUNT; open_mask++)
		for (unsigned heading = 0, count = 0; heading < HEADING_COUNT; heading++)
			if (open_mask >> heading & 1) {
				frontier.offsets[open_mask][count++] =
					get_adjacent_offset(maze, 0, heading);
				frontier.counts[open_mask][0] = count;
			}
	LIST_RESERVE(&frontier.queue, sources->count + 1);
	for (size_t i = 0; i < sources->count; i++)
		APPEND(&frontier.queue, vertex_to_offset(maze, sources->items[i]));
	return frontier;
}

/*
 * Labels the cells from `head` to `end`, queues their open neighbours at `tail`, and returns the
 * new tail. Which neighbours are open is unpredictable, so no branch depends on it: their offsets
 * come from a table, four are always stored, and `tail` advances past the valid ones. A duplicate
 * entry is skipped by a branch or, in LABEL_BRANCHLESS mode, masked to have no effect.
 */
static ALWAYS_INLINE CellOffset *label_frontier(Frontier *frontier, unsigned char *cells,
						size_t stride, const CellOffset *head,
						const CellOffset *end, CellOffset *tail, char label,
						LabelMode mode)
{
	const size_t count = (size_t)(end - head);
	const CellOffset low = frontier->low, width = frontier->high - low;
	size_t duplicate_count = 0;
	for (; head < end; head++) {
		CellOffset offset = *head, next[HEADING_COUNT], next_count;
		if (mode != LABEL_NARROW && UNLIKELY(offset - low >= width)) {
			APPEND(&frontier->deferred, offset);
			continue;
		}
		unsigned char *cell = cells + offset;
		if (mode != LABEL_BRANCHLESS && *cell != OPEN) {
			duplicate_count++;
			continue;
		}
		prefetch_nearby_rows(cell, stride);
		uint32_t unlabelled = mode == LABEL_BRANCHLESS
					      ? -(open_bits[NORTH][*cell] / ROW_BYTES)
					      : UINT32_MAX;
		size_t row = (open_bits[NORTH][*(cell - stride)] | open_bits[EAST][cell[1]] |
			      open_bits[SOUTH][cell[stride]] | open_bits[WEST][cell[-1]]) &
			     unlabelled;
		*cell = (unsigned char)((mode == LABEL_BRANCHLESS ? *cell : OPEN) ^
					((uint32_t)(label ^ OPEN) & unlabelled));
		memcpy(next, (const char *)frontier->offsets + row, sizeof next);
		memcpy(&next_count, (const char *)frontier->counts + row, sizeof next_count);
		for (size_t i = 0; i < HEADING_COUNT; i++)
			next[i] += offset;
		memcpy(tail, next, sizeof next);
		tail += next_count;
	}
	/*
	 * The branch is predictable in corridors, which have few duplicates, and in open areas,
	 * where every second entry is one. In between, it is not.
	 */
	if (mode == LABEL_WIDE && count >= MIN_SAMPLE_SIZE && duplicate_count > count / 8 &&
	    duplicate_count < count * 2 / 5)
		frontier->branchless_steps = STEPS_BETWEEN_SAMPLES;
	return tail;
}

size_t frontier_advance_narrow_wave(Frontier *frontier, size_t steps, size_t max_queue_length)
{
	LIST_RESERVE(&frontier->queue,
		     max_queue_length + (size_t)HEADING_COUNT * MAX_NARROW_FRONTIER);
	unsigned char *cells = (unsigned char *)frontier->cells;
	CellOffset *queue = frontier->queue.items, *head = queue + frontier->head,
		   *tail = queue + frontier->queue.count;
	const size_t stride = frontier->stride;
	size_t remaining = steps;
	char label = frontier->label;
	for (; remaining && (size_t)(tail - head - 1) < MAX_NARROW_FRONTIER &&
	       tail < queue + max_queue_length;
	     remaining--, label = get_next_label(label)) {
		CellOffset *end = tail;
		tail = label_frontier(frontier, cells, stride, head, end, end, label, LABEL_NARROW);
		head = end;
	}
	frontier->head = (size_t)(head - queue);
	frontier->queue.count = (size_t)(tail - queue);
	frontier->label = label;
	return steps - remaining;
}

size_t frontier_advance(Frontier *frontier, size_t steps, size_t max_queue_length)
{
	size_t head = frontier->head, tail = frontier->queue.count, remaining = steps;
	unsigned char *cells = (unsigned char *)frontier->cells;
	char label = frontier->label;
	for (; remaining && head < tail && tail < max_queue_length;
	     remaining--, label = get_next_label(label)) {
		LIST_RESERVE(&frontier->queue, tail + HEADING_COUNT * (tail - head));
		CellOffset *queue = frontier->queue.items, *end = queue + tail;
		if (frontier->branchless_steps) {
			frontier->branchless_steps--;
			end = label_frontier(frontier, cells, frontier->stride, queue + head, end,
					     end, label, LABEL_BRANCHLESS);
		} else {
			end = label_frontier(frontier, cells, frontier->stride, queue + head, end,
					     end, label, LABEL_WIDE);
		}
		head = tail;
		tail = (size_t)(end - queue);
	}
	frontier->head = head;
	frontier->queue.count = tail;
	frontier->label = label;
	return steps - remaining;
}

void frontier_compact(Frontier *frontier)
{
	frontier->queue.count -= frontier->head;
	memmove(frontier->queue.items, frontier->queue.items + frontier->head,
		frontier->queue.count * sizeof(CellOffset));
	frontier->head = 0;
}

void frontier_free(Frontier *frontier)
{
	free(frontier->queue.items);
	free(frontier->deferred.items);
}
