/* The routing graph of an OpenStreetMap extract. It has no loops and no parallel edges. */
#ifndef IMPORT_OSM_GRAPH_H
#define IMPORT_OSM_GRAPH_H

#include "import/osm_extract.h"
#include "io/writer.h"

typedef enum { WEIGHT_TIME, WEIGHT_DISTANCE } OsmWeight;

typedef struct {
	size_t first, last;                /* the indexes of its endpoints in `way_nodes` */
	Cost weights[OSM_DIRECTION_COUNT]; /* NO_COST in a direction that is closed */
	Vertex way;
} OsmEdge;

/* A vertex is the index of its node in the extract. */
typedef struct {
	OsmExtract extract; /* in `way_nodes`, NO_VERTEX marks each cut and each way's end */
	bool *is_vertex;    /* for each node */
	struct {
		OsmEdge *items;
		size_t count, capacity;
	} edges;
} OsmGraph;

/* Takes ownership of `extract`. */
OsmGraph osm_graph_build(OsmExtract extract, OsmWeight weight);
void osm_graph_free(OsmGraph *graph);

/* Writes the `point`, `a` and `edge` records. */
void osm_graph_write(Writer *out, const OsmGraph *graph);
/* Writes a blank and the vertex's id. */
void osm_graph_write_vertex(Writer *out, const OsmGraph *graph, Vertex vertex);

static inline Vertex osm_graph_get_tail(const OsmGraph *graph, const OsmEdge *edge,
					OsmDirection direction)
{
	return graph->extract.way_nodes.items[direction == OSM_FORWARD ? edge->first : edge->last];
}

static inline Vertex osm_graph_get_head(const OsmGraph *graph, const OsmEdge *edge,
					OsmDirection direction)
{
	return osm_graph_get_tail(graph, edge, (OsmDirection)!direction);
}

#endif
