/* Finds where an endpoint that the user has given is: on a map, at a vertex or along an edge. */
#ifndef CLI_LOCATOR_H
#define CLI_LOCATOR_H

#include "graph/snap.h"
#include "graph/turn_graph.h"
#include "stream/document.h"
#include "stream/locate.h"

typedef struct {
	bool to_vertices;
	double max_distance; /* 0 for the default */
} SnapOptions;

typedef struct {
	const Document *document;
	Network *network; /* without the copies of `turns` */
	TurnGraph turns;
	SnapOptions snap;
	double metres_per_unit;      /* of lengths; 0 if it is unknown */
	Geometry geometry;           /* see locator_load_geometry */
	_Atomic double *arc_lengths; /* by ArcId; 0 until the arc is measured */
	Snapper snapper;             /* is built for the first @X,Y */
	size_t unmatched_count;      /* rows, in all files */
} Locator;

/* For a graph with points. */
const Geometry *locator_load_geometry(Locator *locator);
/* Prepares for the next two, which any thread may call. */
void locator_load_lengths(Locator *locator);
double locator_measure_arc(const Locator *locator, Vertex tail, ArcId arc);
/* The length of the lightest arc between two vertices or their copies. It takes a Locator. */
double locator_measure_step(const void *context, Vertex tail, Vertex head);
/* If `spec` matches nothing, it calls reject_spec, and the position's ends are NO_VERTEX. */
EdgePosition locator_find(Locator *locator, VertexSpec spec);
/*
 * Snaps many coordinates at once, silently. Returns NULL, or a new array in which a spec that still
 * needs locator_find has ends of NO_VERTEX.
 */
EdgePosition *locator_snap_all(Locator *locator, const StringList *specs);
void locator_free(Locator *locator);

#endif
