#include "base/vertex.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void vertices_reverse(Vertices *list)
{
	for (size_t low = 0, high = list->count; low + 1 < high; low++) {
		Vertex swapped = list->items[low];
		list->items[low] = list->items[--high];
		list->items[high] = swapped;
	}
}

static int compare_vertices(const void *left, const void *right)
{
	Vertex a = *(const Vertex *)left, b = *(const Vertex *)right;
	return COMPARE(a, b);
}

void vertices_sort(Vertices *list)
{
	if (list->count < 2)
		return;
	qsort(list->items, list->count, sizeof *list->items, compare_vertices);
	size_t unique_count = 1;
	for (size_t i = 1; i < list->count; i++)
		if (list->items[i] != list->items[unique_count - 1])
			list->items[unique_count++] = list->items[i];
	list->count = unique_count;
}

bool vertices_contain(const Vertices *list, Vertex vertex)
{
	return list->count &&
	       bsearch(&vertex, list->items, list->count, sizeof vertex, compare_vertices);
}

void vertices_renumber(Vertices *list, const Vertex *numbers)
{
	for (size_t i = 0; i < list->count; i++)
		list->items[i] = numbers[list->items[i]];
}

void vertices_append(Vertices *list, const Vertex *items, size_t count)
{
	if (!count)
		return;
	LIST_RESERVE(list, list->count + count);
	memcpy(list->items + list->count, items, count * sizeof *items);
	list->count += count;
}

void vertices_copy(Vertices *to, const Vertices *from)
{
	to->count = 0;
	vertices_append(to, from->items, from->count);
}

void vertices_free(Vertices *list)
{
	free(list->items);
	*list = (Vertices){0};
}
