#include "solve/flow_list.h"

#include "base/compiler.h"
#include "base/decimal.h"
#include "base/memory.h"
#include "base/radix_sort.h"

#include <stdlib.h>

enum { GUARD_DECIMALS = 3 };

static uint64_t get_kind_and_tail(const Flow *flow)
{
	return (uint64_t)(2 * flow->is_from_source + flow->is_to_target) << 32 | flow->from;
}

static int compare_flows(const void *left, const void *right)
{
	const Flow *a = left, *b = right;
	return a->to != b->to ? COMPARE(a->to, b->to) : COMPARE(a->units, b->units);
}

/* By a radix sort on the kind and the tail, and then a comparison sort for each tail. */
static void sort_flows(Flows *flows)
{
	KeyValue *order = allocate(flows->count, sizeof *order);
	for (size_t i = 0; i < flows->count; i++)
		order[i] = (KeyValue){get_kind_and_tail(&flows->items[i]), i};
	order = radix_sort(order, flows->count);
	Flow *sorted = allocate(flows->capacity = flows->count, sizeof *sorted);
	for (size_t first = 0, end = 0; first < flows->count; first = end) {
		for (; end < flows->count && order[end].key == order[first].key; end++)
			sorted[end] = flows->items[order[end].value];
		qsort(sorted + first, end - first, sizeof *sorted, compare_flows);
	}
	free(order);
	free(flows->items);
	flows->items = sorted;
}

void flows_sort_and_round(Flows *flows, bool has_copies)
{
	int dropped = MIN(flows->decimals, GUARD_DECIMALS);
	size_t count = 0;
	sort_flows(flows);
	for (size_t i = 0; i < flows->count; i++) {
		Flow flow = flows->items[i];
		while ((has_copies || flow.is_from_source || flow.is_to_target) &&
		       i + 1 < flows->count && flow.to == flows->items[i + 1].to &&
		       get_kind_and_tail(&flow) == get_kind_and_tail(&flows->items[i + 1]))
			flow.units += flows->items[++i].units;
		flow.units = (flow.units + pow10_int(dropped) / 2) / pow10_int(dropped);
		flows->items[count] = flow;
		count += flow.units > 0;
	}
	flows->count = count;
	flows->decimals -= dropped;
}
