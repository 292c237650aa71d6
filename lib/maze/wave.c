/*
 * Steps do not test their cells for targets. Instead, the Manhattan distance bounds the number of
 * steps before a target can be reached, and those run as one batch: in parallel if the frontier is
 * large.
 */
#include "maze/wave.h"

#include "base/memory.h"
#include "maze/bands.h"
#include "maze/hadlock.h"

#include <stdlib.h>

enum { MAX_LISTED_TARGETS = 8, QUEUE_LENGTH = 4096, MAX_BATCH_STEPS = 4096 };
/* The minimum frontier size for a parallel batch. */
enum { MIN_PARALLEL_FRONTIER = 512 };

/* A list for at most MAX_LISTED_TARGETS targets; otherwise a bitmap indexed by cell offset. */
typedef struct {
	CellOffset list[MAX_LISTED_TARGETS];
	size_t count;
	uint8_t *bitmap;
} TargetSet;

static TargetSet make_target_set(const Maze *maze, const Vertices *targets)
{
	TargetSet set = {0};
	if (targets->count > MAX_LISTED_TARGETS)
		set.bitmap = allocate_zeroed(maze_get_byte_count(maze) / 8 + 1, 1);
	for (size_t i = 0; i < targets->count; i++) {
		CellOffset offset = vertex_to_offset(maze, targets->items[i]);
		if (set.bitmap)
			set.bitmap[offset / 8] |= (uint8_t)(1 << offset % 8);
		else
			set.list[set.count++] = offset;
	}
	return set;
}

/* A lower bound on the steps before a target is labelled; 0 only if the frontier contains one. */
static size_t bound_steps_to_target(const TargetSet *targets, const Frontier *frontier)
{
	const CellOffset *offsets = frontier->queue.items, stride = frontier->stride;
	size_t steps = targets->bitmap ? 1 : MAX_BATCH_STEPS;
	for (size_t i = frontier->head; targets->bitmap && i < frontier->queue.count; i++)
		steps &= !(targets->bitmap[offsets[i] / 8] >> offsets[i] % 8 & 1);
	for (size_t target = 0; target < targets->count; target++) {
		int64_t row = targets->list[target] / stride, col = targets->list[target] % stride;
		for (size_t i = frontier->head; i < frontier->queue.count; i++)
			steps = MIN(steps, (size_t)(llabs(offsets[i] / stride - row) +
						    llabs(offsets[i] % stride - col)));
	}
	return steps;
}

/* Takes one step, and records the distance and the source of each cell that it labels. */
static void advance_logged_wave(const Maze *maze, const WaveLog *log, Frontier *frontier,
				uint32_t distance)
{
	size_t start = frontier->head;
	char label = frontier->label;
	frontier_advance(frontier, 1, SIZE_MAX);
	for (size_t i = start; i < frontier->head; i++) {
		CellOffset offset = frontier->queue.items[i];
		if (maze->text[offset] != label)
			continue;
		Vertex cell = offset_to_vertex(maze, offset);
		log->distances[cell] = distance;
		if (!log->origins)
			continue;
		CellOffset parent =
			find_labelled_neighbour(maze, offset, get_previous_label(label));
		log->origins[cell] = distance ? log->origins[offset_to_vertex(maze, parent)] : cell;
	}
}

/* Advances by 1 to `steps` steps, and returns the number taken. */
static size_t advance_wave(Maze *maze, Frontier *frontier, Bands *bands, size_t steps)
{
	size_t size = frontier_get_size(frontier);
	if (size <= MAX_NARROW_FRONTIER)
		return frontier_advance_narrow_wave(frontier, steps,
						    frontier->queue.count + QUEUE_LENGTH);
	if (steps < BAND_STEPS || size < MIN_PARALLEL_FRONTIER)
		return frontier_advance(frontier, steps,
					frontier->queue.count + 8 * size + QUEUE_LENGTH);
	bands_advance(bands, maze, frontier);
	return BAND_STEPS;
}

static bool has_open_cell(const Frontier *frontier)
{
	for (size_t i = frontier->head; i < frontier->queue.count; i++)
		if (frontier->cells[frontier->queue.items[i]] == OPEN)
			return true;
	return false;
}

bool wave_run(Maze *maze, const Wave *wave, Vertices *nearest)
{
	const Vertices *targets = wave->targets;
	TargetSet set = make_target_set(maze, targets);
	Frontier frontier = frontier_create(maze, wave->sources);
	Bands bands = {0};
	uint64_t distance = 0, end = (uint64_t)wave->max_steps + 1;
	nearest->count = 0;
	while (frontier_get_size(&frontier) && distance < end && (wave->flood || !nearest->count)) {
		size_t safe_steps =
			nearest->count ? MAX_BATCH_STEPS : bound_steps_to_target(&set, &frontier);
		if (frontier.head >= QUEUE_LENGTH / 2)
			frontier_compact(&frontier);
		if (wave->log)
			advance_logged_wave(maze, wave->log, &frontier, (uint32_t)distance++);
		else
			distance += advance_wave(maze, &frontier, &bands,
						 (size_t)MIN(MAX(safe_steps, 1), end - distance));
		for (size_t i = 0; !safe_steps && i < targets->count; i++)
			if (maze->text[vertex_to_offset(maze, targets->items[i])] != OPEN)
				APPEND(nearest, targets->items[i]);
	}
	bool is_complete = (nearest->count && !wave->flood) || !has_open_cell(&frontier);
	frontier_free(&frontier);
	bands_free(&bands);
	free(set.bitmap);
	return is_complete;
}

void wave_run_goal_directed(Maze *maze, const Vertices *sources, const Vertices *targets,
			    Vertices *nearest)
{
	nearest->count = 0;
	if (sources->count > 1 || targets->count > 1 ||
	    !hadlock_search(maze, sources->items[0], targets->items[0]))
		wave_run(maze, &(Wave){sources, targets, .max_steps = NO_STEP_LIMIT}, nearest);
	else if (maze->text[vertex_to_offset(maze, targets->items[0])] != OPEN)
		APPEND(nearest, targets->items[0]);
}
