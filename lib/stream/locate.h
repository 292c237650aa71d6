/* Finds the cell that the user has specified. */
#ifndef STREAM_LOCATE_H
#define STREAM_LOCATE_H

#include "base/string_list.h"
#include "graph/points.h"
#include "grid/map.h"

/* A vertex as it was typed, and the context for an error message. */
typedef struct {
	Span text;        /* an id, ROW,COL or @X,Y */
	const char *role; /* such as "the source" */
	SourceLocation location;
	bool is_silent; /* suppresses the message */
} VertexSpec;

/* Prints the role, the text and this reason. Returns NO_VERTEX. */
Vertex reject_spec(VertexSpec spec, const char *format, ...) PRINTF_LIKE(2, 3);

/* On failure, the next three call reject_spec, and return NO_VERTEX or false. */

/* With a `pitch` of 2, rows and columns count the rooms between walls. The cell may be a wall. */
Vertex find_cell(const Map *map, VertexSpec spec, uint32_t pitch);
Vertex find_traversable_cell(const Map *map, VertexSpec spec, uint32_t pitch);
/* For text that starts with @. */
bool parse_point(VertexSpec spec, Point *point);

/* Appends the traversable cell of each of `specs`, or fails. `spec` has their role and location. */
void require_cells(const Map *map, const StringList *specs, VertexSpec spec, uint32_t pitch,
		   Vertices *cells);
/* Fails if a cell is not traversable, and names it by row and column. */
void require_traversable(const Map *map, const Vertices *cells, const char *role,
			 SourceLocation location);

/* True if `text` is a vertex's number and not a name. 3.0 and 3e+00 are 3, but 03 is a name. */
bool parse_vertex_number(Span text, uint64_t *number);
/* An id in canonical form, so 7.0 is 7. A number is formatted in `digits`, of NUMBER_BYTES. */
Span normalise_vertex_id(Span text, char *digits);

#endif
