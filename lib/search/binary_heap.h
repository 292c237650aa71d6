/*
 * A binary heap on a `List` of `Item`, ordered by `precedes(a, b)`. The caller reserves capacity
 * for one more item than the heap holds. heap_replace_top returns the old top.
 */
#ifndef SEARCH_BINARY_HEAP_H
#define SEARCH_BINARY_HEAP_H

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types */
#define DEFINE_BINARY_HEAP(List, Item, precedes)                                                   \
	static inline void heap_push(List *heap, Item item)                                        \
	{                                                                                          \
		size_t i = heap->count++;                                                          \
		for (; i && precedes(item, heap->items[(i - 1) / 2]); i = (i - 1) / 2)             \
			heap->items[i] = heap->items[(i - 1) / 2];                                 \
		heap->items[i] = item;                                                             \
	}                                                                                          \
	static inline Item heap_replace_top(List *heap, Item item)                                 \
	{                                                                                          \
		Item *items = heap->items, top = items[0];                                         \
		size_t i = 0;                                                                      \
		items[heap->count] = item; /* a sentinel */                                        \
		for (size_t child; (child = 2 * i + 1) < heap->count; i = child) {                 \
			child += precedes(items[child + 1], items[child]);                         \
			if (!precedes(items[child], item))                                         \
				break;                                                             \
			items[i] = items[child];                                                   \
		}                                                                                  \
		items[i] = item;                                                                   \
		return top;                                                                        \
	}                                                                                          \
	static inline Item heap_pop(List *heap)                                                    \
	{                                                                                          \
		heap->count--;                                                                     \
		return heap_replace_top(heap, heap->items[heap->count]);                           \
	}
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
