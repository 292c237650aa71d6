/*
 * SRTM tiles: a degree square, in big-endian 16-bit metres, north row first. The name gives the
 * south-west cell's centre, and the centres of the outer cells lie on whole degrees.
 */
#include "import/raster_readers.h"

#include <math.h>

enum { NO_DATA = -32768, BLOCK_CELLS = 2048 };

/* A tile's size determines its shape. Some at high latitudes have 1801 columns. */
static const struct {
	uint32_t row_count, col_count;
} shapes[] = {{1201, 1201}, {3601, 1801}, {3601, 3601}, {7201, 7201}};

/* Consumes a letter of `signs`, the positive one first, and `digit_count` digits. */
static bool take_degrees(Span *text, const char *signs, size_t digit_count, double *degrees)
{
	if (text->length <= digit_count)
		return false;
	Span digits = {text->text + 1, digit_count};
	unsigned sign = span_find_word((Span){text->text, 1}, signs);
	*text = span_skip(*text, 1 + digit_count);
	if (!sign || !span_consists_of(digits, DIGITS) || !parse_real(digits, degrees))
		return false;
	*degrees *= sign == 1 ? 1 : -1;
	return true;
}

static void parse_tile_name(const Reader *reader, double *west, double *south)
{
	const char *slash = strrchr(reader->name, '/');
	for (const char *cursor = slash ? slash + 1 : reader->name; *cursor; cursor++) {
		Span rest = span_of(cursor);
		if (take_degrees(&rest, "N S", 2, south) && take_degrees(&rest, "E W", 3, west) &&
		    *south >= -90 && *south < 90 && fabs(*west) <= 180)
			return;
	}
	reader_fail(
		reader,
		"an .hgt tile is georeferenced by its file name; expected one like N44W072.hgt");
}

void read_hgt(Reader *reader, Raster *raster)
{
	double west, south;
	parse_tile_name(reader, &west, &south);
	const uint8_t decimals[BLOCK_CELLS] = {0};
	Span bytes;
	while ((bytes = reader_peek(reader, 2)).length >= 2) {
		const unsigned char *cursor = (const unsigned char *)bytes.text;
		size_t count = MIN(bytes.length / 2, BLOCK_CELLS);
		int64_t heights[BLOCK_CELLS];
		for (size_t i = 0; i < count; i++) {
			int height = ((cursor[2 * i] << 8 | cursor[2 * i + 1]) ^ 0x8000) - 0x8000;
			heights[i] = height == NO_DATA ? WIDE_NULL : height;
		}
		decimals_push_values(&raster->values, heights, decimals, count);
		reader_skip(reader, 2 * count);
	}
	size_t count = raster->values.count;
	for (size_t i = 0; i < COUNT(shapes); i++)
		if (!bytes.length && count == (size_t)shapes[i].row_count * shapes[i].col_count) {
			raster->row_count = shapes[i].row_count;
			raster->col_count = shapes[i].col_count;
		}
	if (!raster->row_count)
		reader_fail(reader,
			    "%zu bytes is not the size of a tile of 1201, 3601 or 7201 a side, or "
			    "of 1801 by 3601; the file may be truncated",
			    2 * count + bytes.length);
	double dx = 1.0 / (raster->col_count - 1), dy = 1.0 / (raster->row_count - 1);
	raster->georef = (Georef){true, west - dx / 2, south - dy / 2, dx, dy, .unit = UNIT_EARTH};
}
