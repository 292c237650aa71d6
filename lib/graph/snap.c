#include "graph/snap.h"

#include "graph/components.h"

#include <math.h>

/* The share of the network's length that makes a component large. */
#define MIN_COMPONENT_SHARE 0.01

static void add_vertices(Snapper *snapper)
{
	const Geometry *geometry = snapper->geometry;
	const Csr *csr = geometry->csr;
	bool *has_arc = allocate_zeroed(csr->network.vertex_count, sizeof *has_arc);
	for (Vertex v = 0; v < csr->network.vertex_count; v++)
		for (ArcId arc = csr->starts[v]; arc < csr->starts[v + 1]; arc++)
			if (csr->heads[arc] != v)
				has_arc[v] = has_arc[csr->heads[arc]] = true;
	for (Vertex v = 0; v < csr->network.vertex_count; v++) {
		Vector point = to_vector(geometry->points[v], geometry->is_geographic);
		if (has_arc[v] && !isnan(point.xyz[0]))
			APPEND(&snapper->indexes[0], ((Segment){point, point, v, NO_ARC_ID, 0}));
	}
	free(has_arc);
}

static void add_edges(Snapper *snapper)
{
	const Geometry *geometry = snapper->geometry;
	const Csr *csr = geometry->csr;
	SegmentIndex *all = &snapper->indexes[0];
	Vertex *components = find_strong_components(csr);
	double *lengths = allocate_zeroed(csr->network.vertex_count, sizeof *lengths), total = 0;
	for (Vertex v = 0; v < csr->network.vertex_count; v++)
		for (ArcId arc = csr->starts[v]; arc < csr->starts[v + 1]; arc++) {
			if (!geometry_is_edge_start(geometry, v, arc))
				continue;
			geometry_get_line(geometry, v, arc, &snapper->line);
			Vector from = to_vector(*snapper->line.items, geometry->is_geographic);
			for (uint32_t i = 1; i < snapper->line.count; i++) {
				Vector to =
					to_vector(snapper->line.items[i], geometry->is_geographic);
				double dx = to.xyz[0] - from.xyz[0], dy = to.xyz[1] - from.xyz[1],
				       dz = to.xyz[2] - from.xyz[2];
				double chord = sqrt(dx * dx + dy * dy + dz * dz);
				APPEND(all, ((Segment){from, to, v, arc, i - 1}));
				lengths[components[v]] +=
					components[v] == components[csr->heads[arc]] ? chord : 0;
				total += chord;
				from = to;
			}
		}
	size_t count = 0;
	for (size_t i = 0; i < all->count; i++) {
		Segment segment = all->items[i];
		Vertex component = components[segment.tail];
		if (component == components[csr->heads[segment.arc]] &&
		    lengths[component] >= MIN_COMPONENT_SHARE * total)
			all->items[count++] = segment;
		else
			APPEND(&snapper->indexes[1], segment);
	}
	all->count = count;
	free(lengths);
	free(components);
}

Snapper snapper_new(const Geometry *geometry, bool to_vertices)
{
	Snapper snapper = {geometry, .min = {INFINITY, INFINITY}, .max = {-INFINITY, -INFINITY}};
	for (Vertex v = 0; v < geometry->csr->network.vertex_count; v++) {
		Point point = geometry->points[v];
		snapper.min = (Point){fmin(snapper.min.x, point.x), fmin(snapper.min.y, point.y)};
		snapper.max = (Point){fmax(snapper.max.x, point.x), fmax(snapper.max.y, point.y)};
	}
	(to_vertices ? add_vertices : add_edges)(&snapper);
	segment_index_build(&snapper.indexes[0]);
	segment_index_build(&snapper.indexes[1]);
	return snapper;
}

void snapper_free(Snapper *snapper)
{
	segment_index_free(&snapper->indexes[0]);
	segment_index_free(&snapper->indexes[1]);
	free(snapper->line.items);
}

/* Both directions of an edge must give one EdgePosition, so it is oriented by its arcs' ids. */
static EdgePosition make_arc_position(const Geometry *geometry, Vertex tail, ArcId arc,
				      double share)
{
	const Csr *csr = geometry->csr;
	if (share <= 0 || share >= 1)
		return make_vertex_position(share <= 0 ? tail : csr->heads[arc]);
	ArcId forward = geometry_find_twin(geometry, tail, arc, false),
	      backward = geometry_find_twin(geometry, tail, arc, true);
	EdgePosition position = {{tail, csr->heads[arc]}, {forward, backward}, .share = share};
	if (backward < forward)
		position = (EdgePosition){
			{csr->heads[arc], tail}, {backward, forward}, .share = 1 - share};
	for (size_t i = 0; i < 2; i++)
		if (position.arcs[i] != NO_ARC_ID)
			position.offsets[i] =
				llround((double)decimals_get(&csr->weights, position.arcs[i]) *
					(i ? 1 - position.share : position.share));
	return position;
}

bool snap_point(Snapper *snapper, Point point, double max_distance, EdgePosition *position)
{
	const Geometry *geometry = snapper->geometry;
	const bool is_geographic = geometry->is_geographic;
	Vector vector = to_vector(point, is_geographic);
	SegmentMatch match = segment_index_find(&snapper->indexes[0], vector, max_distance);
	if (!match.segment)
		match = segment_index_find(&snapper->indexes[1], vector, max_distance);
	if (!match.segment)
		return false;
	Point nearest = geometry->points[match.segment->tail];
	*position = make_vertex_position(match.segment->tail);
	if (match.segment->arc != NO_ARC_ID) {
		geometry_get_line(geometry, match.segment->tail, match.segment->arc,
				  &snapper->line);
		const Point *points = snapper->line.items;
		double length = 0, offset = 0;
		for (size_t i = 0; i + 1 < snapper->line.count; i++) {
			double step = measure_distance(points[i], points[i + 1], is_geographic);
			offset = i == match.segment->index ? length + match.share * step : offset;
			length += step;
		}
		nearest = interpolate_point(points[match.segment->index],
					    points[match.segment->index + 1], match.share,
					    is_geographic);
		*position = make_arc_position(geometry, match.segment->tail, match.segment->arc,
					      length > 0 ? offset / length : 0);
	}
	position->distance = measure_distance(point, nearest, is_geographic);
	return true;
}
