/*
 * The reached parts of edges. Sites inside an edge divide it into intervals. Each interval is
 * entered from its near end, up to the limit or to where the route from its far end costs the same.
 */
#include "export/edges.h"

#include "export/geometry.h"

#include <stdlib.h>

/* An end of an interval. Shares are of the arc's length, from its near end. */
typedef struct {
	ArcId arc;
	Vertex vertex;
	double share, cost; /* the cost to enter the interval there; NAN if that is impossible */
} Boundary;

typedef struct {
	const PlotData *data;
	bool is_reverse;
	PieceVisitor *visit;
	void *context;
	PointList line;
	struct {
		Boundary *items;
		size_t count, capacity;
	} sites; /* the snapped ones, by arc and then share */
} Isochrone;

/* For each arc, the cost at its near end: the vertex's, a `turn` record's, or else NAN. */
static double *list_start_costs(const PlotData *data, bool is_reverse)
{
	const Answers *answers = &data->document->answers;
	const Csr *graph = data->graph;
	double *costs = allocate(graph->weights.count, sizeof *costs);
	for (Vertex v = 0; v < data->vertex_count; v++)
		for (ArcId arc = graph->starts[v]; arc < graph->starts[v + 1]; arc++)
			costs[arc] = surface_get_value(&data->surface,
						       is_reverse ? graph->heads[arc] : v);
	Vertex *ends = resolve_ids(&answers->turn_ids, data->names, (Vertex)data->vertex_count);
	for (size_t i = 0; data->surface.kind == SURFACE_COST && i < answers->turn_costs.count;
	     i++) {
		Vertex tail = ends[2 * i + is_reverse], head = ends[2 * i + !is_reverse];
		if (tail == NO_VERTEX)
			continue;
		for (ArcId arc = graph->starts[tail]; arc < graph->starts[tail + 1]; arc++)
			if (graph->heads[arc] == head && !isnan(costs[arc]))
				costs[arc] = decimals_is_null(&answers->turn_costs, i)
						     ? NAN
						     : decimals_get_real(&answers->turn_costs, i);
	}
	free(ends);
	return costs;
}

static void load_line(Isochrone *isochrone, Vertex tail, ArcId arc, double start, double end)
{
	const Geometry *geometry = &isochrone->data->geometry;
	geometry_get_line(geometry, tail, arc, &isochrone->line);
	if (isochrone->is_reverse)
		reverse_line(&isochrone->line);
	cut_line(&isochrone->line, start, end, geometry->is_geographic);
}

/* If the site's link of `link_length` is the far part of the arc, adds the site to its edge. */
static bool add_site(Isochrone *isochrone, Vertex tail, ArcId arc, Vertex site, double link_length)
{
	const PlotData *data = isochrone->data;
	const Geometry *geometry = &data->geometry;
	double length = geometry_measure_arc(geometry, tail, arc),
	       share = fmin(fmax(1 - link_length / length, 0), 1);
	/* A link's coordinates have 9 decimal places, and are interpolated linearly in degrees. */
	double tolerance = geometry->is_geographic ? 1e-3 + length * (1e-6 + length / EARTH_RADIUS)
						   : 1e-8 + 1e-7 * length;
	if (!(length > 0) || geometry_find_twin(geometry, tail, arc, false) != arc)
		return false;
	load_line(isochrone, tail, arc, share, 1);
	if (measure_distance(*isochrone->line.items, geometry->points[site],
			     geometry->is_geographic) > tolerance)
		return false;
	double cost = surface_get_value(&data->surface, site);
	ArcId opposite = geometry_find_twin(geometry, tail, arc, true);
	APPEND(&isochrone->sites, ((Boundary){arc, site, share, cost}));
	if (opposite != NO_ARC_ID && opposite != arc)
		APPEND(&isochrone->sites, ((Boundary){opposite, site, 1 - share, cost}));
	return true;
}

static int compare_boundaries(const void *left, const void *right)
{
	const Boundary *a = left, *b = right;
	return a->arc != b->arc       ? COMPARE(a->arc, b->arc)
	       : a->share != b->share ? COMPARE(a->share, b->share)
				      : COMPARE(a->vertex, b->vertex);
}

/* Finds the edge of each snapped site from one of its links. */
static void locate_sites(Isochrone *isochrone)
{
	const PlotData *data = isochrone->data;
	const Csr *graph = data->graph;
	/* For a vertex, the first site linked to it; for a site, the next. 0 ends a list. */
	Vertex *next_site = allocate_zeroed(data->vertex_count, sizeof *next_site);
	double *link_lengths = allocate_zeroed(data->vertex_count, sizeof *link_lengths);
	for (int pass = 0; pass < 2; pass++)
		for (Vertex v = 0; v < data->vertex_count; v++)
			for (ArcId arc = graph->starts[v]; arc < graph->starts[v + 1]; arc++) {
				Vertex near = isochrone->is_reverse ? graph->heads[arc] : v,
				       far = isochrone->is_reverse ? v : graph->heads[arc];
				if (is_snapped_vertex(data, far) ||
				    is_snapped_vertex(data, near) == pass)
					continue;
				if (!pass && link_lengths[near] == 0) {
					link_lengths[near] =
						fmax(geometry_measure_arc(&data->geometry, v, arc),
						     1e-300);
					next_site[near] = next_site[far];
					next_site[far] = near;
				}
				for (Vertex *site = &next_site[far]; pass && *site;)
					if (add_site(isochrone, v, arc, *site, link_lengths[*site]))
						*site = next_site[*site];
					else
						site = &next_site[*site];
			}
	if (isochrone->sites.count)
		qsort(isochrone->sites.items, isochrone->sites.count, sizeof(Boundary),
		      compare_boundaries);
	free(link_lengths);
	free(next_site);
}

/* The share of the arc that is reached from `near`. `far.arc` is the opposite arc, or NO_ARC_ID. */
static double find_reached_share(const PlotData *data, Boundary near, Boundary far)
{
	const Answers *answers = &data->document->answers;
	bool is_far_reached = !isnan(surface_get_value(&data->surface, far.vertex));
	if (data->surface.kind == SURFACE_CORRIDOR)
		return !is_far_reached ? 0 : far.arc == NO_ARC_ID ? 1 : 0.5;
	double weight = decimals_get_real(&data->graph->weights, near.arc),
	       width = far.share - near.share;
	double share = is_far_reached || answers->has_limit ? width : 0;
	if (answers->has_limit && weight > 0)
		share = fmin(width, (decimal_to_double(answers->limit) - near.cost) / weight);
	if (far.arc == NO_ARC_ID || isnan(far.cost))
		return share;
	double opposite_weight = decimals_get_real(&data->graph->weights, far.arc);
	if (weight + opposite_weight <= 0)
		return near.vertex < far.vertex ? share : 0;
	double meeting =
		(far.cost - near.cost + opposite_weight * width) / (weight + opposite_weight);
	/* The costs of partial edges are rounded. */
	double tolerance = width < 1 ? 1e-9 + 2e-6 / (weight + opposite_weight) : 1e-9;
	return fmin(share, meeting < tolerance ? 0 : meeting > width - tolerance ? width : meeting);
}

static void visit_interval(Isochrone *isochrone, Vertex tail, Boundary near, Boundary far)
{
	const PlotData *data = isochrone->data;
	double share = isnan(near.cost) ? 0 : find_reached_share(data, near, far);
	if (!(share > 0) || !(geometry_measure_arc(&data->geometry, tail, near.arc) > 0))
		return;
	load_line(isochrone, tail, near.arc, near.share, near.share + share);
	double rise = data->surface.kind == SURFACE_CORRIDOR
			      ? 0
			      : share * decimals_get_real(&data->graph->weights, near.arc);
	size_t site = data->nearest.kind ? surface_get_entry(&data->nearest, near.vertex) - 1 : 0;
	EdgePiece piece = {near.vertex,
			   far.vertex,
			   near.arc,
			   &isochrone->line,
			   .values = {near.cost, near.cost + rise},
			   site};
	isochrone->visit(isochrone->context, data, &piece);
}

void visit_reached_pieces(const PlotData *data, PieceVisitor *visit, void *context)
{
	const Csr *graph = data->graph;
	bool is_reverse = data->document->answers.is_toward_targets,
	     is_corridor = data->surface.kind == SURFACE_CORRIDOR;
	Isochrone isochrone = {data, is_reverse, visit, .context = context};
	double *start_costs = list_start_costs(data, is_reverse);
	if (!is_corridor && data->document->answers.links.count)
		locate_sites(&isochrone);
	size_t next = 0;
	for (Vertex v = 0; v < data->vertex_count; v++)
		for (ArcId arc = graph->starts[v]; arc < graph->starts[v + 1]; arc++) {
			Vertex ends[2] = {v, graph->heads[arc]};
			if ((!is_corridor && is_snapped_vertex(data, MAX(ends[0], ends[1]))) ||
			    geometry_find_twin(&data->geometry, v, arc, false) != arc)
				continue;
			ArcId opposite = geometry_find_twin(&data->geometry, v, arc, true);
			Boundary near = {arc, ends[is_reverse], 0, start_costs[arc]};
			for (;
			     next < isochrone.sites.count && isochrone.sites.items[next].arc == arc;
			     near = isochrone.sites.items[next++]) {
				Boundary far = isochrone.sites.items[next];
				far.arc = opposite;
				visit_interval(&isochrone, v, near, far);
			}
			visit_interval(
				&isochrone, v, near,
				(Boundary){opposite, ends[!is_reverse], 1,
					   opposite == NO_ARC_ID ? NAN : start_costs[opposite]});
		}
	free(isochrone.line.items);
	free(isochrone.sites.items);
	free(start_costs);
}
