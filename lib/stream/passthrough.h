/* For a stage that changes one part of a document: what it keeps of the rest, and what it drops. */
#ifndef STREAM_PASS_ON_H
#define STREAM_PASS_ON_H

#include "io/writer.h"
#include "stream/document.h"

/* Fails unless the document has a maze and no arcs, and takes off all that a search left on it. */
void reset_maze_document(Document *document);
/* Writes such a document whole. It can only be freed afterwards: its maze may be lost. */
void pass_through_maze(Writer *out, Document *document);

/* These write, after stream_begin, the parts that it leaves out. The document must have a map. */
void pass_through_graph(Writer *out, Document *document);
void pass_through_answers(Writer *out, Document *document);

#endif
