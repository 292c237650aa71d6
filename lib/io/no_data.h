/* The nodata markers of rasters. */
#ifndef IO_NO_DATA_H
#define IO_NO_DATA_H

#include "base/span.h"

#include <math.h>

/* True for *, NA, null, nan and inf, as C, R, Python and Windows print them. */
static inline bool is_no_data_text(Span word)
{
	if (span_is(word, "*") || span_is(word, "NA"))
		return true;
	if (span_starts_with(word, "-") || span_starts_with(word, "+"))
		word = span_skip(word, 1);
	return span_equals_nocase(word, "nan") || span_equals_nocase(word, "inf") ||
	       span_equals_nocase(word, "infinity") || span_equals_nocase(word, "null") ||
	       span_equals_nocase(word, "nan(ind)") || span_starts_with(word, "1.#");
}

/*
 * Compares a value with a header's, as 32-bit floats. A header may give a huge one to only six
 * digits, as -3.40282e+38 or -2.14748e+09.
 */
static inline bool is_no_data(double value, float no_data)
{
	return (float)value == no_data || (fabs(value) >= 1e9 && fabs(no_data / value - 1) < 5e-6);
}

#endif
