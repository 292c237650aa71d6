/* The lines and names in the rows of an edge table, and the graph that they describe. */
#ifndef IMPORT_LINE_TABLE_H
#define IMPORT_LINE_TABLE_H

#include "import/directions.h"
#include "import/graph_readers.h"
#include "stream/arc_lines.h"

/* A zeroed one is empty. */
typedef struct {
	EdgeShapes shapes;   /* one for each row, with its end points too */
	RowWeights *weights; /* see list_shape_weights */
	bool has_warned;
} LineRows;

/* Each may be NO_COLUMN. */
typedef struct {
	size_t geometry, name;
} LineColumns;

/* Adds the line and the name of the table's latest row, but not its ids or weight. */
void line_rows_add(LineRows *rows, Table *table, LineColumns columns);
void line_rows_free(LineRows *rows);

/*
 * The weights in each row's `edge` records. Call it before apply_directions. A two-way row needs
 * one record, or two if its directions differ in weight or another row joins the same vertices.
 */
RowWeights *list_shape_weights(Arcs *rows, const Directions *directions, bool is_undirected);
/* Gives the graph a row's shape and name. May reverse `interior`. */
void graph_add_shapes(GraphPart *graph, const Span ids[2], const RowWeights *weights, Span name,
		      PointList *interior);
/* For rows with ids. If the graph has no points, its vertices get the lines' end points. */
void attach_line_rows(const LineRows *rows, CoordinateKind kind, Document *document);

#endif
