/*
 * Buffered input. A reader gives raw bytes until the first call that asks for a line. From then
 * on it gives valid UTF-8: no byte order mark, and every line ended by one LF. It waits for no more
 * input than the call needs. Spans into its buffer last until the next call.
 */
#ifndef IO_READER_H
#define IO_READER_H

#include "base/fail.h"
#include "base/span.h"
#include "io/decoders.h"
#include "io/writer.h"

/* This many bytes past any span of text may be read, though they mean nothing. */
enum { READ_PADDING = 128 };

typedef struct {
	const char *name;
	int fd;
	char *buffer;
	size_t start, end, capacity; /* the unread bytes are buffer[start] to buffer[end - 1] */
	size_t last_start;           /* where the latest line began */
	size_t partial_bytes;        /* at the end, of a character that is not yet complete */
	uint64_t line;               /* the number of the latest line */
	bool is_text, after_cr, is_at_end;
	bool is_named;    /* it is not standard input */
	bool is_decoding; /* `fd` is the output of a decoder that has not been waited for */
	Decoder decoder;
} Reader;

static inline bool is_standard_input(const char *path)
{
	return !path || !strcmp(path, "-");
}

/* A named gzip, PNG or TIFF file comes decoded. */
Reader reader_open(const char *path);
/* The same, but it decodes nothing. */
Reader reader_open_raw(const char *path);
void reader_close(Reader *reader);

/* The unread bytes: at least `min_bytes` of them, unless the input ends first. */
Span reader_peek(Reader *reader, size_t min_bytes);
void reader_skip(Reader *reader, size_t bytes);
/* Moves all the unread bytes to `out`. */
void reader_copy_rest(Reader *reader, Writer *out);

/* The next line, without its end. False at the end of the input. */
bool reader_read_line(Reader *reader, Span *line);
/* As reader_read_line, but trimmed, and past lines that are empty or start with a comment mark. */
bool reader_read_content(Reader *reader, const char *comments, Span *line);
/* Puts the latest line back. No other call may come between. */
void reader_unread(Reader *reader);
/* Looks ahead: the line that starts `*offset` bytes on, which moves to the line after. */
bool reader_peek_line(Reader *reader, size_t *offset, Span *line);
/* As reader_peek_line, but it trims and skips lines as reader_read_content does. */
bool reader_peek_content(Reader *reader, const char *comments, size_t *offset, Span *line);
/* All whole lines in the buffer, with their ends: at least one, unless the input has ended. */
Span reader_peek_lines(Reader *reader);
/* True if a line can be had without waiting. */
bool reader_is_ready(const Reader *reader);

/* Turns CRLF and CR into LF in place, and returns the new length. */
size_t normalise_newlines(char *text, size_t length, bool *after_cr);

static inline SourceLocation reader_locate(const Reader *reader)
{
	return (SourceLocation){reader->name, reader->line};
}

/* Fails with the reader's file and latest line. */
#define reader_fail(reader, ...) fail_at(reader_locate(reader), __VA_ARGS__)

/* Reads `word` as an integer up to `max`, or fails, calling it `description`. */
uint64_t reader_parse_uint(const Reader *reader, Span word, uint64_t max, const char *description);

#endif
