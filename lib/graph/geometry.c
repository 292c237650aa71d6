#include "graph/geometry.h"

#include <math.h>

void edge_shapes_free(EdgeShapes *shapes)
{
	free(shapes->items);
	name_list_free(&shapes->ids);
	strings_free(&shapes->names);
	free(shapes->points.items);
}

#define AMBIGUOUS_SHAPE 1

/* Gives the shape to the first arc that has its weight and no shape yet. */
static void assign_shape_by_weight(const Geometry *geometry, Vertex tail, Vertex head,
				   uint32_t code)
{
	const Csr *csr = geometry->csr;
	double weight = geometry->shapes->items[code / 2 - 1].weight;
	for (ArcId arc = csr->starts[tail]; arc < csr->starts[tail + 1]; arc++)
		if (csr->heads[arc] == head && !geometry->arc_shapes[arc] &&
		    fabs(decimals_get_real(&csr->weights, arc) - weight) <= 1e-8 * fabs(weight)) {
			geometry->arc_shapes[arc] = code;
			return;
		}
}

/* Records, for each arc from `tail` to `head`, whether it has exactly one candidate shape. */
static void add_candidate(const Csr *csr, Vertex tail, Vertex head, uint32_t code,
			  uint32_t *candidates)
{
	for (ArcId arc = csr->starts[tail]; arc < csr->starts[tail + 1]; arc++)
		if (csr->heads[arc] == head)
			candidates[arc] = candidates[arc] ? AMBIGUOUS_SHAPE : code;
}

Geometry geometry_new(const Csr *csr, const Names *names, const Points *points,
		      const EdgeShapes *shapes)
{
	Vertex vertex_count = csr->network.vertex_count;
	size_t arc_count = csr->weights.count;
	Geometry geometry = {csr, points_index_by_vertex(points, names, vertex_count),
			     points->is_geographic, shapes, NULL};
	if (!shapes->count)
		return geometry;
	Vertex *ends = resolve_ids(&shapes->ids, names, vertex_count);
	geometry.arc_shapes = allocate_zeroed(arc_count, sizeof *geometry.arc_shapes);
	uint32_t *candidates = allocate_zeroed(2 * arc_count, sizeof *candidates);
	for (uint32_t is_reversed = 0; is_reversed < 2; is_reversed++)
		for (size_t i = 0; i < shapes->count; i++) {
			Vertex tail = ends[2 * i + is_reversed], head = ends[2 * i + !is_reversed];
			uint32_t code = 2 + 2 * (uint32_t)i + is_reversed;
			if (tail == NO_VERTEX || head == NO_VERTEX)
				continue;
			assign_shape_by_weight(&geometry, tail, head, code);
			add_candidate(csr, tail, head, code, candidates + is_reversed * arc_count);
		}
	for (size_t arc = 0; arc < arc_count; arc++) {
		uint32_t code = candidates[arc] ? candidates[arc] : candidates[arc_count + arc];
		if (!geometry.arc_shapes[arc] && code != AMBIGUOUS_SHAPE)
			geometry.arc_shapes[arc] = code;
	}
	free(candidates);
	free(ends);
	return geometry;
}

void geometry_free(Geometry *geometry)
{
	free(geometry->points);
	free(geometry->arc_shapes);
}

ArcInterior geometry_get_interior(const Geometry *geometry, ArcId arc)
{
	uint32_t code = geometry->arc_shapes && arc != NO_ARC_ID ? geometry->arc_shapes[arc] : 0;
	const EdgeShape *shape = code ? &geometry->shapes->items[code / 2 - 1] : NULL;
	if (!shape || !shape->point_count)
		return (ArcInterior){0};
	const Point *first = geometry->shapes->points.items + shape->first_point;
	return (ArcInterior){code % 2 ? first + shape->point_count - 1 : first,
			     (ptrdiff_t)shape->point_count, code % 2 ? -1 : 1};
}

void geometry_get_line(const Geometry *geometry, Vertex tail, ArcId arc, PointList *line)
{
	ArcInterior interior = geometry_get_interior(geometry, arc);
	line->count = 0;
	APPEND(line, geometry->points[tail]);
	for (ptrdiff_t i = 0; i < interior.count; i++)
		APPEND(line, interior.first[i * interior.stride]);
	APPEND(line, geometry->points[geometry->csr->heads[arc]]);
}

Span geometry_get_name(const Geometry *geometry, ArcId arc)
{
	uint32_t code = geometry->arc_shapes && arc != NO_ARC_ID ? geometry->arc_shapes[arc] : 0;
	return code ? strings_get(&geometry->shapes->names, code / 2 - 1) : span_of("");
}

double geometry_measure_arc(const Geometry *geometry, Vertex tail, ArcId arc)
{
	ArcInterior interior = geometry_get_interior(geometry, arc);
	Point previous = geometry->points[tail];
	double length = 0;
	for (ptrdiff_t i = 0; i <= interior.count; i++) {
		Point point = i < interior.count ? interior.first[i * interior.stride]
						 : geometry->points[geometry->csr->heads[arc]];
		length += measure_distance(previous, point, geometry->is_geographic);
		previous = point;
	}
	return length;
}

static bool have_same_points(ArcInterior a, ArcInterior b, bool is_opposite)
{
	for (ptrdiff_t i = 0; a.count == b.count && i < a.count; i++) {
		Point other = b.first[(is_opposite ? b.count - 1 - i : i) * b.stride];
		if (!are_points_equal(a.first[i * a.stride], other))
			return false;
	}
	return a.count == b.count;
}

ArcId geometry_find_twin(const Geometry *geometry, Vertex tail, ArcId arc, bool is_opposite)
{
	const Csr *csr = geometry->csr;
	Vertex from = is_opposite ? csr->heads[arc] : tail,
	       to = is_opposite ? tail : csr->heads[arc];
	ArcId best = NO_ARC_ID;
	for (ArcId other = csr->starts[from]; other < csr->starts[from + 1]; other++)
		if (csr->heads[other] == to &&
		    have_same_points(geometry_get_interior(geometry, arc),
				     geometry_get_interior(geometry, other), is_opposite) &&
		    (best == NO_ARC_ID ||
		     decimals_get(&csr->weights, other) < decimals_get(&csr->weights, best)))
			best = other;
	return best;
}

/* An edge starts at the end with fewer arcs, so that only the shorter row is searched. */
bool geometry_is_edge_start(const Geometry *geometry, Vertex tail, ArcId arc)
{
	const ArcId *starts = geometry->csr->starts;
	Vertex head = geometry->csr->heads[arc];
	uint32_t tail_degree = starts[tail + 1] - starts[tail],
		 head_degree = starts[head + 1] - starts[head];
	if (isnan(geometry->points[tail].x + geometry->points[head].x) ||
	    (tail == head && !geometry_get_interior(geometry, arc).count))
		return false;
	return tail_degree < head_degree || (tail_degree == head_degree && tail <= head) ||
	       geometry_find_twin(geometry, tail, arc, true) == NO_ARC_ID;
}
