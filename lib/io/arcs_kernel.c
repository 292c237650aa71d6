/*
 * The fast path for the most common lines: two vertices of up to 8 digits, and a short weight. A
 * run of them goes through three stages, each a loop in which no line waits for the one before:
 * find the lines, copy their digits into words, and turn the words into numbers. The compiler
 * vectorises the last.
 */
#include "io/scan.h"
#include "io/scan_number.h"

/* A run of this length fits in the L1 cache, and its arrays map to different cache sets. */
enum { MAX_RUN_LINES = 160 };

/* Each word starts with its field, and may run on past it. */
typedef struct {
	const char *text;
	size_t count;
	uint32_t starts[MAX_RUN_LINES + MASK_BYTES + 1]; /* of each line, and then of the next */
	uint64_t tails[MAX_RUN_LINES], heads[MAX_RUN_LINES], weights[MAX_RUN_LINES];
	/* Where the separators are, after any letter. */
	uint64_t first_separators[MAX_RUN_LINES], second_separators[MAX_RUN_LINES];
	uint64_t errors[MAX_RUN_LINES]; /* not 0 if the line needs the general scanner */

	/* A decimal has the last 8 digits before its point in `weights`, and the rest here. */
	uint64_t signs[MAX_RUN_LINES];           /* 1 for a minus */
	uint64_t integer_lengths[MAX_RUN_LINES]; /* how many digits come before the point */
	uint64_t high_digits[MAX_RUN_LINES];     /* those that are not among the last 8 */
	uint64_t point_bytes[MAX_RUN_LINES];     /* the byte that should be the point */
	uint64_t fractions[MAX_RUN_LINES];       /* the digits after it */
} ShortArcs;

static ALWAYS_INLINE void find_lines(ShortArcs *run, Span text, size_t max_count)
{
	size_t count = 0, max_bit_count = 0, length = MIN(text.length, MASK_BYTES * max_count);
	run->starts[0] = 0;
	for (uint32_t cursor = 0; count < max_count && cursor < length; cursor += MASK_BYTES)
		count += list_bits(mask_equal_bytes(text.text + cursor, '\n'), cursor + 1,
				   run->starts + count + 1, &max_bit_count);
	while (run->starts[count] > length)
		count--;
	run->text = text.text;
	run->count = MIN(count, max_count);
}

/* `prefix_length` is the length of the letter and its blank. */
static ALWAYS_INLINE void split_lines(ShortArcs *run, char letter, size_t prefix_length,
				      char separator, char last_separator, bool has_decimals)
{
	const char *text = run->text;
	size_t i = 0;
	for (size_t count = run->count; i < count; i++) {
		/* NOLINTNEXTLINE(clang-analyzer-core.*): it cannot follow list_bits */
		const char *line = text + run->starts[i] + prefix_length;
		uint64_t non_digits = ~(uint64_t)mask_byte_range(line, '0', '9');
		size_t first = find_lowest_bit(non_digits),
		       second = find_lowest_bit(non_digits & (non_digits - 1));
		if (UNLIKELY((prefix_length && (line[-2] != letter || line[-1] != ' ')) ||
			     line[first] != separator || line[second] != last_separator))
			break;
		const char *weight = line + second + 1;
		run->tails[i] = load_word(line);
		run->heads[i] = load_word(line + first + 1);
		run->first_separators[i] = first;
		run->second_separators[i] = second;
		if (has_decimals) {
			size_t sign = *weight == '-',
			       integer = find_lowest_bit(non_digits >> (second + 1 + sign));
			weight += sign;
			run->signs[i] = sign;
			run->integer_lengths[i] = integer;
			run->point_bytes[i] = (unsigned char)weight[integer];
			run->high_digits[i] = load_word(weight);
			run->fractions[i] = load_word(weight + integer + 1);
			weight += MAX(integer, 8) - 8;
		}
		run->weights[i] = load_word(weight);
	}
	run->count = i;
}

/* Not 0 unless each byte is from 0 to 9. */
static ALWAYS_INLINE uint64_t check_digits(uint64_t digits)
{
	return (digits | (digits + REPEAT_BYTE(0x80 - 10))) & REPEAT_BYTE(0x80);
}

static ALWAYS_INLINE uint64_t get_weight_length(const ShortArcs *run, size_t prefix_length,
						size_t i)
{
	/* NOLINTNEXTLINE(clang-analyzer-core.*): it cannot follow list_bits */
	return run->starts[i + 1] - run->starts[i] - prefix_length - run->second_separators[i] - 2;
}

/* Not 0 if the vertex is too long or, since it starts with a zero, a name. */
static ALWAYS_INLINE uint64_t check_vertex(uint64_t word, uint64_t length)
{
	return (length - 1) >> 3 | ((word & 0xff) == '0' ? length - 1 : 0);
}

static ALWAYS_INLINE void convert_vertices(ShortArcs *restrict run, const ArcSyntax *syntax,
					   Vertex *restrict tails, Vertex *restrict heads)
{
	const Vertex lowest = syntax->min_vertex, range = syntax->max_vertex - lowest;
	for (size_t i = 0; i < run->count; i++) {
		uint64_t first = run->first_separators[i],
			 second = run->second_separators[i] - first - 1;
		Vertex tail = tails[i] = parse_digit_word(keep_first_bytes(run->tails[i], first));
		Vertex head = heads[i] = parse_digit_word(keep_first_bytes(run->heads[i], second));
		run->errors[i] = check_vertex(run->tails[i], first) |
				 check_vertex(run->heads[i], second) |
				 (MAX(tail - lowest, head - lowest) > range);
	}
}

/* Whole weights of up to 8 characters. */
static ALWAYS_INLINE void convert_integers(ShortArcs *restrict run, size_t prefix_length,
					   NumberBuffer *restrict numbers)
{
	for (size_t i = 0; i < run->count; i++) {
		uint64_t length = get_weight_length(run, prefix_length, i);
		uint64_t negative = (run->weights[i] & 0xff) == '-' ? UINT64_MAX : 0;
		uint64_t digits = keep_first_bytes(
			run->weights[i] ^ REPEAT_BYTE('0') ^ (negative & ('-' ^ '0')), length);
		run->errors[i] |=
			((length - 1) | (length - 1 + negative)) >> 3 | check_digits(digits);
		numbers->units[i] = (int64_t)((parse_digit_word(digits) ^ negative) - negative);
	}
	memset(numbers->decimals, 0, run->count);
}

/* All ones if a < b, for small numbers. A comparison would prevent vectorisation. */
static ALWAYS_INLINE uint64_t mask_if_less(uint64_t a, uint64_t b)
{
	return -((a - b) >> 63);
}

/* Weights of up to 10 digits, and 8 after a point. Each word is left with only its own digits. */
static ALWAYS_INLINE void trim_decimals(ShortArcs *restrict run, size_t prefix_length)
{
	for (size_t i = 0; i < run->count; i++) {
		uint64_t integer = run->integer_lengths[i],
			 after = get_weight_length(run, prefix_length, i) - run->signs[i] - integer;
		uint64_t has_point = mask_if_less(0, after),
			 decimal_count = (after - 1) & has_point,
			 is_long = mask_if_less(8, integer);
		/* Zero bytes follow these digits, and count as trailing zeros. */
		uint64_t fraction =
			keep_first_bytes(run->fractions[i] ^ REPEAT_BYTE('0'), decimal_count) >>
				(-8 * decimal_count & 63) &
			mask_if_less(0, decimal_count);
		run->fractions[i] = fraction;
		run->high_digits[i] = keep_first_bytes(run->high_digits[i], integer) & is_long;
		run->weights[i] = keep_first_bytes(run->weights[i], integer & ~is_long);
		run->errors[i] |= mask_if_less(integer, 1) | mask_if_less(10, integer) |
				  mask_if_less(8, decimal_count) |
				  ((run->point_bytes[i] ^ '.') & has_point) |
				  check_digits(fraction);
	}
}

/* They are staged at one scale, which is that of the longest fraction. */
static ALWAYS_INLINE void convert_decimals(const ShortArcs *restrict run,
					   NumberBuffer *restrict numbers)
{
	uint64_t all_fractions = 0;
	for (size_t i = 0; i < run->count; i++)
		all_fractions |= run->fractions[i];
	unsigned decimal_count = all_fractions ? find_highest_bit(all_fractions) / 8 + 1 : 0;
	uint32_t scale = (uint32_t)pow10_int((int)decimal_count);
	for (size_t i = 0; i < run->count; i++) {
		uint64_t integer = parse_digit_word(run->high_digits[i]) * UINT64_C(100000000) +
				   parse_digit_word(run->weights[i]);
		int64_t magnitude =
			(int64_t)(integer * scale + parse_digit_word(keep_first_bytes(
							    run->fractions[i], decimal_count)));
		numbers->units[i] = (magnitude ^ -(int64_t)run->signs[i]) + (int64_t)run->signs[i];
	}
	memset(numbers->decimals, (int)decimal_count, run->count);
}

static ALWAYS_INLINE size_t count_valid_lines(const ShortArcs *run)
{
	uint64_t any_error = 0;
	for (size_t i = 0; i < run->count; i++)
		any_error |= run->errors[i];
	size_t count = any_error ? 0 : run->count;
	while (any_error && !run->errors[count])
		count++;
	return count;
}

static ALWAYS_INLINE void convert_lines(ShortArcs *run, const ArcSyntax *syntax, bool has_decimals,
					ArcBatch *batch, NumberBuffer *numbers)
{
	size_t prefix_length = syntax->letter ? 2 : 0;
	if (prefix_length) /* Two calls, so that each loop is compiled for one kind of line. */
		split_lines(run, syntax->letter, 2, ' ', ' ', has_decimals);
	else
		split_lines(run, 0, 0, syntax->separator,
			    (char)(syntax->is_weighted ? syntax->separator : '\n'), has_decimals);
	convert_vertices(run, syntax, batch->tails.items + batch->tails.count,
			 batch->heads.items + batch->heads.count);
	if (has_decimals)
		trim_decimals(run, prefix_length);
	else if (syntax->is_weighted)
		convert_integers(run, prefix_length, numbers);
	for (size_t i = 0; !syntax->is_weighted && i < run->count; i++)
		number_buffer_set(numbers, i, (Decimal){.units = 1});
	run->count = count_valid_lines(run);
	if (has_decimals)
		convert_decimals(run, numbers);
}

size_t KERNEL(scan_arcs)(const ArcSyntax *shared, Span text, ArcBatch *batch, uint64_t *line_count)
{
	const ArcSyntax syntax = *shared;
	Span rest = text;
	ShortArcs run;
	NumberBuffer numbers;
	bool has_decimals = false;
	/* Runs start short, so that an early irregular line wastes little work. */
	for (size_t max_count = 1; rest.length; max_count = MIN(8 * max_count, MAX_RUN_LINES)) {
		LIST_RESERVE(&batch->tails, batch->tails.count + MAX_RUN_LINES);
		LIST_RESERVE(&batch->heads, batch->heads.count + MAX_RUN_LINES);
		find_lines(&run, rest, max_count);
		if (has_decimals)
			convert_lines(&run, &syntax, true, batch, &numbers);
		else
			convert_lines(&run, &syntax, false, batch, &numbers);
		if (!run.count && (has_decimals || !syntax.is_weighted))
			break;
		has_decimals |= !run.count;
		decimals_push_values(&batch->weights, numbers.units, numbers.decimals, run.count);
		batch->tails.count += run.count;
		batch->heads.count += run.count;
		*line_count += run.count;
		/* NOLINTNEXTLINE(clang-analyzer-core.*): it cannot follow list_bits */
		rest = span_skip(rest, run.starts[run.count]);
	}
	return text.length - rest.length;
}
