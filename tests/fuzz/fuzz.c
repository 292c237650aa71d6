/*
 * The libFuzzer target. It saves each input as the file FUZZ_INPUT and runs each command
 * line in FUZZ_COMMANDS; ./run sets both. Each tool's main is linked in as NAME_main.
 */
#include "sandbox.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAX_COMMANDS = 100, MAX_WORDS = 40, LINE_BYTES = 400 };

static char commands[MAX_COMMANDS][LINE_BYTES];
static size_t command_count;

static void require_success(bool has_succeeded, const char *operation)
{
	if (has_succeeded)
		return;
	perror(operation);
	abort();
}

static const char *get_environment_variable(const char *name)
{
	const char *value = getenv(name);
	require_success(value, name);
	return value;
}

static void read_commands(void)
{
	FILE *file = fopen(get_environment_variable("FUZZ_COMMANDS"), "r");
	require_success(file, "FUZZ_COMMANDS");
	while (command_count < MAX_COMMANDS && fgets(commands[command_count], LINE_BYTES, file))
		command_count++;
	require_success(command_count && feof(file), "FUZZ_COMMANDS");
	fclose(file);
}

/* Opens the file in place of a standard stream. */
static void redirect_stream(int stream, const char *path)
{
	int fd = open(path, stream == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT, 0600);
	require_success(fd >= 0 && dup2(fd, stream) == stream, path);
	if (fd != stream)
		close(fd);
}

static Tool *find_tool(const char *name)
{
	char symbol[LINE_BYTES];
	snprintf(symbol, sizeof symbol, "%s_main", name);
	void *address = dlsym(dlopen(NULL, RTLD_NOW), symbol);
	require_success(address, symbol);
	Tool *tool;
	memcpy((void *)&tool, (void *)&address, sizeof tool);
	return tool;
}

/* Runs `TOOL ARGUMENT... [< FILE]`, on one thread. False if the tool refused its input. */
static bool run_tool(char *command)
{
	char *rest, one_thread[] = "-j1";
	char *argv[MAX_WORDS + 1] = {strtok_r(command, " \t\n", &rest), one_thread};
	int argc = 2;
	for (char *word; argc < MAX_WORDS && (word = strtok_r(NULL, " \t\n", &rest));)
		if (!strcmp(word, "<"))
			redirect_stream(STDIN_FILENO, strtok_r(NULL, " \t\n", &rest));
		else
			argv[argc++] = word;
	return sandbox_run(find_tool(argv[0]), argc, argv) != 2;
}

/* The tools run one after another, with a file for each pipe. */
static bool run_pipeline(const char *command)
{
	char line[LINE_BYTES];
	snprintf(line, sizeof line, "%s", command);
	redirect_stream(STDIN_FILENO, "/dev/null");
	char *stage = line;
	for (char *separator; (separator = strchr(stage, '|')); stage = separator + 1) {
		*separator = '\0';
		unlink(".pipe");
		redirect_stream(STDOUT_FILENO, ".pipe");
		if (!run_tool(stage))
			return false;
		redirect_stream(STDIN_FILENO, ".pipe");
	}
	redirect_stream(STDOUT_FILENO, "/dev/null");
	return run_tool(stage);
}

/* Lets ./run report each command that rejected every input. */
static void record_success(size_t command_index)
{
	static bool is_recorded[MAX_COMMANDS];
	if (is_recorded[command_index])
		return;
	is_recorded[command_index] = true;
	FILE *file = fopen(".succeeded", "a");
	require_success(file && fputs(commands[command_index], file) >= 0 && !fclose(file),
			".succeeded");
}

static void overwrite_file(int fd, const void *bytes, size_t size)
{
	require_success(pwrite(fd, bytes, size, 0) == (ssize_t)size && !ftruncate(fd, (off_t)size),
			"write");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static int input, last_command;
	if (!command_count) {
		read_commands();
		input = open(get_environment_variable("FUZZ_INPUT"), O_WRONLY | O_CREAT, 0600);
		last_command = open(".last", O_WRONLY | O_CREAT, 0600);
	}
	overwrite_file(input, data, size);
	for (size_t i = 0; i < command_count; i++) {
		overwrite_file(last_command, commands[i], strlen(commands[i]));
		if (run_pipeline(commands[i]))
			record_success(i);
	}
	return 0;
}
