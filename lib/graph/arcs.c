#include "graph/arcs.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

bool arcs_are_sparse(const Arcs *arcs, uint64_t vertices)
{
	return vertices > 8 * (uint64_t)arcs->heads.count + (1 << 20);
}

void arcs_expand_tails(Arcs *arcs)
{
	if (arcs->is_unsorted)
		return;
	LIST_RESERVE(&arcs->tails, arcs->heads.count);
	arcs->tails.count = arcs->heads.count;
	size_t end = arcs->heads.count;
	for (size_t tail = arcs->starts.count; tail--;)
		while (end > arcs->starts.items[tail])
			arcs->tails.items[--end] = (Vertex)tail;
	vertices_free(&arcs->starts);
	arcs->is_unsorted = true;
}

static bool are_still_sorted(const Arcs *arcs, const Vertex *tails, size_t count)
{
	unsigned is_unsorted = (size_t)tails[0] + 1 < arcs->starts.count;
	for (size_t i = 1; i < count; i++)
		is_unsorted |= tails[i] < tails[i - 1];
	return !is_unsorted && !arcs_are_sparse(arcs, tails[count - 1] / 8);
}

/* Stores each tail's first arc index, in reverse order. A tail with no arc gets the next tail's. */
static void extend_starts(Vertices *starts, const Vertex *tails, size_t count, size_t first_index)
{
	size_t known = starts->count, last = tails[count - 1];
	if (last < known)
		return;
	LIST_RESERVE(starts, last + 1);
	uint32_t *items = starts->items;
	memset(items + known, 0xff, (last + 1 - known) * sizeof *items);
	for (size_t i = count; i-- && tails[i] >= known;)
		items[tails[i]] = (uint32_t)(first_index + i);
	uint32_t next = UINT32_MAX;
	for (size_t tail = last + 1; tail-- > known;)
		items[tail] = next = MIN(items[tail], next);
	starts->count = last + 1;
}

static void append_endpoints(Arcs *arcs, const Vertex *tails, const Vertex *heads, size_t count)
{
	if (arcs->heads.count + count > MAX_ARCS)
		fail("the graph exceeds the limit of %" PRIu32 " arcs; for a map, use dem2graph -r",
		     MAX_ARCS);
	if (!arcs->is_unsorted && !are_still_sorted(arcs, tails, count))
		arcs_expand_tails(arcs);
	if (arcs->is_unsorted)
		vertices_append(&arcs->tails, tails, count);
	else
		extend_starts(&arcs->starts, tails, count, arcs->heads.count);
	vertices_append(&arcs->heads, heads, count);
	Vertex max_vertex = arcs->max_vertex;
	for (size_t i = 0; i < count; i++)
		max_vertex = MAX(max_vertex, MAX(tails[i], heads[i]));
	arcs->max_vertex = max_vertex;
}

void arcs_add(Arcs *arcs, Vertex tail, Vertex head, Decimal weight)
{
	append_endpoints(arcs, &tail, &head, 1);
	decimals_push(&arcs->weights, weight);
}

void arcs_take(Arcs *arcs, ArcBatch *batch)
{
	if (batch->heads.count)
		append_endpoints(arcs, batch->tails.items, batch->heads.items, batch->heads.count);
	decimals_move(&arcs->weights, &batch->weights);
	batch->tails.count = batch->heads.count = 0;
}

/* Looks up names that come in pairs, tail then head. */
static void intern_endpoints(Names *names, const NameList *ids, Vertex *tails, Vertex *heads)
{
	Vertex *vertices = allocate(ids->count, sizeof *vertices);
	names_add_all(names, ids, vertices);
	for (size_t i = 0; i < ids->count / 2; i++) {
		tails[i] = vertices[2 * i];
		heads[i] = vertices[2 * i + 1];
	}
	free(vertices);
}

/* Replaces numbers by the vertices that have them as names. */
static void intern_numbers(Names *names, Vertex *tails, Vertex *heads, size_t count)
{
	enum { BLOCK = 1 << 13 };
	NameList ids = {0};
	for (size_t done = 0; done < count; done += BLOCK) {
		name_list_clear(&ids);
		for (size_t i = done; i < MIN(count, done + BLOCK); i++) {
			APPEND(&ids, tails[i]);
			APPEND(&ids, heads[i]);
		}
		intern_endpoints(names, &ids, tails + done, heads + done);
	}
	name_list_free(&ids);
}

void arcs_use_names(Arcs *arcs)
{
	if (names_are_used(&arcs->names))
		return;
	arcs_expand_tails(arcs);
	intern_numbers(&arcs->names, arcs->tails.items, arcs->heads.items, arcs->heads.count);
}

Vertex arcs_intern(Arcs *arcs, Span name)
{
	arcs_use_names(arcs);
	return names_add(&arcs->names, name);
}

static bool can_be_indexes(const Arcs *arcs, const NameList *ids)
{
	NameKey max_key = 0;
	for (size_t i = 0; i < ids->count; i++)
		max_key = MAX(max_key, ids->items[i]);
	return max_key < MAX_VERTICES + (uint64_t)arcs->first_declared;
}

void arcs_take_named(Arcs *arcs, ArcBatch *batch, NameList *ids)
{
	size_t indexed_count = batch->heads.count, named_count = ids->count / 2;
	LIST_RESERVE(&batch->tails, indexed_count + named_count + 1);
	LIST_RESERVE(&batch->heads, indexed_count + named_count + 1);
	Vertex *tails = batch->tails.items, *heads = batch->heads.items;
	if (names_are_used(&arcs->names) || !can_be_indexes(arcs, ids)) {
		arcs_use_names(arcs);
		intern_numbers(&arcs->names, tails, heads, indexed_count);
		intern_endpoints(&arcs->names, ids, tails + indexed_count, heads + indexed_count);
	} else {
		for (size_t i = 0; i < named_count; i++) {
			tails[indexed_count + i] = (Vertex)ids->items[2 * i];
			heads[indexed_count + i] = (Vertex)ids->items[2 * i + 1];
		}
	}
	batch->tails.count = batch->heads.count = indexed_count + named_count;
	arcs_take(arcs, batch);
	name_list_clear(ids);
}

void arcs_replace(Arcs *arcs, ArcBatch *batch)
{
	vertices_free(&arcs->starts);
	vertices_free(&arcs->tails);
	vertices_free(&arcs->heads);
	decimals_free(&arcs->weights);
	arcs_take(arcs, batch);
}

size_t arcs_count_vertices(Arcs *arcs)
{
	size_t count = MAX((size_t)arcs->max_vertex + 1,
			   (size_t)arcs->first_declared + arcs->declared_count);
	if (arcs_are_sparse(arcs, count))
		arcs_use_names(arcs);
	return names_are_used(&arcs->names) ? names_count(&arcs->names) : count;
}

void arcs_keep_vertices(Arcs *arcs, bool *is_kept, size_t count)
{
	arcs_expand_tails(arcs);
	for (size_t i = 0; i < arcs->heads.count; i++)
		is_kept[arcs->tails.items[i]] = is_kept[arcs->heads.items[i]] = false;
	for (Vertex v = 0; v < count; v++)
		if (is_kept[v])
			arcs_add(arcs, v, v, (Decimal){0});
}

void batch_free(ArcBatch *batch)
{
	vertices_free(&batch->tails);
	vertices_free(&batch->heads);
	decimals_free(&batch->weights);
}

void arcs_free(Arcs *arcs)
{
	vertices_free(&arcs->starts);
	vertices_free(&arcs->tails);
	vertices_free(&arcs->heads);
	decimals_free(&arcs->weights);
	names_free(&arcs->names);
	*arcs = EMPTY_ARCS;
}
