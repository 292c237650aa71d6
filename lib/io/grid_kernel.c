#include "io/scan.h"

#include "io/no_data.h"
#include "io/scan_number.h"

#include <math.h>

static ALWAYS_INLINE bool scan_cell(const GridSyntax *syntax, Span text, uint64_t non_digits,
				    NumberBuffer *numbers, size_t i)
{
	Decimal number = {0};
	double value = NAN;
	if (scan_integer(text.text, (unsigned)text.length, non_digits, &number.units))
		value = (double)number.units;
	else if (scan_any_decimal(text, non_digits, &number))
		value = number.decimals > 18
				? decimal_to_double(number)
				: (double)number.units / (double)pow10_int(number.decimals);
	else if (!is_no_data_text(text) &&
		 !(parse_real(text, &value) && is_no_data(value, syntax->no_data)))
		return false;
	bool is_null = isnan(value) || is_no_data(value, syntax->no_data);
	numbers->units[i] = is_null ? WIDE_NULL : number.units;
	numbers->decimals[i] = is_null ? 0 : (uint8_t)number.decimals;
	return true;
}

/* Turns the staged digits into numbers, and pushes them. */
static void push_digits(const GridSyntax *syntax, NumberBuffer *numbers, size_t count,
			DecimalArray *values)
{
	for (size_t i = 0; i < count; i++) {
		int32_t value = (int32_t)parse_digit_word((uint64_t)numbers->units[i]);
		numbers->units[i] = (float)value == syntax->no_data ? WIDE_NULL : value;
	}
	memset(numbers->decimals, 0, count);
	decimals_push_values(values, numbers->units, numbers->decimals, count);
}

/* Bit masks that classify 64 bytes. */
typedef struct {
	uint64_t non_digits;
	uint64_t starts, stops; /* of words: each one's first byte, and the one after its last */
	bool is_plain;          /* only digits and separators, and no word over 8 bytes */
} Window;

static ALWAYS_INLINE Window classify_window(const char *cursor, const char *end, char separator)
{
	uint64_t non_digits = ~mask_byte_range_64(cursor, '0', '9'),
		 separators = mask_equal_bytes(cursor, separator);
	if (separator == ' ')
		separators |= mask_equal_bytes(cursor, '\t');
	if (end - cursor < 64)
		separators |= UINT64_MAX << (end - cursor);
	uint64_t after_separator = separators << 1 | 1, long_runs = ~separators & ~separators >> 1;
	long_runs &= long_runs >> 2;
	long_runs &= long_runs >> 4;
	return (Window){non_digits, ~separators & after_separator, separators & ~after_separator,
			!((non_digits & ~separators) | (long_runs & long_runs >> 1))};
}

/*
 * Pushes the values of one line; on false, some of them may have been pushed. Digits are only
 * gathered for as long as the windows are plain. After that, each value is read as it comes.
 */
static bool scan_row(const GridSyntax *syntax, const char *cursor, const char *end,
		     DecimalArray *values)
{
	size_t buffered_count = 0, initial_count = values->count;
	bool is_plain = true;
	NumberBuffer numbers;
	if (syntax->separator != ' ' &&
	    (cursor == end || *cursor == syntax->separator || end[-1] == syntax->separator))
		return false;
	while (cursor < end) {
		Window window = classify_window(cursor, end, syntax->separator);
		uint64_t starts = window.starts, stops = window.stops;
		uint64_t unpaired_stops = stops & ~(starts >> 1) & UINT64_MAX >> 1;
		if (syntax->separator != ' ' &&
		    ((unpaired_stops && cursor + find_lowest_bit(unpaired_stops) != end) ||
		     (!(starts & 1) && *cursor == cursor[-1])))
			return false; /* an empty field */
		if (is_plain && !window.is_plain) {
			push_digits(syntax, &numbers, buffered_count, values);
			buffered_count = 0;
			is_plain = false;
		}
		for (; is_plain && stops; starts &= starts - 1, stops &= stops - 1)
			numbers.units[buffered_count++] = (int64_t)load_digits(
				cursor + find_lowest_bit(starts),
				find_lowest_bit(stops) - find_lowest_bit(starts));
		for (; stops; starts &= starts - 1, stops &= stops - 1) {
			unsigned start = find_lowest_bit(starts);
			if (!scan_cell(syntax,
				       (Span){cursor + start, find_lowest_bit(stops) - start},
				       window.non_digits >> start, &numbers, buffered_count++))
				return false;
		}
		if (starts & 1)
			return false; /* a word of 64 bytes or more */
		cursor += starts ? find_lowest_bit(starts) : 64;
		if (buffered_count < NUMBER_BUFFER_CAPACITY && cursor < end)
			continue;
		if (is_plain)
			push_digits(syntax, &numbers, buffered_count, values);
		else
			decimals_push_values(values, numbers.units, numbers.decimals,
					     buffered_count);
		buffered_count = 0;
		is_plain = true;
	}
	return !syntax->width || values->count - initial_count == syntax->width;
}

size_t KERNEL(scan_grid)(const GridSyntax *syntax, Span text, DecimalArray *values,
			 uint64_t *line_count)
{
	Span rest = text;
	while (rest.length) {
		Span after = rest, line = span_take_until(&after, '\n');
		size_t initial_count = values->count, prefix_length = syntax->letter ? 2 : 0;
		if (syntax->letter && (line.text[0] != syntax->letter || line.text[1] != ' '))
			break;
		if (!scan_row(syntax, line.text + prefix_length, line.text + line.length, values)) {
			values->count = initial_count;
			break;
		}
		rest = after;
		++*line_count;
	}
	return text.length - rest.length;
}
