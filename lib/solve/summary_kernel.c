#include "solve/summary.h"

#include "base/compiler.h"

/* It vectorises: no branch depends on a cost, and each is summed in halves that cannot overflow. */
void KERNEL(summary_add)(Summary *summary, const Cost *costs, size_t count, Cost limit)
{
	const Cost max_cost = MIN(limit, NO_COST - 1),
		   bias = 2 * COST_LIMIT; /* makes all positive */
	uint64_t reached = 0, low_sum = 0, high_sum = 0;
	Cost max = 0;
	for (size_t i = 0; i < count; i++) {
		uint64_t mask = -(uint64_t)(costs[i] <= max_cost);
		uint64_t biased = ((uint64_t)costs[i] + bias) & mask;
		reached -= mask;
		low_sum += biased & UINT32_MAX;
		high_sum += biased >> 32;
		max = MAX(max, (Cost)biased);
	}
	int64_t high = (int64_t)high_sum - (int64_t)reached * (bias >> 32);
	Summary block = {reached, {(uint64_t)high << 32, high >> 32}, max - bias};
	sum128_add(&block.sum, (int64_t)low_sum);
	summary_merge(summary, &block);
}
