/* Buffered output, to a file or to memory. A failed write ends the tool. */
#ifndef IO_WRITER_H
#define IO_WRITER_H

#include "base/decimal.h"
#include "base/digits.h"
#include "base/memory.h"
#include "base/vertex.h"
#include "io/pipe_pages.h"

typedef struct {
	char *bytes;
	size_t length, capacity;
	const char *name; /* for messages; NULL if the text accumulates in `bytes` */
	int fd;
	PipePages pipe;
} Writer;

/* A zeroed Writer formats text in memory. */
Writer writer_open(int fd, const char *name);
Writer writer_open_stdout(void);
void writer_flush(Writer *writer);
/* Flushes, closes the file if there is one, and frees the buffer. */
void writer_close(Writer *writer);

void writer_grow(Writer *writer, size_t bytes);

/* For hot loops: fill up to `bytes` of the result with put_ functions, then call writer_commit. */
static inline char *writer_reserve(Writer *writer, size_t bytes)
{
	if (UNLIKELY(IS_TOO_SMALL(writer->bytes, writer->capacity - writer->length, bytes)))
		writer_grow(writer, bytes);
	return writer->bytes + writer->length;
}

static inline void writer_commit(Writer *writer, const char *end)
{
	writer->length = (size_t)(end - writer->bytes);
}

static inline void write_char(Writer *writer, char c)
{
	*writer_reserve(writer, 1) = c;
	writer->length++;
}

static inline void write_decimal(Writer *writer, int64_t units, int decimals)
{
	writer_commit(writer, put_decimal(writer_reserve(writer, NUMBER_BYTES), units, decimals));
}

/* Writes `infinity` for NO_COST. */
static inline void write_cost(Writer *writer, Cost cost, int decimals, const char *infinity)
{
	char *cursor = writer_reserve(writer, NUMBER_BYTES);
	writer_commit(writer, cost == NO_COST ? stpcpy(cursor, infinity)
					      : put_decimal(cursor, cost, decimals));
}

static inline void write_uint(Writer *writer, uint64_t count)
{
	writer_commit(writer, put_uint(writer_reserve(writer, NUMBER_BYTES), count));
}

void write_bytes(Writer *writer, const void *bytes, size_t count);

static inline void write_span(Writer *writer, Span text)
{
	write_bytes(writer, text.text, text.length);
}

/* What a Writer with no file has accumulated. */
static inline Span writer_get_span(const Writer *writer)
{
	return (Span){writer->length ? writer->bytes : "", writer->length};
}
/* As write_bytes, but the bytes are lost: a pipe may take their pages instead of a copy. */
void write_donating(Writer *writer, char *bytes, size_t count);
void write_text(Writer *writer, const char *text);
void write_format(Writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);
void write_sum128(Writer *writer, Sum128 total, int decimals);
/* The shortest plain decimal that reads back as the same finite double. */
void write_real(Writer *writer, double value);

/* Writes part `index` of some long output to `out`. It may run on any thread. */
typedef void PartWriter(void *context, unsigned worker, size_t index, Writer *out);

/* As count_workers, for parts that only format numbers. It leaves a core to a pipe's reader. */
unsigned writer_count_workers(const Writer *writer, size_t parts);

/* Writes `count` parts in order, preparing them on `workers` threads. */
void write_parts(Writer *writer, unsigned workers, size_t count, PartWriter *part, void *context);

#endif
