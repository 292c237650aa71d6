/* Allocation that succeeds or exits with an error. Release with free(). */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "base/compiler.h"
#include "base/span.h"

enum { HUGE_PAGE = 2 << 20 };

void *allocate(size_t count, size_t size);
/* Large zeroed blocks cost nothing until they are touched. */
void *allocate_zeroed(size_t count, size_t size);
/* Starts on a cache line. Not for reallocate(), which would lose that. */
void *allocate_aligned(size_t count, size_t size);
void *reallocate(void *block, size_t count, size_t size);

/* The text, ended by a NUL. */
char *copy_text(Span text);
/* As sprintf, into a new block. */
char *format_text(const char *format, ...) PRINTF_LIKE(1, 2);

/* Returns `block` with capacity for at least `needed` items, and updates its capacity. */
void *grow_array(void *block, size_t *capacity, size_t needed, size_t size);

#ifdef __clang_analyzer__ /* It cannot know that an array with a capacity is there. */
#define IS_TOO_SMALL(items, capacity, needed) (!(items) || (needed) > (capacity))
#else
#define IS_TOO_SMALL(items, capacity, needed) ((needed) > (capacity))
#endif

/* Makes the array `items` hold at least `needed` items. */
#define RESERVE(items, capacity, needed)                                                           \
	(IS_TOO_SMALL(items, capacity, needed)                                                     \
		 ? (void)((items) = grow_array(items, &(capacity), needed, sizeof *(items)))       \
		 : (void)0)

/* These two take a pointer to any struct with `items`, `count` and `capacity`. */
#define LIST_RESERVE(list, needed) RESERVE((list)->items, (list)->capacity, needed)
#define APPEND(list, item)                                                                         \
	(LIST_RESERVE(list, (list)->count + 1), (void)((list)->items[(list)->count++] = (item)))

/* Call it as a tool starts, so that threads fit under an address-space limit. */
void memory_init(void);

/* Fails before any work unless `bytes` are available for `description`. `hint` may be "". */
void memory_require(double bytes, const char *description, const char *hint);

/* Sets the hint in the error message of any later allocation; "" for none. */
void memory_set_hint(const char *hint);

#endif
