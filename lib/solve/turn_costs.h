/* The arcs that turn restrictions keep a search from entering at their near vertex's best cost. */
#ifndef SOLVE_TURN_COSTS_H
#define SOLVE_TURN_COSTS_H

#include "solve/request.h"

typedef struct {
	Vertex near, far; /* the tail and head; the head and tail for a backward search */
	Cost cost;        /* at `near`, of the best route that uses the arc; may be NO_COST */
} TurnCost;

typedef struct {
	TurnCost *items;
	size_t count, capacity;
} TurnCosts;

/* `tree` is a search of the request's turn graph, with the copies' costs not yet merged. */
void list_turn_costs(const Request *request, const Tree *tree, TurnCosts *costs);

#endif
