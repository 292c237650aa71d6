/*
 * The linker redirects the tools' calls of NAME to __wrap_NAME. _Exit returns to sandbox_run, which
 * frees the tool's memory. Each path is reduced to its base name, and process creation fails.
 */
#include "sandbox.h"

#include "base/memory.h"
#include "base/temporary.h"

#include <errno.h>
#include <setjmp.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef int Spawn(pid_t *child, const char *program, const posix_spawn_file_actions_t *actions,
		  const posix_spawnattr_t *attributes, char *const argv[], char *const envp[]);

_Noreturn void __real__Exit(int status), __wrap__Exit(int status);
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
int __real_posix_memalign(void **block, size_t alignment, size_t size);
int __wrap_posix_memalign(void **block, size_t alignment, size_t size);
char *__real_strndup(const char *text, size_t max_length),
	*__wrap_strndup(const char *text, size_t max_length);
void __real_free(void *block), __wrap_free(void *block);
int __real_open64(const char *path, int flags, ...),
	__wrap_open64(const char *path, int flags, ...);
pid_t __wrap_fork(void);
Spawn __wrap_posix_spawn, __wrap_posix_spawnp;

enum { MAX_BLOCKS = 1 << 16, MAX_BYTES = 1 << 25, MAX_OPEN_FILES = 16 };

static _Thread_local bool is_in_tool; /* libFuzzer's own calls are wrapped too */
static jmp_buf exit_context;
static int exit_status;
static void *blocks[MAX_BLOCKS];
static size_t block_count;

void __wrap__Exit(int status)
{
	if (!is_in_tool)
		__real__Exit(status);
	funlockfile(stderr);
	exit_status = status;
	longjmp(exit_context, 1);
}

static bool exceeds_memory_limit(size_t size)
{
	return is_in_tool && (size > MAX_BYTES || block_count == MAX_BLOCKS);
}

static void *track_block(void *block)
{
	if (is_in_tool && block)
		blocks[block_count++] = block;
	return block;
}

static void *untrack_block(void *block)
{
	for (size_t i = is_in_tool && block ? block_count : 0; i--;)
		if (blocks[i] == block) {
			blocks[i] = blocks[--block_count];
			break;
		}
	return block;
}

void *__wrap_malloc(size_t size)
{
	return exceeds_memory_limit(size) ? NULL : track_block(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
	return exceeds_memory_limit(count * size) ? NULL : track_block(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
	return exceeds_memory_limit(size) ? NULL
					  : track_block(__real_realloc(untrack_block(block), size));
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size)
{
	if (exceeds_memory_limit(size) || __real_posix_memalign(block, alignment, size))
		return ENOMEM;
	track_block(*block);
	return 0;
}

char *__wrap_strndup(const char *text, size_t max_length)
{
	return exceeds_memory_limit(max_length) ? NULL
						: track_block(__real_strndup(text, max_length));
}

void __wrap_free(void *block)
{
	__real_free(untrack_block(block));
}

int __wrap_open64(const char *path, int flags, ...)
{
	const char *slash = is_in_tool ? strrchr(path, '/') : NULL;
	return __real_open64(slash ? slash + 1 : path, flags, 0600);
}

pid_t __wrap_fork(void)
{
	errno = EAGAIN;
	return -1;
}

int __wrap_posix_spawn(pid_t *child, const char *program, const posix_spawn_file_actions_t *actions,
		       const posix_spawnattr_t *attributes, char *const argv[], char *const envp[])
{
	(void)program, (void)actions, (void)attributes, (void)argv, (void)envp;
	*child = -1;
	return ENOENT;
}

int __wrap_posix_spawnp(pid_t *child, const char *program,
			const posix_spawn_file_actions_t *actions,
			const posix_spawnattr_t *attributes, char *const argv[], char *const envp[])
{
	return __wrap_posix_spawn(child, program, actions, attributes, argv, envp);
}

int sandbox_run(Tool *tool, int argc, char **argv)
{
	int first_free_fd = dup(STDERR_FILENO);
	close(first_free_fd);
	optind = 0;
	(void)getopt(1, argv, ""); /* resets the state of glibc's parser */
	is_in_tool = true;
	if (!setjmp(exit_context)) {
		exit_status = tool(argc, argv);
		if (block_count)
			abort(); /* a leak */
	}
	is_in_tool = false;
	while (block_count)
		__real_free(blocks[--block_count]);
	for (int i = 0; i < MAX_OPEN_FILES; i++)
		close(first_free_fd + i);
	temporary_remove_all();
	memory_set_hint("");
	return exit_status;
}
