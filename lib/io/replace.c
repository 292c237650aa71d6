#include "io/replace.h"

#include "base/fail.h"
#include "base/temporary.h"
#include "io/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 64, MAX_LINK_BYTES = 4096 };

typedef struct {
	const char *path; /* as the user gave it */
	const char *bytes;
	size_t count;
} Output;

static _Noreturn void fail_write(const Output *output)
{
	fail("cannot write to %s: %s", output->path, strerror(errno));
}

static void write_and_close(const Output *output, int fd)
{
	if (fd < 0)
		fail_write(output);
	Writer out = writer_open(fd, output->path);
	write_bytes(&out, output->bytes, output->count);
	writer_close(&out);
}

static const char *get_base_name(const char *path)
{
	const char *slash = strrchr(path, '/');
	return slash ? slash + 1 : path;
}

/* The path of `name`, relative to the directory of `path`. The caller frees it. */
static char *get_sibling_path(const char *path, const char *name)
{
	int directory_length = *name == '/' ? 0 : (int)(get_base_name(path) - path);
	return format_text("%.*s%s", directory_length, path, name);
}

static bool is_open_as(int fd, const struct stat *file)
{
	struct stat open_file;
	return !fstat(fd, &open_file) && open_file.st_dev == file->st_dev &&
	       open_file.st_ino == file->st_ino;
}

/* On Linux, /proc/PID/fd/N stands for an open file, which may have lost its name. */
static bool is_descriptor_link(const char *path)
{
	struct stat link, proc;
	return !lstat(path, &link) && S_ISLNK(link.st_mode) && !lstat("/proc/self", &proc) &&
	       link.st_dev == proc.st_dev;
}

/* Where a chain of symbolic links ends: at a file, a free name or a descriptor link. */
static char *follow_links(const Output *output)
{
	char *path = copy_text(span_of(output->path)), target[MAX_LINK_BYTES + 1];
	for (int links = 0; links < MAX_LINKS; links++) {
		ssize_t length = readlink(path, target, MAX_LINK_BYTES);
		if (length < 0 || is_descriptor_link(path))
			return path;
		target[length] = '\0';
		char *next = get_sibling_path(path, target);
		free(path);
		path = next;
	}
	errno = ELOOP;
	fail_write(output);
}

/* Our own descriptor is shared, not opened again, so that later writes to it follow ours. */
static int open_descriptor_link(const char *link, const struct stat *file)
{
	uint64_t fd;
	if (parse_uint(span_of(get_base_name(link)), INT_MAX, &fd) && is_open_as((int)fd, file))
		return dup((int)fd);
	return open(link, O_WRONLY | O_APPEND | O_NOCTTY);
}

static mode_t get_new_file_mode(void)
{
	mode_t mask = umask(0);
	umask(mask);
	return 0666 & ~mask;
}

/*
 * Writes a temporary file beside the file, and renames it. `old` is NULL if there is no file yet.
 * False if a new file cannot replace the old one, which has hard links or an owner that we
 * cannot set, or is a mount point, or is in a read-only directory. The write has then shown, in all
 * but the last case, that the bytes fit.
 */
static bool replace_atomically(const Output *output, const char *path, const struct stat *old)
{
	char *temporary = get_sibling_path(path, ".pathpipe-XXXXXX");
	int fd = temporary_create_file(temporary);
	if (fd < 0 && old && errno == EACCES) {
		free(temporary);
		return false;
	}
	if (fd < 0)
		fail_write(output);
	bool can_replace = !old || (old->st_nlink == 1 && !fchown(fd, old->st_uid, old->st_gid));
	if (can_replace)
		fchmod(fd, old ? old->st_mode & 0777 : get_new_file_mode());
	write_and_close(output, fd);
	bool is_renamed = can_replace && !rename(temporary, path);
	if (!is_renamed && !old)
		fail_write(output);
	if (!is_renamed)
		unlink(temporary);
	temporary_unregister();
	free(temporary);
	return is_renamed;
}

void replace_file(const char *path, const char *bytes, size_t count)
{
	const Output output = {path, bytes, count};
	struct stat old;
	bool exists = !stat(path, &old);
	if (!exists && errno != ENOENT)
		fail_write(&output);
	char *end = follow_links(&output);
	if (exists && is_descriptor_link(end))
		write_and_close(&output, open_descriptor_link(end, &old));
	else if (exists && is_open_as(STDOUT_FILENO, &old))
		write_and_close(&output, dup(STDOUT_FILENO));
	else if (exists && is_open_as(STDERR_FILENO, &old))
		write_and_close(&output, dup(STDERR_FILENO));
	else if (exists && !S_ISREG(old.st_mode))
		write_and_close(&output, open(path, O_WRONLY | O_NOCTTY));
	else if (exists && access(path, W_OK))
		fail_write(&output);
	else if (!replace_atomically(&output, end, exists ? &old : NULL))
		write_and_close(&output, open(path, O_WRONLY | O_TRUNC));
	free(end);
}
