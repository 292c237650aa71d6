/* Compiler extensions that only add speed or checks, each with a plain C17 fallback. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

#include <stdint.h>

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define KEEP_LOOP _Pragma("GCC unroll 1") /* A short loop that is unrolled is not vectorised. */
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PREFETCH(address) ((void)(address))
#define UNLIKELY(condition) (condition)
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define KEEP_LOOP
#define PRINTF_LIKE(text, first)
#endif

/* For an address that may lie outside the array, where pointer arithmetic may not go. */
#define PREFETCH_OFFSET(address, bytes)                                                            \
	PREFETCH((const void *)((uintptr_t)(address) + (uintptr_t)(bytes)))

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b))) /* -1, 0 or 1, as for qsort */

/* The position of the lowest set bit. `bits` is not 0. */
static inline unsigned find_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
	return (unsigned)__builtin_ctzll(bits);
#else
	unsigned position = 0;
	while (!(bits >> position & 1))
		position++;
	return position;
#endif
}

static inline unsigned count_bits(uint64_t bits)
{
#ifdef __GNUC__
	return (unsigned)__builtin_popcountll(bits);
#else
	unsigned count = 0;
	for (; bits; bits &= bits - 1)
		count++;
	return count;
#endif
}

/* The position of the highest set bit, or 0 if there is none. */
static inline unsigned find_highest_bit(uint64_t bits)
{
#ifdef __GNUC__
	return 63 - (unsigned)__builtin_clzll(bits | 1);
#else
	unsigned position = 0;
	for (unsigned step = 32; step; step /= 2)
		position += bits >> position >> step ? step : 0;
	return position;
#endif
}

#endif
