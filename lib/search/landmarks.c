/*
 * Returns one shortest route, by ALT (Goldberg and Harrelson, 2005): A* with lower bounds from the
 * triangle inequality. For a landmark L, cost(v, t) is at least cost(L, t) - cost(L, v), and at
 * least cost(v, L) - cost(t, L). Widely separated landmarks make the best of these bounds tight, so
 * few vertices are scanned. They also detect most unreachable targets immediately.
 *
 * Only differences matter, so costs are stored in 32 bits, relative to the landmark's median.
 * Clamping outliers can only shrink a difference, so the bounds stay admissible.
 */
#include "search/landmarks.h"

#include "base/memory.h"
#include "search/dijkstra.h"
#include "search/round_trip.h"

#include <stdlib.h>

enum { SAMPLES = 255, MEDIAN_BITS = 20, PART = 1 << 14 };

typedef struct {
	Landmarks *landmarks;
	RoundTrip trip; /* whose hub is the latest landmark */
	Cost medians[2];
	unsigned index;   /* of the latest landmark */
	Cost *min_labels; /* each vertex's least label from any landmark */
} Selection;

static int compare_costs(const void *left, const void *right)
{
	Cost a = *(const Cost *)left, b = *(const Cost *)right;
	return COMPARE(a, b);
}

static Cost sample_median(const Tree *tree)
{
	Cost sample[SAMPLES + 1] = {0};
	size_t count = 0;
	for (uint64_t v = 0; v < tree->vertex_count; v += (tree->vertex_count / SAMPLES + 1) | 1)
		if (tree->labels[v])
			sample[count++] = label_to_cost(tree->labels[v]);
	qsort(sample, count, sizeof *sample, compare_costs);
	return sample[count / 2];
}

static inline int32_t narrow_label(Cost label, Cost median, unsigned shift)
{
	Cost units = ((label - LABEL_BASE) >> shift) - (median >> shift) + LANDMARK_CAP / 2;
	return label ? (int32_t)MAX(0, MIN(units, LANDMARK_CAP)) : UNREACHED;
}

static void store_part(void *context, unsigned worker, size_t part)
{
	const Selection *state = context;
	const Tree *trees = state->trip.trees;
	const Cost *from = trees[0].labels, *to = trees[1].labels;
	const Cost from_median = state->medians[0], to_median = state->medians[1];
	const unsigned shift = state->landmarks->shift, landmark = state->index;
	Cost *nearest = state->min_labels;
	(void)worker;
	for (size_t v = part * PART, end = MIN(v + PART, trees->vertex_count); v < end; v++) {
		int32_t *costs = state->landmarks->by_vertex[v].costs;
		costs[landmark] = narrow_label(from[v], from_median, shift);
		costs[LANDMARKS + landmark] = -narrow_label(to[v], to_median, shift);
		nearest[v] = MIN(nearest[v], from[v]);
	}
}

/* The reached vertex with the highest label. */
static Vertex find_farthest(const Cost *labels, Vertex count)
{
	Vertex best = 0;
	uint64_t highest = 0; /* As unsigned, every label exceeds 0, for unreached. */
	for (Vertex v = 0; v < count; v++)
		if ((uint64_t)labels[v] > highest) {
			highest = (uint64_t)labels[v];
			best = v;
		}
	return best;
}

/* The finest unit in which all costs fit, unless outliers would coarsen the median too much. */
static unsigned choose_unit_shift(const Tree *tree, Vertex farthest_vertex)
{
	Cost largest = tree_get_cost(tree, farthest_vertex), median = sample_median(tree);
	unsigned shift = 0;
	while (largest >> shift > LANDMARK_CAP / 4 && median >> shift >> MEDIAN_BITS)
		shift++;
	return shift;
}

/* Farthest selection: each landmark is the vertex farthest from the previous ones. */
static Landmarks *select_landmarks(const Network *network, const Network *reversed, Vertex start)
{
	Vertex count = network->vertex_count;
	Selection state = {allocate_zeroed(1, sizeof(Landmarks)),
			   {{network, reversed}, .hub = start},
			   .min_labels = allocate_zeroed(count, sizeof(Cost))};
	state.landmarks->by_vertex = allocate_aligned(count, sizeof(LandmarkCosts));
	round_trip_search(&state.trip, 1, 1);
	state.trip.hub = find_farthest(state.trip.trees[0].labels, count);
	state.landmarks->shift = choose_unit_shift(&state.trip.trees[0], state.trip.hub);
	for (; state.index < LANDMARKS; state.index++) {
		round_trip_search(&state.trip, 2, count_workers(2));
		for (size_t direction = 0; direction < 2; direction++)
			state.medians[direction] = sample_median(&state.trip.trees[direction]);
		parallel_for(count_workers(count / PART), count / PART + 1, store_part, &state);
		state.trip.hub = find_farthest(state.min_labels, count);
	}
	tree_free(&state.trip.trees[0]);
	tree_free(&state.trip.trees[1]);
	free(state.min_labels);
	return state.landmarks;
}

/* The elementwise minimum over the target entries bounds the cost to each of them at once. */
static void solve_query(const Solver *solver, void *search, const Query *query, Tree *tree)
{
	Landmarks landmarks = *(const Landmarks *)solver->shared;
	int32_t *merged = landmarks.target.costs;
	for (size_t i = 0; i < query->targets.count; i++) {
		const int32_t *costs = landmarks.by_vertex[query->targets.items[i]].costs;
		Cost units = get_entry_cost(query->target_costs, i) >> landmarks.shift;
		for (size_t j = 0; j < COUNT(landmarks.target.costs); j++) {
			int32_t cost = costs[j] + (int32_t)MIN(units, LANDMARK_CAP);
			merged[j] = i ? MIN(merged[j], cost) : cost;
		}
	}
	Potential bounds = {BEST_KERNEL(compute_landmark_bounds), &landmarks, 1, true};
	dijkstra_start(search, solver->network, &bounds, query, tree);
	dijkstra_finish(search, query);
}

static void free_shared(void *landmarks)
{
	free(((Landmarks *)landmarks)->by_vertex);
	free(landmarks);
}

Solver *landmarks_solver_new(const Network *network, const Network *reversed, Vertex start)
{
	static const SolverType type = {"landmarks", solve_query, sizeof(Dijkstra), dijkstra_free,
					free_shared};
	return solver_new(&type, network, select_landmarks(network, reversed, start));
}
