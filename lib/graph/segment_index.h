/* A spatial index that finds the line segment nearest to a point. */
#ifndef GRAPH_SEGMENT_INDEX_H
#define GRAPH_SEGMENT_INDEX_H

#include "graph/points.h"

/* Planar coordinates with a z of 0; or a position on the Earth's sphere, in metres. */
typedef struct {
	double xyz[3];
} Vector;

typedef struct {
	Vector from, to;
	Vertex tail;
	uint32_t arc, index; /* for the caller; of equally near segments, the least wins */
} Segment;

typedef struct {
	Vector min, max;
} Box;

/* It starts zeroed. Append the segments, and then call segment_index_build. */
typedef struct {
	Segment *items;
	size_t count, capacity;
	Box *boxes; /* a complete binary tree, with its root at index 1 */
	size_t leaf_count;
	/* From coordinates to the cells of the curve by which the segments are sorted. */
	Vector origin;
	double scale;
	size_t narrowest_axis;
} SegmentIndex;

typedef struct {
	const Segment *segment; /* NULL if none is within the distance */
	double share;           /* of the way along it */
} SegmentMatch;

Vector to_vector(Point point, bool is_geographic);
void segment_index_build(SegmentIndex *index);
SegmentMatch segment_index_find(const SegmentIndex *index, Vector point, double max_distance);
/* Points are found several times faster in the order of these keys. */
uint64_t segment_index_get_key(const SegmentIndex *index, Vector point);
void segment_index_free(SegmentIndex *index);

#endif
