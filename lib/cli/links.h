/* The parts of edges that join snapped endpoints to the graph, and to each other. */
#ifndef CLI_LINKS_H
#define CLI_LINKS_H

#include "cli/problem.h"
#include "io/writer.h"
#include "solve/turn_costs.h"

/* A point of a route: a vertex, or an endpoint inside an edge. */
typedef struct {
	EdgePosition position;
	Span label; /* for such an endpoint */
} Waypoint;

typedef struct {
	Waypoint *items;
	size_t count, capacity;
} Waypoints;

static inline Waypoint make_vertex_waypoint(Vertex vertex)
{
	return (Waypoint){.position = make_vertex_position(vertex)};
}

Waypoint get_endpoint_waypoint(const EndpointList *list, size_t index);
/* Sets `waypoints` to a route's path, with its snapped endpoints and stops. */
void list_waypoints(const Problem *problem, const RouteResult *result, Waypoints *waypoints);
/* The length between consecutive waypoints; 0 between vertices. Needs locator_load_lengths. */
double measure_link(const Problem *problem, const Waypoint *from, const Waypoint *to);

void write_waypoint(Writer *out, const Problem *problem, const Waypoint *waypoint);
/* Writes the `link` record between consecutive waypoints, unless both are vertices. */
void write_link(Writer *out, const Problem *problem, const Waypoint *from, const Waypoint *to);
/* Writes the links from each snapped source, or to each snapped target. */
void write_endpoint_links(Writer *out, const Problem *problem, const EndpointList *list);
void write_turn_costs(Writer *out, const Problem *problem, const TurnCosts *costs);

#endif
