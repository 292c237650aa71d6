/*
 * The fast path for long runs of regular lines. A parser stops at the first irregular line; the
 * caller reads that with the general parser, which alone reports errors, and may then resume.
 * Large files are parsed in parallel, in chunks.
 */
#ifndef IO_BULK_H
#define IO_BULK_H

#include "io/reader.h"

typedef struct {
	void *context;
	/* Parses whole lines into the worker's own batch. Returns the bytes taken; counts lines. */
	size_t (*parse)(void *context, unsigned worker, Span text, uint64_t *lines);
	/* Empties the batch, into the result if `keep`. Returns false if the result is full. */
	bool (*merge)(void *context, unsigned worker, bool keep);
} BulkParser;

/* Returns the number of lines taken. */
uint64_t bulk_read(Reader *reader, const BulkParser *parser);

#endif
