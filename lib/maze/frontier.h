/*
 * One level of Lee's breadth-first search: label the cells of the frontier, and queue their open
 * neighbours as the next frontier.
 */
#ifndef MAZE_FRONTIER_H
#define MAZE_FRONTIER_H

#include "maze/maze.h"

typedef struct {
	char *cells; /* the maze's text */
	CellOffset stride;
	/*
	 * Cell offsets. The entries from `head` are the frontier, which gets `label` next. A cell
	 * is not marked when queued, so an entry may be a duplicate or already labelled.
	 */
	Vertices queue;
	size_t head;
	char label;
	unsigned branchless_steps; /* remaining steps in branchless mode */
	/* A cell outside [low, high) is appended to `deferred` instead of being labelled. */
	CellOffset low, high;
	Vertices deferred;
	/* The offsets of the open neighbours, indexed by their bit mask of headings. */
	CellOffset offsets[1 << HEADING_COUNT][HEADING_COUNT];
	CellOffset counts[1 << HEADING_COUNT][HEADING_COUNT]; /* each row starts with their count */
} Frontier;

enum { MAX_NARROW_FRONTIER = 64 };

Frontier frontier_create(const Maze *maze, const Vertices *sources);

static inline size_t frontier_get_size(const Frontier *frontier)
{
	return frontier->queue.count - frontier->head;
}

/*
 * Advances by at most `steps` steps, and returns the number taken. Stops early if the frontier is
 * empty or the queue length reaches `max_queue_length`.
 */
size_t frontier_advance(Frontier *frontier, size_t steps, size_t max_queue_length);
/* The same, but faster, while the frontier is narrow, as in corridors. It defers no cell. */
size_t frontier_advance_narrow_wave(Frontier *frontier, size_t steps, size_t max_queue_length);
/* Removes the entries before `head` from the queue. */
void frontier_compact(Frontier *frontier);
void frontier_free(Frontier *frontier);

#endif
