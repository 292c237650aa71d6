#include "stream/rows.h"

RowSyntax row_syntax_create(const char *kind, char separator, size_t column_count,
			    size_t vertex_column, size_t number_column)
{
	return (RowSyntax){kind,
			   separator,
			   column_count,
			   .vertex_count = 1,
			   {vertex_column},
			   .number_count = 1,
			   {number_column},
			   NO_DIRECTION_COLUMNS,
			   .highest = UINT64_MAX,
			   .header_keys = {UINT64_MAX, UINT64_MAX}};
}

bool read_buffered_rows(Reader *reader, const RowSyntax *syntax, const RowOutput *output)
{
	Span text = reader_peek_lines(reader);
	size_t byte_count = BEST_KERNEL(scan_rows)(syntax, text, output, &reader->line);
	reader_skip(reader, byte_count);
	return byte_count && byte_count == text.length;
}

void scan_points(Reader *reader, const char *kind, char separator, PointColumns columns,
		 Points *points)
{
	RowSyntax syntax = row_syntax_create(kind, separator, columns.count, columns.id, columns.x);
	syntax.number_columns[syntax.number_count++] = columns.y;
	RowOutput output = {.vertices = &points->ids, .numbers = {&points->x, &points->y}};
	while (read_buffered_rows(reader, &syntax, &output))
		continue;
}
