#include "import/directions.h"

#include "base/radix_sort.h"

#include <stdlib.h>

bool are_directions_ambiguous(Arcs *arcs, const Directions *directions)
{
	enum { NOISE_RATIO = 1000000000 }; /* Printed doubles may differ in their last digits. */
	if (!span_contains(byte_buffer_get_span(&directions->by_row), DIRECTION_BOTH))
		return false;
	arcs_expand_tails(arcs);
	const Vertex *tails = arcs->tails.items, *heads = arcs->heads.items;
	size_t count = 0;
	KeyValue *rows = allocate(arcs->heads.count, sizeof *rows);
	for (size_t i = 0; i < arcs->heads.count; i++) {
		uint64_t low = MIN(tails[i], heads[i]), high = MAX(tails[i], heads[i]);
		rows[count] = (KeyValue){low * ((uint64_t)arcs->max_vertex + 1) + high, i};
		count += directions->by_row.bytes[i] == DIRECTION_BOTH && low != high;
	}
	rows = radix_sort(rows, count);
	bool are_paired = true, weights_differ = false;
	for (size_t i = 0; are_paired && i < count;) {
		int64_t least[2] = {INT64_MAX, INT64_MAX};
		for (uint64_t pair = rows[i].key; i < count && rows[i].key == pair; i++) {
			size_t row = (size_t)rows[i].value, side = tails[row] < heads[row];
			int64_t weight = decimals_is_null(&arcs->weights, row)
						 ? MAX_UNITS - 1
						 : decimals_get(&arcs->weights, row);
			least[side] = MIN(least[side], weight);
		}
		are_paired = least[0] != INT64_MAX && least[1] != INT64_MAX;
		int64_t noise = arcs->weights.decimals ? llabs(least[0]) / NOISE_RATIO : 0;
		weights_differ |= are_paired && llabs(least[0] - least[1]) > noise;
	}
	free(rows);
	return are_paired && weights_differ;
}

/* As in pgRouting, a direction is open if its cost is not negative. Nulls are negative too. */
static Direction get_direction(const Directions *directions, const DecimalArray *weights,
			       size_t row)
{
	if (!directions->costs.count)
		return directions->by_row.length ? (Direction)directions->by_row.bytes[row]
						 : DIRECTION_FORWARD;
	if (!directions->is_weight_cost && decimals_get(weights, row) < 0)
		return DIRECTION_NONE;
	return (Direction)((decimals_get(&directions->costs, row) >= 0 ? DIRECTION_FORWARD : 0) |
			   (decimals_get(&directions->reverse_costs, row) >= 0 ? DIRECTION_BACKWARD
									       : 0));
}

RowWeights get_row_weights(const Directions *directions, const DecimalArray *weights, size_t row)
{
	Direction direction = get_direction(directions, weights, row);
	bool has_reverse_weights = directions->costs.count && directions->is_weight_cost;
	RowWeights result = {{NULL_DECIMAL, NULL_DECIMAL}};
	if (direction & DIRECTION_FORWARD)
		result.by_direction[0] = decimals_get_number(weights, row);
	if (direction == DIRECTION_BACKWARD ||
	    (direction == DIRECTION_BOTH && !directions->is_directed))
		result.by_direction[1] = decimals_get_number(
			has_reverse_weights ? &directions->reverse_costs : weights, row);
	return result;
}

void apply_directions(Arcs *arcs, const Directions *directions)
{
	const DecimalArray *weights = &arcs->weights;
	Span by_row = byte_buffer_get_span(&directions->by_row);
	if (!directions->costs.count && !weights->has_nulls &&
	    !span_contains(by_row, DIRECTION_BACKWARD) &&
	    (directions->is_directed || !span_contains(by_row, DIRECTION_BOTH)))
		return;
	size_t vertex_count = arcs_count_vertices(arcs);
	bool *had_arc = allocate_zeroed(vertex_count, sizeof *had_arc);
	ArcBatch batch = EMPTY_BATCH;
	arcs_expand_tails(arcs);
	for (size_t i = 0; i < weights->count; i++) {
		Vertex ends[2] = {arcs->tails.items[i], arcs->heads.items[i]};
		RowWeights row = get_row_weights(directions, weights, i);
		had_arc[ends[0]] = had_arc[ends[1]] = true;
		for (size_t side = 0; side < 2; side++)
			if (row.by_direction[side].units != WIDE_NULL)
				batch_add(&batch, ends[side], ends[!side], row.by_direction[side]);
	}
	arcs_replace(arcs, &batch);
	arcs_keep_vertices(arcs, had_arc, vertex_count);
	batch_free(&batch);
	free(had_arc);
}
