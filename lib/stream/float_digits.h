/*
 * A program that prints a binary float in full, as GDAL and NumPy do, turns 72.3 into
 * 72.3000030517578125. Kept whole, such values would take 64 bits each. These functions round away
 * the insignificant digits, unless all values have 9 decimals or fewer.
 */
#ifndef STREAM_FLOAT_DIGITS_H
#define STREAM_FLOAT_DIGITS_H

#include "base/decimal_array.h"

/*
 * For heights as they are read: call it before `batch` joins `heights`. From 10 up, it rounds to
 * 5 decimals. Each value is rounded once, so the size of the batches makes no difference.
 */
void round_height_batch(DecimalArray *heights, DecimalArray *batch);

/* For a whole grid. Heights keep 9 digits of the largest; other values, 8 of the smallest. */
void round_float_noise(DecimalArray *values, bool are_heights);

/* Returns the smallest non-zero absolute value, in units; 0 if there is none. */
int64_t find_min_magnitude(const DecimalArray *values);

#endif
