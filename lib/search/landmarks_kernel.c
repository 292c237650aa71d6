#include "search/landmarks.h"

void KERNEL(compute_landmark_bounds)(const Potential *potential, const Relaxation *steps,
				     size_t count, Cost *out)
{
	const Landmarks *landmarks = potential->table;
	const LandmarkCosts *by_vertex = landmarks->by_vertex, target = landmarks->target;
	unsigned shift = landmarks->shift;
	/* Truncation by the shift can make a bound one unit too high. */
	int32_t rounding = shift > 0;
	for (size_t i = 0; i < count; i++)
		PREFETCH(&by_vertex[steps[i].to]);
	for (size_t i = 0; i < count; i++) {
		const int32_t *costs = by_vertex[steps[i].to].costs;
		int32_t bound = rounding;
#pragma GCC unroll 1 /* so that the loop is vectorised instead */
		for (size_t j = 0; j < COUNT(target.costs); j++)
			bound = MAX(bound, target.costs[j] - costs[j]);
		out[i] = bound > 2 * LANDMARK_CAP ? NO_COST : (Cost)(bound - rounding) << shift;
	}
}
