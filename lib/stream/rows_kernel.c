/*
 * Splits a run of rows, and then reads one column of them at a time, in a short loop of its own.
 * Each loop truncates the run at the first field that the general parser might read differently.
 */
#include "stream/rows.h"

#include "stream/locate.h"
#include "stream/split_rows.h"

static ALWAYS_INLINE uint64_t mask_non_digits(Span text)
{
	return ~(uint64_t)mask_byte_range(text.text, '0', '9');
}

/* False if the name has a quote, a control or what may be a no-break space. */
static bool is_plain_name(Span name)
{
	for (size_t i = 0; i < name.length; i += 32) {
		uint64_t in_name = (UINT64_C(1) << MIN(name.length - i, 32)) - 1;
		const char *text = name.text + i;
		uint64_t irregular =
			(~mask_byte_range(text, ' ', '~') | mask_byte_range(text, '"', '"')) &
			in_name;
		for (; irregular; irregular &= irregular - 1) {
			unsigned char byte = (unsigned char)text[find_lowest_bit(irregular)];
			if (byte < 0x80 || byte == 0xc2)
				return false;
		}
	}
	return name.length > 0;
}

/* The key of a name, or of a number that is padded or has an unusual format. */
static ALWAYS_INLINE bool scan_name(Span text, NameKey *key)
{
	NameKey number;
	text = span_trim(text);
	if (!is_plain_name(text))
		return false;
	*key = is_digit(*text.text) && parse_vertex_number(text, &number) ? number
									  : get_name_key(text);
	return true;
}

/* Reads numbers such as 7, 7.0 and 7.000e+00, but not 007, which is a name. */
static ALWAYS_INLINE bool scan_id(Span text, NameKey *key)
{
	uint64_t non_digits = mask_non_digits(text);
	unsigned digits = find_lowest_bit(non_digits);
	Decimal number;
	if (UNLIKELY(digits - 1 >= MAX_SCANNED_DIGITS - 1 || (*text.text == '0' && digits > 1)))
		return false;
	if (digits == text.length) {
		*key = scan_digits(text.text, digits);
		return true;
	}
	if (text.text[digits] != '.' || !scan_decimal(text, non_digits, &number) || number.decimals)
		return false;
	*key = (NameKey)number.units;
	return true;
}

/* True unless the line is of another kind, or may be a comment or indented. */
static ALWAYS_INLINE bool has_plain_start(const RowSyntax *syntax, const char *line)
{
	if (!syntax->kind)
		return *line != '#' && *line != '%' && !is_blank(*line);
	for (const char *kind = syntax->kind; *kind; kind++)
		if (*line++ != *kind)
			return false;
	return true;
}

/* Each of these reads a column up to row `count`, and returns the row at which it stopped. */

/* The common formats have a loop that calls nothing, and so keeps its constants in registers. */
static NEVER_INLINE size_t scan_ids(Column column, size_t row, size_t count, NameKey *restrict keys)
{
	while (row < count && scan_id(get_field(column, row), &keys[row]))
		row++;
	return row;
}

static size_t scan_vertices(Column column, size_t count, NameKey *restrict keys)
{
	for (size_t row = 0; row < count; row++) {
		if (is_digit(*get_field(column, row).text))
			row = scan_ids(column, row, count, keys);
		if (row < count && !scan_name(get_field(column, row), &keys[row]))
			return row;
	}
	return count;
}

static NEVER_INLINE size_t scan_common_numbers(Column column, size_t row, size_t count,
					       NumberBuffer *restrict numbers)
{
	for (; row < count; row++) {
		Span text = get_field(column, row);
		uint64_t non_digits = mask_non_digits(text);
		Decimal number = {0};
		if (find_lowest_bit(non_digits) == text.length && text.length - 1 < 16)
			number.units =
				(int64_t)parse_sixteen_digits(text.text, (unsigned)text.length);
		else if (!scan_decimal(text, non_digits, &number))
			break;
		number_buffer_set(numbers, row, number);
	}
	return row;
}

static size_t scan_numbers(Column column, size_t count, DecimalArray *array, NumberBuffer *numbers)
{
	for (size_t row = 0; (row = scan_common_numbers(column, row, count, numbers)) < count;
	     row++) {
		Span text = span_trim(get_field(column, row));
		Decimal number;
		if (!scan_any_decimal(text, mask_non_digits(text), &number))
			return row;
		number_buffer_set(numbers, row, number);
		array->is_rounded |= number.is_rounded;
	}
	return count;
}

static size_t scan_directions(const Rows *rows, size_t count, DirectionColumns columns,
			      ByteBuffer *directions)
{
	Column oneway = get_column(rows, columns.oneway);
	for (size_t row = 0; row < count; row++) {
		Span text = get_field(oneway, row), junction = {"", 0};
		if (columns.junction != NO_COLUMN)
			junction = span_trim(get_field(get_column(rows, columns.junction), row));
		Direction direction = parse_oneway(span_trim(text), junction, columns.style);
		if (direction == DIRECTION_NONE || span_contains(junction, '\xa0') ||
		    (columns.style == STYLE_TYPE && span_contains(text, '\xa0')))
			return row;
		byte_buffer_append_byte(directions, (char)direction);
	}
	return count;
}

static ALWAYS_INLINE bool is_rejected(const RowSyntax *syntax, NameKey key, bool is_first_column)
{
	bool is_header = (key == syntax->header_keys[0]) | (key == syntax->header_keys[1]);
	return (key - syntax->lowest > syntax->highest - syntax->lowest) |
	       (is_header & is_first_column);
}

static size_t count_allowed(const RowSyntax *syntax, const NameKey *keys, size_t count,
			    bool is_first_column)
{
	uint64_t any_rejected = 0;
	for (size_t row = 0; row < count; row++)
		any_rejected |= is_rejected(syntax, keys[row], is_first_column);
	size_t row = any_rejected ? 0 : count;
	while (any_rejected && !is_rejected(syntax, keys[row], is_first_column))
		row++;
	return row;
}

/* Adds each row's keys to the list, and the text of those that are no numbers. */
static ALWAYS_INLINE void add_vertices(const Rows *rows, size_t count, const size_t *columns,
				       size_t stride, NameKey keys[][NUMBER_BUFFER_CAPACITY],
				       NameList *list)
{
	LIST_RESERVE(list, list->count + count * stride + 1);
	NameKey *restrict items = list->items + list->count, all_bits = 0;
	list->count += count * stride;
	for (size_t row = 0; row < count; row++)
		for (size_t i = 0; i < stride; i++)
			all_bits |= items[row * stride + i] = keys[i][row];
	for (size_t row = 0; all_bits >= TEXT_KEY && row < count; row++)
		for (size_t i = 0; i < stride; i++)
			name_list_add_text(list, keys[i][row],
					   span_trim(get_field(get_column(rows, columns[i]), row)));
}

/* Returns the count of rows taken. The other rows add nothing to `output`. */
static size_t scan_columns(const RowSyntax *syntax, const Rows *rows, const RowOutput *output)
{
	NameKey keys[2][NUMBER_BUFFER_CAPACITY];
	NumberBuffer stages[MAX_NUMBER_COLUMNS];
	size_t count = 0;
	while (count < rows->count &&
	       has_plain_start(syntax, rows->text + get_row_offset(rows, count)))
		count++;
	for (size_t i = 0; i < syntax->vertex_count; i++) {
		count = scan_vertices(get_column(rows, syntax->vertex_columns[i]), count, keys[i]);
		count = count_allowed(syntax, keys[i], count, !i);
	}
	for (size_t i = 0; i < syntax->number_count; i++) {
		if (syntax->number_columns[i] != NO_COLUMN) {
			count = scan_numbers(get_column(rows, syntax->number_columns[i]), count,
					     output->numbers[i], &stages[i]);
			continue;
		}
		for (size_t row = 0; row < count; row++)
			number_buffer_set(&stages[i], row, (Decimal){.units = 1});
	}
	if (syntax->directions.oneway != NO_COLUMN)
		count = scan_directions(rows, count, syntax->directions, output->directions);
	/* Two calls, so that each loop is compiled for one stride. */
	if (syntax->vertex_count == 2)
		add_vertices(rows, count, syntax->vertex_columns, 2, keys, output->vertices);
	else
		add_vertices(rows, count, syntax->vertex_columns, 1, keys, output->vertices);
	for (size_t i = 0; i < syntax->number_count; i++)
		decimals_push_values(output->numbers[i], stages[i].units, stages[i].decimals,
				     count);
	return count;
}

size_t KERNEL(scan_rows)(const RowSyntax *syntax, Span text, const RowOutput *output,
			 uint64_t *line_count)
{
	Span rest = text;
	Rows rows;
	/* The first runs are short, so that little is wasted if an irregular line comes soon. */
	for (size_t max_rows = 1; syntax->column_count <= MAX_SCANNED_COLUMNS;
	     max_rows = MIN(4 * max_rows, NUMBER_BUFFER_CAPACITY)) {
		split_rows(&rows, rest, syntax->separator, syntax->column_count, max_rows);
		size_t count = scan_columns(syntax, &rows, output);
		rest = span_skip(rest, get_row_offset(&rows, count));
		*line_count += count;
		if (!count || count < rows.count)
			break;
	}
	return text.length - rest.length;
}
