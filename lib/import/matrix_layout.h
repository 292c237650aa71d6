/* Detects an adjacency matrix, and locates its header rows and vertex names. */
#ifndef IMPORT_MATRIX_LAYOUT_H
#define IMPORT_MATRIX_LAYOUT_H

#include "import/graph_readers.h"

typedef struct {
	size_t header_row_count; /* the titles, count and names before the first row of weights */
	const PreviewRow *names; /* of the columns; NULL if there are none */
	bool has_corner;         /* before those names */
	bool has_row_names;
	uint64_t vertex_count; /* 0 unless a header row declares it */
} MatrixLayout;

/* Returns false if the table is not a matrix. Fails if it is ambiguous. */
bool find_matrix_layout(Preview *preview, const GraphOptions *options, MatrixLayout *layout);

#endif
