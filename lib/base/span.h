/* A view of text. It need not end in a NUL. */
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

typedef struct {
	const char *text;
	size_t length;
} Span;

/* The arguments of a "%.*s" in a message: at most 60 bytes of the span. */
#define SPAN_ARGS(span) (int)((span).length < 60 ? (span).length : 60), (span).text

static inline Span span_of(const char *text)
{
	return (Span){text, strlen(text)};
}

static inline Span span_skip(Span span, size_t skipped)
{
	return (Span){span.text + skipped, span.length - skipped};
}

static inline bool span_starts_with(Span span, const char *prefix)
{
	return span.length >= strlen(prefix) && !memcmp(span.text, prefix, strlen(prefix));
}

static inline bool span_is(Span span, const char *word)
{
	return span.length == strlen(word) && span_starts_with(span, word);
}

static inline bool span_equals(Span a, Span b)
{
	return a.length == b.length && !memcmp(a.text, b.text, a.length);
}

static inline bool span_equals_span_nocase(Span a, Span b)
{
	return a.length == b.length && !strncasecmp(a.text, b.text, a.length);
}

static inline bool span_equals_nocase(Span span, const char *word)
{
	return span_equals_span_nocase(span, span_of(word));
}

static inline bool span_starts_with_nocase(Span span, const char *prefix)
{
	return span.length >= strlen(prefix) && !strncasecmp(span.text, prefix, strlen(prefix));
}

/* Consumes `prefix`, if `rest` starts with it. */
static inline bool span_take_prefix(Span *rest, const char *prefix)
{
	bool is_found = span_starts_with(*rest, prefix);
	*rest = span_skip(*rest, is_found ? strlen(prefix) : 0);
	return is_found;
}

static inline bool span_contains(Span span, char c)
{
	return span.length && memchr(span.text, c, span.length);
}

static inline bool span_contains_any(Span span, const char *characters)
{
	while (*characters && !span_contains(span, *characters))
		characters++;
	return *characters;
}

/* The length of the prefix whose bytes are all among `characters`, as by strspn. */
static inline size_t span_measure_run(Span span, const char *characters)
{
	size_t length = 0;
	while (length < span.length && span_contains(span_of(characters), span.text[length]))
		length++;
	return length;
}

static inline bool span_consists_of(Span span, const char *characters)
{
	return span_measure_run(span, characters) == span.length;
}

/* Consumes that prefix, and returns it. */
static inline Span span_take_run(Span *rest, const char *characters)
{
	Span run = {rest->text, span_measure_run(*rest, characters)};
	*rest = span_skip(*rest, run.length);
	return run;
}

#define DIGITS "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

/* True if it has a C0 or C1 control, other than a tab: a terminal might interpret it. */
static inline bool has_controls(Span span)
{
	const unsigned char *bytes = (const unsigned char *)span.text;
	for (size_t i = 0; i < span.length; i++)
		if ((bytes[i] < ' ' && bytes[i] != '\t') || bytes[i] == 0x7f ||
		    (i && bytes[i - 1] == 0xc2 && bytes[i] >> 5 == 4))
			return true;
	return false;
}

static inline Span span_trim_end(Span span)
{
	while (span.length && is_blank(span.text[span.length - 1]))
		span.length--;
	return span;
}

static inline Span span_trim(Span span)
{
	while (span.length && is_blank(*span.text))
		span = span_skip(span, 1);
	return span_trim_end(span);
}

/* Takes the next blank-separated word off `rest`. It is empty when none is left. */
static inline Span span_take_word(Span *rest)
{
	size_t start = 0;
	while (start < rest->length && is_blank(rest->text[start]))
		start++;
	size_t end = start;
	while (end < rest->length && !is_blank(rest->text[end]))
		end++;
	Span word = {rest->text + start, end - start};
	*rest = span_skip(*rest, end);
	return word;
}

/* Takes the text up to `mark` off `rest`, and drops the mark. With no mark it takes all. */
static inline Span span_take_until(Span *rest, char mark)
{
	const char *found = rest->length ? memchr(rest->text, mark, rest->length) : NULL;
	Span head = {rest->text, found ? (size_t)(found - rest->text) : rest->length};
	*rest = span_skip(*rest, head.length + (found != NULL));
	return head;
}

/* The position from 1 of `span` in the blank-separated `words`, in either letter case; or 0. */
static inline unsigned span_find_word(Span span, const char *words)
{
	unsigned position = 1;
	for (Span rest = span_of(words), word; (word = span_take_word(&rest)).length; position++)
		if (span_equals_span_nocase(span, word))
			return position;
	return 0;
}

#endif
