/*
 * A monotone priority queue of multi-level buckets (Denardo and Fox, 1979). A key belongs to bucket
 * key >> shift. Each bucket in the aligned window that holds the current one has its own list, so
 * most operations take constant time. Later buckets share an overflow list for each highest bit in
 * which they differ from the current one, as in a radix heap; the caller redistributes those.
 */
#ifndef SEARCH_BUCKET_QUEUE_H
#define SEARCH_BUCKET_QUEUE_H

#include "base/vertex.h"

enum { WINDOW = 4096, QUEUE_LISTS = WINDOW + 64 };

typedef struct {
	Vertex vertex;
	uint32_t stamp; /* the low bits of its label, to detect a stale entry */
} Entry;

typedef struct {
	Entry *items;
	size_t count, capacity;
} Entries;

/* A zeroed queue is empty. */
typedef struct {
	uint64_t bucket; /* the current one */
	unsigned shift;
	size_t ends[QUEUE_LISTS];            /* the pool index after each list's last entry, or 0 */
	uint64_t occupied[QUEUE_LISTS / 64]; /* a bit for each list */
	Entries pool;
	Vertices free_chunks;
} BucketQueue;

void queue_clear(BucketQueue *queue);
void queue_free(BucketQueue *queue);

static inline uint64_t make_key(Cost label, Cost potential)
{
	return (uint64_t)label + (uint64_t)potential + (UINT64_C(1) << 63);
}

/*
 * Pushes each step's head, unless its potential is NO_COST. NULL `potentials` means all 0. A key
 * below the current bucket goes into that bucket.
 */
void queue_push(BucketQueue *queue, const Relaxation *steps, const Cost *potentials, size_t count);

/* A lower bound on every entry's bucket, or UINT64_MAX if the queue is empty. */
uint64_t queue_peek_bucket(const BucketQueue *queue);
/* Moves the window's first non-empty bucket to `out`. False if there is none up to `last`. */
bool queue_take_bucket(BucketQueue *queue, uint64_t last, Entries *out);
/* Moves the lowest overflow list to `out`. False if there is none. */
bool queue_take_overflow(BucketQueue *queue, Entries *out);
/* Appends all the entries to `out`, and leaves them queued. */
void queue_list_all(const BucketQueue *queue, Entries *out);
/* An upper bound on the number of entries. */
size_t queue_get_size(const BucketQueue *queue);

#endif
