/* What a solver found, as a later stage reads it. */
#ifndef STREAM_ANSWERS_H
#define STREAM_ANSWERS_H

#include "graph/geometry.h"

typedef struct {
	Vertex from, to;
	bool exists;
	Decimal cost;
	Vertices path;
	DecimalArray
		weights; /* of its moves on terrain, if the cost model alone does not give them */
} Route;

typedef struct {
	Route *items;
	size_t count, capacity;
} Routes;

/* A named endpoint: one vertex, or an area of many. */
typedef struct {
	char *name;
	char *number; /* a plain decimal: its index from 1, or an area's value */
	Vertices vertices;
} Site;

typedef struct {
	Site *items;
	size_t count, capacity;
} Sites;

/* For each of these vertices, the cost of the best route through it. */
typedef struct {
	Vertices vertices;
	DecimalArray costs;
} Corridor;

/* On a map the vertices are cells. Without one, call answers_join_graph before using any. */
typedef struct {
	Routes routes;
	/* The `d` records: from a source to each vertex or, if `is_toward_targets`, back. */
	Arcs distances;
	bool is_toward_targets;
	bool is_every_pair; /* the routes are those of -e, so some may have no path */
	Corridor corridor;
	/* The parts of edges that join snapped endpoints to the graph, with both end points. */
	EdgeShapes links;
	DecimalArray link_costs;
	NameList turn_ids;       /* NEAR and FAR of each `turn` record */
	DecimalArray turn_costs; /* null for +inf */
	Arcs flows;              /* the `flow` records; they share the names of `distances` */
	bool has_limit;
	Decimal limit; /* of the distances */
	Vertices cycle;
	Vertices stops;     /* the cells that the routes were required to pass, in order */
	ByteBuffer remarks; /* the `refused` and `summary` records, which no tool interprets */
	Sites origins, destinations; /* empty unless the solver read sites from a file */
	const char *unit;            /* of all costs: "s", "m", or "" if it is not known */
} Answers;

#define EMPTY_ANSWERS                                                                              \
	((Answers){.distances = EMPTY_ARCS,                                                        \
		   .corridor.costs = EMPTY_DECIMALS,                                               \
		   .link_costs = EMPTY_DECIMALS,                                                   \
		   .turn_costs = EMPTY_DECIMALS,                                                   \
		   .flows = EMPTY_ARCS,                                                            \
		   .unit = ""})

/* Makes the vertices of both the answers and the arcs indexes into `arcs->names`. */
void answers_join_graph(Answers *answers, Arcs *arcs);

void answers_free(Answers *answers);
void sites_free(Sites *sites);

#endif
