/* Solves REQUEST_ROUTES. */
#ifndef SOLVE_ROUTES_H
#define SOLVE_ROUTES_H

#include "solve/planner.h"

typedef void RouteConsumer(void *context, const RouteResult *result);

/*
 * Delivers a route for each target or, if `to_nearest`, one to the nearest. Delivers none if it
 * finds a negative cycle, which it leaves in the planner.
 */
void solve_routes(Planner *planner, bool to_nearest, RouteConsumer *consume, void *context);

/* The route to the nearest of `count` target entries from `first` on. `path` may be NULL. */
static inline RouteCost read_route(const Query *query, const Tree *tree, size_t first, size_t count,
				   Vertices *path)
{
	Arrival arrival = query_find_nearest(query, tree, first, count);
	RouteCost total = {arrival.cost, get_first_vertex((Endpoint){query->sources, NULL}),
			   count ? query->targets.items[arrival.index] : NO_VERTEX};
	if (path)
		path->count = 0;
	if (path && total.cost != NO_COST) {
		tree_extract_path(tree, total.to, path);
		total.from = path->items[0];
	}
	return total;
}

#endif
