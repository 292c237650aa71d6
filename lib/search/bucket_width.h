/* Adapts the bucket width of Dijkstra's queue to statistics of the running search. */
#ifndef SEARCH_BUCKET_WIDTH_H
#define SEARCH_BUCKET_WIDTH_H

#include <stdint.h>

/* Statistics since the width was last reviewed. */
typedef struct {
	uint64_t scan_count;
	uint64_t rescan_count; /* of vertices already scanned with a higher label */
	uint64_t round_count;  /* buckets taken from the queue */
	uint64_t first_key;    /* of the current bucket at the start of the period */
} PeriodStats;

/* The number of scans until the next review. */
uint64_t get_period_length(uint64_t scan_count, uint64_t queue_size);

/* The base-2 logarithm of the next width. `key` is the lowest of the current bucket. */
unsigned choose_shift(unsigned shift, PeriodStats period, uint64_t key, uint64_t scan_count);

#endif
