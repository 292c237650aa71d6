#define _GNU_SOURCE /* F_SETPIPE_SZ */
#include "io/child.h"

#include "base/byte_buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __linux__ /* There, unistd.h declares it. */
extern char **environ;
#endif

enum { PIPE_BYTES = 1 << 20 };

/* Returns 0, or an errno. */
static int spawn_child(Child *child, const char *const *arguments, int input, int output)
{
	posix_spawn_file_actions_t actions;
	int error = posix_spawn_file_actions_init(&actions);
	if (error)
		return error;
	const int streams[] = {input, output, fileno(child->messages)};
	for (int stream = 0; !error && stream < (int)COUNT(streams); stream++)
		error = posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
	if (!error)
		error = posix_spawnp(&child->pid, arguments[0], &actions, NULL,
				     (char *const *)arguments, environ);
	posix_spawn_file_actions_destroy(&actions);
	return error;
}

Child child_start(const char *const *arguments, const char *package, int input_fd,
		  SourceLocation location)
{
	Child child = {
		.program = arguments[0], .messages = tmpfile(), location, .is_optional = !package};
	int pipe_fds[2];
	if (!child.messages || pipe(pipe_fds))
		fail_at(location, "cannot run %s: %s", child.program, strerror(errno));
	child.output = pipe_fds[0];
	/* A child that held the read end would never get SIGPIPE. */
	fcntl(child.output, F_SETFD, FD_CLOEXEC);
#ifdef F_SETPIPE_SZ
	fcntl(child.output, F_SETPIPE_SZ, PIPE_BYTES);
#endif
	signal(SIGCHLD, SIG_DFL); /* If our parent had it ignored, the status would be lost. */
	int error = spawn_child(&child, arguments, input_fd, pipe_fds[1]);
	close(pipe_fds[1]);
	if (error && package)
		fail_at(location, "this needs %s, from the package %s; cannot run it: %s",
			child.program, package, strerror(error));
	child.pid = error ? 0 : child.pid;
	return child;
}

void child_await_output(const Child *child)
{
	struct pollfd output = {.fd = child->output, .events = POLLIN};
	while (poll(&output, 1, -1) < 0 && errno == EINTR)
		continue;
}

static char *read_output(const Child *child)
{
	enum { BLOCK_BYTES = 1 << 14 };
	ByteBuffer text = {0};
	for (ssize_t count;
	     (count = read(child->output, byte_buffer_reserve(&text, BLOCK_BYTES), BLOCK_BYTES));) {
		if (count < 0 && errno != EINTR)
			fail_at(child->location, "cannot read from %s: %s", child->program,
				strerror(errno));
		text.length += (size_t)MAX(count, 0);
	}
	byte_buffer_append_byte(&text, '\0');
	return text.bytes;
}

/* The first message that is not a warning is the cause; the rest follow from it. */
static _Noreturn void report_failure(const Child *child)
{
	char text[1024];
	rewind(child->messages);
	while (fgets(text, sizeof text, child->messages))
		if (*text != '\n' && !strstr(text, "Warning") && !strstr(text, "warning"))
			fail_at(child->location, "%s failed: %.*s", child->program,
				(int)strcspn(text, "\n"), text);
	fail_at(child->location, "%s failed: %s", child->program,
		child->default_error ? child->default_error : "it gave no error message");
}

bool child_finish(Child *child)
{
	char text[1024];
	for (ssize_t count; (count = read(child->output, text, sizeof text));)
		if (count < 0 && errno != EINTR)
			break;
	close(child->output);
	int status = !child->pid;
	while (child->pid && waitpid(child->pid, &status, 0) < 0)
		if (errno != EINTR)
			fail_at(child->location, "cannot wait for %s: %s", child->program,
				strerror(errno));
	rewind(child->messages);
	while (child->error_prefix && fgets(text, sizeof text, child->messages))
		status |= span_starts_with(span_of(text), child->error_prefix);
	if (status && !child->is_optional)
		report_failure(child);
	fclose(child->messages);
	return !status;
}

char *child_collect_output(Child child)
{
	char *output = read_output(&child);
	if (child_finish(&child))
		return output;
	free(output);
	return NULL;
}
