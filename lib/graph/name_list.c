#include "graph/name_list.h"

#include "base/fail.h"

#include <stdlib.h>

static uint64_t mix_word(uint64_t hash, uint64_t word)
{
	return (hash ^ word ^ word >> 29) * KEY_SPREADER;
}

static uint64_t hash_text(Span name)
{
	uint64_t hash = name.length, last = 0;
	for (size_t i = 0; i + sizeof last < name.length; i += sizeof last)
		hash = mix_word(hash, load_word(name.text + i));
	if (name.length >= sizeof last)
		last = load_word(name.text + name.length - sizeof last);
	else
		for (size_t i = 0; i < name.length; i++)
			last = last << 8 | (unsigned char)name.text[i];
	return mix_word(hash, last);
}

NameKey get_name_key(Span name)
{
	enum { MAX_DIGITS = 19 };
	uint64_t number = 0;
	size_t digits = 0;
	while (digits < MIN(name.length, MAX_DIGITS) && is_digit(name.text[digits]))
		number = number * 10 + (uint64_t)(name.text[digits++] - '0');
	if (digits && digits == name.length && number < TEXT_KEY &&
	    (*name.text != '0' || digits == 1))
		return number;
	if (name.length > INT32_MAX)
		fail("a vertex id exceeds the limit of 2 GB");
	return TEXT_KEY | hash_text(name) >> 32 << 32 | name.length;
}

void name_list_clear(NameList *list)
{
	list->count = list->text.length = 0;
}

void name_list_free(NameList *list)
{
	free(list->items);
	byte_buffer_free(&list->text);
	*list = (NameList){0};
}
