#include "io/bulk.h"

#include "base/memory.h"
#include "base/threads.h"
#include "base/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 18, LOOKAHEAD_BYTES = 1 << 12, MIN_PARALLEL_BYTES = 8 * CHUNK_BYTES };

/* Chunk i holds the lines that start in the i-th range of CHUNK_BYTES bytes. */
typedef struct {
	char *bytes;
	size_t capacity;
	off_t end;
	uint64_t line_count;
	bool is_complete;
} Chunk;

typedef struct {
	Reader *reader;
	const BulkParser *parser;
	off_t start, merged_end;
	Chunk chunks[MAX_THREADS];
} ParallelRead;

/* Reads from the byte before the range to the next newline after it; 0 bytes if that is far. */
static size_t load_chunk(const ParallelRead *job, Chunk *chunk, off_t offset)
{
	size_t length = 0;
	for (size_t request_size = CHUNK_BYTES + LOOKAHEAD_BYTES;
	     request_size < (size_t)8 * CHUNK_BYTES; request_size += request_size / 8) {
		RESERVE(chunk->bytes, chunk->capacity, request_size + READ_PADDING);
		ssize_t read_size = pread(job->reader->fd, chunk->bytes + length,
					  request_size - length, offset - 1 + (off_t)length);
		if (read_size <= 0)
			return 0;
		length += (size_t)read_size;
		memset(chunk->bytes + length, 0, READ_PADDING);
		char *end = length > CHUNK_BYTES
				    ? memchr(chunk->bytes + CHUNK_BYTES, '\n', length - CHUNK_BYTES)
				    : NULL;
		if (end)
			return (size_t)(end + 1 - chunk->bytes);
	}
	return 0;
}

static void parse_chunk(void *context, unsigned worker, size_t index)
{
	ParallelRead *job = context;
	Chunk *chunk = &job->chunks[worker];
	off_t offset = job->start + (off_t)index * CHUNK_BYTES;
	size_t length = load_chunk(job, chunk, offset);
	chunk->is_complete = false;
	if (!length)
		return;
	chunk->end = offset - 1 + (off_t)length;
	char *first = (char *)memchr(chunk->bytes, '\n', length) + 1;
	bool after_cr = false;
	Span text = {first,
		     normalise_newlines(first, length - (size_t)(first - chunk->bytes), &after_cr)};
	chunk->line_count = 0;
	chunk->is_complete = utf8_measure_plain_prefix(text) == text.length &&
			     job->parser->parse(job->parser->context, worker, text,
						&chunk->line_count) == text.length;
}

static bool merge_chunk(void *context, unsigned worker, size_t index)
{
	ParallelRead *job = context;
	const Chunk *chunk = &job->chunks[worker];
	(void)index;
	if (!chunk->is_complete || !job->parser->merge(job->parser->context, worker, true))
		return false;
	job->reader->line += chunk->line_count;
	job->merged_end = chunk->end;
	return true;
}

/* Parses a regular file up to the first chunk with an irregular line, and seeks to that chunk. */
static void read_in_parallel(Reader *reader, const BulkParser *parser)
{
	struct stat file;
	if (fstat(reader->fd, &file) || !S_ISREG(file.st_mode))
		return;
	off_t start = lseek(reader->fd, 0, SEEK_CUR) - (off_t)(reader->end - reader->start);
	char previous_byte = 0;
	if (start < 1 || file.st_size - start < MIN_PARALLEL_BYTES ||
	    pread(reader->fd, &previous_byte, 1, start - 1) != 1 || previous_byte != '\n')
		return;
	size_t count = (size_t)((file.st_size - start) / CHUNK_BYTES);
	unsigned worker_count = count_workers(count);
	if (worker_count == 1)
		return;
	ParallelRead job = {
		.reader = reader, .parser = parser, .start = start, .merged_end = start};
	parallel_in_order(worker_count, count, parse_chunk, merge_chunk, &job);
	for (unsigned i = 0; i < worker_count; i++) {
		parser->merge(parser->context, i, false);
		free(job.chunks[i].bytes);
	}
	reader->start = reader->end = reader->partial_bytes = 0;
	if (lseek(reader->fd, job.merged_end, SEEK_SET) < 0)
		reader_fail(reader, "cannot read: %s", strerror(errno));
}

uint64_t bulk_read(Reader *reader, const BulkParser *parser)
{
	uint64_t first_line = reader->line;
	size_t run_size = 0;
	for (Span text; (text = reader_peek_lines(reader)).length;) {
		uint64_t line_count = 0;
		size_t parsed_size = parser->parse(parser->context, 0, text, &line_count);
		if (!parsed_size || !parser->merge(parser->context, 0, true)) {
			parser->merge(parser->context, 0, false);
			break;
		}
		reader_skip(reader, parsed_size);
		reader->line += line_count;
		if (parsed_size < text.length)
			break;
		run_size += parsed_size;
		if (run_size >= (size_t)2 * CHUNK_BYTES) { /* a long run is likely to continue */
			read_in_parallel(reader, parser);
			run_size = 0;
		}
	}
	return reader->line - first_line;
}
