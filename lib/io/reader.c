#include "io/reader.h"

#include "base/decimal.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 1 << 15, STREAMING_CAPACITY = 1 << 18 };
enum { CTRL_Z = 0x1a }; /* with which DOS ended a text file */

/* Fails if the decoder did, so that what it wrote before then is never taken as complete. */
static void finish_decoding(Reader *reader)
{
	if (!reader->is_decoding)
		return;
	child_finish(&reader->decoder.child);
	reader->is_decoding = false;
	reader->fd = -1;
}

Reader reader_open_raw(const char *path)
{
	Reader reader = {.name = "stdin",
			 .fd = STDIN_FILENO,
			 .capacity = FIRST_CAPACITY,
			 .is_named = !is_standard_input(path)};
	if (reader.is_named && (reader.fd = open(reader.name = path, O_RDONLY)) < 0)
		reader_fail(&reader, "cannot open: %s", strerror(errno));
	reader.buffer = allocate(reader.capacity + READ_PADDING, 1);
	return reader;
}

Reader reader_open(const char *path)
{
	Reader reader = reader_open_raw(path);
	/* An SRTM tile has no header, so its first heights could match any magic number. */
	const char *extension = strrchr(reader.name, '.');
	bool is_hgt = extension && !strcasecmp(extension, ".hgt");
	reader.is_decoding =
		reader.is_named && !is_hgt && decoder_start(&reader.decoder, reader.fd, path);
	if (reader.is_decoding) {
		close(reader.fd);
		reader.fd = reader.decoder.child.output;
	}
	return reader;
}

void reader_close(Reader *reader)
{
	finish_decoding(reader);
	if (reader->is_named && reader->fd >= 0)
		close(reader->fd);
	free(reader->buffer);
}

size_t normalise_newlines(char *text, size_t length, bool *after_cr)
{
	const char *from = text, *end = text + length;
	char *to = text;
	while (from < end) {
		from += *after_cr && *from == '\n';
		const char *cr = memchr(from, '\r', (size_t)(end - from));
		size_t run = (size_t)((cr ? cr : end) - from);
		if (to != from)
			memmove(to, from, run);
		to += run;
		from += run;
		*after_cr = cr != NULL;
		if (cr) {
			*to++ = '\n';
			from++;
		}
	}
	return (size_t)(to - text);
}

/* Validates the buffer from `start` on. A byte order mark, as in joined files, becomes blanks. */
static void validate_text(Reader *reader, size_t start)
{
	reader->partial_bytes = 0;
	while ((start += utf8_measure_plain_prefix(
			(Span){reader->buffer + start, reader->end - start})) < reader->end) {
		Span rest = {reader->buffer + start, reader->end - start};
		if (!reader->is_at_end && rest.length < MAX_UTF8_BYTES &&
		    !span_contains(rest, '\n')) {
			reader->partial_bytes = rest.length;
			return;
		}
		if (utf8_decode(&rest) == BYTE_ORDER_MARK) {
			memset(reader->buffer + start, ' ', 3);
			continue;
		}
		uint64_t line = reader->line + 1;
		for (size_t i = reader->start; i < start; i++)
			line += reader->buffer[i] == '\n';
		fail_at((SourceLocation){reader->name, line},
			"invalid byte 0x%02x; expected UTF-8 text",
			(unsigned char)reader->buffer[start]);
	}
}

static void reserve_space(Reader *reader)
{
	bool is_streaming =
		reader->end == reader->capacity && reader->capacity < STREAMING_CAPACITY;
	if (reader->start)
		memmove(reader->buffer, reader->buffer + reader->start,
			reader->end - reader->start);
	reader->end -= reader->start;
	reader->start = reader->last_start = 0;
	if (is_streaming || reader->end > reader->capacity / 2) {
		reader->capacity *= 2;
		reader->buffer = reallocate(reader->buffer, reader->capacity + READ_PADDING, 1);
	}
}

static void end_last_line(Reader *reader)
{
	if (!reader->is_at_end)
		return;
	if (reader->end > reader->start && reader->buffer[reader->end - 1] == CTRL_Z)
		reader->buffer[reader->end - 1] = '\n';
	if (reader->end > reader->start && reader->buffer[reader->end - 1] != '\n')
		reader->buffer[reader->end++] = '\n';
}

/* Reads once. False if the input had ended already. */
static bool fill_buffer(Reader *reader)
{
	if (reader->is_at_end)
		return false;
	reserve_space(reader);
	char *tail = reader->buffer + reader->end;
	size_t validated_end = reader->end - reader->partial_bytes;
	ssize_t read_count;
	while ((read_count = read(reader->fd, tail, reader->capacity - reader->end)) < 0)
		if (errno != EINTR)
			fail_at((SourceLocation){reader->name, 0}, "cannot read: %s",
				strerror(errno));
	reader->is_at_end = read_count == 0;
	if (reader->is_at_end)
		finish_decoding(reader);
	reader->end += reader->is_text
			       ? normalise_newlines(tail, (size_t)read_count, &reader->after_cr)
			       : (size_t)read_count;
	memset(reader->buffer + reader->end, 0, READ_PADDING);
	if (reader->is_text) {
		validate_text(reader, validated_end);
		end_last_line(reader);
	}
	return true;
}

Span reader_peek(Reader *reader, size_t min_bytes)
{
	while (reader->end - reader->start < min_bytes && fill_buffer(reader))
		continue;
	return (Span){reader->buffer + reader->start, reader->end - reader->start};
}

void reader_skip(Reader *reader, size_t bytes)
{
	reader->start += bytes;
}

void reader_copy_rest(Reader *reader, Writer *out)
{
	for (Span block; (block = reader_peek(reader, 1)).length; reader_skip(reader, block.length))
		write_span(out, block);
}

static void start_text(Reader *reader)
{
	Span head = reader_peek(reader, 3);
	reject_undecoded_input(head, (SourceLocation){reader->name, 0});
	reader->start += span_starts_with(head, "\ufeff") ? 3 : 0;
	reader->end =
		reader->start + normalise_newlines(reader->buffer + reader->start,
						   reader->end - reader->start, &reader->after_cr);
	reader->is_text = true;
	validate_text(reader, reader->start);
	end_last_line(reader);
}

bool reader_peek_line(Reader *reader, size_t *offset, Span *line)
{
	if (!reader->is_text)
		start_text(reader);
	size_t searched = *offset;
	do {
		const char *unread = reader->buffer + reader->start;
		const char *end =
			memchr(unread + searched, '\n', reader->end - reader->start - searched);
		if (end) {
			*line = (Span){unread + *offset, (size_t)(end - unread) - *offset};
			*offset += line->length + 1;
			return true;
		}
		searched = reader->end - reader->start;
	} while (fill_buffer(reader));
	return false;
}

bool reader_read_line(Reader *reader, Span *line)
{
	size_t used = 0;
	if (!reader_peek_line(reader, &used, line))
		return false;
	reader->last_start = reader->start;
	reader->start += used;
	reader->line++;
	return true;
}

static bool trim_content(Span *line, const char *comments)
{
	*line = span_trim(*line);
	return line->length && !span_contains(span_of(comments), *line->text);
}

bool reader_read_content(Reader *reader, const char *comments, Span *line)
{
	while (reader_read_line(reader, line))
		if (trim_content(line, comments))
			return true;
	return false;
}

bool reader_peek_content(Reader *reader, const char *comments, size_t *offset, Span *line)
{
	while (reader_peek_line(reader, offset, line))
		if (trim_content(line, comments))
			return true;
	return false;
}

void reader_unread(Reader *reader)
{
	reader->start = reader->last_start;
	reader->line--;
}

Span reader_peek_lines(Reader *reader)
{
	size_t offset = 0;
	Span lines;
	if (!reader_peek_line(reader, &offset, &lines))
		return (Span){reader->buffer, 0};
	lines.length = reader->end - reader->start;
	while (lines.text[lines.length - 1] != '\n')
		lines.length--;
	return lines;
}

bool reader_is_ready(const Reader *reader)
{
	return reader->is_at_end ||
	       memchr(reader->buffer + reader->start, '\n', reader->end - reader->start);
}

uint64_t reader_parse_uint(const Reader *reader, Span word, uint64_t max, const char *description)
{
	uint64_t count;
	if (!word.length)
		reader_fail(reader, "%s is missing", description);
	if (!parse_uint(word, max, &count))
		reader_fail(reader, "%s must be an integer up to %" PRIu64 ", not '%.*s'",
			    description, max, SPAN_ARGS(word));
	return count;
}
