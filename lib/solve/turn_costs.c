#include "solve/turn_costs.h"

#include "base/memory.h"

/* The least cost among the copies of `vertex` that may go on to `head`; all, if NO_VERTEX. */
static Cost find_departure_cost(const TurnGraph *turns, const Tree *tree, Vertex vertex,
				Vertex head)
{
	Cost cost = NO_COST;
	for (Vertex copy = vertex; copy != NO_VERTEX; copy = turn_graph_get_next_copy(turns, copy))
		if (head == NO_VERTEX || turn_graph_advance(turns, copy, head) != NO_VERTEX)
			cost = MIN(cost, tree_get_cost(tree, copy));
	return cost;
}

void list_turn_costs(const Request *request, const Tree *tree, TurnCosts *costs)
{
	const TurnGraph *turns = request->turns;
	bool is_backward = is_toward_targets(request);
	for (Vertex v = 0; v < turns->original_count; v++)
		for (ArcId arc = turns->csr->starts[v]; arc < turns->csr->starts[v + 1]; arc++) {
			Vertex copy = turns->csr->heads[arc],
			       head = turn_graph_get_original(turns, copy);
			TurnCost turn =
				is_backward ? (TurnCost){head, v, tree_get_cost(tree, copy)}
					    : (TurnCost){v, head,
							 find_departure_cost(turns, tree, v, head)};
			Cost best = is_backward ? tree_get_cost(tree, head)
						: find_departure_cost(turns, tree, v, NO_VERTEX);
			turn.cost = turn.cost > request->limit ? NO_COST : turn.cost;
			if (best <= request->limit && turn.cost != best)
				APPEND(costs, turn);
		}
}
