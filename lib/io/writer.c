#include "io/writer.h"

#include "base/fail.h"
#include "base/memory.h"
#include "base/threads.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 1 << 16, MAX_WRITE_BYTES = 1 << 16, MIN_DONATED_BYTES = 1 << 22 };

Writer writer_open(int fd, const char *name)
{
	return (Writer){.fd = fd, .name = name};
}

Writer writer_open_stdout(void)
{
	return writer_open(STDOUT_FILENO, "standard output");
}

static _Noreturn void fail_write(const Writer *writer)
{
	fail("cannot write to %s: %s", writer->name, strerror(errno));
}

static void send_bytes(Writer *writer, const char *bytes, size_t count)
{
	size_t spliced = pipe_send_copy(&writer->pipe, writer->fd, bytes, count);
	bytes += spliced;
	count -= spliced;
	while (count) {
		ssize_t sent = write(writer->fd, bytes, MIN(count, MAX_WRITE_BYTES));
		if (sent < 0 && errno != EINTR)
			fail_write(writer);
		bytes += MAX(sent, 0);
		count -= (size_t)MAX(sent, 0);
	}
}

void writer_flush(Writer *writer)
{
	if (!writer->name || !writer->length)
		return;
	send_bytes(writer, writer->bytes, writer->length);
	writer->length = 0;
}

void writer_close(Writer *writer)
{
	writer_flush(writer);
	if (writer->name && close(writer->fd))
		fail_write(writer);
	pipe_pages_free(&writer->pipe);
	free(writer->bytes);
	*writer = (Writer){0};
}

void writer_grow(Writer *writer, size_t bytes)
{
	if (writer->length >= BLOCK)
		writer_flush(writer);
	RESERVE(writer->bytes, writer->capacity, writer->length + bytes);
}

void write_bytes(Writer *writer, const void *bytes, size_t count)
{
	if (writer->name && count >= BLOCK) {
		writer_flush(writer);
		send_bytes(writer, bytes, count);
	} else if (count) {
		memcpy(writer_reserve(writer, count), bytes, count);
		writer->length += count;
	}
}

void write_donating(Writer *writer, char *bytes, size_t count)
{
	if (!writer->name || count < MIN_DONATED_BYTES) {
		write_bytes(writer, bytes, count);
		return;
	}
	size_t page = (size_t)sysconf(_SC_PAGESIZE),
	       prefix_bytes = BLOCK + -(uintptr_t)(bytes + BLOCK) % page;
	size_t pages = (count - prefix_bytes) / page * page;
	write_bytes(writer, bytes, prefix_bytes);
	size_t spliced_bytes = pipe_splice_pages(writer->fd, bytes + prefix_bytes, pages);
	write_bytes(writer, bytes + prefix_bytes + spliced_bytes,
		    count - prefix_bytes - spliced_bytes);
	if (spliced_bytes)
		pipe_release_pages(bytes + prefix_bytes, pages);
}

void write_text(Writer *writer, const char *text)
{
	write_bytes(writer, text, strlen(text));
}

void write_format(Writer *writer, const char *format, ...)
{
	for (size_t capacity = 256;;) {
		char *out = writer_reserve(writer, capacity);
		va_list arguments;
		va_start(arguments, format);
		size_t length = (size_t)vsnprintf(out, capacity, format, arguments);
		va_end(arguments);
		if (length < capacity) {
			writer->length += length;
			return;
		}
		capacity = length + 1;
	}
}

void write_sum128(Writer *writer, Sum128 total, int decimals)
{
	uint64_t low = total.low, high = (uint64_t)total.high;
	if (total.high < 0) {
		write_char(writer, '-');
		low = -low;
		high = ~high + !low;
	}
	char digits[40], *first = digits + sizeof digits;
	do { /* long division by ten, 32 bits at a time */
		uint64_t upper = high % 10 << 32 | low >> 32;
		uint64_t lower = upper % 10 << 32 | (low & UINT32_MAX);
		high /= 10;
		low = upper / 10 << 32 | lower / 10;
		*--first = (char)('0' + lower % 10);
	} while (low || high);
	size_t length = (size_t)(digits + sizeof digits - first);
	char *out = memcpy(writer_reserve(writer, NUMBER_BYTES), first, length);
	writer_commit(writer, insert_point(out, out + length, decimals));
}

void write_real(Writer *writer, double value)
{
	char text[700];
	for (int decimals = 0; decimals < 350; decimals++) {
		snprintf(text, sizeof text, "%.*f", decimals, value + 0.0);
		if (strtod(text, NULL) == value)
			break;
	}
	write_text(writer, text);
}

typedef struct {
	Writer *writer;
	PartWriter *part;
	void *context;
	Writer buffers[MAX_THREADS];
} Parts;

static void format_part(void *context, unsigned worker, size_t index)
{
	Parts *parts = context;
	Writer buffer =
		parts->buffers[worker]; /* a copy, to keep off the other threads' cache lines */
	buffer.length = 0;
	parts->part(parts->context, worker, index, &buffer);
	parts->buffers[worker] = buffer;
}

static bool send_part(void *context, unsigned worker, size_t index)
{
	Parts *parts = context;
	(void)index;
	write_bytes(parts->writer, parts->buffers[worker].bytes, parts->buffers[worker].length);
	return true;
}

unsigned writer_count_workers(const Writer *writer, size_t parts)
{
	unsigned workers = count_workers(parts);
	struct stat file;
	bool is_pipe =
		workers > 1 && writer->name && !fstat(writer->fd, &file) && S_ISFIFO(file.st_mode);
	return is_pipe ? MIN(workers, count_workers(SIZE_MAX) - 1) : workers;
}

void write_parts(Writer *writer, unsigned workers, size_t count, PartWriter *part, void *context)
{
	if (workers == 1) {
		for (size_t i = 0; i < count; i++)
			part(context, 0, i, writer);
		return;
	}
	Parts parts = {.writer = writer, .part = part, .context = context};
	parallel_in_order(workers, count, format_part, send_part, &parts);
	for (unsigned i = 0; i < workers; i++)
		writer_close(&parts.buffers[i]);
}
