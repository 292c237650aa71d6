/*
 * A growing array of exact decimals at one common scale: heights, weights or distances. Entries
 * take 32 bits until one needs 64. Only if those overflow are the last decimals rounded
 * up, which cannot make a cycle negative and gives the same result in any order of arrival.
 */
#ifndef BASE_DECIMAL_ARRAY_H
#define BASE_DECIMAL_ARRAY_H

#include "base/decimal.h"

typedef struct {
	void *entries;
	size_t count, capacity;
	int64_t min, max; /* min > max while there is no value */
	int decimals;
	bool is_wide, is_rounded;
	bool has_nulls; /* some entries have no value */
} DecimalArray;

#define EMPTY_DECIMALS ((DecimalArray){.min = INT64_MAX, .max = -INT64_MAX})

/* Entry i in units of 10^-decimals. A null is a large negative number. */
static inline int64_t decimals_get(const DecimalArray *array, size_t i)
{
	return array->is_wide ? ((const int64_t *)array->entries)[i]
			      : ((const int32_t *)array->entries)[i];
}

static inline const void *decimals_get_address(const DecimalArray *array, size_t i)
{
	return (const char *)array->entries + (i << (array->is_wide ? 3 : 2));
}

#define NARROW_NULL INT32_MIN
#define WIDE_NULL (-MAX_UNITS - 1)

static inline bool decimals_is_null(const DecimalArray *array, size_t i)
{
	return decimals_get(array, i) == (array->is_wide ? WIDE_NULL : NARROW_NULL);
}

#define NULL_DECIMAL ((Decimal){.units = WIDE_NULL})

/* Entry i, which is NULL_DECIMAL if it has no value. */
static inline Decimal decimals_get_number(const DecimalArray *array, size_t i)
{
	return decimals_is_null(array, i)
		       ? NULL_DECIMAL
		       : (Decimal){decimals_get(array, i), array->decimals, array->is_rounded};
}

/* Overwrites an entry with a value from `min` to `max`. */
static inline void decimals_set(DecimalArray *array, size_t i, int64_t units)
{
	if (array->is_wide)
		((int64_t *)array->entries)[i] = units;
	else
		((int32_t *)array->entries)[i] = (int32_t)units;
}

double decimals_get_real(const DecimalArray *array, size_t i);
/* The maximum magnitude, in units. */
int64_t decimals_get_max_magnitude(const DecimalArray *array);

void decimals_reserve(DecimalArray *array, size_t more);
/* `number` may be NULL_DECIMAL. */
void decimals_push(DecimalArray *array, Decimal number);
/* Adds each units[i] / 10^decimals[i]. WIDE_NULL, with no decimals, is a null. */
void decimals_push_values(DecimalArray *array, const int64_t *units, const uint8_t *decimals,
			  size_t count);
/* Moves all of `other` to the end of `array`, and leaves it empty for reuse. */
void decimals_move(DecimalArray *array, DecimalArray *other);

/* Raises the scale to `decimals`, at which all entries must fit. */
void decimals_extend(DecimalArray *array, int decimals);
/* Drops decimals, rounding up or to the nearest. */
void decimals_round(DecimalArray *array, int decimals, bool nearest);
/* An array of `count` unset entries with the scale and the range of `model`. */
DecimalArray decimals_new_like(const DecimalArray *model, size_t count);
void decimals_free(DecimalArray *array);

#endif
