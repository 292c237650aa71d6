/*
 * Bit masks that classify text, with one bit per byte. Only two steps of scanning
 * depend on the instruction set: mask_byte_range, for 32 bytes, and parse_sixteen_digits, which
 * gives the value of 1 to 16 digits.
 */
#ifndef IO_MASKS_H
#define IO_MASKS_H

#include "base/digits.h"

#if defined __AVX2__
#include <immintrin.h>

static inline uint32_t mask_byte_range(const char *text, char low, char high)
{
	__m256i bytes = _mm256_loadu_si256((const __m256i *)text);
	if (low == high)
		return (uint32_t)_mm256_movemask_epi8(
			_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(low)));
	bytes = _mm256_add_epi8(bytes, _mm256_set1_epi8((char)(127 - high)));
	return (uint32_t)_mm256_movemask_epi8(
		_mm256_cmpgt_epi8(bytes, _mm256_set1_epi8((char)(126 - high + low))));
}

/* Moves the digits to the right-hand end, then adds them up in twos, fours and eights. */
static inline uint64_t parse_sixteen_digits(const char *text, unsigned length)
{
	static const int8_t window[32] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
					  -1, -1, -1, -1, -1, 0,  1,  2,  3,  4,  5,
					  6,  7,  8,  9,  10, 11, 12, 13, 14, 15};
	__m128i sums = _mm_and_si128(_mm_loadu_si128((const __m128i *)text), _mm_set1_epi8(0x0f));
	sums = _mm_shuffle_epi8(sums, _mm_loadu_si128((const __m128i *)(window + length)));
	sums = _mm_maddubs_epi16(sums, _mm_set1_epi16(1 << 8 | 10));
	sums = _mm_madd_epi16(sums, _mm_set1_epi32(1 << 16 | 100));
	sums = _mm_madd_epi16(_mm_packus_epi32(sums, sums), _mm_set1_epi32(1 << 16 | 10000));
	return (uint32_t)_mm_cvtsi128_si32(sums) * UINT64_C(100000000) +
	       (uint32_t)_mm_extract_epi32(sums, 1);
}
#else
static inline uint64_t parse_sixteen_digits(const char *text, unsigned length)
{
	return parse_digits(text, length);
}

/* For `low` and `high` below 128. */
static inline uint32_t mask_byte_range(const char *text, char low, char high)
{
	uint32_t mask = 0;
	for (size_t i = 0; i < 32; i += 8) {
		uint64_t word = load_word(text + i), low_bits = word & REPEAT_BYTE(0x7f);
		uint64_t inside = (low_bits + REPEAT_BYTE(128U - (unsigned)low)) &
				  ~(low_bits + REPEAT_BYTE(127U - (unsigned)high)) & ~word &
				  REPEAT_BYTE(0x80);
		mask |= (uint32_t)(inside * UINT64_C(0x0002040810204081) >> 56) << i;
	}
	return mask;
}
#endif

enum { MASK_BYTES = 64 };

static inline uint64_t mask_byte_range_64(const char *text, char low, char high)
{
	return mask_byte_range(text, low, high) | (uint64_t)mask_byte_range(text + 32, low, high)
							  << 32;
}

/* Marks which of 64 bytes equal `byte`. */
static inline uint64_t mask_equal_bytes(const char *text, char byte)
{
	return mask_byte_range_64(text, byte, byte);
}

/* Bit i becomes the XOR of bits 0 to i. */
static inline uint64_t compute_prefix_xor(uint64_t bits)
{
	for (unsigned step = 1; step < MASK_BYTES; step *= 2)
		bits ^= bits << step;
	return bits;
}

/*
 * Lists `base` plus the position of each set bit, and returns how many. `out` needs room for
 * MASK_BYTES. So that the loop's end is predicted, it runs as long as for the highest bit count so
 * far, which is kept in `*max_bit_count`.
 */
static ALWAYS_INLINE size_t list_bits(uint64_t bits, uint32_t base, uint32_t *out,
				      size_t *max_bit_count)
{
	size_t count = count_bits(bits);
	*max_bit_count = MAX(*max_bit_count, count);
	for (size_t written_count = 0; written_count < *max_bit_count; written_count += 4)
		for (size_t i = 0; i < 4; i++, bits &= bits - 1)
			out[written_count + i] = base + find_lowest_bit(bits | UINT64_C(1) << 63);
	return count;
}

#endif
