/* A child process, run without a shell, whose standard output is read through a pipe. */
#ifndef IO_CHILD_H
#define IO_CHILD_H

#include "base/fail.h"
#include <stdio.h>
#include <sys/types.h>

typedef struct {
	const char *program;
	pid_t pid;               /* 0 if an optional program could not be run */
	int output;              /* the read end of the pipe */
	FILE *messages;          /* its standard error, which is shown only if it fails */
	SourceLocation location; /* the file that it processes */
	bool is_optional;        /* its failure does not end the tool */
	/* The caller may set these. */
	const char *error_prefix;  /* of a message that means failure, even if the status is 0 */
	const char *default_error; /* reported if it fails without a message */
} Child;

/*
 * Runs the NULL-terminated `arguments` with `input_fd` as standard input, or fails with a message
 * that names `package`. If that is NULL, the program is optional.
 */
Child child_start(const char *const *arguments, const char *package, int input_fd,
		  SourceLocation location);
/* Blocks until the child has written some output, or has exited. */
void child_await_output(const Child *child);
/* Discards any remaining output, and waits. Fails with the child's message, or returns false. */
bool child_finish(Child *child);
/* The same, but it returns the output, NUL-terminated, or else NULL. The caller frees it. */
char *child_collect_output(Child child);

#endif
