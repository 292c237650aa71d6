/* A growable array of bytes. A zeroed ByteBuffer is empty. */
#ifndef BYTE_BUFFER_H
#define BYTE_BUFFER_H

#include "base/memory.h"

#include <stdlib.h>

typedef struct {
	char *bytes;
	size_t length, capacity;
} ByteBuffer;

/* Returns space for `count` bytes after the contents. The caller adds what it uses to `length`. */
static inline char *byte_buffer_reserve(ByteBuffer *buffer, size_t count)
{
	RESERVE(buffer->bytes, buffer->capacity, buffer->length + count + 1);
	return buffer->bytes + buffer->length;
}

static inline void byte_buffer_append(ByteBuffer *buffer, Span text)
{
	char *end = byte_buffer_reserve(buffer, text.length);
	if (text.length)
		memcpy(end, text.text, text.length);
	buffer->length += text.length;
}

static inline void byte_buffer_append_byte(ByteBuffer *buffer, char byte)
{
	*byte_buffer_reserve(buffer, 1) = byte;
	buffer->length++;
}

static inline Span byte_buffer_get_span(const ByteBuffer *buffer)
{
	return (Span){buffer->length ? buffer->bytes : "", buffer->length};
}

static inline void byte_buffer_free(ByteBuffer *buffer)
{
	free(buffer->bytes);
	*buffer = (ByteBuffer){0};
}

#endif
