#include "graph/name_order.h"

#include "base/radix_sort.h"

#include "base/digits.h"

#include <stdlib.h>

static Span skip_sign_and_zeros(Span text)
{
	span_take_run(&text, "-0");
	return text;
}

static int compare_digits(Span a, Span b)
{
	return a.length != b.length ? COMPARE(a.length, b.length)
				    : memcmp(a.text, b.text, a.length);
}

static int compare_numbers(Span a, Span b)
{
	bool is_negative = *a.text == '-';
	if (is_negative != (*b.text == '-'))
		return is_negative ? -1 : 1;
	int order = compare_digits(skip_sign_and_zeros(a), skip_sign_and_zeros(b));
	order = order ? order : compare_digits(a, b);
	return is_negative ? -order : order;
}

static int compare_vertices(const Names *names, Vertex a, Vertex b)
{
	char digits[2][NUMBER_BYTES];
	return compare_numbers(names_get_text(names, a, digits[0]),
			       names_get_text(names, b, digits[1]));
}

Vertex names_find_extreme(const Names *names, bool is_max)
{
	Vertex best = 0;
	for (Vertex v = 1; v < names_count(names); v++)
		if (is_max == (names->records.length ? compare_vertices(names, v, best) > 0
						     : names->items[v] > names->items[best]))
			best = v;
	return best;
}

/* A vertex for qsort, which passes no context. */
typedef struct {
	const Names *names;
	Vertex vertex;
} SortItem;

static int compare_items(const void *left, const void *right)
{
	const SortItem *a = left, *b = right;
	return compare_vertices(a->names, a->vertex, b->vertex);
}

Vertex *names_sort_vertices(const Names *names)
{
	size_t count = names_count(names);
	Vertex *order = allocate(count, sizeof *order);
	if (names->records.length) { /* Some id is negative, very long or has leading zeros. */
		SortItem *items = allocate(count, sizeof *items);
		for (Vertex v = 0; v < count; v++)
			items[v] = (SortItem){names, v};
		qsort(items, count, sizeof *items, compare_items);
		for (size_t rank = 0; rank < count; rank++)
			order[rank] = items[rank].vertex;
		free(items);
		return order;
	}
	KeyValue *items = allocate(count, sizeof *items);
	for (Vertex v = 0; v < count; v++)
		items[v] = (KeyValue){names->items[v], v};
	items = radix_sort(items, count);
	for (size_t rank = 0; rank < count; rank++)
		order[rank] = (Vertex)items[rank].value;
	free(items);
	return order;
}
