/*
 * Linked into a second copy of each tool. FAIL_ALLOCATION, FAIL_WRITE or FAIL_THREAD set to N makes
 * the Nth such call fail, and all after it. If one did, the file `faulted` is created.
 * SIGNAL_ON_WRITE set to a signal's number raises that signal in the first write.
 */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

typedef void *ThreadFunction(void *argument);

void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
int __real_posix_memalign(void **block, size_t alignment, size_t size);
int __wrap_posix_memalign(void **block, size_t alignment, size_t size);
char *__real_strndup(const char *text, size_t max_length),
	*__wrap_strndup(const char *text, size_t max_length);
ssize_t __real_write(int fd, const void *bytes, size_t count);
ssize_t __wrap_write(int fd, const void *bytes, size_t count);
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
			  ThreadFunction *start, void *argument);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
			  ThreadFunction *start, void *argument);

static bool should_fail(const char *variable, int error)
{
	static atomic_long call_count;
	const char *first_failure = getenv(variable);
	if (!first_failure || ++call_count < strtol(first_failure, NULL, 10))
		return false;
	close(creat("faulted", 0600));
	errno = error;
	return true;
}

void *__wrap_malloc(size_t size)
{
	return should_fail("FAIL_ALLOCATION", ENOMEM) ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
	return should_fail("FAIL_ALLOCATION", ENOMEM) ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
	return should_fail("FAIL_ALLOCATION", ENOMEM) ? NULL : __real_realloc(block, size);
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size)
{
	return should_fail("FAIL_ALLOCATION", ENOMEM)
		       ? ENOMEM
		       : __real_posix_memalign(block, alignment, size);
}

char *__wrap_strndup(const char *text, size_t max_length)
{
	return should_fail("FAIL_ALLOCATION", ENOMEM) ? NULL : __real_strndup(text, max_length);
}

/* The writes that succeed are short, as they may be on a pipe. */
ssize_t __wrap_write(int fd, const void *bytes, size_t count)
{
	const char *signal_number = getenv("SIGNAL_ON_WRITE");
	if (signal_number)
		raise((int)strtol(signal_number, NULL, 10));
	return should_fail("FAIL_WRITE", ENOSPC)
		       ? -1
		       : __real_write(fd, bytes, count / 2 + 1 < count ? count / 2 + 1 : count);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
			  ThreadFunction *start, void *argument)
{
	return should_fail("FAIL_THREAD", EAGAIN)
		       ? EAGAIN
		       : __real_pthread_create(thread, attributes, start, argument);
}
