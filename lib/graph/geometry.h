/* The attributes of arcs: a polyline and a name for each. A graph without them pays nothing. */
#ifndef GRAPH_GEOMETRY_H
#define GRAPH_GEOMETRY_H

#include "base/string_list.h"
#include "graph/csr.h"
#include "graph/points.h"

typedef struct {
	size_t first_point, point_count; /* its interior points, from tail to head */
	double weight;                   /* distinguishes parallel arcs */
} EdgeShape;

/* A zeroed one is empty. A shape also serves the opposite arc, unless that has its own. */
typedef struct {
	EdgeShape *items;
	size_t count, capacity;
	NameList ids; /* the tail and the head of each */
	StringList names;
	PointList points;
} EdgeShapes;

void edge_shapes_free(EdgeShapes *shapes);

typedef struct {
	const Csr *csr;
	Point *points; /* by vertex, as from points_index_by_vertex */
	bool is_geographic;
	const EdgeShapes *shapes;
	uint32_t *arc_shapes; /* by ArcId: 0, or 2 + 2 * shape + is_reversed; may be NULL */
} Geometry;

/*
 * Matches shapes to arcs by their vertices and then their weights, so the order of the arcs does
 * not matter. If an edit has made parallel arcs ambiguous, they are straight.
 */
Geometry geometry_new(const Csr *csr, const Names *names, const Points *points,
		      const EdgeShapes *shapes);
void geometry_free(Geometry *geometry);

/* An arc's interior points are first[0], first[stride] and so on. */
typedef struct {
	const Point *first;
	ptrdiff_t count, stride;
} ArcInterior;

ArcInterior geometry_get_interior(const Geometry *geometry, ArcId arc);
/* Sets `line` to the arc's points, with both ends. */
void geometry_get_line(const Geometry *geometry, Vertex tail, ArcId arc, PointList *line);
/* Empty if it has none. */
Span geometry_get_name(const Geometry *geometry, ArcId arc);
double geometry_measure_arc(const Geometry *geometry, Vertex tail, ArcId arc);
/* The lightest arc along the line of `arc`, in its direction or the opposite; or NO_ARC_ID. */
ArcId geometry_find_twin(const Geometry *geometry, Vertex tail, ArcId arc, bool is_opposite);
/* True for at least one arc of each edge, and for only one if it has no duplicates. */
bool geometry_is_edge_start(const Geometry *geometry, Vertex tail, ArcId arc);

#endif
