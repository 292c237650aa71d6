/*
 * A packed R-tree (Kamel and Faloutsos, 1993): the segments are sorted along a Hilbert curve, and
 * each node bounds a run of them. Duplicates are dropped, so coincident points cost nothing. On a
 * sphere the nearest by chord is the nearest by arc, at the poles and the antimeridian too.
 */
#include "graph/segment_index.h"

#include "base/radix_sort.h"

#include <math.h>

enum { AXIS_COUNT = 3, LEAF_SIZE = 4, KEY_BITS_PER_AXIS = 20, MAX_DEPTH = 64 };
#define EMPTY_BOX ((Box){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

Vector to_vector(Point point, bool is_geographic)
{
	if (!is_geographic)
		return (Vector){{point.x, point.y, 0}};
	double east = point.x * M_PI / 180, north = point.y * M_PI / 180,
	       radius = EARTH_RADIUS * cos(north);
	return (Vector){{radius * cos(east), radius * sin(east), EARTH_RADIUS * sin(north)}};
}

static inline void extend_box(Box *box, const Vector *a, const Vector *b)
{
	for (size_t i = 0; i < AXIS_COUNT; i++) {
		box->min.xyz[i] = MIN(box->min.xyz[i], MIN(a->xyz[i], b->xyz[i]));
		box->max.xyz[i] = MAX(box->max.xyz[i], MAX(a->xyz[i], b->xyz[i]));
	}
}

/* The position along a Hilbert curve over the two axes on which the index is widest. */
uint64_t segment_index_get_key(const SegmentIndex *index, Vector point)
{
	/* By orientation and quadrant: the quadrant's rank, and the next orientation times 4. */
	static const uint8_t steps[16] = {4, 1, 11, 2, 0, 15, 5, 6, 10, 9, 3, 12, 14, 7, 13, 8};
	uint32_t cells[2];
	for (size_t i = 0; i < 2; i++) {
		size_t axis = (index->narrowest_axis + 1 + i) % AXIS_COUNT;
		double cell = (point.xyz[axis] - index->origin.xyz[axis]) * index->scale;
		cells[i] = cell > 0 ? (uint32_t)MIN(cell, (1 << KEY_BITS_PER_AXIS) - 1) : 0;
	}
	uint64_t key = 0;
	for (unsigned bit = KEY_BITS_PER_AXIS, step = 0; bit--;) {
		step = steps[(step & 12) | (cells[0] >> bit & 1) << 1 | (cells[1] >> bit & 1)];
		key = key << 2 | (step & 3);
	}
	return key;
}

static bool is_before(const Segment *a, const Segment *b)
{
	return a->tail != b->tail ? a->tail < b->tail
	       : a->arc != b->arc ? a->arc < b->arc
				  : a->index < b->index;
}

static bool are_equal(const Vector *a, const Vector *b)
{
	return a->xyz[0] == b->xyz[0] && a->xyz[1] == b->xyz[1] && a->xyz[2] == b->xyz[2];
}

static void sort_segments(SegmentIndex *index)
{
	Box bounds = EMPTY_BOX;
	double side = 0;
	for (size_t i = 0; i < index->count; i++)
		extend_box(&bounds, &index->items[i].from, &index->items[i].to);
	for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
		double extent = bounds.max.xyz[axis] - bounds.min.xyz[axis];
		side = fmax(side, extent);
		if (extent <=
		    bounds.max.xyz[index->narrowest_axis] - bounds.min.xyz[index->narrowest_axis])
			index->narrowest_axis = axis;
	}
	index->origin = bounds.min;
	index->scale = (1 << KEY_BITS_PER_AXIS) / fmax(side, 1e-100);
	KeyValue *order = allocate(index->count, sizeof *order);
	for (size_t i = 0; i < index->count; i++) {
		Vector middle;
		for (size_t axis = 0; axis < AXIS_COUNT; axis++)
			middle.xyz[axis] =
				(index->items[i].from.xyz[axis] + index->items[i].to.xyz[axis]) / 2;
		order[i] = (KeyValue){segment_index_get_key(index, middle), i};
	}
	order = radix_sort(order, index->count);
	Segment *sorted = allocate(index->count, sizeof *sorted);
	size_t count = 0;
	for (size_t i = 0; i < index->count; i++) {
		const Segment *segment = &index->items[order[i].value];
		if (!count || !are_equal(&segment->from, &sorted[count - 1].from) ||
		    !are_equal(&segment->to, &sorted[count - 1].to))
			sorted[count++] = *segment;
	}
	free(order);
	free(index->items);
	index->items = sorted;
	index->count = index->capacity = count;
}

void segment_index_build(SegmentIndex *index)
{
	sort_segments(index);
	size_t leaf_count = index->leaf_count = (size_t)2
						<< find_highest_bit(index->count / LEAF_SIZE);
	Box *boxes = index->boxes = allocate(2 * leaf_count, sizeof *boxes);
	for (size_t node = 2 * leaf_count; --node;) {
		boxes[node] = EMPTY_BOX;
		size_t first = (node - leaf_count) * LEAF_SIZE;
		for (size_t i = first;
		     node >= leaf_count && i < MIN(first + LEAF_SIZE, index->count); i++)
			extend_box(&boxes[node], &index->items[i].from, &index->items[i].to);
		for (size_t child = 2 * node; node < leaf_count && child < 2 * node + 2; child++)
			if (isfinite(boxes[child].min.xyz[0]))
				extend_box(&boxes[node], &boxes[child].min, &boxes[child].max);
	}
}

/* All distances from here on are squared. */
static inline double measure_box(const Box *box, const Vector *point)
{
	double sum = 0;
	for (size_t i = 0; i < AXIS_COUNT; i++) {
		double gap =
			MIN(MAX(point->xyz[i], box->min.xyz[i]), box->max.xyz[i]) - point->xyz[i];
		sum += gap * gap;
	}
	return sum;
}

static inline double measure_segment(const Segment *segment, const Vector *point, double *share)
{
	const double *from = segment->from.xyz, *to = segment->to.xyz;
	double dot = 0, length = 0, sum = 0;
	for (size_t i = 0; i < AXIS_COUNT; i++) {
		dot += (point->xyz[i] - from[i]) * (to[i] - from[i]);
		length += (to[i] - from[i]) * (to[i] - from[i]);
	}
	*share = dot <= 0 ? 0 : dot >= length ? 1 : dot / length;
	for (size_t i = 0; i < AXIS_COUNT; i++) {
		double gap = (*share == 1 ? to[i] : from[i] + *share * (to[i] - from[i])) -
			     point->xyz[i];
		sum += gap * gap;
	}
	return sum;
}

SegmentMatch segment_index_find(const SegmentIndex *index, Vector point, double max_distance)
{
	SegmentMatch best = {NULL, 0};
	double bound = fmin(max_distance * max_distance, 1e300), share;
	struct {
		size_t node;
		double distance;
	} stack[MAX_DEPTH];
	stack[0].node = 1;
	stack[0].distance = 0;
	for (size_t depth = 1; depth--;) {
		size_t node = stack[depth].node, first = (node - index->leaf_count) * LEAF_SIZE;
		if (stack[depth].distance > bound)
			continue;
		if (node < index->leaf_count) {
			double distances[2] = {measure_box(&index->boxes[2 * node], &point),
					       measure_box(&index->boxes[2 * node + 1], &point)};
			for (size_t i = 0, side = distances[1] > distances[0]; i < 2;
			     i++, side ^= 1) {
				stack[depth].node = 2 * node + side; /* the nearer one last */
				stack[depth++].distance = distances[side];
			}
			continue;
		}
		for (size_t i = first; i < MIN(first + LEAF_SIZE, index->count); i++) {
			const Segment *segment = &index->items[i];
			double distance = measure_segment(segment, &point, &share);
			if (distance < bound ||
			    (distance == bound &&
			     (!best.segment || is_before(segment, best.segment)))) {
				best = (SegmentMatch){segment, share};
				bound = distance;
			}
		}
	}
	return best;
}

void segment_index_free(SegmentIndex *index)
{
	free(index->items);
	free(index->boxes);
}
