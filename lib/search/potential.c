#include "search/potential.h"

#include "base/memory.h"
#include "base/threads.h"

#include <stdatomic.h>
#include <stdlib.h>

static void evaluate_depths(const Potential *potential, const Relaxation *steps, size_t count,
			    Cost *out)
{
	const DecimalArray heights = *(const DecimalArray *)potential->table;
	const double scale = potential->scale;
	for (size_t i = 0; i < count; i++) {
		int64_t height = MAX(decimals_get(&heights, steps[i].to), heights.min);
		out[i] = (Cost)((double)(heights.max - height) * scale);
	}
}

bool potential_from_heights(Potential *potential, const DecimalArray *heights,
			    double cost_per_height, int decimals)
{
	*potential = (Potential){
		evaluate_depths, heights,
		cost_per_height * pow10_real(decimals) / pow10_real(heights->decimals), false};
	return heights->min <= heights->max &&
	       (double)decimals_get_max_magnitude(heights) * potential->scale <= 1e15;
}

static void evaluate_tree(const Potential *potential, const Relaxation *steps, size_t count,
			  Cost *out)
{
	const Cost *labels = potential->table, sign = (Cost)potential->scale;
	for (size_t i = 0; i < count; i++)
		out[i] = sign * (LABEL_BASE - labels[steps[i].to]);
}

Potential potential_from_tree(const Tree *tree)
{
	return (Potential){evaluate_tree, tree->labels, 1, false};
}

typedef struct {
	const Potential *potential;
	const Network *network;
	atomic_bool feasible;
} FeasibilityCheck;

/* Checks the reduced weights of the arcs of the SWEEP_SIZE vertices in block `index`. */
static void check_arcs(void *context, unsigned worker, size_t index)
{
	FeasibilityCheck *check = context;
	(void)worker;
	if (!check->feasible)
		return;
	Relaxations arcs = {0};
	const Potential *potential = check->potential;
	Relaxation tails[SWEEP_SIZE] = {{0}};
	Cost values[SWEEP_SIZE], all_bits = 0;
	size_t first = index * SWEEP_SIZE,
	       count = MIN(check->network->vertex_count - first, SWEEP_SIZE);
	for (size_t i = 0; i < count; i++)
		tails[i] = (Relaxation){.to = (Vertex)(first + i)};
	potential->evaluate(potential, tails, count, values);
	for (size_t i = 0; i < count; i++)
		tails[i].cost = -values[i];
	network_expand(check->network, tails, count, NULL, &arcs);
	for (size_t start = 0; start < arcs.count; start += SWEEP_SIZE) {
		count = MIN(arcs.count - start, SWEEP_SIZE);
		potential->evaluate(potential, arcs.items + start, count, values);
		for (size_t i = 0; i < count; i++)
			all_bits |= arcs.items[start + i].cost + values[i];
	}
	if (all_bits < 0)
		check->feasible = false;
	free(arcs.items);
}

bool potential_is_feasible(const Potential *potential, const Network *network)
{
	FeasibilityCheck check = {potential, network, true};
	size_t block_count = ((size_t)network->vertex_count + SWEEP_SIZE - 1) / SWEEP_SIZE;
	parallel_for(count_workers(block_count / 256 + 1), block_count, check_arcs, &check);
	return check.feasible;
}
