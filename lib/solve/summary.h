/* The count, the sum and the maximum of many costs. */
#ifndef SOLVE_SUMMARY_H
#define SOLVE_SUMMARY_H

#include "base/cpu.h"
#include "base/decimal.h"
#include "base/vertex.h"

/* A zeroed one is empty. */
typedef struct {
	uint64_t count;
	Sum128 sum;
	Cost max;
} Summary;

/* Adds those of the costs that are at most `limit`, and not NO_COST. `count` is below 2^31. */
typedef void SummaryAdder(Summary *summary, const Cost *costs, size_t count, Cost limit);
DECLARE_KERNEL(SummaryAdder, summary_add);

static inline void summary_merge(Summary *summary, const Summary *other)
{
	if (other->count && (!summary->count || other->max > summary->max))
		summary->max = other->max;
	summary->count += other->count;
	sum128_merge(&summary->sum, other->sum);
}

#endif
