#include "solve/routes.h"

#include <stdlib.h>

/* The legs so far, which end at the entry `total.to`. */
typedef struct {
	RouteCost total;
	uint32_t source;
	Vertices path;
} PartialRoute;

/* The routes to the latest stop: one, or one for each of its copies under turn restrictions. */
typedef struct {
	PartialRoute *items;
	size_t count, capacity;
} PartialRoutes;

typedef struct {
	const Request *request;
	size_t index;        /* of the leg, from 0 */
	PartialRoutes start; /* is empty for the first leg */
	Cost start_cost;     /* the part of their costs that is not in the query */
	uint32_t *source_of; /* see endpoints_index_by_vertex */
	Query query;
	Tree tree;
} Leg;

static void free_routes(PartialRoutes *routes)
{
	for (size_t i = 0; i < routes->count; i++)
		vertices_free(&routes->items[i].path);
	free(routes->items);
}

/* Finds whether the leg is shortest along the edge that both its endpoints are inside. */
static bool find_direct_leg(const Leg *leg, const EdgePosition *to, PartialRoute *route)
{
	const EndpointSet *from = leg->index ? leg->request->stop_sources : leg->request->sources;
	size_t end = leg->index ? MIN(leg->index, from->positions.count) : from->positions.count;
	bool is_direct = false;
	for (size_t i = leg->index ? leg->index - 1 : 0; is_inside_edge(to) && i < end; i++) {
		Cost cost = get_direct_cost(&from->positions.items[i], to);
		if (cost != NO_COST &&
		    (cost < route->total.cost || (cost == route->total.cost && !is_direct))) {
			route->total.cost = cost;
			route->source = (uint32_t)i;
			is_direct = true;
		}
	}
	return is_direct;
}

/* The route whose last leg ends at the nearest of some target entries, which are at `position`. */
static PartialRoute extend_route(const Leg *leg, size_t first, size_t count, EdgePosition position)
{
	PartialRoute route = {.total = {NO_COST, NO_VERTEX, NO_VERTEX}};
	if (leg->index && !leg->start.count)
		return route;
	Vertices path = {0};
	route.total = read_route(&leg->query, &leg->tree, first, count,
				 tree_has_paths(&leg->tree) ? &path : NULL);
	route.source = leg->index ? 0 : leg->source_of[route.total.from];
	if (find_direct_leg(leg, &position, &route))
		path.count = 0;
	if (!leg->index || route.total.cost == NO_COST) {
		route.path = path;
		return route;
	}
	const PartialRoute *start = leg->start.items;
	while (leg->start.count > 1 && start->total.to != route.total.from)
		start++;
	route = (PartialRoute){
		{leg->start_cost + route.total.cost, start->total.from, route.total.to},
		.source = start->source};
	if (llabs(route.total.cost) > 2 * COST_LIMIT)
		fail_cost_overflow();
	vertices_copy(&route.path, &start->path);
	EdgePosition stop = endpoints_get_position(leg->request->stop_sources, leg->index - 1);
	if (is_inside_edge(&stop))
		APPEND(&route.path, NO_VERTEX);
	else if (path.count && route.path.count)
		route.path.count--;
	vertices_append(&route.path, path.items, path.count);
	vertices_free(&path);
	return route;
}

/* Keeps the routes to the leg's stop, and makes them the sources of the next leg. */
static void advance_leg(Leg *leg, EndpointSet *sources)
{
	EdgePosition stop = endpoints_get_position(leg->request->stop_targets, leg->index);
	size_t count = leg->query.targets.count, group_size = is_inside_edge(&stop) ? count : 1;
	PartialRoutes arrivals = {0};
	Cost min_cost = NO_COST;
	for (size_t first = 0; first < count; first += group_size) {
		PartialRoute route = extend_route(leg, first, group_size, stop);
		min_cost = MIN(min_cost, route.total.cost);
		if (route.total.cost != NO_COST)
			APPEND(&arrivals, route);
		else
			vertices_free(&route.path);
	}
	free_routes(&leg->start);
	leg->start = arrivals;
	leg->start_cost = min_cost;
	endpoints_clear(sources);
	endpoints_add(sources);
	for (size_t i = 0; i < arrivals.count; i++)
		endpoints_add_entry(sources, arrivals.items[i].total.to,
				    arrivals.items[i].total.cost - min_cost);
	Endpoint from = is_inside_edge(&stop)
				? endpoints_get(leg->request->stop_sources, leg->index)
				: endpoints_merge(sources);
	leg->query.sources = from.vertices;
	leg->query.source_costs = from.costs;
	leg->index++;
}

static void deliver_routes(const Leg *leg, bool to_nearest, RouteConsumer *consume, void *context)
{
	const Request *request = leg->request;
	size_t count = endpoints_count(request->targets);
	RouteResult best = {.seconds = 0};
	for (size_t i = 0, first = 0; i < count; i++) {
		Endpoint target = endpoints_get(request->targets, i);
		PartialRoute route = extend_route(leg, first, target.vertices.count,
						  endpoints_get_position(request->targets, i));
		first += target.vertices.count;
		if (route.total.cost == NO_COST || route.total.cost > request->limit) {
			route.total = (RouteCost){NO_COST, *request->sources->vertices.items,
						  get_first_vertex(target)};
			route.source = leg->source_of[route.total.from];
		}
		if (!i || !to_nearest || route.total.cost < best.total.cost) {
			vertices_free(&best.path);
			best = (RouteResult){
				{route.source, (uint32_t)i}, route.total, .path = route.path};
		} else {
			vertices_free(&route.path);
		}
		if (!to_nearest || i + 1 == count)
			consume(context, &best);
	}
	vertices_free(&best.path);
}

void solve_routes(Planner *planner, bool to_nearest, RouteConsumer *consume, void *context)
{
	const Request *request = planner->request;
	size_t stop_count = endpoints_count(request->stop_targets);
	/* A later leg may have a negative cost, so then the limit applies only to the sum. */
	Cost limit = stop_count && request->network->has_negative_arcs ? NO_COST : request->limit;
	Leg leg = {.request = request};
	leg.source_of = endpoints_index_by_vertex(request->sources, request->network->vertex_count);
	leg.query = make_query(endpoints_merge(request->sources), (Endpoint){.costs = NULL},
			       EACH_TARGET, limit);
	bool with_paths =
		request->with_paths || leg.query.sources.count > 1 || request->turns->count;
	EndpointSet sources = {0};
	for (;; advance_leg(&leg, &sources)) {
		bool is_last = leg.index == stop_count;
		Endpoint to = is_last ? endpoints_merge(request->targets)
				      : endpoints_get(request->stop_targets, leg.index);
		bool is_nearest = is_last ? to_nearest || endpoints_count(request->targets) == 1
					  : to.vertices.count == 1;
		leg.query.targets = to.vertices;
		leg.query.target_costs = to.costs;
		leg.query.stop_condition = is_nearest ? NEAREST_TARGET : EACH_TARGET;
		if (!leg.index || leg.start.count) {
			Solver *solver = planner_get_route_solver(planner, &leg.query);
			solver_prepare_tree(solver, with_paths, &leg.tree);
			solver_run(solver, 0, &leg.query, &leg.tree);
		}
		if (planner_take_cycle(planner, &leg.tree, false) || is_last)
			break;
	}
	if (!planner->cycle.count)
		deliver_routes(&leg, to_nearest, consume, context);
	free_routes(&leg.start);
	free(leg.source_of);
	tree_free(&leg.tree);
	endpoints_free(&sources);
}
