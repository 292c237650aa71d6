#include "base/fail.h"

#include "base/temporary.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MESSAGE_BYTES = 2048 };

static const char *tool = "pathpipe";

void fail_set_tool(const char *name)
{
	tool = name;
}

/* Copies `text`, and escapes the C0 and C1 controls that a terminal would interpret. */
static char *escape_controls(char *out, const char *text)
{
	for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
		if (*byte == 0xc2 && byte[1] >= 0x80 && byte[1] < 0xa0)
			out += snprintf(out, 5, "\\x%02x", *++byte);
		else if ((*byte < ' ' && *byte != '\t') || *byte == 0x7f)
			out += snprintf(out, 5, "\\x%02x", *byte);
		else
			*out++ = (char)*byte;
	}
	return out;
}

PRINTF_LIKE(2, 0) static void report(SourceLocation location, const char *format, va_list arguments)
{
	char plain[MESSAGE_BYTES], escaped[4 * MESSAGE_BYTES + 1];
	int used = snprintf(plain, sizeof plain, "%s: ", tool);
	if (location.file && location.line)
		used += snprintf(plain + used, 1024, "%.900s:%" PRIu64 ": ", location.file,
				 location.line);
	else if (location.file)
		used += snprintf(plain + used, 1024, "%.900s: ", location.file);
	vsnprintf(plain + used, sizeof plain - (size_t)used, format, arguments);
	char *end = escape_controls(escaped, plain);
	*end++ = '\n';
	fwrite(escaped, 1, (size_t)(end - escaped), stderr);
}

void warn_at(SourceLocation location, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	report(location, format, arguments);
	va_end(arguments);
}

void fail_at(SourceLocation location, const char *format, ...)
{
	va_list arguments;
	flockfile(stderr); /* Never unlocked: of several failing threads, one reports and exits. */
	va_start(arguments, format);
	report(location, format, arguments);
	va_end(arguments);
	exit_failure();
}

void exit_failure(void)
{
	temporary_remove_all();
	_Exit(EXIT_ERROR); /* Other threads may be running, so no exit handler is called. */
}

Span require_printable(Span text, const char *description, SourceLocation location)
{
	if (has_controls(text))
		fail_at(location, "%s '%.*s' contains a control character", description,
			SPAN_ARGS(text));
	return text;
}
