/* A ROS map: a YAML file whose top-level keys name an image and give its parameters. */
#include "import/maze_readers.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { X, Y, YAW, ORIGIN_VALUES };

typedef struct {
	char *image; /* the path as written in the file */
	Thresholds thresholds;
	double resolution, origin[ORIGIN_VALUES];
} RosMap;

/* A key and its value, with continuation lines joined. A block sequence is joined by commas. */
typedef struct {
	ByteBuffer key, value;
	SourceLocation location;
} Entry;

static Span get_text(const ByteBuffer *buffer)
{
	return span_trim(byte_buffer_get_span(buffer));
}

static Span strip_comment(Span text)
{
	char quote = 0;
	for (size_t i = 0; i < text.length; i++) {
		char c = text.text[i];
		bool starts_word = !i || is_blank(text.text[i - 1]);
		if (quote ? c == quote : starts_word && (c == '"' || c == '\''))
			quote = (char)(quote ? 0 : c);
		else if (!quote && starts_word && c == '#')
			text.length = i;
	}
	return span_trim_end(text);
}

static Span strip_quotes(Span text)
{
	text = span_trim(text);
	if (!span_measure_run(text, "\"'"))
		return text;
	Span inside = span_skip(text, 1);
	return span_take_until(&inside, *text.text);
}

static double parse_real_value(const Entry *entry, Span text)
{
	double value;
	if (!parse_real(strip_quotes(text), &value))
		fail_at(entry->location, "%.*s: invalid value '%.*s'; expected a number",
			SPAN_ARGS(get_text(&entry->key)), SPAN_ARGS(text));
	return value;
}

/* A YAML 1.1 boolean, or a number. */
static bool parse_boolean_value(const Entry *entry, Span text)
{
	return !span_find_word(text, "false no n off") &&
	       (span_find_word(text, "true yes y on") || parse_real_value(entry, text) != 0);
}

/* map_saver writes -nan as the yaw of a map without an orientation. */
static bool is_nan(Span text)
{
	span_take_run(&text, "-.");
	return span_equals_nocase(text, "nan");
}

static void set_origin(RosMap *map, const Entry *entry, Span list)
{
	size_t count = 0;
	if (span_starts_with(list, "[")) {
		if (list.text[list.length - 1] != ']')
			fail_at(entry->location, "origin: unterminated list; expected ]");
		list = span_trim((Span){list.text + 1, list.length - 2});
	}
	for (map->origin[YAW] = 0; list.length && count < ORIGIN_VALUES; count++) {
		Span item = span_trim(span_take_until(&list, ','));
		map->origin[count] =
			count == YAW && is_nan(item) ? 0 : parse_real_value(entry, item);
	}
	if (count <= Y || span_trim(list).length)
		fail_at(entry->location, "origin: expected [X, Y, YAW]");
}

static void apply_entry(RosMap *map, const Entry *entry)
{
	Span key = strip_quotes(get_text(&entry->key)),
	     value = strip_quotes(get_text(&entry->value));
	Thresholds *thresholds = &map->thresholds;
	if (span_equals_nocase(key, "image")) {
		free(map->image);
		map->image = value.length ? copy_text(value) : NULL;
	} else if (span_equals_nocase(key, "free_thresh")) {
		thresholds->free_thresh = parse_real_value(entry, value);
	} else if (span_equals_nocase(key, "occupied_thresh")) {
		thresholds->occupied_thresh = parse_real_value(entry, value);
	} else if (span_equals_nocase(key, "negate")) {
		thresholds->negate = parse_boolean_value(entry, value);
	} else if (span_equals_nocase(key, "resolution")) {
		map->resolution = parse_real_value(entry, value);
		if (map->resolution <= 0)
			fail_at(entry->location,
				"resolution: invalid value %g; expected a positive number",
				map->resolution);
	} else if (span_equals_nocase(key, "origin")) {
		set_origin(map, entry, value);
	} else if (span_equals_nocase(key, "mode")) {
		thresholds->is_trinary = span_equals_nocase(value, "trinary");
		if (!thresholds->is_trinary && !span_equals_nocase(value, "scale"))
			fail_at(entry->location,
				"unsupported mode '%.*s'; expected trinary or scale",
				SPAN_ARGS(value));
	}
}

static void append_value(Entry *entry, Span text)
{
	bool is_item = span_take_prefix(&text, "- ");
	if (span_is(text, ">-") || span_is(text, "|-")) /* the text is on the next line */
		return;
	if (entry->value.length)
		byte_buffer_append_byte(&entry->value, is_item ? ',' : ' ');
	byte_buffer_append(&entry->value, text);
}

/* A line continues the previous entry if it is indented further, is a list item, or has no key. */
static void read_entries(Reader *reader, RosMap *map)
{
	Entry entry = {0};
	size_t top_indent = SIZE_MAX;
	for (Span line; reader_read_line(reader, &line);) {
		Span text = strip_comment(span_trim(line));
		size_t indent = (size_t)(text.text - line.text);
		if (!text.length || span_is(text, "---") || span_is(text, "...") ||
		    *text.text == '%')
			continue;
		if (indent > top_indent || span_starts_with(text, "- ") ||
		    !span_contains(text, ':')) {
			append_value(&entry, text);
			continue;
		}
		apply_entry(map, &entry);
		Span key = span_take_until(&text, ':');
		top_indent = indent;
		entry.key.length = entry.value.length = 0;
		entry.location = reader_locate(reader);
		byte_buffer_append(&entry.key, key);
		append_value(&entry, span_trim(text));
	}
	apply_entry(map, &entry);
	byte_buffer_free(&entry.key);
	byte_buffer_free(&entry.value);
}

/* Resolves `path` relative to the directory of `yaml`. The caller frees the result. */
static char *resolve_path(const char *yaml, const char *path)
{
	const char *slash = strrchr(yaml, '/');
	if (slash && *path != '/')
		return format_text("%.*s%s", (int)(slash + 1 - yaml), yaml, path);
	return format_text("%s%s", strcmp(path, "-") != 0 ? "" : "./", path);
}

/* map_saver writes an absolute path, which becomes stale when the files are moved. */
static char *find_image(const Reader *reader, const char *given_path)
{
	const char *base_name = given_path + strlen(given_path);
	while (base_name > given_path && base_name[-1] != '/' && base_name[-1] != '\\')
		base_name--;
	char *path = resolve_path(reader->name, given_path),
	     *sibling = resolve_path(reader->name, base_name);
	bool is_stale = *base_name && access(path, F_OK) != 0 && access(sibling, F_OK) == 0;
	if (is_stale)
		warn_at((SourceLocation){reader->name, 0}, "%s does not exist, so the image is %s",
			given_path, sibling);
	free(is_stale ? path : sibling);
	return is_stale ? sibling : path;
}

void read_ros_map(Reader *reader, Document *document)
{
	RosMap ros = {
		.thresholds = {DEFAULT_FREE_THRESH, 1, .is_trinary = true, .transparent = WALL}};
	Map *map = &document->map;
	read_entries(reader, &ros);
	if (!ros.image)
		fail_at(document->location, "the ROS map has no top-level image: key");
	char *path = find_image(reader, ros.image);
	Reader image = reader_open(path);
	map_set_maze(map, convert_image_to_maze(&image, ros.thresholds));
	reader_close(&image);
	free(path);
	free(ros.image);
	/* The origin cannot georeference a rotated map, unless no cell moves by 0.1 cell widths. */
	Georef georef = {.is_georeferenced =
				 fabs(ros.origin[YAW]) * hypot(map->row_count, map->col_count) <
				 0.1,
			 .west = ros.origin[X],
			 .south = ros.origin[Y],
			 .dx = ros.resolution,
			 .dy = ros.resolution,
			 .unit = UNIT_METRES};
	if (georef_is_valid(&georef))
		map->georef = georef;
}
