/* Exit statuses, and messages to standard error. */
#ifndef BASE_FAIL_H
#define BASE_FAIL_H

#include "base/compiler.h"
#include "base/span.h"

enum { EXIT_OK, EXIT_NO_ROUTE, EXIT_ERROR, EXIT_NEGATIVE_CYCLE };

/* A position in the input. Line 0 is the whole file; with no file it is the command line. */
typedef struct {
	const char *file;
	uint64_t line;
} SourceLocation;

void fail_set_tool(const char *name);

/* Each prints `TOOL: FILE:LINE: message` with control bytes escaped, so it may quote input. */
void warn_at(SourceLocation location, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void fail_at(SourceLocation location, const char *format, ...) PRINTF_LIKE(2, 3);

/* Ends the tool as fail_at does, after warn_at has printed the cause. */
_Noreturn void exit_failure(void);

/* Returns `text`, or fails, calling it `description`, if it has a control character. */
Span require_printable(Span text, const char *description, SourceLocation location);

#define NO_LOCATION ((SourceLocation){0})
#define fail(...) fail_at(NO_LOCATION, __VA_ARGS__)

#endif
