/* The vertices' coordinates: a table of ids and coordinates, or a DIMACS .co file. */
#ifndef IMPORT_POINT_LIST_H
#define IMPORT_POINT_LIST_H

#include "io/reader.h"
#include "stream/document.h"

typedef enum { COORDINATES_UNKNOWN, COORDINATES_DEGREES, COORDINATES_PLANE } CoordinateKind;

/* Replaces the points of a graph whose arcs have been read. An unknown `kind` is detected. */
void point_list_read(const char *path, CoordinateKind kind, GraphPart *graph);
/* Two steps of that, for points from another source. */
void point_list_resolve_kind(Points *points, CoordinateKind kind, SourceLocation location);
/* Fails if a vertex has two points, or if no vertex has one. Warns if some have none. */
void point_list_match_vertices(GraphPart *graph, SourceLocation location);

#endif
