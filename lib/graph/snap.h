/* Matches a coordinate to the nearest point of an edge, or to the nearest vertex. */
#ifndef GRAPH_SNAP_H
#define GRAPH_SNAP_H

#include "graph/geometry.h"
#include "graph/segment_index.h"

/* A point on an edge. Direction 0 leaves ends[0], and direction 1 leaves ends[1]. */
typedef struct {
	Vertex ends[2];
	ArcId arcs[2];   /* NO_ARC_ID for a closed direction; both, for the vertex ends[0] */
	Cost offsets[2]; /* in each direction, the cost from the arc's tail to the point */
	double share;    /* of the edge's length, from ends[0] */
	double distance; /* from the coordinate that was snapped */
} EdgePosition;

typedef struct {
	const Geometry *geometry;
	/* The edges of large strongly connected components, which are preferred; and the others. */
	SegmentIndex indexes[2];
	Point min, max; /* the bounding box of the vertices */
	PointList line;
} Snapper;

Snapper snapper_new(const Geometry *geometry, bool to_vertices);
void snapper_free(Snapper *snapper);
/* False if nothing is within `max_distance`. */
bool snap_point(Snapper *snapper, Point point, double max_distance, EdgePosition *position);

static inline EdgePosition make_vertex_position(Vertex vertex)
{
	return (EdgePosition){{vertex, vertex}, .arcs = {NO_ARC_ID, NO_ARC_ID}};
}

static inline bool is_inside_edge(const EdgePosition *position)
{
	return position->arcs[0] != NO_ARC_ID || position->arcs[1] != NO_ARC_ID;
}

/* The same for all positions on one edge, and NO_ARC_ID at a vertex. */
static inline ArcId get_edge_id(const EdgePosition *position)
{
	return MIN(position->arcs[0], position->arcs[1]);
}

/* The cost from one position to another without leaving their edge, or NO_COST. */
static inline Cost get_direct_cost(const EdgePosition *from, const EdgePosition *to)
{
	if (!is_inside_edge(from) || get_edge_id(from) != get_edge_id(to))
		return NO_COST;
	size_t direction =
		to->share < from->share || (to->share == from->share && from->arcs[0] == NO_ARC_ID);
	return from->arcs[direction] == NO_ARC_ID
		       ? NO_COST
		       : to->offsets[direction] - from->offsets[direction];
}

#endif
