#include "graph/csr_build.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static void mark_present_vertices(Csr *csr)
{
	uint8_t *absent = csr->absent;
	for (Vertex v = 0; v < csr->network.vertex_count; v++)
		absent[v] &= csr->starts[v] == csr->starts[v + 1];
	if (!memchr(absent, 1, csr->network.vertex_count))
		return;
	const Vertex *heads = csr->heads;
	for (size_t arc = 0, count = csr->weights.count; arc < count; arc++)
		absent[heads[arc]] = 0;
}

/* True if one unit of the last decimal is far below a millionth of every weight that is not 0. */
static bool is_rounding_negligible(const DecimalArray *weights, bool are_zeros_exact)
{
	enum { MIN_UNITS = 100000000 };
	for (size_t i = 0; i < weights->count; i++) {
		int64_t magnitude = llabs(decimals_get(weights, i));
		if (magnitude < MIN_UNITS && (magnitude || !are_zeros_exact))
			return false;
	}
	return true;
}

static size_t count_zeros(const DecimalArray *weights)
{
	size_t zero_count = 0;
	for (size_t i = 0; i < weights->count; i++)
		zero_count += !decimals_get(weights, i);
	return zero_count;
}

/* Drops as many decimals as it takes for every route's cost to stay under COST_LIMIT. */
static void fit_scale(Csr *csr, SourceLocation location)
{
	DecimalArray *weights = &csr->weights;
	double limit = (double)COST_LIMIT, bound = csr_bound_cost(csr, limit);
	int decimals = weights->decimals;
	while (decimals && bound / pow10_real(weights->decimals - decimals) >= limit)
		decimals--;
	if (bound / pow10_real(weights->decimals - decimals) >= limit)
		fail_at(location,
			"the weights are too large: a route's cost could exceed %.1e, the "
			"limit of exact sums; use a larger unit",
			limit);
	bool are_zeros_exact = true;
	if (decimals < weights->decimals) {
		size_t zero_count = count_zeros(weights);
		/* With negative arcs, rounding to the nearest could make a negative cycle. */
		decimals_round(weights, decimals, !csr->network.has_negative_arcs);
		are_zeros_exact = count_zeros(weights) == zero_count;
	}
	csr->network.decimals = decimals;
	if (weights->is_rounded && !is_rounding_negligible(weights, are_zeros_exact))
		warn_at(location,
			"the weights have more digits than 64-bit sums hold: rounded to %d decimal "
			"places",
			decimals);
}

Csr *csr_from_indexed_arcs(Arcs *arcs, Vertex vertex_count, uint8_t *absent,
			   SourceLocation location)
{
	Csr *csr = csr_new(arcs, vertex_count, absent);
	if (absent && !arcs->declared_count)
		mark_present_vertices(csr);
	fit_scale(csr, location);
	return csr;
}

Csr *csr_from_arcs(Arcs *arcs, SourceLocation location)
{
	Vertex end = arcs->declared_count ? arcs->first_declared + arcs->declared_count
					  : arcs->max_vertex + 1;
	if (arcs_are_sparse(arcs, end))
		arcs_use_names(arcs);
	if (names_are_used(&arcs->names))
		return csr_from_indexed_arcs(arcs, (Vertex)names_count(&arcs->names), NULL,
					     location);
	uint8_t *absent = allocate_zeroed(end, 1);
	memset(absent, 1, arcs->declared_count ? arcs->first_declared : end);
	return csr_from_indexed_arcs(arcs, end, absent, location);
}
