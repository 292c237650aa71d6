#include "stream/grid_lines.h"

#include "base/memory.h"
#include "base/threads.h"
#include "io/bulk.h"
#include "stream/float_digits.h"

#include <inttypes.h>
#include <stdlib.h>

void require_grid_size(const Reader *reader, uint64_t row_count, uint64_t col_count)
{
	if (!row_count || !col_count)
		reader_fail(reader, "a map needs at least one row and one column");
	if (MAX(row_count, col_count) > MAX_VERTICES || row_count * col_count > MAX_VERTICES)
		reader_fail(reader,
			    "%" PRIu64 " by %" PRIu64 " exceeds the limit of %" PRIu32 " cells",
			    row_count, col_count, MAX_VERTICES);
}

static void append_value(GridLines *lines, Span word, size_t field)
{
	const Reader *reader = lines->table->reader;
	Decimal number;
	double real;
	if (lines->values->count == lines->max_value_count)
		reader_fail(reader, "more than the %zu values that the header declares",
			    lines->max_value_count);
	if (is_no_data_text(word) || (lines->nodata_text && span_is(word, lines->nodata_text))) {
		decimals_push(lines->values, NULL_DECIMAL);
		return;
	}
	DecimalStatus status = table_parse_number(lines->table, word, &number);
	if (status == DECIMAL_OK && !is_no_data(decimal_to_double(number), lines->syntax.no_data))
		decimals_push(lines->values, number);
	else if (status == DECIMAL_OK ||
		 (parse_real(word, &real) && is_no_data(real, lines->syntax.no_data)))
		decimals_push(lines->values, NULL_DECIMAL);
	else if (status == DECIMAL_OVERFLOW)
		reader_fail(reader,
			    "value %zu, %.*s, is too large; if it means no data, give it as the "
			    "header's NODATA_value or write nan",
			    field, SPAN_ARGS(word));
	else if (!word.length)
		reader_fail(reader, "value %zu is missing; write * or nan for no data", field);
	else
		reader_fail(reader, "value %zu, '%.*s', is not a number", field, SPAN_ARGS(word));
}

void grid_lines_append_fields(GridLines *lines, size_t first, size_t end)
{
	for (size_t i = first; i < end; i++)
		append_value(lines, lines->table->row.items[i], i - first + 1);
}

bool grid_lines_scan_row(GridLines *lines, Span row)
{
	uint64_t line_count = 0;
	if (lines->syntax.width <= lines->max_value_count - lines->values->count &&
	    !lines->table->decimal_comma_line)
		BEST_KERNEL(scan_grid)(&lines->syntax, row, lines->values, &line_count);
	return line_count;
}

typedef struct {
	GridLines *lines;
	DecimalArray batches[MAX_THREADS];
} BulkContext;

static size_t parse_batch(void *context, unsigned worker, Span text, uint64_t *count)
{
	BulkContext *bulk = context;
	DecimalArray batch = bulk->batches[worker]; /* a copy, to avoid false sharing */
	batch = batch.entries ? batch : EMPTY_DECIMALS;
	size_t length = BEST_KERNEL(scan_grid)(&bulk->lines->syntax, text, &batch, count);
	bulk->batches[worker] = batch;
	return length;
}

static bool merge_batch(void *context, unsigned worker, bool keep)
{
	BulkContext *bulk = context;
	DecimalArray *batch = &bulk->batches[worker], *values = bulk->lines->values;
	bool fits = batch->count <= bulk->lines->max_value_count - values->count;
	if (keep && fits && bulk->lines->rounds_heights)
		round_height_batch(values, batch);
	if (keep && fits)
		decimals_move(values, batch);
	else
		decimals_free(batch);
	return fits;
}

void grid_lines_read_bulk(GridLines *lines)
{
	Table *table = lines->table;
	if (table_has_commas(table))
		return;
	BulkContext bulk = {.lines = lines};
	bulk_read(table->reader, &(BulkParser){&bulk, parse_batch, merge_batch});
	if (lines->values->decimals && !table->decimal_point_line)
		table->decimal_point_line = table->reader->line;
	free(bulk.batches[0].entries); /* bulk_read has discarded the others. */
}
