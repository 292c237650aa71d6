/* Files of queries: FROM TO lines, DIMACS .p2p and Moving AI .scen. */
#ifndef IMPORT_QUERIES_H
#define IMPORT_QUERIES_H

#include "stream/document.h"
#include "table/row_copy.h"

typedef enum { QUERIES_UNKNOWN, QUERIES_TABLE, QUERIES_DIMACS, QUERIES_SCENARIO } QueryFormat;

typedef struct {
	Table table;
	Reader *reader;      /* the table's */
	bool is_interactive; /* from standard input, to be answered as they arrive */
	QueryFormat format;
	const GraphPart *graph; /* the caller sets it before the first read */
	uint64_t count, declared_count;
	uint64_t map_rows, map_cols; /* that a scenario is for */
	StringList endpoints; /* two for each query; on line 0 if a live query has been refused */
	RowCopy copy;         /* of the same queries; the caller sets it before the first read */
} Queries;

Queries *queries_open(const char *path);
/*
 * Sets `endpoints` to all the queries of a file or, if they are live, to those that have arrived.
 * Longitudes and latitudes are transformed to the projection of `map`, which need not exist.
 * False, leaving a file's queries as they are, if there are no more.
 */
bool queries_read(Queries *queries, const Map *map);
void queries_close(Queries *queries);

#endif
