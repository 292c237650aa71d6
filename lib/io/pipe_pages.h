/*
 * Quicker ways to fill a pipe, on Linux. For write(), the kernel finds, charges and fills a small
 * page at a time, while the reader waits for the pipe's lock. A pipe can instead be given pages of
 * ours, which must then never change. A function that sends returns how many bytes went, and leaves
 * the rest to write(): all of them, if the file is no pipe or the system cannot do it.
 */
#ifndef IO_PIPE_PAGES_H
#define IO_PIPE_PAGES_H

#include <stdbool.h>
#include <stddef.h>

/* A zeroed one is ready. */
typedef struct {
	char *mapping;      /* holds one huge page */
	size_t used;        /* of that page */
	size_t total_bytes; /* bytes so far */
	bool is_unavailable;
} PipePages;

/* Sends copies of the bytes, in huge pages. That saves about 20 ms for each 100 MB. */
size_t pipe_send_copy(PipePages *pages, int fd, const char *bytes, size_t count);
void pipe_pages_free(PipePages *pages);

/* Sends the caller's own pages. If any went, the caller must forget them before it frees them. */
size_t pipe_splice_pages(int fd, char *pages, size_t count);
/* Whatever uses these addresses next gets other pages, since the pipe may still hold these. */
void pipe_release_pages(char *pages, size_t count);

#endif
