#include "cli/options.h"

#include "base/cpu.h"
#include "base/decimal.h"
#include "base/memory.h"
#include "base/threads.h"
#include "base/vertex.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { VERSION_KEY = -1, HELP_COLUMN = 28 };

static const Option common_options[] = {
	{'j', "threads", "N", "use at most N threads"},
	{'h', "help", NULL, "print this help"},
	{VERSION_KEY, "version", NULL, "print the version"},
	{0},
};

/* Iterates over the tool's options, then the common ones. Starts from NULL, and ends with it. */
static const Option *get_next_option(const Tool *tool, const Option *option)
{
	option = option ? option + 1 : tool->options;
	if (option == common_options + COUNT(common_options) - 1)
		return NULL;
	return option && option->key ? option : common_options;
}

static bool has_letter(const Option *option)
{
	return option->key > 0 && option->key < FIRST_LONG_KEY;
}

static CpuLevel parse_simd_limit(const char *name)
{
	if (!name || !*name || !strcmp(name, "avx512"))
		return CPU_AVX512;
	if (strcmp(name, "avx2") != 0 && strcmp(name, "portable") != 0)
		fail("invalid PATHPIPE_SIMD '%s'; expected portable, avx2 or avx512", name);
	return *name == 'a' ? CPU_AVX2 : CPU_PORTABLE;
}

Options options_start(const Tool *tool, int argc, char **argv)
{
	fail_set_tool(tool->name);
	memory_init();
	cpu_set_limit(parse_simd_limit(getenv("PATHPIPE_SIMD")));
	signal(SIGPIPE, SIG_DFL); /* A closed pipe ends the tool silently. */
	signal(SIGXFSZ, SIG_IGN); /* Exceeding the file size limit is an ordinary write error. */
	optind = 1;
	return (Options){.tool = tool, .argc = argc, .argv = argv, .max_operands = 1};
}

static void print_help(const Tool *tool)
{
	printf("usage: %s [OPTION]... %s\n%s\n\n", tool->name, tool->operands, tool->description);
	for (const Option *option = NULL; (option = get_next_option(tool, option));) {
		int column =
			has_letter(option) ? printf("  -%c, ", option->key) : printf("%6s", "");
		column += printf("--%s %s", option->name, option->argument ? option->argument : "");
		for (Span help = span_of(option->help); help.length; column = 0) {
			Span line = span_take_until(&help, '\n');
			printf("%*s%.*s\n", MAX(HELP_COLUMN - column, 2), "", (int)line.length,
			       line.text);
		}
	}
	printf("\nexample: %s\n", tool->example);
}

static void add_operand(Options *options)
{
	const char *operand = options->argv[optind++];
	if (options->operand_count == options->max_operands)
		fail("unexpected operand '%s'; see %s --help", operand, options->tool->name);
	options->operands[options->operand_count++] = operand;
}

static _Noreturn void reject_usage(const Options *options, const char *problem)
{
	fail("option %s %s; see %s --help", options->spelling, problem, options->tool->name);
}

static void parse_long_option(Options *options)
{
	const char *argument = options->argv[optind++], *equals = strchr(argument, '=');
	Span name = {argument, strcspn(argument, "=")};
	const Option *option = NULL;
	snprintf(options->spelling, sizeof options->spelling, "%.*s", SPAN_ARGS(name));
	while ((option = get_next_option(options->tool, option)))
		if (span_is(span_skip(name, 2), option->name))
			break;
	if (!option)
		reject_usage(options, "is unknown");
	if (option->argument ? !equals && optind == options->argc : equals != NULL)
		reject_usage(options, equals ? "takes no argument" : "requires an argument");
	options->key = option->key;
	options->value = equals ? equals + 1 : option->argument ? options->argv[optind++] : "";
}

static void parse_short_option(Options *options)
{
	char letters[128] = ":", *end = letters + 1;
	for (const Option *option = NULL; (option = get_next_option(options->tool, option));)
		if (has_letter(option))
			end += snprintf(end, 3, "%c%s", option->key, option->argument ? ":" : "");
	options->key = getopt(options->argc, options->argv, letters);
	options->value = optarg;
	bool is_valid = options->key != ':' && options->key != '?';
	snprintf(options->spelling, sizeof options->spelling, "-%c",
		 is_valid ? options->key : optopt);
	if (!is_valid)
		reject_usage(options, options->key == ':' ? "requires an argument" : "is unknown");
}

/* False if the latest option is the tool's own. */
static bool apply_common_option(const Options *options)
{
	if (options->key == 'j')
		threads_set_limit((unsigned)options_parse_uint(options, 1, 1000000));
	if (options->key != 'h' && options->key != VERSION_KEY)
		return options->key == 'j';
	if (options->key == 'h')
		print_help(options->tool);
	else
		printf("%s (pathpipe) " VERSION "\n", options->tool->name);
	if (fflush(stdout) || ferror(stdout))
		fail("cannot write: %s", strerror(errno));
	exit(EXIT_OK);
}

int options_next(Options *options)
{
	while (optind < options->argc) {
		const char *argument = options->argv[optind];
		if (!strcmp(argument, "--")) {
			for (optind++; optind < options->argc;)
				add_operand(options);
		} else if (argument[0] != '-' || !argument[1]) {
			add_operand(options);
		} else {
			(argument[1] == '-' ? parse_long_option : parse_short_option)(options);
			if (!apply_common_option(options))
				return options->key;
		}
	}
	return 0;
}

void options_reject(const Options *options, const char *expected)
{
	fail("invalid %s '%s'; expected %s", options->spelling, options->value, expected);
}

uint64_t options_parse_uint(const Options *options, uint64_t min, uint64_t max)
{
	uint64_t value;
	if (!parse_uint(span_of(options->value), max, &value) || value < min)
		fail("invalid %s '%s'; expected an integer from %" PRIu64 " to %" PRIu64,
		     options->spelling, options->value, min, max);
	return value;
}

double options_parse_real(const Options *options, double min, double max)
{
	double value;
	if (strchr(options->value, ',') || !parse_real(span_of(options->value), &value) ||
	    value < min || value > max)
		fail("invalid %s '%s'; expected a number from %g to %g", options->spelling,
		     options->value, min, max);
	return value;
}

unsigned options_parse_choice(const Options *options, const char *choices)
{
	unsigned position = span_find_word(span_of(options->value), choices);
	if (!position)
		fail("invalid %s '%s'; expected one of: %s", options->spelling, options->value,
		     choices);
	return position;
}

void options_parse_size(const Options *options, uint32_t *row_count, uint32_t *col_count)
{
	const char *size = options->operands[0];
	if (!size)
		fail("missing size; expected N or ROWSxCOLS; see %s --help", options->tool->name);
	Span rest = span_of(size), first = span_take_until(&rest, strchr(size, 'X') ? 'X' : 'x');
	Span second = first.length == strlen(size) ? first : rest;
	uint64_t height, width;
	if (!parse_uint(first, UINT64_MAX, &height) || !parse_uint(second, UINT64_MAX, &width) ||
	    !height || !width)
		fail("invalid size '%s'; expected N or ROWSxCOLS, at least 1", size);
	if (height > MAX_VERTICES / width)
		fail("size %s exceeds the limit of %" PRIu32 " cells", size, MAX_VERTICES);
	*row_count = (uint32_t)height;
	*col_count = (uint32_t)width;
}
