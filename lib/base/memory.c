#undef _XOPEN_SOURCE    /* On macOS and the BSDs, it hides _SC_PHYS_PAGES. */
#define _DEFAULT_SOURCE /* madvise */
#include "base/memory.h"
#include <stdarg.h>
#include <stdio.h>

#include "base/fail.h"
#include "base/resource_limits.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
	CACHE_LINE = 64,
	MIN_HUGE_BYTES =
		HUGE_PAGE / 4, /* Clearing one huge page is quicker than so many small faults. */
	MIN_CHECKED_BYTES = 256 << 20,
	MALLOC_HEADER = 64,
};

static const char *current_hint = "";

void memory_set_hint(const char *hint)
{
	current_hint = hint;
}

/* As set by ulimit -v; infinity if there is none. */
static double get_address_space_limit(void)
{
	struct rlimit limit;
	bool is_limited = !getrlimit(RLIMIT_AS, &limit) && limit.rlim_cur != RLIM_INFINITY;
	return is_limited ? (double)limit.rlim_cur : INFINITY;
}

void memory_init(void)
{
#ifdef __GLIBC__
	/* Each thread's heap reserves 64 MB of addresses. Under a limit, share one heap. */
	if (isfinite(get_address_space_limit()))
		mallopt(M_ARENA_MAX, 1);
#endif
}

/* The bytes that this process can still allocate. */
static double get_available_memory(void)
{
	double bytes = read_available_memory("");
#ifdef _SC_PHYS_PAGES
	if (isinf(bytes) && sysconf(_SC_PHYS_PAGES) > 0)
		bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
#endif
	return fmin(fmin(bytes, get_address_space_limit()), (double)(SIZE_MAX / 2));
}

void memory_require(double bytes, const char *description, const char *hint)
{
	if (bytes >= MIN_CHECKED_BYTES && bytes > get_available_memory())
		fail("%s needs %.2f GB of memory, and %.2f GB is available%s%s", description,
		     bytes / 1e9, get_available_memory() / 1e9, *hint ? "; " : "", hint);
}

/* Large requests are rounded so that, with malloc's header, they fill whole huge pages. */
static size_t check_request(size_t count, size_t size, size_t held_bytes)
{
	memory_require((double)count * (double)size - (double)held_bytes, "this job", current_hint);
	size_t bytes = MAX(count * size, 1);
	if (bytes < MIN_HUGE_BYTES)
		return bytes;
	return ((bytes + MALLOC_HEADER + HUGE_PAGE - 1) & ~(size_t)(HUGE_PAGE - 1)) - MALLOC_HEADER;
}

static void advise_huge_pages(void *block, size_t bytes)
{
#ifdef MADV_HUGEPAGE
	if (bytes >= MIN_HUGE_BYTES) {
		size_t page_offset = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
		madvise((char *)block - page_offset, bytes + page_offset, MADV_HUGEPAGE);
	}
#else
	(void)block, (void)bytes;
#endif
}

static void *check_allocation(void *block, size_t bytes)
{
	if (!block)
		fail("out of memory: cannot allocate %zu bytes%s%s", bytes,
		     *current_hint ? "; " : "", current_hint);
	advise_huge_pages(block, bytes);
	return block;
}

void *allocate(size_t count, size_t size)
{
	return reallocate(NULL, count, size);
}

void *allocate_zeroed(size_t count, size_t size)
{
	size_t bytes = check_request(count, size, 0);
	return check_allocation(calloc(1, bytes), bytes);
}

void *allocate_aligned(size_t count, size_t size)
{
	size_t bytes = check_request(count, size, 0);
	void *block;
	return check_allocation(posix_memalign(&block, CACHE_LINE, bytes) ? NULL : block, bytes);
}

void *reallocate(void *block, size_t count, size_t size)
{
	size_t bytes = check_request(count, size, 0);
	return check_allocation(realloc(block, bytes), bytes);
}

void *grow_array(void *block, size_t *capacity, size_t needed, size_t size)
{
	size_t held_bytes = *capacity * size;
	size_t growth = held_bytes < MIN_CHECKED_BYTES ? *capacity : *capacity / 4;
	*capacity = MAX(needed, *capacity + growth + 16);
	size_t bytes = check_request(*capacity, size, held_bytes);
	return check_allocation(realloc(block, bytes), bytes);
}

char *copy_text(Span text)
{
	return check_allocation(strndup(text.text, text.length), text.length + 1);
}

char *format_text(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
	va_end(arguments);
	char *text = allocate(size, 1);
	va_start(arguments, format);
	vsnprintf(text, size, format, arguments);
	va_end(arguments);
	return text;
}
