/*
 * Lee's algorithm (1961): a breadth-first wave labels each cell with its distance modulo 10, which
 * suffices to identify its predecessors.
 */
#ifndef MAZE_WAVE_H
#define MAZE_WAVE_H

#include "maze/maze.h"

#define NO_STEP_LIMIT UINT32_MAX

/* For each labelled cell, its full distance and its nearest source. */
typedef struct {
	uint32_t *distances;
	Vertex *origins; /* may be NULL */
} WaveLog;

typedef struct {
	const Vertices *sources, *targets;
	bool flood;         /* continue after a target is reached */
	uint32_t max_steps; /* the maximum distance to label */
	const WaveLog *log; /* may be NULL */
} Wave;

/*
 * Expands from the sources until a frontier contains a target, and sets `nearest` to the targets in
 * that frontier. Returns false if `max_steps` stopped it with cells left to label.
 */
bool wave_run(Maze *maze, const Wave *wave, Vertices *nearest);

/* Like wave_run without limits, but may label only one shortest route. Requires a target. */
void wave_run_goal_directed(Maze *maze, const Vertices *sources, const Vertices *targets,
			    Vertices *nearest);

#endif
