/* What is to be solved on a network, and the result for one route. */
#ifndef SOLVE_REQUEST_H
#define SOLVE_REQUEST_H

#include "base/decimal_array.h"
#include "graph/turn_graph.h"
#include "search/contraction_hierarchy.h"
#include "search/observer.h"
#include "search/query.h"
#include "search/solver.h"
#include "search/subgoal_solver.h"
#include "solve/endpoints.h"

typedef enum {
	REQUEST_ROUTES,         /* from the best source, through any stops, to each target */
	REQUEST_PAIRS,          /* a route for each of many (source, target) pairs */
	REQUEST_DISTANCES,      /* from the nearest source; with no source, to the nearest target */
	REQUEST_EACH_DISTANCES, /* the same, for each endpoint by itself */
	REQUEST_CORRIDOR,       /* for each vertex, the cost of the best route through it */
	REQUEST_NEAREST,        /* from each source to its nearest target */
	REQUEST_FLOWS,          /* the demand of many pairs, summed on each arc */
} RequestType;

typedef enum {
	METHOD_AUTO,
	/* for any query */
	METHOD_DIJKSTRA,
	METHOD_PARALLEL_DIJKSTRA,
	METHOD_BELLMAN_FORD,
	METHOD_TOPOLOGICAL,
	METHOD_TEXTBOOK_DIJKSTRA,
	METHOD_FLOYD_WARSHALL,
	METHOD_TEXTBOOK_FLOYD,
	/* for pairs */
	METHOD_BIDIRECTIONAL,
	METHOD_LANDMARKS,
	METHOD_HIERARCHY,
	METHOD_SUBGOAL,
	METHOD_COUNT
} Method;

typedef struct {
	RequestType type;
	Method method; /* is used wherever it applies */
	const Network *network;
	const TurnGraph *turns; /* says which of its vertices are copies */
	const EndpointSet *sources, *targets;
	/* Each stop, to arrive at and, if it is inside an edge, to leave. */
	const EndpointSet *stop_targets, *stop_sources;
	Cost limit; /* inclusive; NO_COST for none */
	bool with_paths;
	/* For REQUEST_PAIRS, or zeroed. With one, paths may omit all but their first and last
	 * vertices. */
	ArcMetric metric;
	/* Each vertex's height, or none. With negative arcs, they may serve as a potential. */
	const DecimalArray *heights;
	double cost_per_height;    /* the factor on them */
	bool are_heights_feasible; /* so that they need no check */
	UniformGrid grid;          /* for REQUEST_PAIRS, if the network is one */
	bool has_plain_endpoints;  /* each is one vertex at no cost, those of live queries too */
	const Observer *observer;
} Request;

typedef struct {
	Cost cost;       /* NO_COST if there is no route within the limit */
	Vertex from, to; /* the entries used; with no route, the first entries, or NO_VERTEX */
} RouteCost;

typedef struct {
	uint32_t source, target; /* indexes into the request's endpoints */
} Pair;

typedef struct {
	Pair pair;
	RouteCost total;
	Vertices path; /* a view, if `with_paths`; a stop inside an edge is NO_VERTEX */
	float seconds;
	bool is_cycle;     /* the path is a negative cycle, in place of a route */
	double metric_sum; /* of the request's metric, over the path */
} RouteResult;

static inline bool is_all_pairs_method(Method method)
{
	return method == METHOD_FLOYD_WARSHALL || method == METHOD_TEXTBOOK_FLOYD;
}

static inline Vertex get_first_vertex(Endpoint endpoint)
{
	return endpoint.vertices.count ? endpoint.vertices.items[0] : NO_VERTEX;
}

static inline const EndpointSet *request_get_endpoints(const Request *request, bool are_targets)
{
	return are_targets ? request->targets : request->sources;
}

/* The cost of a pair's route that passes no vertex; NO_COST if none is within the limit. */
static inline Cost request_get_direct_cost(const Request *request, Pair pair)
{
	if (pair.source >= request->sources->positions.count ||
	    pair.target >= request->targets->positions.count)
		return NO_COST;
	Cost cost = get_direct_cost(&request->sources->positions.items[pair.source],
				    &request->targets->positions.items[pair.target]);
	return cost > request->limit ? NO_COST : cost;
}

/* True if distances are measured to the targets, on the reversed network. */
static inline bool is_toward_targets(const Request *request)
{
	return !endpoints_count(request->sources) && endpoints_count(request->targets);
}

static inline Query make_query(Endpoint from, Endpoint to, StopCondition condition, Cost limit)
{
	return (Query){from.vertices, to.vertices, condition, limit, from.costs, to.costs, NULL};
}

static inline void search_all_vertices(Solver *solver, unsigned worker, Endpoint from, Cost limit,
				       bool with_paths, Tree *tree)
{
	Query query = make_query(from, (Endpoint){0}, ALL_VERTICES, limit);
	solver_prepare_tree(solver, with_paths, tree);
	solver_run(solver, worker, &query, tree);
}

#endif
