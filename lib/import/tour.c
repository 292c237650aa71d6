#include "import/tour.h"

#include "base/decimal.h"
#include "base/memory.h"
#include "base/string_list.h"
#include "maze/stations.h"

#include <ctype.h>

static StringList read_words(Reader *reader)
{
	StringList words = {0};
	for (Span line; reader_read_content(reader, "#", &line);)
		for (size_t i = 0, start = 0; i <= line.length; i++) {
			if (i < line.length && !span_contains(span_of(" \t\v\f,;"), line.text[i]))
				continue;
			if (i > start)
				strings_add(&words, (Span){line.text + start, i - start},
					    reader->line);
			start = i + 1;
		}
	return words;
}

static Heading parse_heading(Span word)
{
	unsigned position = span_find_word(word, "north east south west n e s w");
	return position ? (Heading)((position - 1) % HEADING_COUNT) : HEADING_COUNT;
}

static void block_road(Maze *field, const StringList *words, size_t first, SourceLocation location)
{
	Span i = strings_get(words, first), j = strings_get(words, first + 1),
	     direction = strings_get(words, first + 2);
	uint64_t row, col;
	Heading heading = parse_heading(direction);
	if (heading == HEADING_COUNT || !parse_uint(i, CROSSINGS_PER_SIDE, &row) ||
	    !parse_uint(j, CROSSINGS_PER_SIDE, &col) ||
	    !field_block_road(field, (unsigned)row, (unsigned)col, heading))
		fail_at(location,
			"invalid road '%.*s %.*s %.*s'; expected I J DIR between two crossings, "
			"with I and J from 0 to 4 and DIR n, e, s or w",
			SPAN_ARGS(i), SPAN_ARGS(j), SPAN_ARGS(direction));
}

static Vertex parse_stop(Span word, SourceLocation location)
{
	uint64_t station;
	if (parse_uint(word, STATION_COUNT, &station) && station)
		return get_station_cell((unsigned)station);
	if (word.length == 3 && tolower((unsigned char)*word.text) == 'c') {
		unsigned i = (unsigned)(word.text[1] - '0'), j = (unsigned)(word.text[2] - '0');
		if (i < CROSSINGS_PER_SIDE && j < CROSSINGS_PER_SIDE)
			return get_crossing_cell(i, j);
	}
	fail_at(location, "invalid stop '%.*s'; expected station 1 to 12 or crossing c00 to c44",
		SPAN_ARGS(word));
}

Maze read_tour(Reader *reader, Vertices *stops)
{
	StringList words = read_words(reader);
	uint64_t road_count;
	if (!words.count)
		reader_fail(reader, "the input is empty");
	if (!parse_uint(strings_get(&words, 0), UINT32_MAX, &road_count))
		fail_at((SourceLocation){reader->name, words.items[0].line},
			"invalid count of blocked roads '%.*s'; expected an integer",
			SPAN_ARGS(strings_get(&words, 0)));
	Maze field = field_create();
	size_t index = 1;
	for (; road_count && index + 3 <= words.count; road_count--, index += 3)
		block_road(&field, &words, index,
			   (SourceLocation){reader->name, words.items[index].line});
	if (road_count)
		reader_fail(reader, "truncated input: %zu blocked roads are missing",
			    (size_t)road_count);
	for (; index < words.count; index++)
		APPEND(stops, parse_stop(strings_get(&words, index),
					 (SourceLocation){reader->name, words.items[index].line}));
	if (stops->count < 2)
		reader_fail(reader, "expected two or more stops after the blocked roads");
	strings_free(&words);
	return field;
}
