/*
 * Finds the fields of a run of rows, 64 bytes at a time. A running XOR over the mask of the quotes
 * marks the quoted bytes, and the separators that are left are the ends of the fields, so a column
 * that is not needed costs almost nothing (Langdale and Lemire, Parsing Gigabytes of JSON per
 * Second, 2019). The run ends before the first row that fields_split might read differently.
 */
#ifndef STREAM_SPLIT_ROWS_H
#define STREAM_SPLIT_ROWS_H

#include "io/scan_number.h"

enum { RUN_FIELDS = 2048, RUN_BYTES = 1 << 14 }; /* so that a run stays in the fastest cache */

typedef struct {
	const char *text;
	size_t count, columns;
	uint32_t fields[RUN_FIELDS + MASK_BYTES + 1]; /* where each starts */
} Rows;

/* The masks of a block of text. */
typedef struct {
	uint64_t line_ends, field_ends, quoted, closing_quotes;
	uint64_t any_quotes; /* not 0 once a run has had one, so that the test of it is predicted */
	uint64_t irregular;  /* bytes that make their row not plain */
} BlockMasks;

/* Shifts `mask` by one byte, and carries in the last bit of the previous block. */
static ALWAYS_INLINE uint64_t shift_mask(uint64_t mask, uint64_t previous)
{
	return mask << 1 | previous >> (MASK_BYTES - 1);
}

static ALWAYS_INLINE BlockMasks classify_block(const char *text, char separator,
					       BlockMasks previous)
{
	BlockMasks masks = {.line_ends = mask_equal_bytes(text, '\n')};
	uint64_t quotes = mask_equal_bytes(text, '"');
	masks.field_ends = mask_equal_bytes(text, separator) | masks.line_ends;
	masks.any_quotes = previous.any_quotes | quotes;
	if (masks.any_quotes) {
		masks.quoted = compute_prefix_xor(quotes) ^ -(previous.quoted >> (MASK_BYTES - 1));
		masks.field_ends &= ~masks.quoted;
		masks.closing_quotes = quotes & ~masks.quoted;
		uint64_t opening = quotes & masks.quoted;
		uint64_t after_closing = shift_mask(masks.closing_quotes, previous.closing_quotes);
		uint64_t after_end = shift_mask(masks.field_ends, previous.field_ends);
		masks.irregular = (opening & ~(after_end | after_closing)) |
				  (after_closing & ~(masks.field_ends | opening)) |
				  (masks.line_ends & masks.quoted);
	}
	if (separator == ' ') /* Runs of blanks, and tabs, would count as one separator. */
		masks.irregular |=
			(masks.field_ends & shift_mask(masks.field_ends, previous.field_ends)) |
			mask_equal_bytes(text, '\t');
	return masks;
}

static ALWAYS_INLINE bool is_line_end(const Rows *rows, size_t field)
{
	/* NOLINTNEXTLINE(clang-analyzer-core.*): it cannot follow how list_bits fills the array */
	return rows->text[rows->fields[field + 1] - 1] == '\n';
}

/* How many of the rows come before the first with too many or too few fields. */
static ALWAYS_INLINE size_t count_complete_rows(const Rows *rows, size_t fields, size_t line_ends)
{
	size_t count = 0, columns = rows->columns;
	for (size_t last = columns - 1; last < fields && is_line_end(rows, last); last += columns)
		count++;
	if (count == line_ends) /* Then no line ends anywhere else. */
		return count;
	for (size_t row = 0; row < count; row++)
		for (size_t column = 0; column + 1 < columns; column++)
			if (is_line_end(rows, row * columns + column))
				return row;
	return count;
}

/* Splits up to `max_rows` rows of `columns` fields. */
static NEVER_INLINE void split_rows(Rows *restrict rows, Span text, char separator, size_t columns,
				    size_t max_rows)
{
	size_t fields = 0, line_ends = 0, max_bit_count = 0;
	BlockMasks masks = {.field_ends = UINT64_MAX};
	size_t length = MIN(text.length, RUN_BYTES),
	       max_fields = MIN(max_rows * columns, RUN_FIELDS);
	rows->fields[0] = 0;
	for (uint32_t offset = 0; offset < length && fields < max_fields; offset += MASK_BYTES) {
		masks = classify_block(text.text + offset, separator, masks);
		if (UNLIKELY(masks.irregular || length - offset < MASK_BYTES)) {
			uint64_t stops =
				masks.irregular |
				(length - offset < MASK_BYTES ? UINT64_C(1) << (length - offset)
							      : 0);
			masks.line_ends &= (stops - 1) & ~stops;
			masks.field_ends &= (stops - 1) & ~stops;
			max_fields = 0;
		}
		line_ends += count_bits(masks.line_ends);
		fields += list_bits(masks.field_ends, offset + 1, rows->fields + fields + 1,
				    &max_bit_count);
	}
	rows->text = text.text;
	rows->columns = columns;
	rows->count = count_complete_rows(rows, fields, line_ends);
	rows->count = MIN(rows->count, max_rows);
}

static ALWAYS_INLINE size_t get_row_offset(const Rows *rows, size_t row)
{
	return rows->fields[row * rows->columns];
}

/* One field of each row. */
typedef struct {
	const char *text;
	const uint32_t *starts;
	size_t stride;
} Column;

static ALWAYS_INLINE Column get_column(const Rows *rows, size_t column)
{
	return (Column){rows->text, rows->fields + column, rows->columns};
}

/* The field without its quotes. It may still be padded with blanks. */
static ALWAYS_INLINE Span get_field(Column column, size_t row)
{
	const uint32_t *start = column.starts + row * column.stride;
	Span field = {column.text + start[0], start[1] - start[0] - 1};
	return *field.text == '"' ? (Span){field.text + 1, field.length - 2} : field;
}

#endif
