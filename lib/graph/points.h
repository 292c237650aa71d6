/* The coordinates of a graph's vertices, and lines between them. */
#ifndef GRAPH_POINTS_H
#define GRAPH_POINTS_H

#include "base/decimal_array.h"
#include "graph/names.h"

#define EARTH_RADIUS 6371008.8

typedef struct {
	double x, y;
} Point;

typedef struct {
	Point *items;
	size_t count, capacity;
} PointList;

/* In input order, and keyed by id, since vertices get their indexes only once all are known. */
typedef struct {
	NameList ids;
	DecimalArray x, y;
	bool is_geographic; /* longitude and latitude on Earth, not planar coordinates */
} Points;

#define EMPTY_POINTS ((Points){.x = EMPTY_DECIMALS, .y = EMPTY_DECIMALS})

static inline bool are_points_equal(Point a, Point b)
{
	return a.x == b.x && a.y == b.y;
}

/* To 9 decimals, or to the 15 digits that a double holds. */
Decimal round_coordinate(double value);
/* A numeric `id` must be in canonical form: 7, not 7.0. */
void points_add(Points *points, Span id, Decimal x, Decimal y);
void points_free(Points *points);

/* A new array with the vertex of each id: NO_VERTEX if there is none below `vertex_count`. */
Vertex *resolve_ids(const NameList *ids, const Names *names, Vertex vertex_count);
/* A new array with the point of each vertex, in which x is NAN if there is none. */
Point *points_index_by_vertex(const Points *points, const Names *names, Vertex vertex_count);

/* Euclidean; or, if `is_geographic`, along the great circle, in metres. */
double measure_distance(Point from, Point to, bool is_geographic);
/* On a globe, it goes the shorter way round. */
Point interpolate_point(Point from, Point to, double share, bool is_geographic);
double measure_polyline(const PointList *line, bool is_geographic);
/* Keeps the part of `line` between two shares of its length, with 0 <= start <= end <= 1. */
void cut_line(PointList *line, double start, double end, bool is_geographic);
void reverse_line(PointList *line);

#endif
