/* Helpers for the checkers, which compare results on seeded inputs with a reference. */
#ifndef TESTS_CHECK_CHECK_H
#define TESTS_CHECK_CHECK_H

#include "base/compiler.h"
#include "base/random.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#define REQUIRE(condition) ((condition) ? (void)0 : fail_check(#condition, __FILE__, __LINE__))

/* A running command, and its latest line of output. */
typedef struct {
	FILE *pipe;
	char *line;
	size_t capacity;
} CommandOutput;

static inline _Noreturn void fail_check(const char *condition, const char *file, int line)
{
	fprintf(stderr, "%s:%d: check failed: %s\n", file, line, condition);
	exit(1);
}

static inline void *allocate_or_exit(size_t count, size_t size)
{
	void *block = calloc(count + 1, size);
	REQUIRE(block);
	return block;
}

static inline FILE *create_file(const char *path)
{
	FILE *file = fopen(path, "w");
	REQUIRE(file);
	return file;
}

/* Runs a shell command, and logs it to standard error to identify a failure. */
PRINTF_LIKE(1, 2) static inline CommandOutput start_command(const char *format, ...)
{
	char command[512];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(command, sizeof command, format, arguments);
	va_end(arguments);
	fprintf(stderr, "%s\n", command);
	CommandOutput output = {.pipe = popen(command, "r")};
	REQUIRE(output.pipe);
	return output;
}

/* The next line, without its newline. */
static inline char *read_output_line(CommandOutput *output)
{
	ssize_t length = getline(&output->line, &output->capacity, output->pipe);
	REQUIRE(length > 0);
	output->line[length - 1] = '\0';
	return output->line;
}

/* What follows `prefix` on the next line that starts with it. */
static inline char *find_output_record(CommandOutput *output, const char *prefix)
{
	while (strncmp(read_output_line(output), prefix, strlen(prefix)) != 0)
		continue;
	return output->line + strlen(prefix);
}

/* Returns the command's exit status. */
static inline int finish_command(CommandOutput *output)
{
	while (getline(&output->line, &output->capacity, output->pipe) > 0)
		continue;
	free(output->line);
	int status = pclose(output->pipe);
	REQUIRE(WIFEXITED(status));
	return WEXITSTATUS(status);
}

static inline int64_t parse_next_number(char **text)
{
	char *start_command = *text;
	int64_t number = strtoll(start_command, text, 10);
	REQUIRE(*text != start_command);
	return number;
}

#endif
