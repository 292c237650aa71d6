#include "base/string_list.h"

void strings_add(StringList *list, Span text, uint64_t line)
{
	APPEND(list, ((StringEntry){list->text.length, text.length, line}));
	byte_buffer_append(&list->text, text);
}

void strings_clear(StringList *list)
{
	list->count = list->text.length = 0;
}

void strings_free(StringList *list)
{
	free(list->items);
	byte_buffer_free(&list->text);
	*list = (StringList){0};
}
