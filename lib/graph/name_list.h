/*
 * Vertex ids that are waiting to be interned. Each is reduced to a 64-bit key as it is read, on the
 * thread that reads it, so that the look-up itself is short.
 */
#ifndef GRAPH_NAME_LIST_H
#define GRAPH_NAME_LIST_H

#include "base/byte_buffer.h"
#include "base/digits.h"

/* A plain number below TEXT_KEY is its own key. Other text has that bit, a hash and its length. */
typedef uint64_t NameKey;
#define TEXT_KEY (UINT64_C(1) << 63)
/* A product with this has well mixed top bits (Knuth's multiplicative hashing). */
#define KEY_SPREADER UINT64_C(0x9e3779b97f4a7c15)

typedef struct {
	NameKey *items;
	size_t count, capacity;
	ByteBuffer text; /* of the names that are not numbers, concatenated */
} NameList;

NameKey get_name_key(Span name);

/* For a name whose key is in the list. */
static inline void name_list_add_text(NameList *list, NameKey key, Span name)
{
	if (key >= TEXT_KEY)
		byte_buffer_append(&list->text, name);
}

static inline void name_list_add_keyed(NameList *list, NameKey key, Span name)
{
	APPEND(list, key);
	name_list_add_text(list, key, name);
}

static inline void name_list_add(NameList *list, Span name)
{
	name_list_add_keyed(list, get_name_key(name), name);
}

/* The text of the next name in an iteration, which is empty for a number. */
static inline Span name_list_next(const NameList *list, NameKey key, size_t *offset)
{
	if (key < TEXT_KEY)
		return (Span){"", 0};
	Span name = {list->text.bytes + *offset, (uint32_t)key};
	*offset += name.length;
	return name;
}

void name_list_clear(NameList *list);
void name_list_free(NameList *list);

#endif
