#include "stream/float_digits.h"

#include "base/compiler.h"

#include <stdlib.h>

enum { MAX_EXACT_DECIMALS = 9, HEIGHT_DECIMALS = 5 };

/* Moves the entries into 32 bits each, if they fit. */
static void narrow_values(DecimalArray *values)
{
	if (!values->is_wide || decimals_get_max_magnitude(values) > INT32_MAX)
		return;
	DecimalArray narrowed = decimals_new_like(values, values->count);
	for (size_t i = 0; i < values->count; i++) /* A null is below any other value. */
		decimals_set(&narrowed, i, MAX(decimals_get(values, i), NARROW_NULL));
	decimals_free(values);
	*values = narrowed;
}

static void round_to_decimals(DecimalArray *values, int decimals)
{
	if (values->decimals > decimals)
		decimals_round(values, decimals, true);
	values->is_rounded = true;
	narrow_values(values);
}

static double get_max_magnitude(const DecimalArray *values)
{
	return (double)decimals_get_max_magnitude(values) / pow10_real(values->decimals);
}

void round_height_batch(DecimalArray *heights, DecimalArray *batch)
{
	bool has_noise =
		heights->is_rounded || MAX(heights->decimals, batch->decimals) > MAX_EXACT_DECIMALS;
	if (has_noise && MAX(get_max_magnitude(heights), get_max_magnitude(batch)) >= 10) {
		round_to_decimals(heights, HEIGHT_DECIMALS);
		round_to_decimals(batch, HEIGHT_DECIMALS);
	}
}

int64_t find_min_magnitude(const DecimalArray *values)
{
	int64_t smallest = decimals_get_max_magnitude(values);
	for (size_t i = 0; i < values->count; i++)
		if (decimals_get(values, i) && !decimals_is_null(values, i))
			smallest = MIN(smallest, llabs(decimals_get(values, i)));
	return smallest;
}

/* Counts the trailing decimal places that are 0 in every value. */
static int count_trailing_zeros(const DecimalArray *values)
{
	int zero_count = MIN(values->decimals, 18);
	for (size_t i = 0; zero_count && i < values->count; i++)
		while (!decimals_is_null(values, i) &&
		       decimals_get(values, i) % pow10_int(zero_count))
			zero_count--;
	return zero_count;
}

void round_float_noise(DecimalArray *values, bool are_heights)
{
	if (are_heights)
		round_height_batch(values, &EMPTY_DECIMALS);
	if (values->decimals > MAX_EXACT_DECIMALS) {
		int64_t units = are_heights ? decimals_get_max_magnitude(values)
					    : find_min_magnitude(values);
		int64_t limit = pow10_int(are_heights ? 9 : 8);
		int decimals = values->decimals;
		for (; decimals && units >= limit; decimals--)
			units /= 10;
		round_to_decimals(values, decimals);
	}
	if (values->is_rounded)
		round_to_decimals(values, values->decimals - count_trailing_zeros(values));
}
