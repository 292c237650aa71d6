/* Solves the requests that give every vertex a cost. A negative cycle is left in the planner. */
#ifndef SOLVE_DISTANCES_H
#define SOLVE_DISTANCES_H

#include "solve/planner.h"
#include "solve/summary.h"
#include "solve/turn_costs.h"

/* It starts zeroed, and can be reused for another endpoint. */
typedef struct {
	struct {
		Tree tree;
		char cache_line_padding[64];
	} sides[2]; /* the second is only for a corridor: the costs to the targets */
	Cost limit;
	/* The nearest endpoint and its entry, for all vertices; unless `roots` is set. */
	uint32_t endpoint;
	Vertex root;
	Vertex *roots;         /* for each reached vertex, the entry that it is nearest to */
	uint32_t *endpoint_of; /* for each entry's vertex; NULL if there is one endpoint */
	Vertices reached;      /* scratch for distance_field_list_reached */
	TurnCosts *turn_costs; /* is filled by solve_distances, unless it is NULL */
} DistanceField;

/* REQUEST_DISTANCES. `with_roots` finds each vertex's nearest endpoint. */
void solve_distances(Planner *planner, bool with_roots, DistanceField *field);
/* REQUEST_CORRIDOR, up to `limit`. */
void solve_corridor(Planner *planner, Cost limit, DistanceField *field);
/* REQUEST_EACH_DISTANCES. Call this first; it returns false if there is a negative cycle. */
bool prepare_each_distances(Planner *planner);
/* Then this for any endpoint, on any thread. */
void solve_endpoint_distances(const Planner *planner, unsigned worker, size_t endpoint,
			      bool with_roots, DistanceField *field);
/* Summarises all pairs at once, if the method has a matrix that allows it. */
bool summarise_all_pairs(const Planner *planner, Summary *summary);

enum { FIELD_BLOCK_SIZE = 256 };

/*
 * Sets the costs of up to FIELD_BLOCK_SIZE vertices: those of `list` from index `first` on or, if
 * it is NULL, those from `first` on. A cost above `field->limit` means unreached.
 */
void distance_field_load(const DistanceField *field, const Vertex *list, size_t first, size_t count,
			 Cost *costs);
/* A sorted superset of the reached vertices below `end`; NULL unless they are few. */
Vertices *distance_field_list_reached(DistanceField *field, Vertex end);
/* Adds the vertices with indexes from `first` to `end` - 1, as distance_field_load takes them. */
void distance_field_summarise(const DistanceField *field, const Vertex *list, size_t first,
			      size_t end, Summary *summary);
void distance_field_free(DistanceField *field);

#endif
