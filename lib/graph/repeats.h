/*
 * In most files a vertex comes several times within a few lines. A small table of where each key
 * was last seen finds those repeats far quicker than they could be looked up among all names.
 */
#ifndef GRAPH_REPEATS_H
#define GRAPH_REPEATS_H

#include "graph/name_list.h"

enum { REPEATS_BLOCK = 1 << 13 };

/* A block of a NameList. */
typedef struct {
	const NameKey *keys;
	size_t count, first_count;
	const char *texts[REPEATS_BLOCK];  /* of the names that are not numbers */
	uint16_t originals[REPEATS_BLOCK]; /* for each name, an earlier equal one, or itself */
	uint16_t firsts[REPEATS_BLOCK];    /* the names that are their own originals, in order */
} Repeats;

/* Takes the block that begins at name `start`. `offset` is as for name_list_next. */
void repeats_find(Repeats *repeats, const NameList *list, size_t start, size_t *offset);

/* Empty for a number. */
static inline Span repeats_get_text(const Repeats *repeats, size_t i)
{
	NameKey key = repeats->keys[i];
	return key < TEXT_KEY ? (Span){"", 0} : (Span){repeats->texts[i], (uint32_t)key};
}

#endif
