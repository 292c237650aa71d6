#include "base/temporary.h"

#include "base/compiler.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
static const char *_Atomic paths[16];
static atomic_uint path_count;

void temporary_remove_all(void)
{
	for (unsigned i = atomic_exchange(&path_count, 0); i--;)
		if (unlink(paths[i]))
			rmdir(paths[i]);
}

static void handle_signal(int number)
{
	temporary_remove_all();
	signal(number, SIG_DFL);
	raise(number);
}

void temporary_register(const char *path)
{
	struct sigaction action = {.sa_handler = handle_signal}, previous;
	sigfillset(&action.sa_mask);
	for (size_t i = 0; i < COUNT(signals);
	     i++) /* An ignored signal stays so, as under nohup. */
		if (!sigaction(signals[i], NULL, &previous) && previous.sa_handler == SIG_DFL)
			sigaction(signals[i], &action, NULL);
	paths[path_count] = path;
	path_count++;
}

void temporary_unregister(void)
{
	path_count--;
}

/* It is registered first, so that no signal can come between its creation and that. */
int temporary_create_file(char *pattern)
{
	temporary_register(pattern);
	int fd = mkstemp(pattern);
	if (fd < 0)
		temporary_unregister();
	return fd;
}
