/* Greedy matching through a hash table, then a Huffman code fitted to each block. */
#include "io/deflate.h"
#include "base/digits.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
	WINDOW_BYTES = 32768,
	MIN_MATCH_LENGTH = 5,
	MAX_MATCH_LENGTH = 258,
	HASH_BITS = 15,
	BLOCK_TOKENS = 1 << 15,
	END_OF_BLOCK = 256,
	LITERAL_CODES = 286,
	DISTANCE_CODES = 30,
	MAX_CODE_BITS = 15,
	ADLER_MODULUS = 65521,
};

/* A literal byte if `distance` is 0, else a copy of `value` bytes. */
typedef struct {
	uint16_t value, distance;
} Token;

typedef struct {
	ByteBuffer *out;
	uint64_t bits;
	unsigned count;
} BitWriter;

typedef struct {
	uint32_t counts[LITERAL_CODES];
	uint16_t words[LITERAL_CODES];
	uint8_t lengths[LITERAL_CODES];
} HuffmanCode;

/* A symbol, and the extra bits that pick a value within its range. */
typedef struct {
	unsigned symbol, extra, extra_bits;
} RangeSymbol;

static void put_bits(BitWriter *bits, unsigned value, unsigned count)
{
	bits->bits |= (uint64_t)value << bits->count;
	bits->count += count;
	store_word(byte_buffer_reserve(bits->out, 8), bits->bits);
	bits->out->length += bits->count / 8;
	bits->bits >>= bits->count & ~7U;
	bits->count %= 8;
}

/* Ranges double in size every 2^`steps_log` symbols. */
static RangeSymbol encode_range(unsigned offset, unsigned steps_log)
{
	unsigned extra_bits = offset >> steps_log > 1 ? find_highest_bit(offset) - steps_log : 0;
	return (RangeSymbol){(extra_bits << steps_log) + (offset >> extra_bits),
			     offset & ((1U << extra_bits) - 1), extra_bits};
}

static RangeSymbol encode_length(unsigned length)
{
	RangeSymbol symbol =
		length == MAX_MATCH_LENGTH ? (RangeSymbol){28, 0, 0} : encode_range(length - 3, 2);
	symbol.symbol += END_OF_BLOCK + 1;
	return symbol;
}

static size_t find_min_weight(const uint64_t *weights, size_t count)
{
	size_t best = 0;
	for (size_t i = 1; i < count; i++)
		best = weights[i] < weights[best] ? i : best;
	return best;
}

/* Huffman's algorithm, with no count below `min_count`. Returns the longest length. */
static unsigned compute_code_lengths(HuffmanCode *code, size_t symbol_count, uint32_t min_count)
{
	uint64_t weights[2 * LITERAL_CODES];
	uint16_t parents[2 * LITERAL_CODES] = {0};
	size_t node_count = symbol_count, leaf_count = 0;
	for (size_t i = 0; i < symbol_count; i++) {
		weights[i] = code->counts[i] ? MAX(code->counts[i], min_count) : UINT64_MAX;
		leaf_count += code->counts[i] > 0;
	}
	for (; leaf_count > 1; leaf_count--, node_count++) {
		weights[node_count] = 0;
		for (int side = 0; side < 2; side++) {
			size_t child = find_min_weight(weights, node_count);
			weights[node_count] += weights[child];
			weights[child] = UINT64_MAX;
			parents[child] = (uint16_t)node_count;
		}
	}
	unsigned max_length = 0;
	for (size_t i = 0; i < symbol_count; i++) {
		unsigned length = 0;
		for (size_t node = i; parents[node]; node = parents[node])
			length++;
		code->lengths[i] = (uint8_t)length;
		max_length = MAX(max_length, length);
	}
	return max_length;
}

static void build_code(HuffmanCode *code, size_t symbol_count)
{
	code->counts[0]++; /* A code needs two symbols to be complete. */
	code->counts[1]++;
	for (uint32_t min_count = 1;
	     compute_code_lengths(code, symbol_count, min_count) > MAX_CODE_BITS;)
		min_count *= 2;
	unsigned next = 0;
	for (unsigned length = 1; length <= MAX_CODE_BITS; length++, next *= 2)
		for (size_t i = 0; i < symbol_count; i++) {
			if (code->lengths[i] != length)
				continue;
			for (unsigned bit = 0; bit < length; bit++) /* highest bit first */
				code->words[i] |=
					(uint16_t)((next >> bit & 1) << (length - 1 - bit));
			next++;
		}
}

static void put_symbol(BitWriter *bits, const HuffmanCode *code, RangeSymbol symbol)
{
	put_bits(bits, code->words[symbol.symbol] | symbol.extra << code->lengths[symbol.symbol],
		 code->lengths[symbol.symbol] + symbol.extra_bits);
}

/* The two codes' lengths go out as four bits each: in their own code, 0 to 15 have length 4. */
static void put_codes(BitWriter *bits, const HuffmanCode *literals, const HuffmanCode *distances)
{
	put_bits(bits, LITERAL_CODES - 257, 5);
	put_bits(bits, DISTANCE_CODES - 1, 5);
	put_bits(bits, 19 - 4, 4);
	for (int i = 0; i < 19; i++)
		put_bits(bits, i < 3 ? 0 : 4, 3);
	for (size_t i = 0; i < LITERAL_CODES + DISTANCE_CODES; i++) {
		unsigned length = i < LITERAL_CODES ? literals->lengths[i]
						    : distances->lengths[i - LITERAL_CODES];
		for (int bit = 3; bit >= 0; bit--)
			put_bits(bits, length >> bit & 1, 1);
	}
}

static void put_block(BitWriter *bits, const Token *tokens, size_t count)
{
	HuffmanCode literals = {.counts[END_OF_BLOCK] = 1}, distances = {0};
	for (const Token *token = tokens; token < tokens + count; token++) {
		literals.counts[token->distance ? encode_length(token->value).symbol
						: token->value]++;
		if (token->distance)
			distances.counts[encode_range(token->distance - 1U, 1).symbol]++;
	}
	build_code(&literals, LITERAL_CODES);
	build_code(&distances, DISTANCE_CODES);
	put_bits(bits, 2U << 1, 3); /* not the last block, and with codes of its own */
	put_codes(bits, &literals, &distances);
	for (const Token *token = tokens; token < tokens + count; token++) {
		put_symbol(bits, &literals,
			   token->distance ? encode_length(token->value)
					   : (RangeSymbol){token->value, 0, 0});
		if (token->distance)
			put_symbol(bits, &distances, encode_range(token->distance - 1U, 1));
	}
	put_symbol(bits, &literals, (RangeSymbol){END_OF_BLOCK, 0, 0});
}

static Token find_next_token(const unsigned char *bytes, size_t position, size_t count,
			     uint32_t *hash_table)
{
	Token literal = {bytes[position], 0};
	if (count - position < sizeof(uint64_t))
		return literal;
	uint64_t start = load_word((const char *)bytes + position) << (64 - 8 * MIN_MATCH_LENGTH);
	uint32_t *slot = &hash_table[start * UINT64_C(0x9e3779b97f4a7c15) >> (64 - HASH_BITS)];
	size_t distance = position - *slot, length = 0;
	*slot = (uint32_t)position;
	if (!distance || distance > WINDOW_BYTES)
		return literal;
	size_t max_length = MIN(count - position, MAX_MATCH_LENGTH);
	const unsigned char *current = bytes + position, *match = current - distance;
	while (length + 8 <= max_length && !memcmp(current + length, match + length, 8))
		length += 8;
	while (length < max_length && current[length] == match[length])
		length++;
	return length < MIN_MATCH_LENGTH ? literal : (Token){(uint16_t)length, (uint16_t)distance};
}

static DeflatedPart compute_adler(const unsigned char *bytes, size_t count)
{
	uint64_t low = 0, high = 0;
	for (size_t i = 0; i < count;) {
		for (size_t end = MIN(count, i + 65536); i < end; i++)
			high += low += bytes[i];
		low %= ADLER_MODULUS;
		high %= ADLER_MODULUS;
	}
	return (DeflatedPart){(uint32_t)low, (uint32_t)high, (uint32_t)count};
}

/* A stored block with nothing in it, which ends on a whole byte. */
static void put_empty_block(BitWriter *bits, bool is_last)
{
	put_bits(bits, is_last, 3);
	put_bits(bits, 0, -bits->count % 8);
	put_bits(bits, 0xffff0000, 32);
}

void deflate_begin(ByteBuffer *out)
{
	byte_buffer_append(out, span_of("\x78\x01"));
}

DeflatedPart deflate_part(ByteBuffer *out, const unsigned char *bytes, size_t count)
{
	uint32_t *hash_table = allocate_zeroed(1 << HASH_BITS, sizeof *hash_table);
	Token *tokens = allocate(BLOCK_TOKENS, sizeof *tokens);
	BitWriter bits = {out, 0, 0};
	for (size_t position = 0; position < count;) {
		size_t token_count = 0;
		for (; token_count < BLOCK_TOKENS && position < count; token_count++) {
			tokens[token_count] = find_next_token(bytes, position, count, hash_table);
			position += tokens[token_count].distance ? tokens[token_count].value : 1;
		}
		put_block(&bits, tokens, token_count);
	}
	put_empty_block(&bits, false);
	free(tokens);
	free(hash_table);
	return compute_adler(bytes, count);
}

void deflate_end(ByteBuffer *out, const DeflatedPart *parts, size_t count)
{
	uint64_t low = 1, high = 0;
	for (size_t i = 0; i < count; i++) {
		high = (high + low * parts[i].bytes + parts[i].sum_of_sums) % ADLER_MODULUS;
		low = (low + parts[i].sum) % ADLER_MODULUS;
	}
	BitWriter bits = {out, 0, 0};
	put_empty_block(&bits, true);
	for (int shift = 24; shift >= 0; shift -= 8)
		put_bits(&bits, (unsigned)((high << 16 | low) >> shift & 0xff), 8);
}
