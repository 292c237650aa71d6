/* Detects the format of a graph file, and reads it into one document. */
#ifndef IMPORT_GRAPH_FORMATS_H
#define IMPORT_GRAPH_FORMATS_H

#include "import/graph_readers.h"

/*
 * `line` is the first line that is not a comment, still unread; it is empty if there is none.
 * `options` may be NULL.
 */
void read_any_graph(Reader *reader, Span line, const GraphOptions *options, Document *document);
/* True if `line` can only begin a graph, so that other tools can reject the file early. */
bool is_graph_signature(Span line);
bool is_matrix_market_banner(Span line);

#endif
