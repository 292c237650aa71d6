/*
 * A bit mask of the bytes that are not digits gives the boundaries of every number in a line at
 * once, so no loop runs over single characters and few branches depend on a number's length.
 */
#ifndef IO_SCAN_NUMBER_H
#define IO_SCAN_NUMBER_H

#include "base/decimal.h"
#include "io/masks.h"

/* Buffers parsed numbers, since a DecimalArray appends blocks faster than single values. */
enum { NUMBER_BUFFER_CAPACITY = 512 };
typedef struct {
	int64_t units[NUMBER_BUFFER_CAPACITY + 32];
	uint8_t decimals[NUMBER_BUFFER_CAPACITY + 32];
} NumberBuffer;

static ALWAYS_INLINE void number_buffer_set(NumberBuffer *numbers, size_t i, Decimal number)
{
	numbers->units[i] = number.units;
	numbers->decimals[i] = (uint8_t)number.decimals;
}

enum { MAX_SCANNED_DIGITS = 19 }; /* that 64 bits always hold */

/* The value of 1 to MAX_SCANNED_DIGITS digits. */
static ALWAYS_INLINE uint64_t scan_digits(const char *text, unsigned length)
{
	if (length <= 16)
		return parse_sixteen_digits(text, length);
	return parse_sixteen_digits(text, length - 16) * UINT64_C(10000000000000000) +
	       parse_sixteen_digits(text + length - 16, 16);
}

/* Reads an exponent as printf writes it, such as e+03. */
static ALWAYS_INLINE bool scan_exponent(Span text, int *exponent)
{
	const char *cursor = text.text;
	if (text.length != 4 || (cursor[0] | 0x20) != 'e' ||
	    (cursor[1] != '+' && cursor[1] != '-') || !is_digit(cursor[2]) || !is_digit(cursor[3]))
		return false;
	*exponent = ((cursor[2] - '0') * 10 + (cursor[3] - '0')) * (cursor[1] == '-' ? -1 : 1);
	return true;
}

/*
 * Parses the common notations exactly as decimal_parse does, and returns false for the others.
 * `non_digits` marks the bytes of `text` that are not digits.
 */
static ALWAYS_INLINE bool scan_decimal(Span text, uint64_t non_digits, Decimal *number)
{
	if (text.length >= 32)
		return false;
	unsigned sign = *text.text == '-', length = (unsigned)text.length;
	non_digits = (non_digits | UINT64_C(1) << length) ^ sign;
	unsigned point = find_lowest_bit(non_digits), end = point, integer_length = point - sign,
		 fraction_length = 0;
	if (point < length && text.text[point] == '.') {
		end = find_lowest_bit(non_digits & (non_digits - 1));
		unsigned last = end - 1;
		if (text.text[last] == '0')
			last = find_highest_bit(~mask_byte_range(text.text, '0', '0') &
						((1U << end) - 1));
		fraction_length = last - point;
	}
	int exponent = 0;
	if (!integer_length || integer_length + fraction_length > MAX_SCANNED_DIGITS ||
	    (end < length && !scan_exponent(span_skip(text, end), &exponent)))
		return false;
	uint64_t units = scan_digits(text.text + sign, integer_length);
	if (fraction_length)
		units = units * (uint64_t)pow10_int((int)fraction_length) +
			scan_digits(text.text + point + 1, fraction_length);
	int decimals = (int)fraction_length - exponent;
	if (units >= MAX_UNITS / 10 * 10 || decimals > MAX_DECIMALS ||
	    (exponent < 0 && !fraction_length))
		return false;
	if (decimals < 0) {
		if ((int)integer_length + exponent > 18)
			return false;
		units *= (uint64_t)pow10_int(-decimals);
		decimals = 0;
	}
	*number = (Decimal){.units = sign ? -(int64_t)units : (int64_t)units, .decimals = decimals};
	return true;
}

/* Reads any number that has no decimal comma. */
static inline bool scan_any_decimal(Span text, uint64_t non_digits, Decimal *number)
{
	return scan_decimal(text, non_digits, number) ||
	       (!span_contains(text, ',') && decimal_parse(text, number) == DECIMAL_OK);
}

/* Reads a number of up to 8 digits and no point, a fifth faster than scan_decimal does. */
static ALWAYS_INLINE bool scan_integer(const char *text, unsigned length, uint64_t non_digits,
				       int64_t *units)
{
	unsigned sign = *text == '-';
	if (UNLIKELY(length - sign - 1 >= 8 ||
		     (non_digits & ((UINT64_C(1) << length) - 1)) != sign))
		return false;
	*units = ((int64_t)parse_digit_word(load_digits(text + sign, length - sign)) ^
		  -(int64_t)sign) +
		 sign;
	return true;
}

#endif
