#define _GNU_SOURCE /* F_SETPIPE_SZ, vmsplice, madvise, mincore */
#include "io/pipe_pages.h"

#include "base/fail.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/uio.h>

#if defined SPLICE_F_GIFT && defined F_SETPIPE_SZ && defined MADV_HUGEPAGE

enum { PIPE_BYTES = 1 << 20, MAPPING_BYTES = 2 * HUGE_PAGE };
/* A short piece would take a whole slot of the pipe, and a short output would not repay a page. */
enum { MIN_CHUNK_BYTES = 1 << 15, MIN_OUTPUT_BYTES = HUGE_PAGE };

size_t pipe_splice_pages(int fd, char *pages, size_t count)
{
	size_t spliced_bytes = 0;
	for (ssize_t sent = 1; sent > 0 && spliced_bytes < count;
	     spliced_bytes += (size_t)MAX(sent, 0))
		sent = vmsplice(fd, &(struct iovec){pages + spliced_bytes, count - spliced_bytes},
				1, 0);
	return spliced_bytes;
}

void pipe_release_pages(char *pages, size_t count)
{
	if (madvise(pages, count, MADV_DONTNEED))
		fail("cannot release memory: %s", strerror(errno));
}

static char *get_page(const PipePages *pages)
{
	return pages->mapping + -(uintptr_t)pages->mapping % HUGE_PAGE;
}

/* False unless the page is a huge one. Small ones would be slower than write(). */
static bool start_page(PipePages *pages)
{
	if (!pages->mapping) {
		void *mapping = mmap(NULL, MAPPING_BYTES, PROT_READ | PROT_WRITE,
				     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
		if (mapping == MAP_FAILED)
			return false;
		pages->mapping = mapping;
		madvise(mapping, MAPPING_BYTES, MADV_HUGEPAGE);
	}
	char *page = get_page(pages);
	unsigned char resident = 0;
	pipe_release_pages(page, HUGE_PAGE);
	*page = 0;
	return !mincore(page + HUGE_PAGE / 2, 1, &resident) && resident & 1;
}

size_t pipe_send_copy(PipePages *pages, int fd, const char *bytes, size_t count)
{
	if (count < MIN_CHUNK_BYTES)
		return 0;
	if (!pages->total_bytes) /* This fails if the file is no pipe, or if pipes may not grow. */
		pages->is_unavailable = fcntl(fd, F_SETPIPE_SZ, PIPE_BYTES) < 0;
	pages->total_bytes += count;
	size_t sent = 0;
	while (pages->total_bytes > MIN_OUTPUT_BYTES && !pages->is_unavailable && sent < count) {
		pages->is_unavailable = !pages->used && !start_page(pages);
		if (pages->is_unavailable)
			break;
		char *target = get_page(pages) + pages->used;
		size_t chunk = MIN(count - sent, HUGE_PAGE - pages->used);
		size_t spliced_bytes =
			pipe_splice_pages(fd, memcpy(target, bytes + sent, chunk), chunk);
		pages->is_unavailable = spliced_bytes < chunk;
		pages->used = (pages->used + chunk) % HUGE_PAGE;
		sent += spliced_bytes;
	}
	return sent;
}

void pipe_pages_free(PipePages *pages)
{
	if (pages->mapping)
		munmap(pages->mapping, MAPPING_BYTES);
}

#else

size_t pipe_send_copy(PipePages *pages, int fd, const char *bytes, size_t count)
{
	(void)pages, (void)fd, (void)bytes, (void)count;
	return 0;
}

void pipe_pages_free(PipePages *pages)
{
	(void)pages;
}

size_t pipe_splice_pages(int fd, char *pages, size_t count)
{
	(void)fd, (void)pages, (void)count;
	return 0;
}

void pipe_release_pages(char *pages, size_t count)
{
	(void)pages, (void)count;
}

#endif
