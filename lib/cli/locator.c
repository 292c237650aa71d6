#include "cli/locator.h"

#include "base/digits.h"
#include "base/radix_sort.h"
#include "base/threads.h"

#include <math.h>
#include <stdatomic.h>

enum { MIN_SNAP_BATCH = 16, SNAP_PART_SIZE = 1 << 16 };
#define DEFAULT_MAX_SNAP_METRES 1000.0

const Geometry *locator_load_geometry(Locator *locator)
{
	const GraphPart *graph = &locator->document->graph;
	if (!locator->geometry.csr)
		locator->geometry = geometry_new((const Csr *)locator->network, &graph->arcs.names,
						 &graph->points, &graph->shapes);
	return &locator->geometry;
}

void locator_load_lengths(Locator *locator)
{
	locator_load_geometry(locator);
	locator->arc_lengths = allocate_zeroed((size_t)locator->network->max_arc_count,
					       sizeof *locator->arc_lengths);
}

double locator_measure_arc(const Locator *locator, Vertex tail, ArcId arc)
{
	double length = atomic_load_explicit(&locator->arc_lengths[arc], memory_order_relaxed);
	if (length == 0)
		atomic_store_explicit(&locator->arc_lengths[arc],
				      length = geometry_measure_arc(&locator->geometry, tail, arc),
				      memory_order_relaxed);
	return length;
}

double locator_measure_step(const void *context, Vertex tail, Vertex head)
{
	const Locator *locator = context;
	tail = turn_graph_get_original(&locator->turns, tail);
	head = turn_graph_get_original(&locator->turns, head);
	return locator_measure_arc(locator, tail, csr_find_arc(locator->geometry.csr, tail, head));
}

static Snapper *load_snapper(Locator *locator)
{
	if (!locator->snapper.geometry)
		locator->snapper =
			snapper_new(locator_load_geometry(locator), locator->snap.to_vertices);
	return &locator->snapper;
}

/* In metres, if the unit of the coordinates is known. */
static double get_snap_limit(const Locator *locator)
{
	const Snapper *snapper = &locator->snapper;
	if (locator->snap.max_distance > 0)
		return locator->snap.max_distance;
	return locator->metres_per_unit > 0
		       ? DEFAULT_MAX_SNAP_METRES
		       : hypot(snapper->max.x - snapper->min.x, snapper->max.y - snapper->min.y) /
				 10;
}

static bool snap_within_limit(const Locator *locator, Snapper *snapper, Point point,
			      EdgePosition *position)
{
	double metres = locator->metres_per_unit;
	return (!snapper->geometry->is_geographic || fabs(point.y) <= 90) &&
	       snap_point(snapper, point, get_snap_limit(locator) / (metres > 0 ? metres : 1),
			  position);
}

static EdgePosition snap_spec(Locator *locator, VertexSpec spec)
{
	EdgePosition position = make_vertex_position(NO_VERTEX);
	Point point;
	if (!parse_point(spec, &point))
		return position;
	if (!locator->document->graph.points.ids.count)
		return make_vertex_position(reject_spec(
			spec, "needs a graph with coordinates; add them with graphparse -p"));
	Snapper *snapper = load_snapper(locator);
	if (!snap_within_limit(locator, snapper, point, &position))
		reject_spec(spec,
			    "is far from the network: over %.6g%s (--max-snap) from any %s; X is "
			    "%.10g to %.10g and Y is %.10g to %.10g%s",
			    get_snap_limit(locator), locator->metres_per_unit > 0 ? " m" : "",
			    locator->snap.to_vertices ? "vertex" : "edge", snapper->min.x,
			    snapper->max.x, snapper->min.y, snapper->max.y,
			    snapper->geometry->is_geographic ? "; longitude comes first" : "");
	return position;
}

static Vertex find_by_id(const Locator *locator, Span id)
{
	const Names *names = &locator->document->graph.arcs.names;
	const Network *network = locator->network;
	uint64_t number;
	bool is_number = parse_vertex_number(id, &number);
	char digits[NUMBER_BYTES];
	if (names_are_used(names))
		return names_find(names, is_number ? format_uint(digits, number) : id);
	return is_number && number < network->vertex_count &&
			       network_has_vertex(network, (Vertex)number)
		       ? (Vertex)number
		       : NO_VERTEX;
}

EdgePosition locator_find(Locator *locator, VertexSpec spec)
{
	if (map_exists(&locator->document->map))
		return make_vertex_position(
			find_traversable_cell(&locator->document->map, spec, 1));
	Vertex vertex = find_by_id(locator, spec.text);
	if (vertex == NO_VERTEX && span_starts_with(spec.text, "@") &&
	    span_contains(spec.text, ','))
		return snap_spec(locator, spec);
	return make_vertex_position(
		vertex != NO_VERTEX ? vertex : reject_spec(spec, "is not a vertex of any arc"));
}

typedef struct {
	const Locator *locator;
	const StringList *specs;
	EdgePosition *positions;
} SnapBatch;

static void snap_part(void *context, unsigned worker, size_t part)
{
	const SnapBatch *batch = context;
	Snapper snapper = batch->locator->snapper; /* a view, with its own scratch */
	size_t first = part * SNAP_PART_SIZE,
	       size = MIN(batch->specs->count - first, SNAP_PART_SIZE), count = 0;
	Point *points = allocate(size, sizeof *points);
	KeyValue *order = allocate(size, sizeof *order);
	(void)worker;
	snapper.line = (PointList){0};
	for (size_t i = 0; i < size; i++) {
		VertexSpec spec = {strings_get(batch->specs, first + i), "", .is_silent = true};
		batch->positions[first + i] = make_vertex_position(NO_VERTEX);
		if (span_starts_with(spec.text, "@") &&
		    find_by_id(batch->locator, spec.text) == NO_VERTEX &&
		    parse_point(spec, &points[i]))
			order[count++] = (KeyValue){
				segment_index_get_key(
					snapper.indexes,
					to_vector(points[i], snapper.geometry->is_geographic)),
				i};
	}
	order = radix_sort(order, count);
	for (size_t i = 0; i < count; i++)
		snap_within_limit(batch->locator, &snapper, points[order[i].value],
				  &batch->positions[first + order[i].value]);
	free(snapper.line.items);
	free(order);
	free(points);
}

EdgePosition *locator_snap_all(Locator *locator, const StringList *specs)
{
	if (specs->count < MIN_SNAP_BATCH || map_exists(&locator->document->map) ||
	    !locator->document->graph.points.ids.count ||
	    !span_starts_with(strings_get(specs, 0), "@"))
		return NULL;
	load_snapper(locator);
	SnapBatch batch = {locator, specs, allocate(specs->count, sizeof(EdgePosition))};
	size_t part_count = (specs->count - 1) / SNAP_PART_SIZE + 1;
	parallel_for(count_workers(part_count), part_count, snap_part, &batch);
	return batch.positions;
}

void locator_free(Locator *locator)
{
	free((void *)locator->arc_lengths);
	snapper_free(&locator->snapper);
	geometry_free(&locator->geometry);
	turn_graph_free(&locator->turns);
	network_free(locator->network);
}
