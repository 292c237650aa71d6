/* Least-significant-digit radix sort, for millions of integers. */
#ifndef BASE_RADIX_SORT_H
#define BASE_RADIX_SORT_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
	uint64_t key, value;
} KeyValue;

/* Sorts by key, stably. Frees `items`, or returns it: use what is returned. */
KeyValue *radix_sort(KeyValue *items, size_t count);

#endif
