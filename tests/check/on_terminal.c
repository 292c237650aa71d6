/* Runs a shell command with its output on a terminal of unknown size, and prints what appears. */
#include "check.h"

#include <fcntl.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	int master = posix_openpt(O_RDWR | O_NOCTTY), status;
	REQUIRE(argc == 2 && master >= 0 && !grantpt(master) && !unlockpt(master));
	int terminal = open(ptsname(master), O_WRONLY | O_NOCTTY);
	pid_t child = fork();
	REQUIRE(terminal >= 0 && child >= 0);
	if (!child) {
		close(master); /* so that writes fail, and do not block, once the parent exits */
		dup2(terminal, STDOUT_FILENO);
		dup2(terminal, STDERR_FILENO);
		execlp("sh", "sh", "-c", argv[1], (char *)NULL);
		_exit(127);
	}
	close(terminal);
	char bytes[4096];
	for (ssize_t byte_count; (byte_count = read(master, bytes, sizeof bytes)) > 0;)
		for (ssize_t i = 0; i < byte_count; i++)
			if (bytes[i] != '\r')
				putchar(bytes[i]);
	REQUIRE(waitpid(child, &status, 0) == child && WIFEXITED(status));
	return WEXITSTATUS(status);
}
