#include "graph/csr.h"

#include "base/memory.h"
#include "graph/csr_sort.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PREFETCH_DISTANCE = 32 };

static ALWAYS_INLINE void expand_rows(const Csr *csr, DecimalArray weights, const Relaxation *from,
				      size_t count, Relaxations *out)
{
	const uint32_t *starts = csr->starts;
	const Vertex *heads = csr->heads;
	size_t total = 0;
	for (size_t i = 0; i < count; i++) {
		uint32_t first = starts[from[i].to], end = starts[from[i].to + 1];
		PREFETCH(heads + first);
		PREFETCH(heads + end);
		PREFETCH(decimals_get_address(&weights, first));
		PREFETCH(decimals_get_address(&weights, end));
		total += end - first;
	}
	LIST_RESERVE(out, total + ARC_GROUP);
	out->count = total;
	Relaxation *step = out->items;
	for (size_t i = 0; i < count; i++) {
		const Relaxation origin = from[i];
		size_t arc = starts[origin.to], end = starts[origin.to + 1];
		Relaxation *next = step + (end - arc);
		/* Whole groups keep the loop predictable. The next vertex overwrites the excess. */
		do {
			for (size_t j = 0; j < ARC_GROUP; j++)
				*step++ =
					(Relaxation){origin.cost + decimals_get(&weights, arc + j),
						     heads[arc + j], origin.to};
		} while ((arc += ARC_GROUP) < end);
		step = next;
	}
}

/* No branch depends on a label, so their cache misses overlap. */
static void keep_improving_steps(Relaxations *steps, const Cost *best)
{
	Relaxation *kept = steps->items;
	const Relaxation *step = kept, *end = step + steps->count;
	for (; step < end; step++) {
		if (end - step > PREFETCH_DISTANCE)
			PREFETCH(&best[step[PREFETCH_DISTANCE].to]);
		bool improves = step->cost < best[step->to];
		*kept = *step;
		kept += improves;
	}
	steps->count = (size_t)(kept - steps->items);
}

static void expand_vertices(const Network *network, const Relaxation *from, size_t count,
			    const Cost *best, Relaxations *out)
{
	const Csr *csr = (const Csr *)network;
	if (csr->weights.is_wide) /* Two calls, so that each loop is compiled for one width. */
		expand_rows(csr, (DecimalArray){csr->weights.entries, .is_wide = true}, from, count,
			    out);
	else
		expand_rows(csr, (DecimalArray){csr->weights.entries, .is_wide = false}, from,
			    count, out);
	if (best)
		keep_improving_steps(out, best);
}

static Network *reverse_csr(const Network *network);

static void free_csr(Network *network)
{
	Csr *csr = (Csr *)network;
	if (!csr->is_borrowed) {
		free(csr->starts);
		free(csr->heads);
		free(csr->absent);
		decimals_free(&csr->weights);
	}
	free(csr);
}

static const NetworkType csr_type = {expand_vertices, reverse_csr, free_csr};

static Csr *make_csr_view(const Csr *owner)
{
	Csr *csr = allocate(1, sizeof *csr);
	*csr = *owner;
	csr->is_borrowed = true;
	return csr;
}

/* Zeroes the padding, and sets the fields of the Network. */
static void finish_csr(Csr *csr)
{
	for (size_t i = csr->weights.count; i < csr->weights.count + ARC_GROUP; i++) {
		csr->heads[i] = 0;
		decimals_set(&csr->weights, i, 0);
	}
	csr->network.type = &csr_type;
	csr->network.arc_starts = csr->starts;
	csr->network.max_arc_count = csr->weights.count;
	csr->network.has_negative_arcs = csr->weights.min < 0;
}

static void sort_rows(Csr *csr, const Arcs *arcs)
{
	SortedArcs rows = sort_arcs_by_tail(arcs, csr->network.vertex_count, ARC_GROUP);
	csr->starts = rows.starts;
	csr->heads = rows.heads;
	csr->weights = rows.weights;
}

static Network *reverse_csr(const Network *network)
{
	const Csr *csr = (const Csr *)network;
	if (network->is_implicit) /* every arc has its opposite */
		return &make_csr_view(csr)->network;
	size_t count = csr->weights.count;
	Vertex *tails = allocate(count, sizeof *tails);
	for (Vertex v = 0; v < network->vertex_count; v++)
		for (size_t arc = csr->starts[v], end = csr->starts[v + 1]; arc < end; arc++)
			tails[arc] = v;
	Arcs swapped = {.tails = {csr->heads, count, count},
			.heads = {tails, count, count},
			.weights = csr->weights};
	Csr *reversed = allocate_zeroed(1, sizeof *reversed);
	reversed->network = *network;
	sort_rows(reversed, &swapped);
	finish_csr(reversed);
	free(tails);
	return &reversed->network;
}

/* Arcs that are sorted by tail are in rows already. */
static void move_sorted_arcs(Csr *csr, Arcs *arcs)
{
	Vertices *starts = &arcs->starts;
	size_t count = arcs->heads.count;
	csr->starts = reallocate(starts->items, (size_t)csr->network.vertex_count + 1,
				 sizeof *starts->items);
	for (size_t v = starts->count; v <= csr->network.vertex_count; v++)
		csr->starts[v] = (uint32_t)count;
	csr->heads = reallocate(arcs->heads.items, count + ARC_GROUP, sizeof *csr->heads);
	csr->weights = arcs->weights;
	decimals_reserve(&csr->weights, ARC_GROUP);
	arcs->starts = arcs->heads = (Vertices){0};
	arcs->weights = EMPTY_DECIMALS;
}

Csr *csr_new(Arcs *arcs, Vertex vertex_count, uint8_t *absent)
{
	Csr *csr = allocate_zeroed(1, sizeof *csr);
	csr->network.vertex_count = vertex_count;
	csr->network.absent = csr->absent = absent;
	if (arcs->is_undirected)
		arcs_expand_tails(arcs);
	if (arcs->is_unsorted)
		sort_rows(csr, arcs);
	else
		move_sorted_arcs(csr, arcs);
	finish_csr(csr);
	csr->network.is_implicit = arcs->is_undirected;
	vertices_free(&arcs->tails);
	vertices_free(&arcs->heads);
	decimals_free(&arcs->weights);
	return csr;
}

Csr *csr_from_network(const Network *network)
{
	if (network->type == &csr_type)
		return make_csr_view((const Csr *)network);
	Arcs arcs = EMPTY_ARCS;
	ArcBatch batch = EMPTY_BATCH;
	for (ArcSweep sweep = {.network = network}; sweep_next(&sweep); arcs_take(&arcs, &batch))
		for (size_t i = 0; i < sweep.arcs.count; i++) {
			Relaxation arc = sweep.arcs.items[i];
			batch_add(&batch, network_get_tail(network, arc), arc.to,
				  (Decimal){.units = arc.cost});
		}
	Csr *csr = csr_new(&arcs, network->vertex_count, NULL);
	csr->network.decimals = network->decimals;
	csr->network.absent = network->absent;
	batch_free(&batch);
	arcs_free(&arcs);
	return csr;
}

ArcId csr_find_arc(const Csr *csr, Vertex tail, Vertex head)
{
	ArcId best = NO_ARC_ID;
	for (ArcId arc = csr->starts[tail]; arc < csr->starts[tail + 1]; arc++)
		if (csr->heads[arc] == head &&
		    (best == NO_ARC_ID ||
		     decimals_get(&csr->weights, arc) < decimals_get(&csr->weights, best)))
			best = arc;
	return best;
}

/* A path leaves each vertex at most once, so it costs no more than their heaviest arcs do. */
static double sum_max_weights(const Csr *csr)
{
	double sum = 0;
	for (Vertex v = 0; v < csr->network.vertex_count; v++) {
		int64_t max_weight = 0;
		for (size_t arc = csr->starts[v]; arc < csr->starts[v + 1]; arc++)
			max_weight = MAX(max_weight, imaxabs(decimals_get(&csr->weights, arc)));
		sum += (double)max_weight;
	}
	return sum * (1 + 1e-6);
}

double csr_bound_cost(const Csr *csr, double target)
{
	double bound =
		(double)decimals_get_max_magnitude(&csr->weights) * csr->network.vertex_count;
	return bound < target ? bound : sum_max_weights(csr);
}

bool csr_sums_fit(const Csr *csr)
{
	return csr_bound_cost(csr, (double)COST_LIMIT) < (double)COST_LIMIT;
}

void csr_add_decimals(Csr *csr, int decimals)
{
	DecimalArray *weights = &csr->weights;
	double limit = (double)COST_LIMIT / 16; /* headroom for endpoints and turn restrictions */
	double bound = csr_bound_cost(csr, limit / pow10_real(decimals - weights->decimals));
	while (decimals > weights->decimals &&
	       bound * pow10_real(decimals - weights->decimals) >= limit)
		decimals--;
	decimals_extend(weights, decimals);
	decimals_reserve(weights, ARC_GROUP);
	csr->network.decimals = weights->decimals;
	finish_csr(csr);
}
