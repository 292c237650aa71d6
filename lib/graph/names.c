/*
 * A hash table with linear probing over buckets. A bucket holds a few vertices, and for each a
 * one-byte tag from its name's hash, so one word shows which of them is worth comparing. The table
 * takes 8 to 16 bytes a name, and so mostly stays in the cache.
 */
#include "graph/names.h"

#include "base/fail.h"
#include "graph/repeats.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SLOT_COUNT = 6, MAX_LOAD = 4, MIN_BUCKET_BITS = 6 };
enum { BLOCK = 1024 };           /* names that are guessed together */
enum { PREFETCH_DISTANCE = 24 }; /* in names */

struct NameBucket {
	uint64_t tags; /* A used slot has a byte with its top bit set. Free slots come last. */
	Vertex vertices[SLOT_COUNT]; /* Even a free slot has some vertex, as a guess. */
};

static uint64_t hash_key(NameKey key)
{
	key *= KEY_SPREADER;
	return (key ^ key >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
}

static NameBucket *get_home_bucket(const Names *names, uint64_t hash)
{
	return names->buckets + (hash >> (64 - names->bucket_bits));
}

static NameBucket *get_next_bucket(const Names *names, const NameBucket *bucket)
{
	size_t last = ((size_t)1 << names->bucket_bits) - 1;
	return names->buckets + ((size_t)(bucket + 1 - names->buckets) & last);
}

static uint64_t get_tag(uint64_t hash)
{
	return (hash >> 24 & 0x7f) | 0x80;
}

/* Sets the top bit of each byte that is free or has the tag, and rarely of the byte after one. */
static uint64_t match_slots(const NameBucket *bucket, uint64_t hash)
{
	uint64_t differences = bucket->tags ^ REPEAT_BYTE(get_tag(hash));
	return (((differences - REPEAT_BYTE(1)) & ~differences) | ~bucket->tags) &
	       REPEAT_BYTE(0x80);
}

static unsigned find_first_slot(uint64_t slots)
{
	return find_lowest_bit(slots) / 8;
}

static unsigned find_free_slot(const NameBucket *bucket)
{
	return find_first_slot(~bucket->tags & REPEAT_BYTE(0x80));
}

static const char *get_record(const Names *names, Vertex vertex)
{
	return names->records.bytes + (names->items[vertex] - TEXT_KEY);
}

static NameKey get_key(const Names *names, Vertex vertex)
{
	uint64_t number = names_get_number(names, vertex);
	return number < TEXT_KEY ? number : load_word(get_record(names, vertex));
}

Span names_get_text(const Names *names, Vertex vertex, char *digits)
{
	NameKey key = get_key(names, vertex);
	return key < TEXT_KEY ? format_uint(digits, key)
			      : (Span){get_record(names, vertex) + sizeof key, (uint32_t)key};
}

/* A number needs no text. */
static ALWAYS_INLINE bool has_name(const Names *names, Vertex vertex, NameKey key, Span text)
{
	if (key < TEXT_KEY)
		return names->items[vertex] == key;
	return get_key(names, vertex) == key &&
	       !memcmp(get_record(names, vertex) + sizeof key, text.text, text.length);
}

static ALWAYS_INLINE Vertex find_vertex(const Names *names, NameKey key, Span text)
{
	uint64_t hash = hash_key(key);
	for (const NameBucket *bucket = get_home_bucket(names, hash);;
	     bucket = get_next_bucket(names, bucket)) {
		unsigned used_count = find_free_slot(bucket);
		for (uint64_t slots = match_slots(bucket, hash);
		     find_first_slot(slots) < used_count; slots &= slots - 1)
			if (has_name(names, bucket->vertices[find_first_slot(slots)], key, text))
				return bucket->vertices[find_first_slot(slots)];
		if (used_count < SLOT_COUNT)
			return NO_VERTEX;
	}
}

static ALWAYS_INLINE void insert_vertex(const Names *names, uint64_t hash, Vertex vertex)
{
	NameBucket *bucket = get_home_bucket(names, hash);
	while (find_free_slot(bucket) == SLOT_COUNT)
		bucket = get_next_bucket(names, bucket);
	unsigned slot = find_free_slot(bucket);
	bucket->vertices[slot] = vertex;
	bucket->tags |= get_tag(hash) << 8 * slot;
}

static void reserve_names(Names *names, size_t more)
{
	size_t needed = names->count + more;
	if (needed > MAX_VERTICES + (size_t)BLOCK)
		fail("the graph exceeds the limit of %" PRIu32 " vertices", MAX_VERTICES);
	LIST_RESERVE(names, needed);
	if (names->buckets && needed <= (size_t)MAX_LOAD << names->bucket_bits)
		return;
	names->bucket_bits = MAX(find_highest_bit(needed / MAX_LOAD) + 1, MIN_BUCKET_BITS);
	free(names->buckets);
	size_t bytes = sizeof(NameBucket) << names->bucket_bits;
	names->buckets = memset(allocate_aligned(bytes, 1), 0, bytes);
	for (Vertex v = 0; v < names->count; v++) {
		if (v + PREFETCH_DISTANCE < names->count)
			PREFETCH(get_home_bucket(names,
						 hash_key(get_key(names, v + PREFETCH_DISTANCE))));
		insert_vertex(names, hash_key(get_key(names, v)), v);
	}
}

static bool is_integer(Span name)
{
	return span_consists_of(span_skip(name, name.length > 1 && *name.text == '-'), DIGITS);
}

/* Capacity for one more name must be reserved. */
static ALWAYS_INLINE Vertex find_or_add(Names *names, NameKey key, Span text)
{
	Vertex vertex = find_vertex(names, key, text);
	if (vertex != NO_VERTEX)
		return vertex;
	vertex = (Vertex)names->count++;
	insert_vertex(names, hash_key(key), vertex);
	names->items[vertex] = key < TEXT_KEY ? key : TEXT_KEY + names->records.length;
	if (key >= TEXT_KEY) {
		char *record = byte_buffer_reserve(&names->records, sizeof key + text.length);
		store_word(record, key);
		memcpy(record + sizeof key, text.text, text.length);
		names->records.length += sizeof key + text.length;
		names->has_string_ids = names->has_string_ids || !is_integer(text);
	}
	return vertex;
}

/*
 * Guesses the vertex of each name in a block from its tag alone. No branch depends on the table, so
 * cache misses overlap.
 */
static void probe_block(const Names *names, const NameKey *keys, size_t count,
			Vertex *restrict guesses)
{
	uint64_t hashes[BLOCK];
	for (size_t i = 0; i < count; i++)
		hashes[i] = hash_key(keys[i]);
	for (size_t i = 0; i < count; i++) {
		PREFETCH(get_home_bucket(names, hashes[MIN(i + PREFETCH_DISTANCE, count - 1)]));
		const NameBucket *bucket = get_home_bucket(names, hashes[i]);
		unsigned slot = find_first_slot(match_slots(bucket, hashes[i]));
		guesses[i] = bucket->vertices[MIN(slot, SLOT_COUNT - 1)];
	}
}

Vertex names_find(const Names *names, Span name)
{
	return names_are_used(names) ? find_vertex(names, get_name_key(name), name) : NO_VERTEX;
}

void names_find_all(const Names *names, const NameList *list, Vertex *vertices)
{
	for (size_t i = 0; !names_are_used(names) && i < list->count; i++)
		vertices[i] = NO_VERTEX;
	for (size_t i = 0, offset = 0; names_are_used(names) && i < list->count; i++) {
		if (i % BLOCK == 0)
			probe_block(names, list->items + i, MIN(list->count - i, BLOCK),
				    vertices + i);
		names_prefetch(names, vertices, i, MIN(list->count, (i / BLOCK + 1) * BLOCK));
		NameKey key = list->items[i];
		Span text = name_list_next(list, key, &offset);
		if (!has_name(names, vertices[i], key, text))
			vertices[i] = find_vertex(names, key, text);
	}
}

Vertex names_add(Names *names, Span name)
{
	reserve_names(names, 1);
	return find_or_add(names, get_name_key(name), name);
}

static void add_distinct(Names *names, const Repeats *repeats, Vertex *restrict vertices)
{
	NameKey keys[BLOCK];
	Vertex guesses[BLOCK];
	for (size_t done = 0; done < repeats->first_count; done += BLOCK) {
		const uint16_t *firsts = repeats->firsts + done;
		size_t count = MIN(repeats->first_count - done, BLOCK);
		for (size_t i = 0; i < count; i++)
			keys[i] = repeats->keys[firsts[i]];
		reserve_names(names, count);
		probe_block(names, keys, count, guesses);
		for (size_t i = 0; i < count; i++) {
			names_prefetch(names, guesses, i, count);
			Span text = repeats_get_text(repeats, firsts[i]);
			bool is_correct =
				names->count && has_name(names, guesses[i], keys[i], text);
			vertices[firsts[i]] =
				is_correct ? guesses[i] : find_or_add(names, keys[i], text);
		}
	}
}

void names_add_all(Names *names, const NameList *list, Vertex *vertices)
{
	Repeats repeats;
	for (size_t done = 0, offset = 0; done < list->count; done += repeats.count) {
		repeats_find(&repeats, list, done, &offset);
		add_distinct(names, &repeats, vertices + done);
		for (size_t i = 0; i < repeats.count; i++)
			vertices[done + i] = vertices[done + repeats.originals[i]];
	}
}

void names_free(Names *names)
{
	free(names->items);
	free(names->buckets);
	byte_buffer_free(&names->records);
	*names = (Names){0};
}
