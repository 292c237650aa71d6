/* Numbers to and from text, eight digits at a time in a 64-bit word. */
#ifndef BASE_DIGITS_H
#define BASE_DIGITS_H

#include "base/compiler.h"
#include "base/span.h"

#include <stdbool.h>
#include <string.h>

#define REPEAT_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* Swaps between memory order and "first byte lowest". */
static inline uint64_t to_little_endian(uint64_t word)
{
	unsigned char b[8];
	memcpy(b, &word, sizeof b);
	return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
	       (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
	       (uint64_t)b[7] << 56;
}

static inline uint64_t load_word(const char *text)
{
	uint64_t word;
	memcpy(&word, text, sizeof word);
	return to_little_endian(word);
}

static inline void store_word(char *text, uint64_t word)
{
	word = to_little_endian(word);
	memcpy(text, &word, sizeof word);
}

/* The first 1 to 8 bytes of the word, with zero bytes before them. */
static inline uint64_t keep_first_bytes(uint64_t word, uint64_t length)
{
	return word << (-8 * length & 63);
}

/* The same of some digits. It reads 8 bytes. */
static inline uint64_t load_digits(const char *text, unsigned length)
{
	return keep_first_bytes(load_word(text), length);
}

/* The value of such a word, in 32-bit steps that a compiler can turn into SIMD. */
static inline uint32_t parse_digit_word(uint64_t word)
{
	uint32_t upper = (uint32_t)word & 0x0f0f0f0f, lower = (uint32_t)(word >> 32) & 0x0f0f0f0f;
	upper = (upper * (10 << 8 | 1)) >> 8 & 0x00ff00ff;
	lower = (lower * (10 << 8 | 1)) >> 8 & 0x00ff00ff;
	return ((upper * (100 << 16 | 1)) >> 16) * 10000 + ((lower * (100 << 16 | 1)) >> 16);
}

/* The value of 1 to 16 digits. */
static inline uint64_t parse_digits(const char *text, unsigned length)
{
	if (length <= 8)
		return parse_digit_word(load_digits(text, length));
	return parse_digit_word(load_digits(text, length - 8)) * UINT64_C(100000000) +
	       parse_digit_word(load_word(text + length - 8));
}

/* "0000" to "9999", first digit lowest, each digit from 0 to 9. */
extern const uint32_t four_digit_table[10000];

/* The eight digits of a value below 10^8, one in each byte. */
static inline uint64_t spread_digits(uint32_t value)
{
	return four_digit_table[value / 10000] | (uint64_t)four_digit_table[value % 10000] << 32;
}

/* The put_ functions return the end of what they wrote, and may overwrite 9 bytes past it. */
static inline char *put_short_uint(char *out, uint32_t value)
{
	uint64_t digits = spread_digits(value);
	unsigned zero_bits = find_lowest_bit(digits | UINT64_C(1) << 56) & 56;
	store_word(out, (digits | REPEAT_BYTE('0')) >> zero_bits);
	return out + 8 - zero_bits / 8;
}

char *put_long_uint(char *out, uint64_t value);

static ALWAYS_INLINE char *put_uint(char *out, uint64_t value)
{
	if (value < 10000) {
		unsigned zero_bits = find_lowest_bit(four_digit_table[value] | 1U << 24) & 24;
		store_word(out, (four_digit_table[value] | 0x30303030) >> zero_bits);
		return out + 4 - zero_bits / 8;
	}
	if (value < 100000000)
		return put_short_uint(out, (uint32_t)value);
	return put_long_uint(out, value);
}

/* The buffer size for any one number. */
enum { NUMBER_BYTES = 96 };

/* Formats `value` in `digits`, which has NUMBER_BYTES. */
static inline Span format_uint(char *digits, uint64_t value)
{
	return (Span){digits, (size_t)(put_uint(digits, value) - digits)};
}

/* Makes the digits from `start` to `end` a decimal with `decimals`, less its trailing zeros. */
char *insert_point(char *start, char *end, int decimals);

/* The point goes among the last eight digits, so nothing is divided by a varying power of ten. */
static ALWAYS_INLINE char *put_fraction(char *out, uint64_t units, int decimals)
{
	if (decimals > 8)
		return insert_point(out, put_uint(out, units), decimals);
	uint64_t upper = units / 100000000, last = spread_digits((uint32_t)(units % 100000000));
	unsigned whole_bits = 8 * (8 - (unsigned)decimals), zero_bits = 0;
	if (upper || !whole_bits)
		out = put_uint(out, upper);
	else
		zero_bits = find_lowest_bit(last | UINT64_C(1) << (whole_bits - 8)) & 56;
	store_word(out, (last | REPEAT_BYTE('0')) >> zero_bits);
	out += (whole_bits - zero_bits) / 8;
	uint64_t fraction = last >> whole_bits;
	*out = '.';
	store_word(out + 1, fraction | REPEAT_BYTE('0'));
	return fraction ? out + 2 + find_highest_bit(fraction) / 8 : out;
}

static ALWAYS_INLINE char *put_decimal(char *out, int64_t units, int decimals)
{
	*out = '-';
	out += units < 0;
	uint64_t size = units < 0 ? -(uint64_t)units : (uint64_t)units;
	return decimals ? put_fraction(out, size, decimals) : put_uint(out, size);
}

#endif
