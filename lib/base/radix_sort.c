#include "base/radix_sort.h"

#include "base/memory.h"

#include <stdlib.h>

enum { DIGIT_BITS = 9, RADIX = 1 << DIGIT_BITS };

KeyValue *radix_sort(KeyValue *items, size_t count)
{
	uint64_t varying_bits = 0;
	for (size_t i = 0; i < count; i++)
		varying_bits |= items[i].key ^ items[0].key;
	KeyValue *scratch = allocate(count, sizeof *scratch);
	for (unsigned shift = 0; shift < 64 && varying_bits >> shift; shift += DIGIT_BITS) {
		size_t next[RADIX + 1] = {0}; /* where the next item with each digit goes */
		for (size_t i = 0; i < count; i++)
			next[(items[i].key >> shift) % RADIX + 1]++;
		for (size_t digit = 1; digit < RADIX; digit++)
			next[digit] += next[digit - 1];
		for (size_t i = 0; i < count; i++)
			scratch[next[(items[i].key >> shift) % RADIX]++] = items[i];
		KeyValue *sorted = scratch;
		scratch = items;
		items = sorted;
	}
	free(scratch);
	return items;
}
