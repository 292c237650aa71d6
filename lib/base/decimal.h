/* Exact decimal numbers, and reading numbers from text. */
#ifndef BASE_DECIMAL_H
#define BASE_DECIMAL_H

#include "base/span.h"

#include <stdint.h>

enum { MAX_DECIMALS = 60 };
#define MAX_UNITS (INT64_C(1) << 62)

/* The number units / 10^decimals. Digits that did not fit are rounded up, setting `is_rounded`. */
typedef struct {
	int64_t units;
	int decimals;
	bool is_rounded;
} Decimal;

typedef enum { DECIMAL_OK, DECIMAL_OVERFLOW, DECIMAL_INVALID } DecimalStatus;

/* Reads a number with any sign, exponent, and decimal point or comma, in the fewest decimals. */
DecimalStatus decimal_parse(Span text, Decimal *number);
double decimal_to_double(Decimal number);

/* units * 10^decimals, for decimals of 0 or more. False if that would exceed MAX_UNITS. */
bool scale_units_up(int64_t units, int decimals, int64_t *scaled);
/* units / 10^decimals, rounded up. Rounding up twice is the same as rounding up once. */
int64_t scale_units_down(int64_t units, int decimals);
double pow10_real(int exponent);

/* For an exponent from 0 to 18. */
static inline int64_t pow10_int(int exponent)
{
	extern const int64_t powers_of_ten[19];
	return powers_of_ten[exponent];
}

bool is_number(Span text);
/* True for a number as the stream and JSON both write it, such as -0.5. */
bool is_plain_decimal(Span text);
/* The nearest double, which must be finite. */
bool parse_real(Span text, double *value);
/* An integer from 0 to `max`, in any notation. */
bool parse_uint(Span text, uint64_t max, uint64_t *count);

/* A signed 128-bit sum of 64-bit terms. */
typedef struct {
	uint64_t low;
	int64_t high;
} Sum128;

static inline void sum128_add(Sum128 *total, int64_t term)
{
	total->low += (uint64_t)term;
	total->high += (total->low < (uint64_t)term) - (term < 0);
}

static inline void sum128_merge(Sum128 *total, Sum128 other)
{
	total->low += other.low;
	total->high += other.high + (total->low < other.low);
}

#endif
