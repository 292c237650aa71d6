#include "search/round_trip.h"

#include "search/dijkstra.h"

static void search_direction(void *context, unsigned worker, size_t direction)
{
	RoundTrip *trip = context;
	(void)worker;
	Potential potential = trip->potential ? *trip->potential : (Potential){0};
	if (direction)
		potential = potential_reverse(potential);
	Solver *solver =
		dijkstra_solver_new(trip->networks[direction], trip->potential ? &potential : NULL);
	Query query = {{&trip->hub, 1, 1}, .stop_condition = ALL_VERTICES, .limit = NO_COST};
	Tree tree = trip->trees[direction]; /* a copy, to avoid false sharing */
	solver_prepare_tree(solver, false, &tree);
	solver_run(solver, 0, &query, &tree);
	trip->trees[direction] = tree;
	solver_free(solver);
}

void round_trip_search(RoundTrip *trip, size_t direction_count, unsigned thread_count)
{
	parallel_for(thread_count, direction_count, search_direction, trip);
}
