/* The vertices' ids. If the table is empty, each vertex's id is its index. */
#ifndef GRAPH_NAMES_H
#define GRAPH_NAMES_H

#include "base/vertex.h"
#include "graph/name_list.h"

typedef struct NameBucket NameBucket;

typedef struct {
	/* For each vertex: its number, or TEXT_KEY plus the offset of its record. */
	uint64_t *items;
	size_t count, capacity;
	ByteBuffer records; /* each is a name's key, then its text */
	NameBucket *buckets;
	unsigned bucket_bits;
	bool has_string_ids; /* some name is not an integer */
} Names;

static inline size_t names_count(const Names *names)
{
	return names->count;
}

static inline bool names_are_used(const Names *names)
{
	return names->count > 0;
}

/* The vertex's numeric id; TEXT_KEY or more if its name is text. */
static inline uint64_t names_get_number(const Names *names, Vertex vertex)
{
	return names_are_used(names) ? names->items[vertex] : vertex;
}

/* Starts to fetch the names of the vertices that come soon after vertices[i]. */
static ALWAYS_INLINE void names_prefetch(const Names *names, const Vertex *vertices, size_t i,
					 size_t count)
{
	enum { FAR = 24, NEAR = FAR / 2 };
	if (i + FAR >= count || !names_are_used(names))
		return;
	PREFETCH(names->items + vertices[i + FAR]);
	if (!names->records.length)
		return;
	uint64_t offset = names->items[vertices[i + NEAR]] - TEXT_KEY;
	PREFETCH_OFFSET(names->records.bytes, offset);
	PREFETCH_OFFSET(names->records.bytes, offset + 32);
}

/* The vertex's name. A number is formatted in `digits`, which has NUMBER_BYTES. */
Span names_get_text(const Names *names, Vertex vertex, char *digits);

/* NO_VERTEX if there is none of that name. */
Vertex names_find(const Names *names, Span name);
/* The same for a whole list, and quicker. */
void names_find_all(const Names *names, const NameList *list, Vertex *vertices);
/* The vertex of that name, which gets the next number if it is new. */
Vertex names_add(Names *names, Span name);
void names_add_all(Names *names, const NameList *list, Vertex *vertices);

void names_free(Names *names);

#endif
