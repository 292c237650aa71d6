#include "cli/links.h"

#include "stream/stream.h"
#include "table/fields.h"

/* The part of an arc between two shares of its length. */
typedef struct {
	Vertex tail;
	ArcId arc;
	double start, end;
	Cost cost;
} Link;

Waypoint get_endpoint_waypoint(const EndpointList *list, size_t index)
{
	return (Waypoint){endpoints_get_position(&list->set, index),
			  endpoint_list_get_label(list, index)};
}

static void append_snapped_waypoint(Waypoints *waypoints, Waypoint waypoint)
{
	if (is_inside_edge(&waypoint.position))
		APPEND(waypoints, waypoint);
}

void list_waypoints(const Problem *problem, const RouteResult *result, Waypoints *waypoints)
{
	waypoints->count = 0;
	append_snapped_waypoint(waypoints,
				get_endpoint_waypoint(&problem->sources, result->pair.source));
	for (size_t i = 0, stop = 0; i < result->path.count; i++) {
		Vertex vertex =
			turn_graph_get_original(&problem->locator.turns, result->path.items[i]);
		size_t count = waypoints->count;
		if (vertex != NO_VERTEX)
			APPEND(waypoints, make_vertex_waypoint(vertex));
		while (waypoints->count == count)
			append_snapped_waypoint(
				waypoints, get_endpoint_waypoint(&problem->stop_targets, stop++));
	}
	append_snapped_waypoint(waypoints,
				get_endpoint_waypoint(&problem->targets, result->pair.target));
}

/* The cheapest way between two positions along the edge that one of them is inside. */
static Link find_link(const Csr *csr, const EdgePosition *from, const EdgePosition *to)
{
	const EdgePosition *edge = is_inside_edge(from) ? from : to;
	Link best = {.arc = NO_ARC_ID, .cost = NO_COST};
	for (size_t i = 0; i < 2; i++) {
		if (edge->arcs[i] == NO_ARC_ID ||
		    (!is_inside_edge(from) && from->ends[0] != edge->ends[i]) ||
		    (!is_inside_edge(to) && to->ends[0] != edge->ends[!i]))
			continue;
		Link link = {edge->ends[i], edge->arcs[i], 0, 1,
			     decimals_get(&csr->weights, edge->arcs[i])};
		if (is_inside_edge(to)) {
			link.end = i ? 1 - to->share : to->share;
			link.cost = to->offsets[i];
		}
		if (is_inside_edge(from)) {
			link.start = i ? 1 - from->share : from->share;
			link.cost -= from->offsets[i];
		}
		if (link.start <= link.end && link.cost < best.cost)
			best = link;
	}
	return best;
}

double measure_link(const Problem *problem, const Waypoint *from, const Waypoint *to)
{
	if (!is_inside_edge(&from->position) && !is_inside_edge(&to->position))
		return 0;
	Link link = find_link(problem->locator.geometry.csr, &from->position, &to->position);
	return (link.end - link.start) *
	       locator_measure_arc(&problem->locator, link.tail, link.arc);
}

void write_waypoint(Writer *out, const Problem *problem, const Waypoint *waypoint)
{
	write_char(out, ' ');
	if (is_inside_edge(&waypoint->position))
		write_field(out, waypoint->label);
	else
		stream_write_vertex(out, problem->names, waypoint->position.ends[0]);
}

void write_link(Writer *out, const Problem *problem, const Waypoint *from, const Waypoint *to)
{
	const Geometry *geometry = &problem->locator.geometry;
	if (!is_inside_edge(&from->position) && !is_inside_edge(&to->position))
		return;
	Link link = find_link(geometry->csr, &from->position, &to->position);
	if (link.arc == NO_ARC_ID)
		return;
	PointList line = {0};
	geometry_get_line(geometry, link.tail, link.arc, &line);
	cut_line(&line, link.start, link.end, geometry->is_geographic);
	write_text(out, "link");
	write_waypoint(out, problem, from);
	write_waypoint(out, problem, to);
	stream_write_shape(out, (Decimal){link.cost, problem->network->decimals, false},
			   geometry_get_name(geometry, link.arc), line.items, line.count);
	free(line.items);
}

void write_endpoint_links(Writer *out, const Problem *problem, const EndpointList *list)
{
	for (size_t index = 0; index < list->set.positions.count; index++) {
		Waypoint endpoint = get_endpoint_waypoint(list, index);
		for (size_t i = 0; i < 2 && is_inside_edge(&endpoint.position); i++) {
			Waypoint vertex = {.position =
						   make_vertex_position(endpoint.position.ends[i])};
			write_link(out, problem, list->is_target ? &vertex : &endpoint,
				   list->is_target ? &endpoint : &vertex);
		}
	}
}

void write_turn_costs(Writer *out, const Problem *problem, const TurnCosts *costs)
{
	for (size_t i = 0; i < costs->count; i++) {
		write_text(out, "turn ");
		stream_write_vertex(out, problem->names, costs->items[i].near);
		write_char(out, ' ');
		stream_write_vertex(out, problem->names, costs->items[i].far);
		write_char(out, ' ');
		write_cost(out, costs->items[i].cost, problem->network->decimals, "+inf");
		write_char(out, '\n');
	}
}
