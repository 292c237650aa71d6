#include "graph/repeats.h"

enum { SEEN_BITS = 12 };

static void match_keys(const NameKey *keys, size_t count, uint16_t *restrict originals)
{
	uint16_t seen[1 << SEEN_BITS];
	size_t slots = (size_t)1 << MIN(find_highest_bit(count), SEEN_BITS);
	memset(seen, 0, slots * sizeof *seen);
	for (size_t i = 0; i < count; i++) {
		uint16_t *last = &seen[keys[i] * KEY_SPREADER >> (64 - SEEN_BITS) & (slots - 1)];
		size_t original = *last;
		*last = (uint16_t)i;
		originals[i] = (uint16_t)(keys[original] == keys[i] ? original : i);
	}
}

/* Two texts may have one key. */
static void check_texts(Repeats *repeats, const NameList *list, size_t *offset)
{
	for (size_t i = 0; i < repeats->count; i++) {
		Span name = name_list_next(list, repeats->keys[i], offset);
		repeats->texts[i] = name.text;
		if (UNLIKELY(memcmp(repeats->texts[repeats->originals[i]], name.text, name.length)))
			repeats->originals[i] = (uint16_t)i;
	}
}

void repeats_find(Repeats *repeats, const NameList *list, size_t start, size_t *offset)
{
	size_t count = repeats->count = MIN(list->count - start, REPEATS_BLOCK), kept = 0;
	repeats->keys = list->items + start;
	match_keys(repeats->keys, count, repeats->originals);
	if (list->text.length)
		check_texts(repeats, list, offset);
	for (size_t i = 0; i < count; i++) {
		repeats->firsts[kept] = (uint16_t)i;
		kept += repeats->originals[i] == i;
	}
	repeats->first_count = kept;
}
