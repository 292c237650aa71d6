/* A list of strings from the input or the command line. A zeroed one is empty. */
#ifndef BASE_STRING_LIST_H
#define BASE_STRING_LIST_H

#include "base/byte_buffer.h"

#include <stdint.h>

typedef struct {
	size_t start, length;
	uint64_t line; /* its line in the input, for messages */
} StringEntry;

typedef struct {
	StringEntry *items;
	size_t count, capacity;
	ByteBuffer text;
} StringList;

void strings_add(StringList *list, Span text, uint64_t line);
void strings_clear(StringList *list);
void strings_free(StringList *list);

static inline Span strings_get(const StringList *list, size_t i)
{
	return (Span){list->text.bytes + list->items[i].start, list->items[i].length};
}

#endif
