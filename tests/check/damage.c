/*
 * Runs a command on damaged copies of a file.
 *   damage cut FILE COMMAND...: cut at each byte, it must fail with nothing on standard output.
 *   damage SEED FILE COMMAND...: mutated, it must answer or fail with a message, and never crash.
 */
#include "check.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MUTANT_COUNT = 40, MAX_INPUT_BYTES = 1 << 16, TIMEOUT_SECONDS = 60 };

static off_t get_file_size(const char *path)
{
	struct stat file;
	REQUIRE(!stat(path, &file));
	return file.st_size;
}

/* The damaged input stays in the file `damaged`, for debugging. */
static int run_command(const char *bytes, size_t length, char **command)
{
	FILE *file = create_file("damaged");
	fwrite(bytes, 1, length, file);
	fclose(file);
	pid_t child = fork();
	REQUIRE(child >= 0);
	if (!child) {
		dup2(open("damaged", O_RDONLY), STDIN_FILENO);
		dup2(creat("output", 0600), STDOUT_FILENO);
		dup2(creat("errors", 0600), STDERR_FILENO);
		alarm(TIMEOUT_SECONDS);
		execvp(*command, command);
		_exit(127);
	}
	int status;
	REQUIRE(waitpid(child, &status, 0) == child && WIFEXITED(status) &&
		WEXITSTATUS(status) <= 3);
	REQUIRE(WEXITSTATUS(status) != 2 || get_file_size("errors") > 0);
	return WEXITSTATUS(status);
}

static size_t mutate_input(Random *random, char *bytes, size_t length)
{
	static const char *const tokens[] = {
		"\n",  "\r",    " ",    "\t", ",",   ";", "\"",         "#",
		"-",   ".",     "0",    "9",  "e99", "*", "4294967296", "99999999999999999999",
		"nan", "end\n", "\xff", "S"};
	size_t offset = random_below(random, (uint32_t)length),
	       run_length = random_below(random, 12);
	const char *token = tokens[random_below(random, COUNT(tokens))];
	size_t added = random_below(random, 3) ? strlen(token) : 0;
	size_t removed = random_below(random, 2) ? MIN(run_length, length - offset - 1) : 0;
	memmove(bytes + offset + added, bytes + offset + removed, length - offset - removed);
	for (size_t i = 0; i < added; i++)
		bytes[offset + i] = token[i];
	return length + added - removed;
}

int main(int argc, char **argv)
{
	REQUIRE(argc >= 4);
	char *bytes = allocate_or_exit(MAX_INPUT_BYTES, 1),
	     *copy = allocate_or_exit(MAX_INPUT_BYTES, 2);
	FILE *file = fopen(argv[2], "r");
	REQUIRE(file);
	size_t length = fread(bytes, 1, MAX_INPUT_BYTES, file);
	fclose(file);
	if (!strcmp(argv[1], "cut")) {
		for (size_t prefix_length = 0; prefix_length + 1 < length; prefix_length++)
			REQUIRE(run_command(bytes, prefix_length, argv + 3) == 2 &&
				get_file_size("output") == 0);
		REQUIRE(run_command(bytes, length, argv + 3) == 0 && get_file_size("output") > 0);
	} else {
		Random random = {(uint64_t)parse_next_number(&argv[1])};
		for (int i = 0; i < MUTANT_COUNT; i++) {
			size_t size = length;
			memcpy(copy, bytes, length);
			for (uint32_t edits = 1 + random_below(&random, 3); edits--;)
				size = mutate_input(&random, copy, size);
			run_command(copy, size, argv + 3);
		}
	}
	free(bytes);
	free(copy);
	return 0;
}
