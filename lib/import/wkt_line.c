#include "import/wkt_line.h"

#include "base/decimal.h"

#include <math.h>

static Span take_token(Span *text)
{
	*text = span_trim(*text);
	size_t length = 0;
	while (length < text->length && !is_blank(text->text[length]) &&
	       text->text[length] != ',' && text->text[length] != '(' && text->text[length] != ')')
		length++;
	Span token = {text->text, length};
	*text = span_trim(span_skip(*text, length));
	return token;
}

static bool take_symbol(Span *text, char symbol)
{
	bool is_present = text->length && *text->text == symbol;
	*text = span_trim(span_skip(*text, is_present));
	return is_present;
}

/* Parses "(X Y, X Y...)". Heights, measures and repeated points are dropped. */
static bool parse_point_list(Span *text, size_t first, PointList *points)
{
	if (!take_symbol(text, '('))
		return false;
	do {
		Decimal x, y;
		if (decimal_parse(take_token(text), &x) || decimal_parse(take_token(text), &y))
			return false;
		for (Span extra; (extra = take_token(text)).length;)
			if (!is_number(extra) && !span_equals_nocase(extra, "nan"))
				return false;
		Point point = {decimal_to_double(x), decimal_to_double(y)};
		if (points->count == first ||
		    !are_points_equal(point, points->items[points->count - 1]))
			APPEND(points, point);
	} while (take_symbol(text, ','));
	return take_symbol(text, ')');
}

bool parse_wkt_line(Span text, PointList *points)
{
	if (span_starts_with_nocase(text, "srid="))
		span_take_until(&text, ';');
	Span type = take_token(&text), suffix = take_token(&text);
	bool is_multi = span_find_word(type, "multilinestring multilinestringz multilinestringm");
	if (span_equals_nocase(suffix, "empty") || span_equals_nocase(take_token(&text), "empty"))
		return true;
	if (!is_multi)
		return span_find_word(type, "linestring linestringz linestringm") &&
		       parse_point_list(&text, points->count, points) && !text.length;
	if (!take_symbol(&text, '('))
		return false;
	while (parse_point_list(&text, points->count, points)) {
		if (!take_symbol(&text, ','))
			return take_symbol(&text, ')') && !text.length;
		APPEND(points, ((Point){NAN, NAN}));
	}
	return false;
}
