/* The reader of each graph format. Each consumes its whole input, or fails. */
#ifndef IMPORT_GRAPH_READERS_H
#define IMPORT_GRAPH_READERS_H

#include "import/point_list.h"
#include "stream/arc_lines.h"

typedef enum { FORM_AUTO, FORM_EDGES, FORM_COUNTED, FORM_MATRIX, FORM_LINES } GraphForm;

/* Command-line options for a graph file. An empty span is an option that was not given. */
typedef struct {
	GraphForm form;
	Span from, to, weight; /* columns, by name or by number from 1; a weight of 0 is none */
	Span no_arc;           /* the weight that marks a missing arc */
	bool is_undirected;    /* ignore the directions in the file */
	bool is_directed, is_mirrored; /* --directed and --mirror */
	const char *points_file;       /* or NULL */
	CoordinateKind coordinates;
	bool keeps_lines; /* read a column of lines, with any names */
	bool keeps_names; /* read names even if there are no lines */
} GraphOptions;

void read_dimacs(ArcLines *lines);
void read_matrix_market(ArcLines *lines);

/* These inspect the first rows of a table. A result of false means that nothing was consumed. */
void reject_unsupported_formats(Preview *preview);
bool read_networkx_list(ArcLines *lines, const GraphOptions *options);
bool read_adjacency_matrix(Table *table, const GraphOptions *options, Arcs *arcs);
bool read_line_layer(ArcLines *lines, const GraphOptions *options, Document *document);
/* It reads the points file too, if it has lines or names to attach. */
void read_edge_list(ArcLines *lines, const GraphOptions *options, Document *document);

#endif
