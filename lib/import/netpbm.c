#include "import/netpbm.h"

#include "import/raster_readers.h"
#include "stream/grid_lines.h"

#include <ctype.h>
#include <inttypes.h>

enum { MAX_CHANNELS = 4, MAX_NUMBER_DIGITS = 16 };

bool is_image(Reader *reader)
{
	Span head = reader_peek(reader, 3);
	return head.length >= 3 && head.text[0] == 'P' && head.text[1] >= '1' &&
	       head.text[1] <= '7' && (isspace((unsigned char)head.text[2]) || head.text[2] == '#');
}

/* Consumes the rest of the line. */
static void skip_line(Reader *reader)
{
	char last = 0;
	for (Span bytes; last != '\n' && last != '\r' && (bytes = reader_peek(reader, 1)).length;
	     reader_skip(reader, 1))
		last = *bytes.text;
}

/* Skips white space and comments. False at EOF. */
static bool skip_to_token(Reader *reader)
{
	for (Span bytes; (bytes = reader_peek(reader, 1)).length;)
		if (*bytes.text == '#')
			skip_line(reader);
		else if (isspace((unsigned char)*bytes.text))
			reader_skip(reader, 1);
		else
			return true;
	return false;
}

static _Noreturn void fail_truncated_image(const Image *image)
{
	reader_fail(image->reader, "truncated image: it ends in row %" PRIu32 " of %" PRIu32,
		    image->row + 1, image->row_count);
}

static uint32_t read_number(const Image *image, const char *name)
{
	/* The pixels of a plain bitmap need no separator. */
	size_t max_digits = image->is_bitmap && image->maxval ? 1 : MAX_NUMBER_DIGITS;
	Reader *reader = image->reader;
	if (!skip_to_token(reader) && image->maxval && image->row_count)
		fail_truncated_image(image);
	Span bytes = reader_peek(reader, max_digits);
	uint64_t number;
	size_t length = 0;
	while (length < MIN(bytes.length, max_digits) && is_digit(bytes.text[length]))
		length++;
	if (!length || (number = parse_digits(bytes.text, (unsigned)length)) > UINT32_MAX)
		reader_fail(reader, "%s is missing or invalid; expected 0 to 2^32-1", name);
	reader_skip(reader, length);
	return (uint32_t)number;
}

static bool take_keyword(Reader *reader, const char *keyword)
{
	bool is_found = span_starts_with(reader_peek(reader, strlen(keyword)), keyword);
	reader_skip(reader, is_found ? strlen(keyword) : 0);
	return is_found;
}

static void read_pam_header(Image *image)
{
	Reader *reader = image->reader;
	while (skip_to_token(reader) && !take_keyword(reader, "ENDHDR")) {
		if (take_keyword(reader, "WIDTH"))
			image->col_count = read_number(image, "the width");
		else if (take_keyword(reader, "HEIGHT"))
			image->row_count = read_number(image, "the height");
		else if (take_keyword(reader, "DEPTH"))
			image->channel_count = read_number(image, "the depth");
		else if (take_keyword(reader, "MAXVAL"))
			image->maxval = read_number(image, "the maxval");
		else
			skip_line(reader);
	}
	if (!image->channel_count || image->channel_count > MAX_CHANNELS)
		reader_fail(reader, "invalid PAM depth %u; expected 1 to 4", image->channel_count);
}

Image image_open(Reader *reader)
{
	if (!is_image(reader))
		reader_fail(reader,
			    "not a PBM, PGM, PPM or PNG image; convert it with Netpbm's anytopnm");
	char kind = reader_peek(reader, 2).text[1];
	Image image = {reader, .channel_count = kind == '3' || kind == '6' ? 3 : 1,
		       .is_bitmap = kind == '1' || kind == '4', .is_raw = kind >= '4'};
	reader_skip(reader, 2);
	if (kind == '7') {
		read_pam_header(&image);
	} else {
		image.col_count = read_number(&image, "the width");
		image.row_count = read_number(&image, "the height");
		image.maxval = image.is_bitmap ? 1 : read_number(&image, "the maxval");
	}
	require_grid_size(reader, image.row_count, image.col_count);
	if (!image.maxval || image.maxval > UINT16_MAX)
		reader_fail(reader, "invalid maxval %u; expected 1 to 65535", image.maxval);
	image.min_alpha = (image.maxval + 1) / 2;
	/* One white space byte ends the header. After a comment, that is the comment's newline. */
	if (span_starts_with(reader_peek(reader, 1), "#"))
		skip_line(reader);
	else if (image.is_raw && reader_peek(reader, 1).length)
		reader_skip(reader, 1);
	return image;
}

static void read_raw(const Image *image, size_t count, int32_t *samples)
{
	bool is_16_bit = image->maxval > UINT8_MAX;
	size_t length = image->is_bitmap ? (count + 7) / 8 : count << is_16_bit;
	Span bytes = reader_peek(image->reader, length);
	const unsigned char *data = (const unsigned char *)bytes.text;
	if (bytes.length < length)
		fail_truncated_image(image);
	if (image->is_bitmap)
		for (size_t i = 0; i < count; i++)
			samples[i] = ~data[i / 8] >> (7 - i % 8) & 1;
	else if (is_16_bit)
		for (size_t i = 0; i < count; i++)
			samples[i] = data[2 * i] << 8 | data[2 * i + 1];
	else
		for (size_t i = 0; i < count; i++)
			samples[i] = data[i];
	reader_skip(image->reader, length);
}

static void read_samples(const Image *image, size_t count, int32_t *samples)
{
	if (image->is_raw)
		read_raw(image, count, samples);
	for (size_t i = 0; !image->is_raw && i < count; i++) {
		uint32_t number = read_number(image, "a pixel");
		samples[i] = (int32_t)MIN(number ^ image->is_bitmap, INT32_MAX);
	}
	int32_t maxval = (int32_t)image->maxval, max_sample = 0;
	for (size_t i = 0; i < count; i++)
		max_sample = MAX(max_sample, samples[i]);
	for (size_t i = 0; max_sample > maxval && i < count; i++)
		if (samples[i] > maxval)
			reader_fail(image->reader,
				    "pixel %" PRIu32 ",%zu exceeds the maxval %" PRIu32,
				    image->row + 1, image->col + i / image->channel_count + 1,
				    image->maxval);
}

static void read_multichannel(Image *image, size_t count, int32_t *greys)
{
	int32_t samples[IMAGE_BLOCK * MAX_CHANNELS] = {0};
	unsigned channel_count = image->channel_count;
	read_samples(image, count * channel_count, samples);
	for (size_t i = 0; i < count; i++) {
		const int32_t *pixel = samples + i * channel_count;
		if (channel_count % 2 == 0 &&
		    pixel[channel_count - 1] < (int32_t)image->min_alpha) {
			greys[i] = TRANSPARENT;
		} else if (channel_count >= 3) {
			greys[i] = (pixel[0] + pixel[1] + pixel[2] + 1) / 3;
			image->has_colour |= pixel[0] != pixel[1] || pixel[1] != pixel[2];
		} else {
			greys[i] = pixel[0];
		}
	}
}

size_t image_read(Image *image, int32_t *greys)
{
	if (image->row == image->row_count) {
		if (skip_to_token(image->reader))
			reader_fail(image->reader,
				    "unexpected data after the last row; expected one image of the "
				    "size in its header");
		return 0;
	}
	size_t count = MIN(image->col_count - image->col, IMAGE_BLOCK);
	if (image->channel_count == 1)
		read_samples(image, count, greys);
	else
		read_multichannel(image, count, greys);
	image->col = image->col + count < image->col_count ? image->col + (uint32_t)count : 0;
	image->row += !image->col;
	return count;
}

void read_height_image(Reader *reader, Raster *raster)
{
	Image image = image_open(reader);
	int32_t greys[IMAGE_BLOCK];
	int64_t values[IMAGE_BLOCK];
	const uint8_t decimals[IMAGE_BLOCK] = {0};
	for (size_t count; (count = image_read(&image, greys));) {
		if (image.has_colour)
			reader_fail(reader,
				    "the image is in colour; expected greyscale. To use its "
				    "luminance: anytopnm FILE | ppmtopgm > grey.pgm");
		for (size_t i = 0; i < count; i++) /* a bitmap's black is 1, as in its file */
			values[i] =
				greys[i] == TRANSPARENT ? WIDE_NULL : greys[i] ^ image.is_bitmap;
		decimals_push_values(&raster->values, values, decimals, count);
	}
	raster->row_count = image.row_count;
	raster->col_count = image.col_count;
}
