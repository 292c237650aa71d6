#include "import/opl.h"

#include "base/decimal.h"
#include "base/digits.h"
#include "base/utf8.h"

#include <math.h>

enum { MAX_ID_DIGITS = 16, MAX_ESCAPE_DIGITS = 6 };

/* Consumes a type letter and an id from `text`. Returns false if it does not start with them. */
static ALWAYS_INLINE bool take_reference(Span *text, OsmType *type, OsmId *id)
{
	if (!text->length ||
	    (*text->text != OSM_NODE && *text->text != OSM_WAY && *text->text != OSM_RELATION))
		return false;
	*type = (OsmType)*text->text;
	*text = span_skip(*text, 1);
	int sign = span_take_prefix(text, "-") ? -1 : 1;
	unsigned count = 0;
	while (count < MIN(text->length, MAX_ID_DIGITS) && is_digit(text->text[count]))
		count++;
	*id = count ? sign * (OsmId)parse_digits(text->text, count) : 0;
	*text = span_skip(*text, count);
	return count > 0;
}

/* `axis` is 'x' or 'y'. Empty text is an unknown coordinate. */
static int32_t parse_coordinate(const Reader *reader, Span text, char axis)
{
	if (!text.length)
		return NO_COORDINATE;
	int max_degrees = axis == 'x' ? 180 : 90;
	Decimal degrees;
	if (decimal_parse(text, &degrees) != DECIMAL_OK ||
	    fabs(decimal_to_double(degrees)) > max_degrees)
		reader_fail(reader, "invalid %c '%.*s'; expected degrees from -%d to %d", axis,
			    SPAN_ARGS(text), max_degrees, max_degrees);
	return (int32_t)lrint(decimal_to_double(degrees) * OSM_UNITS_PER_DEGREE);
}

/* As span_take_word. A line with no tab can use memchr, which is faster. */
static Span take_field(Span *line, bool has_tab)
{
	return has_tab || span_starts_with(*line, " ") ? span_take_word(line)
						       : span_take_until(line, ' ');
}

static OsmLocation parse_location(const Reader *reader, Span x, Span y)
{
	if (!x.length != !y.length)
		reader_fail(reader, "%c is missing; expected both x and y", x.length ? 'y' : 'x');
	return (OsmLocation){parse_coordinate(reader, x, 'x'), parse_coordinate(reader, y, 'y')};
}

/* Consumes the hexadecimal digits and the closing % of an escape, and returns its code point. */
static uint32_t take_escape(const Reader *reader, Span *text)
{
	size_t count = MIN(span_measure_run(*text, DIGITS "abcdefABCDEF"), MAX_ESCAPE_DIGITS);
	char digits[MAX_ESCAPE_DIGITS + 1] = "";
	uint32_t code = (uint32_t)strtoul(memcpy(digits, text->text, count), NULL, 16);
	if (count == text->length || text->text[count] != '%' || code >= INVALID_CODE_POINT ||
	    (code >= 0xd800 && code < 0xe000))
		reader_fail(
			reader,
			"invalid escape '%%%.*s'; expected a hexadecimal code point, as in %%20%%",
			SPAN_ARGS(*text));
	*text = span_skip(*text, count + 1);
	return count ? code : '%';
}

static void append_code_point(ByteBuffer *buffer, uint32_t code)
{
	static const unsigned char lead_bits[] = {0, 0xc0, 0xe0, 0xf0};
	if (code < ' ' || (code >= 0x7f && code < 0xa0) || code == BYTE_ORDER_MARK)
		code = ' ';
	int tail_count = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
	byte_buffer_append_byte(buffer, (char)(lead_bits[tail_count] | code >> 6 * tail_count));
	while (tail_count--)
		byte_buffer_append_byte(buffer, (char)(0x80 | (code >> 6 * tail_count & 0x3f)));
}

/* The result is never longer than `text`, so a buffer with capacity for the line does not move. */
static Span unescape_string(const Reader *reader, Span text, ByteBuffer *buffer)
{
	if (!span_contains(text, '%'))
		return text;
	size_t start = buffer->length;
	while (text.length) {
		char byte = *text.text;
		text = span_skip(text, 1);
		if (byte == '%')
			append_code_point(buffer, take_escape(reader, &text));
		else
			byte_buffer_append_byte(buffer, byte);
	}
	return span_skip(byte_buffer_get_span(buffer), start);
}

static void parse_tags(const Reader *reader, Span text, OsmObject *object)
{
	while (text.length) {
		Span value = span_take_until(&text, ',');
		if (!span_contains(value, '=') || has_controls(value))
			reader_fail(
				reader,
				"invalid tag '%.*s'; expected KEY=VALUE, with no control character",
				SPAN_ARGS(value));
		Span key =
			unescape_string(reader, span_take_until(&value, '='), &object->unescaped);
		OsmTag tag = {key, span_trim(unescape_string(reader, value, &object->unescaped))};
		APPEND(&object->tags, tag);
	}
}

static void parse_way_nodes(const Reader *reader, Span text, OsmObject *object)
{
	while (text.length) {
		Span item = span_take_until(&text, ','), rest = item;
		OsmMember node = {.location = NO_OSM_LOCATION};
		if (!take_reference(&rest, &node.type, &node.id) || node.type != OSM_NODE ||
		    (rest.length && *rest.text != 'x'))
			reader_fail(reader, "invalid way node '%.*s'; expected nID",
				    SPAN_ARGS(item));
		if (rest.length) {
			Span x = span_skip(span_take_until(&rest, 'y'), 1);
			node.location = parse_location(reader, x, rest);
		}
		APPEND(&object->members, node);
	}
}

static void parse_members(const Reader *reader, Span text, OsmObject *object)
{
	while (text.length) {
		Span item = span_take_until(&text, ','), rest = item;
		OsmMember member = {.location = NO_OSM_LOCATION};
		if (!take_reference(&rest, &member.type, &member.id) ||
		    !span_starts_with(rest, "@"))
			reader_fail(
				reader,
				"invalid member '%.*s'; expected nID@ROLE, wID@ROLE or rID@ROLE",
				SPAN_ARGS(item));
		member.role = unescape_string(reader, span_skip(rest, 1), &object->unescaped);
		APPEND(&object->members, member);
	}
}

/* Returns false if the object is deleted. */
static bool parse_fields(const Reader *reader, Span line, bool has_tab, OsmObject *object)
{
	Span x = {0}, y = {0};
	bool is_visible = true;
	for (Span field; (field = take_field(&line, has_tab)).length;) {
		char letter = *field.text;
		Span value = span_skip(field, 1);
		if (letter == 'T')
			parse_tags(reader, value, object);
		else if (letter == 'x' && object->type == OSM_NODE)
			x = value;
		else if (letter == 'y' && object->type == OSM_NODE)
			y = value;
		else if (letter == 'N' && object->type == OSM_WAY)
			parse_way_nodes(reader, value, object);
		else if (letter == 'M' && object->type == OSM_RELATION)
			parse_members(reader, value, object);
		else if (span_is(field, "dD") || span_is(field, "dV"))
			is_visible = *value.text == 'V';
		else if (letter != 'u' &&
			 !(strchr("vcti", letter) && (!value.length || is_digit(*value.text))))
			reader_fail(reader,
				    "invalid OPL field '%.*s'; a blank in a tag is written %%20%%",
				    SPAN_ARGS(field));
	}
	object->location = parse_location(reader, x, y);
	return is_visible;
}

bool opl_read_object(Reader *reader, OsmObject *object)
{
	for (Span line; reader_read_content(reader, "#", &line);) {
		bool has_tab = span_contains(line, '\t');
		Span word = take_field(&line, has_tab), rest = word;
		if (!take_reference(&rest, &object->type, &object->id) || rest.length)
			reader_fail(reader,
				    "invalid OpenStreetMap object '%.*s'; expected nID, wID or "
				    "rID, with up to %d digits",
				    SPAN_ARGS(word), MAX_ID_DIGITS);
		object->tags.count = object->members.count = object->unescaped.length = 0;
		byte_buffer_reserve(&object->unescaped, line.length + 1);
		if (parse_fields(reader, line, has_tab, object))
			return true;
	}
	return false;
}

void osm_object_free(OsmObject *object)
{
	free(object->tags.items);
	free(object->members.items);
	byte_buffer_free(&object->unescaped);
}

Span osm_find_tag(const OsmTags *tags, const char *key, const char *subkey)
{
	size_t key_length = strlen(key), length = key_length + (subkey ? 1 + strlen(subkey) : 0);
	for (size_t i = 0; i < tags->count; i++) {
		Span candidate = tags->items[i].key;
		if (candidate.length == length && span_starts_with(candidate, key) &&
		    (!subkey || (candidate.text[key_length] == ':' &&
				 span_is(span_skip(candidate, key_length + 1), subkey))))
			return tags->items[i].value;
	}
	return span_of("");
}
