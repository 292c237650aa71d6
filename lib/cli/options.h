/* The command line. One table of options for each tool drives both the parser and --help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/fail.h"
#include "base/span.h"

/* Options that have only a long name take their keys from here up. */
enum { FIRST_LONG_KEY = 256, MAX_OPERANDS = 2 };

typedef struct {
	int key; /* the option's letter, if it has one */
	const char *name;
	const char *argument; /* its name in --help, or NULL if the option takes none */
	const char *help;     /* may have several lines */
} Option;

typedef struct {
	const char *name, *operands, *description, *example;
	const Option *options; /* ends with a key of 0; -j, -h and --version are implied */
} Tool;

typedef struct {
	const Tool *tool;
	int argc;
	char **argv;
	const char *operands[MAX_OPERANDS]; /* NULL where absent */
	size_t operand_count, max_operands; /* the maximum is 1, unless the caller raises it */
	/* The latest option: its key, its name as typed (-s or --source), and its argument. */
	int key;
	char spelling[32];
	const char *value;
} Options;

/* Also sets up the process: its name in messages, its signals and its memory allocator. */
Options options_start(const Tool *tool, int argc, char **argv);
/* Returns the next option's key, or 0 at the end. Options may follow the operands. */
int options_next(Options *options);

/* Exits with an error that names the latest option, its argument, and what is `expected`. */
_Noreturn void options_reject(const Options *options, const char *expected);
/* These parse the latest option's argument, or exit with an error. */
uint64_t options_parse_uint(const Options *options, uint64_t min, uint64_t max);
double options_parse_real(const Options *options, double min, double max);
/* Returns its position from 1 in the blank-separated `choices`. */
unsigned options_parse_choice(const Options *options, const char *choices);
/* Parses the operand as N or ROWSxCOLS. */
void options_parse_size(const Options *options, uint32_t *row_count, uint32_t *col_count);

#endif
