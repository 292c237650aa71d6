/* The fast path for tables of any shape: from each row it takes a few vertices and numbers. */
#ifndef STREAM_ROWS_H
#define STREAM_ROWS_H

#include "base/cpu.h"
#include "graph/points.h"
#include "io/reader.h"
#include "table/oneway.h"

/* Wider tables are left to the general parser. */
enum { MAX_SCANNED_COLUMNS = 256, MAX_NUMBER_COLUMNS = 3 };

typedef struct {
	const char *kind; /* if not NULL, how each line starts, such as "point " */
	char separator;
	size_t column_count; /* in each row, counting its kind */
	size_t vertex_count, vertex_columns[2];
	size_t number_count, number_columns[MAX_NUMBER_COLUMNS]; /* NO_COLUMN gives 1 */
	DirectionColumns directions; /* its cost columns are among the numbers */
	NameKey lowest, highest;     /* that a vertex may have */
	NameKey header_keys[2];      /* a row whose first vertex has one may be a repeated header */
} RowSyntax;

/* Where the rows' vertices, numbers and Directions go. */
typedef struct {
	NameList *vertices;
	DecimalArray *numbers[MAX_NUMBER_COLUMNS];
	ByteBuffer *directions;
} RowOutput;

/* Takes lines until one is not plain, adds to `*line_count`, and returns the bytes taken. */
typedef size_t RowScan(const RowSyntax *syntax, Span text, const RowOutput *output,
		       uint64_t *line_count);

DECLARE_KERNEL(RowScan, scan_rows);

/* A syntax that takes one vertex and one number, and rejects no vertex. */
RowSyntax row_syntax_create(const char *kind, char separator, size_t column_count,
			    size_t vertex_column, size_t number_column);
/* Takes plain rows from those that the reader holds. True if more may follow. */
bool read_buffered_rows(Reader *reader, const RowSyntax *syntax, const RowOutput *output);

typedef struct {
	size_t id, x, y;
	size_t count;
} PointColumns;

/* Reads points up to the first row that is not plain. */
void scan_points(Reader *reader, const char *kind, char separator, PointColumns columns,
		 Points *points);

#endif
