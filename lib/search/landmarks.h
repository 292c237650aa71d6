/* A* with landmarks, for batches of queries. */
#ifndef SEARCH_LANDMARKS_H
#define SEARCH_LANDMARKS_H

#include "base/cpu.h"
#include "search/potential.h"
#include "search/solver.h"

enum { LANDMARKS = 8 };

/*
 * For NEAREST_TARGET or one target entry, and no negative arc. Preprocessing takes two full
 * searches per landmark. The landmarks are chosen among the vertices that `start` reaches.
 */
Solver *landmarks_solver_new(const Network *network, const Network *reversed, Vertex start);

/* Costs are clamped to 0..LANDMARK_CAP. Only UNREACHED yields a bound above twice that. */
enum { LANDMARK_CAP = 1 << 28, UNREACHED = 1 << 30 };

/* A vertex's costs from each landmark, then, negated, to each: one cache line. */
typedef struct {
	int32_t costs[2 * LANDMARKS];
} LandmarkCosts;

typedef struct {
	LandmarkCosts *by_vertex;
	unsigned shift;       /* costs are stored in units of 2^shift */
	LandmarkCosts target; /* set in each query's own copy of this struct */
} Landmarks;

/* Evaluates a Potential whose table is a Landmarks. */
typedef void LowerBounds(const Potential *potential, const Relaxation *steps, size_t count,
			 Cost *out);
DECLARE_KERNEL(LowerBounds, compute_landmark_bounds);

#endif
