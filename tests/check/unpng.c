/*
 * Decodes the subset of PNG that pathplot writes, from the specification and with none of its code:
 * prints the width and height, then `X Y RRGGBB` for each pixel. Given a number, it first plays
 * that many frames of an animation. usage: unpng [FRAMES] < FILE
 */
#include "check.h"

enum { BUFFER_SIZE = 1 << 24, MAX_SYMBOLS = 320 };

typedef struct {
	const unsigned char *bytes;
	size_t bit;
} BitReader;

static unsigned read_bits(BitReader *bits, unsigned count)
{
	unsigned value = 0;
	for (unsigned i = 0; i < count; i++, bits->bit++)
		value |= (unsigned)(bits->bytes[bits->bit / 8] >> bits->bit % 8 & 1) << i;
	return value;
}

/* A canonical code: how many codewords it has of each length, and its symbols in their order. */
typedef struct {
	unsigned counts[16], symbols[MAX_SYMBOLS];
} HuffmanCode;

static HuffmanCode build_code(const unsigned *lengths, unsigned count)
{
	HuffmanCode code = {0};
	for (unsigned length = 1, used = 0; length < 16; length++)
		for (unsigned symbol = 0; symbol < count; symbol++)
			if (lengths[symbol] == length) {
				code.counts[length]++;
				code.symbols[used++] = symbol;
			}
	return code;
}

static unsigned decode_symbol(BitReader *bits, const HuffmanCode *code)
{
	for (unsigned length = 1, rank = 0, skipped = 0;; length++) {
		REQUIRE(length < 16);
		rank = 2 * rank + read_bits(bits, 1);
		if (rank < code->counts[length])
			return code->symbols[skipped + rank];
		rank -= code->counts[length];
		skipped += code->counts[length];
	}
}

/* Lengths and distances come in groups of `group` symbols, each with one more extra bit. */
static unsigned decode_with_extra_bits(BitReader *bits, unsigned symbol, unsigned group)
{
	unsigned base = 0;
	for (unsigned i = 0; i < symbol; i++)
		base += 1U << (i < group ? 0 : i / group - 1);
	return base + read_bits(bits, symbol < group ? 0 : symbol / group - 1);
}

static size_t inflate_block(BitReader *bits, unsigned char *out, size_t length)
{
	static const unsigned order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
					 11, 4,  12, 3, 13, 2, 14, 1, 15};
	unsigned lengths[MAX_SYMBOLS] = {0};
	unsigned type = read_bits(bits, 2);
	if (type == 0) { /* Stored blocks are only ever empty. */
		read_bits(bits, -bits->bit % 8);
		REQUIRE(read_bits(bits, 32) == 0xffff0000);
		return length;
	}
	REQUIRE(type == 2);
	unsigned literal_count = read_bits(bits, 5) + 257, distance_count = read_bits(bits, 5) + 1;
	for (unsigned i = 0, count = read_bits(bits, 4) + 4; i < count; i++)
		lengths[order[i]] = read_bits(bits, 3);
	HuffmanCode first = build_code(lengths, 19);
	for (unsigned i = 0; i < literal_count + distance_count; i++)
		REQUIRE((lengths[i] = decode_symbol(bits, &first)) < 16);
	HuffmanCode literals = build_code(lengths, literal_count),
		    distances = build_code(lengths + literal_count, distance_count);
	for (unsigned symbol; (symbol = decode_symbol(bits, &literals)) != 256;) {
		unsigned run = symbol < 256    ? 1
			       : symbol == 285 ? 258
					       : 3 + decode_with_extra_bits(bits, symbol - 257, 4);
		unsigned distance = symbol < 256
					    ? 0
					    : 1 + decode_with_extra_bits(
							  bits, decode_symbol(bits, &distances), 2);
		REQUIRE(distance <= length && length + run < BUFFER_SIZE);
		for (; run--; length++)
			out[length] = distance ? out[length - distance] : (unsigned char)symbol;
	}
	return length;
}

static size_t read_uint32(const unsigned char *bytes)
{
	return (size_t)bytes[0] << 24 | (size_t)bytes[1] << 16 | (size_t)bytes[2] << 8 | bytes[3];
}

static void unfilter_row(unsigned char *row, const unsigned char *above, size_t bytes)
{
	REQUIRE(row[-1] == 4);
	for (size_t i = 0; i < bytes; i++) {
		int a = i < 3 ? 0 : row[i - 3], b = above ? above[i] : 0,
		    c = above && i >= 3 ? above[i - 3] : 0;
		int pa = abs(b - c), pb = abs(a - c), pc = abs(a + b - 2 * c);
		row[i] = (unsigned char)(row[i] + (pa <= pb && pa <= pc ? a : pb <= pc ? b : c));
	}
}

static size_t compute_adler32(const unsigned char *bytes, size_t count)
{
	size_t low = 1, high = 0;
	for (size_t i = 0; i < count; i++) {
		low = (low + bytes[i]) % 65521;
		high = (high + low) % 65521;
	}
	return high << 16 | low;
}

typedef struct {
	size_t width, height, left, top;
	bool is_blended; /* its transparent pixels leave the canvas unchanged */
} Frame;

typedef struct {
	unsigned *colours, transparent;
	size_t width, height;
} Canvas;

static void paint_frame(Canvas *canvas, Frame frame, const unsigned char *zlib)
{
	unsigned char *pixels = allocate_or_exit(BUFFER_SIZE, 1);
	size_t stride = 3 * frame.width + 1, length = 0;
	BitReader bits = {zlib + 2, 0};
	for (bool last = false; !last;) {
		last = read_bits(&bits, 1);
		length = inflate_block(&bits, pixels, length);
	}
	REQUIRE(length == frame.height * stride);
	REQUIRE(read_uint32(bits.bytes + (bits.bit + 7) / 8) == compute_adler32(pixels, length));
	REQUIRE(frame.left + frame.width <= canvas->width &&
		frame.top + frame.height <= canvas->height);
	for (size_t y = 0; y < frame.height; y++) {
		unsigned char *row = pixels + y * stride + 1;
		unfilter_row(row, y ? row - stride : NULL, 3 * frame.width);
		for (size_t x = 0; x < frame.width; x++) {
			unsigned colour =
				(unsigned)(row[3 * x] << 16 | row[3 * x + 1] << 8 | row[3 * x + 2]);
			if (!frame.is_blended || colour != canvas->transparent)
				canvas->colours[(frame.top + y) * canvas->width + frame.left + x] =
					colour;
		}
	}
	free(pixels);
}

static bool has_chunk_type(const unsigned char *chunk, const char *type)
{
	return !memcmp(chunk + 4, type, 4);
}

/* Paints the still image, and then that many frames. */
static void play_frames(Canvas *canvas, const unsigned char *file, unsigned long frames)
{
	unsigned char *zlib = allocate_or_exit(BUFFER_SIZE, 1);
	Frame frame = {canvas->width, canvas->height, 0, 0, false};
	size_t zlib_length = 0, sequence = 0;
	for (const unsigned char *chunk = file + 8;; chunk += read_uint32(chunk) + 12) {
		const unsigned char *data = chunk + 8;
		size_t length = read_uint32(chunk), skipped = has_chunk_type(chunk, "fdAT") ? 4 : 0;
		REQUIRE((size_t)(data - file) + length + 16 < BUFFER_SIZE);
		if (skipped || has_chunk_type(chunk, "fcTL"))
			REQUIRE(read_uint32(data) == sequence++);
		if (skipped || has_chunk_type(chunk, "IDAT")) {
			memcpy(zlib + zlib_length, data + skipped, length - skipped);
			zlib_length += length - skipped;
		} else if (has_chunk_type(chunk, "tRNS")) {
			canvas->transparent = (unsigned)(data[1] << 16 | data[3] << 8 | data[5]);
		} else if (has_chunk_type(chunk, "fcTL") || has_chunk_type(chunk, "IEND")) {
			paint_frame(canvas, frame, zlib);
			if (!frames-- || has_chunk_type(chunk, "IEND"))
				break;
			frame = (Frame){read_uint32(data + 4), read_uint32(data + 8),
					read_uint32(data + 12), read_uint32(data + 16), data[25]};
			zlib_length = 0;
		}
	}
	free(zlib);
}

int main(int argc, char **argv)
{
	unsigned char *file = allocate_or_exit(BUFFER_SIZE, 1);
	REQUIRE(fread(file, 1, BUFFER_SIZE, stdin) > 50 && !memcmp(file, "\x89PNG\r\n\x1a\n", 8));
	Canvas canvas = {.width = read_uint32(file + 16), .height = read_uint32(file + 20)};
	canvas.colours = allocate_or_exit(canvas.width * canvas.height, sizeof *canvas.colours);
	play_frames(&canvas, file, argc > 1 ? strtoul(argv[1], NULL, 10) : 0);
	printf("%zu %zu\n", canvas.width, canvas.height);
	for (size_t y = 0; y < canvas.height; y++)
		for (size_t x = 0; x < canvas.width; x++)
			printf("%zu %zu %06x\n", x, y, canvas.colours[y * canvas.width + x]);
	free(file);
	free(canvas.colours);
	return 0;
}
