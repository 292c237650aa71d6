/*
 * Compression in the zlib format (RFC 1950 and 1951). A stream is its beginning, any number of
 * parts and its end. Parts do not depend on each other, so threads can make them side by side.
 */
#ifndef IO_DEFLATE_H
#define IO_DEFLATE_H

#include "base/byte_buffer.h"

/* What a part adds to the stream's Adler-32 checksum. */
typedef struct {
	uint32_t sum, sum_of_sums, bytes;
} DeflatedPart;

void deflate_begin(ByteBuffer *out);
/* For fewer than 2^32 bytes. */
DeflatedPart deflate_part(ByteBuffer *out, const unsigned char *bytes, size_t count);
void deflate_end(ByteBuffer *out, const DeflatedPart *parts, size_t count);

#endif
