/* What a command keeps of a table's rows, besides their locations. */
#ifndef TABLE_ROW_COPY_H
#define TABLE_ROW_COPY_H

#include "table/table.h"

/* The caller sets the first three fields, and zeroes the rest. */
typedef struct {
	bool keeps_rows;
	const char *demand_column; /* a name or number, or NULL */
	size_t first_column;       /* the columns before it are not the user's */
	Writer header;             /* as CSV; empty if the table has none */
	StringList rows;           /* as CSV, if there is a header */
	size_t demand_index;
	struct {
		double *items;
		size_t count, capacity;
	} demands;
	Writer scratch;
} RowCopy;

/* Fails if the demand column is not in `header`. */
void row_copy_begin(RowCopy *copy, Header header);
/* Adds the table's latest row, cut or padded to the header's width. */
void row_copy_add(RowCopy *copy, Table *table);
void row_copy_free(RowCopy *copy);

#endif
