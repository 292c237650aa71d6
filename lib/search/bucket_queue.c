#include "search/bucket_queue.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <stdlib.h>

/* A list is a chain of chunks. The first entry of a chunk links to the previous chunk. */
enum { CHUNK = 64 };

/* The first non-empty list from index `list` on, or QUEUE_LISTS. */
static size_t find_occupied(const BucketQueue *queue, size_t list)
{
	for (; list < QUEUE_LISTS; list = (list | 63) + 1) {
		uint64_t bits = queue->occupied[list / 64] >> list % 64;
		if (bits)
			return list + find_lowest_bit(bits);
	}
	return QUEUE_LISTS;
}

void queue_clear(BucketQueue *queue)
{
	for (size_t list = 0; (list = find_occupied(queue, list)) < QUEUE_LISTS; list++)
		queue->ends[list] = 0;
	memset(queue->occupied, 0, sizeof queue->occupied);
	queue->pool.count = queue->free_chunks.count = 0;
}

void queue_free(BucketQueue *queue)
{
	free(queue->pool.items);
	vertices_free(&queue->free_chunks);
}

/* Returns the pool index of the new chunk's first free entry. */
static size_t add_chunk(BucketQueue *queue, size_t list)
{
	size_t start = queue->pool.count;
	if (queue->free_chunks.count) {
		start = (size_t)queue->free_chunks.items[--queue->free_chunks.count] * CHUNK;
	} else {
		queue->pool.count += CHUNK;
		LIST_RESERVE(&queue->pool, queue->pool.count);
	}
	queue->pool.items[start] = (Entry){.vertex = (Vertex)(queue->ends[list] / CHUNK)};
	queue->occupied[list / 64] |= UINT64_C(1) << list % 64;
	return start + 1;
}

static ALWAYS_INLINE void push_steps(BucketQueue *queue, const Relaxation *steps,
				     const Cost *potentials, size_t count)
{
	const uint64_t current = queue->bucket;
	const unsigned shift = queue->shift;
	for (size_t i = 0; i < count; i++) {
		if (potentials && potentials[i] == NO_COST)
			continue;
		uint64_t bucket = make_key(steps[i].cost, potentials ? potentials[i] : 0) >> shift;
		bucket = MAX(bucket, current);
		size_t list = bucket % WINDOW;
		if (UNLIKELY((bucket ^ current) >= WINDOW))
			list = WINDOW + find_highest_bit(bucket ^ current);
		size_t end = queue->ends[list];
		if (UNLIKELY(end % CHUNK == 0))
			end = add_chunk(queue, list);
		queue->pool.items[end] = (Entry){steps[i].to, (uint32_t)steps[i].cost};
		queue->ends[list] = end + 1;
	}
}

void queue_push(BucketQueue *queue, const Relaxation *steps, const Cost *potentials, size_t count)
{
	if (potentials) /* Two calls, so that the loop is specialised for each case. */
		push_steps(queue, steps, potentials, count);
	else
		push_steps(queue, steps, NULL, count);
}

/* Appends a list to `out`, and its chunk indexes to `freed` unless that is NULL. */
static inline void copy_list(const BucketQueue *queue, size_t list, Entries *out, Vertices *freed)
{
	for (size_t end = queue->ends[list]; end;) {
		size_t start = (end - 1) / CHUNK * CHUNK, count = end - start - 1;
		LIST_RESERVE(out, out->count + count);
		memcpy(out->items + out->count, queue->pool.items + start + 1,
		       count * sizeof(Entry));
		out->count += count;
		if (freed)
			APPEND(freed, (Vertex)(start / CHUNK));
		end = (size_t)queue->pool.items[start].vertex * CHUNK;
	}
}

static void take_list(BucketQueue *queue, size_t list, Entries *out)
{
	out->count = 0;
	copy_list(queue, list, out, &queue->free_chunks);
	queue->ends[list] = 0;
	queue->occupied[list / 64] &= ~(UINT64_C(1) << list % 64);
}

uint64_t queue_peek_bucket(const BucketQueue *queue)
{
	size_t list = find_occupied(queue, queue->bucket % WINDOW);
	if (list < WINDOW)
		return queue->bucket - queue->bucket % WINDOW + list;
	return list < QUEUE_LISTS ? (queue->bucket >> (list - WINDOW) | 1) << (list - WINDOW)
				  : UINT64_MAX;
}

bool queue_take_bucket(BucketQueue *queue, uint64_t last, Entries *out)
{
	size_t list = find_occupied(queue, queue->bucket % WINDOW);
	if (list >= WINDOW || queue->bucket - queue->bucket % WINDOW + list > last)
		return false;
	queue->bucket += list - queue->bucket % WINDOW;
	take_list(queue, list, out);
	return true;
}

bool queue_take_overflow(BucketQueue *queue, Entries *out)
{
	size_t list = find_occupied(queue, WINDOW);
	if (list < QUEUE_LISTS)
		take_list(queue, list, out);
	return list < QUEUE_LISTS;
}

void queue_list_all(const BucketQueue *queue, Entries *out)
{
	for (size_t list = 0; (list = find_occupied(queue, list)) < QUEUE_LISTS; list++)
		copy_list(queue, list, out, NULL);
}

size_t queue_get_size(const BucketQueue *queue)
{
	return queue->pool.count - queue->free_chunks.count * CHUNK;
}
