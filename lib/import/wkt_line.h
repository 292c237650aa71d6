/* LINESTRING and MULTILINESTRING in well-known text (WKT). */
#ifndef IMPORT_WKT_LINE_H
#define IMPORT_WKT_LINE_H

#include "graph/points.h"

/* Appends the line's points, with one whose x is NAN between its parts. False if it is invalid. */
bool parse_wkt_line(Span text, PointList *points);

#endif
