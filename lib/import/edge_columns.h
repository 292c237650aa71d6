/* Selects an edge list's columns: by the user's options, by its header, or by position. */
#ifndef IMPORT_EDGE_COLUMNS_H
#define IMPORT_EDGE_COLUMNS_H

#include "import/graph_readers.h"
#include "import/line_table.h"

/* True if one of the first rows names a from and a to column. */
bool has_edge_header(Preview *preview);
/* The header, which has no names if there is none. */
Header find_edge_header(Preview *preview, const GraphOptions *options);
/* Sets the columns of `lines` but for their count, or fails. Its table has skipped the header. */
void select_edge_columns(ArcLines *lines, const GraphOptions *options);

/* The header of a table that has lines and no endpoints. Otherwise its `roles` are NULL. */
Header find_line_header(Preview *preview, const GraphOptions *options);
void select_line_columns(ArcLines *lines, const GraphOptions *options);
LineColumns find_line_columns(const Header *header);
/* True for a table from OSMnx, whose oneway column only describes the street. */
bool has_row_per_arc(const Header *header, const GraphOptions *options);

#endif
