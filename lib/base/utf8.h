/* UTF-8, the encoding of all text. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/compiler.h"
#include "base/cpu.h"
#include "base/span.h"

#include <stdint.h>

enum { MAX_UTF8_BYTES = 4, BYTE_ORDER_MARK = 0xfeff, INVALID_CODE_POINT = 0x110000 };

/* Consumes one character of `text`, which is not empty; or one byte, if that starts none. */
uint32_t utf8_decode(Span *text);
/* The length of the prefix that is valid UTF-8, and has no NUL and no byte order mark. */
size_t utf8_measure_plain_prefix(Span text);

/* Consumes one character of `text`, which is not empty, and returns its bytes. */
static inline Span utf8_take_character(Span *text)
{
	const char *start = text->text;
	utf8_decode(text);
	return (Span){start, (size_t)(text->text - start)};
}

/* Skips any byte order mark, and then any white space. */
static inline Span utf8_skip_space(Span text)
{
	span_take_prefix(&text, "\ufeff");
	span_take_run(&text, " \t\r\n");
	return text;
}

/* True if all bytes are from 1 to 127. For a constant `count` it compiles to a few SIMD steps. */
static ALWAYS_INLINE bool is_ascii(const char *text, size_t count)
{
	unsigned char maximum = 0;
	for (size_t i = 0; i < count; i++)
		maximum = MAX(maximum, (unsigned char)(text[i] - 1));
	return maximum < 0x7f;
}

/* The length of the whole blocks of such bytes that `text` starts with. */
enum { ASCII_BLOCK_BYTES = 1024 };
typedef size_t AsciiScan(Span text);
DECLARE_KERNEL(AsciiScan, measure_ascii_blocks);

#endif
