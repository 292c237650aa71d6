/* Parses lines of raster values, for the stream and for imported formats. */
#ifndef STREAM_GRID_LINES_H
#define STREAM_GRID_LINES_H

#include "io/no_data.h"
#include "io/scan.h"
#include "table/table.h"

typedef struct {
	Table *table; /* the reader, the separator, and the decimal marks seen */
	DecimalArray *values;
	GridSyntax syntax;
	size_t max_value_count;  /* the capacity of the grid, in values */
	const char *nodata_text; /* one more word for no data, or NULL */
	bool rounds_heights;     /* batch by batch: see float_digits.h */
} GridLines;

/* Adds the latest row's fields from `first` to the one before `end`, or fails. */
void grid_lines_append_fields(GridLines *lines, size_t first, size_t end);
/* The fast path for one row of `syntax.width` plain numbers. Returns false for any other row. */
bool grid_lines_scan_row(GridLines *lines, Span row);
/* Takes the plain lines that follow, in bulk. */
void grid_lines_read_bulk(GridLines *lines);

/* Fails unless a grid of this size is within the limits. */
void require_grid_size(const Reader *reader, uint64_t row_count, uint64_t col_count);

#endif
