/* Each band of rows is painted, filtered and compressed by one thread, into a chunk of its own. */
#include "render/png.h"

#include "base/threads.h"
#include "io/deflate.h"

#include <stdlib.h>

enum { CHANNELS = 3, PAETH_FILTER = 4 };

static void put_uint32(char *out, size_t value)
{
	for (int shift = 24; shift >= 0; shift -= 8)
		*out++ = (char)(value >> shift);
}

static void append_uint32(ByteBuffer *chunk, size_t value)
{
	put_uint32(byte_buffer_reserve(chunk, 4), value);
	chunk->length += 4;
}

static uint32_t compute_crc32(const char *bytes, size_t count)
{
	uint32_t table[256], crc = UINT32_MAX;
	for (uint32_t i = 0; i < 256; i++) {
		table[i] = i;
		for (int bit = 0; bit < 8; bit++)
			table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320 : 0);
	}
	for (size_t i = 0; i < count; i++)
		crc = crc >> 8 ^ table[(crc ^ (unsigned char)bytes[i]) & 0xff];
	return ~crc;
}

/* Returns a chunk with space for its length, then its `type` and `count` 32-bit `fields`. */
static ByteBuffer begin_chunk(const char *type, const size_t *fields, size_t count)
{
	ByteBuffer chunk = {0};
	append_uint32(&chunk, 0);
	byte_buffer_append(&chunk, span_of(type));
	for (size_t i = 0; i < count; i++)
		append_uint32(&chunk, fields[i]);
	return chunk;
}

/* Appends `count` last `bytes` to `chunk`, writes it with its length and CRC, and frees it. */
static void end_chunk(Writer *out, ByteBuffer chunk, const char *bytes, size_t count)
{
	byte_buffer_append(&chunk, (Span){bytes, count});
	put_uint32(chunk.bytes, chunk.length - 8);
	append_uint32(&chunk, compute_crc32(chunk.bytes + 4, chunk.length - 4));
	write_span(out, byte_buffer_get_span(&chunk));
	byte_buffer_free(&chunk);
}

/* Subtracts the Paeth predictor from each byte. Both rows start with a black padding pixel. */
static void filter_row(const unsigned char *restrict row, const unsigned char *restrict previous,
		       size_t count, unsigned char *restrict out)
{
	for (size_t i = 0; i < count; i++) {
		int left = row[i], above = previous[i + CHANNELS], corner = previous[i];
		int left_error = abs(above - corner), above_error = abs(left - corner);
		int corner_error = abs(left + above - 2 * corner);
		int other = above_error <= corner_error ? above : corner;
		int predictor = left_error <= MIN(above_error, corner_error) ? left : other;
		out[i] = (unsigned char)(row[i + CHANNELS] - predictor);
	}
}

/* Filters the band's rows from `first` on. An earlier row serves only for prediction. */
static void filter_band(Bitmap band, size_t first, unsigned char *out)
{
	size_t count = CHANNELS * band.width, padded = count + CHANNELS;
	unsigned char *rows = allocate_zeroed(2, padded);
	for (size_t y = 0; y < band.height; y++) {
		unsigned char *row = rows + y % 2 * padded, *byte = row + CHANNELS;
		for (size_t x = 0; x < band.width; x++)
			for (int shift = 16; shift >= 0; shift -= 8)
				*byte++ =
					(unsigned char)(band.pixels[y * band.stride + x] >> shift);
		if (y < first)
			continue;
		*out++ = PAETH_FILTER;
		filter_row(row, rows + (y + 1) % 2 * padded, count, out);
		out += count;
	}
	free(rows);
}

typedef struct {
	const Image *image;
	size_t sequence; /* of a frame's first fdAT chunk; 0 for the still image, in IDAT chunks */
	DeflatedPart *parts;
} PngEncoder;

static ByteBuffer begin_data_chunk(const PngEncoder *encoder, size_t index)
{
	size_t sequence = encoder->sequence + index;
	return encoder->sequence ? begin_chunk("fdAT", &sequence, 1) : begin_chunk("IDAT", NULL, 0);
}

static void write_band(void *context, unsigned worker, size_t index, Writer *out)
{
	const PngEncoder *encoder = context;
	const Image *image = encoder->image;
	size_t top = index * image_get_band_height(image), rows_above = top > 0;
	size_t rows = MIN(image_get_band_height(image), image->height - top);
	size_t length = rows * (1 + CHANNELS * image->width);
	Bitmap band = bitmap_create(image->width, rows_above + rows);
	unsigned char *filtered = allocate(length, 1);
	ByteBuffer chunk = begin_data_chunk(encoder, index);
	(void)worker;
	image->paint(image->context, top - rows_above, band);
	filter_band(band, rows_above, filtered);
	if (!index)
		deflate_begin(&chunk);
	encoder->parts[index] = deflate_part(&chunk, filtered, length);
	end_chunk(out, chunk, "", 0);
	free(filtered);
	free(band.pixels);
}

/* Returns the number of chunks written. */
static size_t write_pixels(Writer *out, const Image *image, size_t sequence)
{
	size_t band_count = image_count_bands(image);
	PngEncoder encoder = {image, sequence, allocate(band_count, sizeof(DeflatedPart))};
	write_parts(out, count_workers(band_count), band_count, write_band, &encoder);
	ByteBuffer chunk = begin_data_chunk(&encoder, band_count);
	deflate_end(&chunk, encoder.parts, band_count);
	end_chunk(out, chunk, "", 0);
	free(encoder.parts);
	return band_count + 1;
}

void png_begin(Writer *out, const Image *image, size_t frame_count)
{
	const size_t size[] = {image->width, image->height}, control[] = {frame_count, 0};
	write_text(out, "\x89PNG\r\n\x1a\n");
	end_chunk(out, begin_chunk("IHDR", size, 2), "\x08\x02\0\0\0", 5); /* 8-bit RGB */
	if (frame_count) {
		end_chunk(out, begin_chunk("acTL", control, 2), "", 0); /* It loops for ever. */
		const char transparent[] = "\0\xff\0\0\0\xff";          /* TRANSPARENT */
		end_chunk(out, begin_chunk("tRNS", NULL, 0), transparent, 6);
	}
	write_pixels(out, image, 0);
}

void png_write_frame(Writer *out, const Image *image, size_t left, size_t top, size_t delay_ms,
		     uint32_t *sequence)
{
	/* The delay is a fraction of two 16-bit numbers. Frames after the first are blended. */
	const size_t fields[] = {*sequence, image->width, image->height,
				 left,      top,          delay_ms << 16 | 1000};
	end_chunk(out, begin_chunk("fcTL", fields, COUNT(fields)), *sequence ? "\0\1" : "\0\0", 2);
	*sequence += 1 + (uint32_t)write_pixels(out, image, *sequence + 1);
}

void png_end(Writer *out)
{
	end_chunk(out, begin_chunk("IEND", NULL, 0), "", 0);
}
