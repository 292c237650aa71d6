#include "base/decimal_array.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

static size_t get_entry_size(const DecimalArray *array)
{
	return array->is_wide ? sizeof(int64_t) : sizeof(int32_t);
}

void decimals_reserve(DecimalArray *array, size_t more)
{
	if (array->count + more > array->capacity)
		array->entries = grow_array(array->entries, &array->capacity, array->count + more,
					    get_entry_size(array));
}

double decimals_get_real(const DecimalArray *array, size_t i)
{
	return decimal_to_double(
		(Decimal){.units = decimals_get(array, i), .decimals = array->decimals});
}

int64_t decimals_get_max_magnitude(const DecimalArray *array)
{
	return array->min > array->max ? 0 : MAX(array->max, -array->min);
}

static void widen_entries(DecimalArray *array)
{
	if (array->is_wide)
		return;
	char *bytes = reallocate(array->entries, array->capacity, sizeof(int64_t));
	for (size_t i = array->count; i--;) {
		int32_t narrow;
		memcpy(&narrow, bytes + i * sizeof narrow, sizeof narrow);
		int64_t wide = narrow == NARROW_NULL ? WIDE_NULL : narrow;
		memcpy(bytes + i * sizeof wide, &wide, sizeof wide);
	}
	array->entries = bytes;
	array->is_wide = true;
}

void decimals_extend(DecimalArray *array, int decimals)
{
	int64_t factor = 1;
	if (decimals_get_max_magnitude(array)) {
		scale_units_up(1, decimals - array->decimals, &factor);
		if (decimals_get_max_magnitude(array) * factor > INT32_MAX)
			widen_entries(array);
		for (size_t i = 0; i < array->count; i++)
			if (!decimals_is_null(array, i))
				decimals_set(array, i, decimals_get(array, i) * factor);
		array->min *= factor;
		array->max *= factor;
	}
	array->decimals = decimals;
}

typedef struct {
	const DecimalArray *array;
	int dropped;
	int64_t half;
} Rounding;

enum { ROUNDED_PART = 1 << 16 };

static void round_part(void *context, unsigned worker, size_t part)
{
	const Rounding rounding = *(const Rounding *)context;
	DecimalArray array = *rounding.array; /* in registers */
	(void)worker;
	for (size_t i = part * ROUNDED_PART; i < MIN((part + 1) * ROUNDED_PART, array.count); i++)
		if (!decimals_is_null(&array, i))
			decimals_set(&array, i,
				     scale_units_down(decimals_get(&array, i) - rounding.half,
						      rounding.dropped));
}

void decimals_round(DecimalArray *array, int decimals, bool nearest)
{
	int dropped = array->decimals - decimals;
	int64_t half = nearest && dropped <= 18 ? pow10_int(dropped) / 2 : 0;
	size_t parts = array->count / ROUNDED_PART + 1;
	parallel_for(count_workers(parts / 2), parts, round_part,
		     &(Rounding){array, dropped, half});
	if (array->min <= array->max) {
		array->min = scale_units_down(array->min - half, dropped);
		array->max = scale_units_down(array->max - half, dropped);
	}
	array->decimals = decimals;
	array->is_rounded = true;
}

static void rescale_entries(DecimalArray *array, int decimals)
{
	if (decimals > array->decimals)
		decimals_extend(array, decimals);
	else if (decimals < array->decimals)
		decimals_round(array, decimals, false);
}

/* The finest scale, of the two, at which both the array and units / 10^decimals fit. */
static int find_common_decimals(const DecimalArray *array, int64_t units, int decimals)
{
	int common = MAX(array->decimals, decimals);
	int64_t scaled;
	while (!scale_units_up(decimals_get_max_magnitude(array), common - array->decimals,
			       &scaled) ||
	       !scale_units_up(units, common - decimals, &scaled))
		common--;
	return common;
}

void decimals_push(DecimalArray *array, Decimal number)
{
	int64_t units = number.units;
	if (units == WIDE_NULL) {
		decimals_reserve(array, 1);
		decimals_set(array, array->count++, array->is_wide ? WIDE_NULL : NARROW_NULL);
		array->has_nulls = true;
		return;
	}
	if (number.decimals > array->decimals ||
	    !scale_units_up(number.units, array->decimals - number.decimals, &units)) {
		rescale_entries(array, find_common_decimals(array, number.units, number.decimals));
		if (array->decimals >= number.decimals) {
			scale_units_up(number.units, array->decimals - number.decimals, &units);
		} else {
			units = scale_units_down(number.units, number.decimals - array->decimals);
			array->is_rounded = true;
		}
	}
	if (units > INT32_MAX || units < -INT32_MAX)
		widen_entries(array);
	decimals_reserve(array, 1);
	decimals_set(array, array->count++, units);
	array->min = MIN(array->min, units);
	array->max = MAX(array->max, units);
	array->is_rounded |= number.is_rounded;
}

/* Appends 32-bit numbers as they are, if that is what they are. These loops become SIMD. */
static bool push_narrow_values(DecimalArray *array, const int64_t *units, size_t count)
{
	int32_t *entries = (int32_t *)array->entries + array->count;
	uint64_t overflow = 0;
	for (size_t i = 0; i < count; i++) {
		entries[i] = (int32_t)units[i];
		overflow |= (uint64_t)units[i] + (UINT64_C(1) << 31);
	}
	int32_t low = INT32_MAX, high = NARROW_NULL;
	for (size_t i = 0; i < count; i++) {
		low = MIN(low, entries[i]);
		high = MAX(high, entries[i]);
	}
	if (overflow >> 32 || low == NARROW_NULL)
		return false;
	array->min = MIN(array->min, low);
	array->max = MAX(array->max, high);
	array->count += count;
	return true;
}

/* The same for 64-bit numbers. */
static bool push_wide_values(DecimalArray *array, const int64_t *units, size_t count)
{
	int64_t low = array->min, high = array->max;
	for (size_t i = 0; i < count; i++) {
		low = MIN(low, units[i]);
		high = MAX(high, units[i]);
	}
	if (low <= -MAX_UNITS || high >= MAX_UNITS)
		return false;
	memcpy((int64_t *)array->entries + array->count, units, count * sizeof *units);
	array->min = low;
	array->max = high;
	array->count += count;
	return true;
}

/* Appends numbers for as long as they fit the array's scale and width; returns how many. */
static size_t push_fitting_values(DecimalArray *array, const int64_t *units,
				  const uint8_t *decimals, size_t count)
{
	DecimalArray copy = *array; /* in registers */
	double max_magnitude = copy.is_wide ? (double)MAX_UNITS * (1 - 1e-9) : INT32_MAX;
	bool is_at_max_scale = decimals_get_max_magnitude(array) >
			       MAX_UNITS / 10; /* no room for another decimal */
	size_t i = 0;
	for (; i < count; i++) {
		int missing = copy.decimals - decimals[i];
		if (units[i] == WIDE_NULL) {
			decimals_set(&copy, copy.count++, copy.is_wide ? WIDE_NULL : NARROW_NULL);
			copy.has_nulls = true;
			continue;
		}
		int64_t value;
		if (missing < 0 && is_at_max_scale) {
			value = scale_units_down(units[i], -missing);
			copy.is_rounded = true;
		} else if (missing >= 0 && missing <= 18 &&
			   fabs((double)units[i] * (double)pow10_int(missing)) <= max_magnitude) {
			value = units[i] * pow10_int(missing);
		} else {
			break;
		}
		decimals_set(&copy, copy.count++, value);
		copy.min = MIN(copy.min, value);
		copy.max = MAX(copy.max, value);
	}
	*array = copy;
	return i;
}

void decimals_push_values(DecimalArray *array, const int64_t *units, const uint8_t *decimals,
			  size_t count)
{
	uint8_t other_scales = 0;
	for (size_t i = 0; i < count; i++)
		other_scales |= decimals[i] ^ (uint8_t)array->decimals;
	decimals_reserve(array, count);
	if (!count || (!other_scales && (array->is_wide ? push_wide_values
							: push_narrow_values)(array, units, count)))
		return;
	for (size_t i = 0;
	     (i += push_fitting_values(array, units + i, decimals + i, count - i)) < count; i++)
		decimals_push(array, (Decimal){.units = units[i], .decimals = decimals[i]});
}

void decimals_move(DecimalArray *array, DecimalArray *other)
{
	if (!other->count)
		return;
	int decimals =
		find_common_decimals(array, decimals_get_max_magnitude(other), other->decimals);
	rescale_entries(array, decimals);
	rescale_entries(other, decimals);
	if (array->is_wide || other->is_wide) {
		widen_entries(array);
		widen_entries(other);
	}
	decimals_reserve(array, other->count);
	memcpy((char *)array->entries + array->count * get_entry_size(array), other->entries,
	       other->count * get_entry_size(array));
	array->count += other->count;
	array->min = MIN(array->min, other->min);
	array->max = MAX(array->max, other->max);
	array->is_rounded |= other->is_rounded;
	array->has_nulls |= other->has_nulls;

	DecimalArray emptied = EMPTY_DECIMALS;
	emptied.entries = other->entries;
	emptied.capacity = other->capacity;
	*other = emptied;
}

DecimalArray decimals_new_like(const DecimalArray *model, size_t count)
{
	DecimalArray array = *model;
	array.is_wide = decimals_get_max_magnitude(model) > INT32_MAX;
	array.count = array.capacity = count;
	array.entries = allocate(count, get_entry_size(&array));
	return array;
}

void decimals_free(DecimalArray *array)
{
	free(array->entries);
	*array = EMPTY_DECIMALS;
}
