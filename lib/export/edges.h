/* A document's edges and arcs as lines: all of them, their reached parts, or those with traffic. */
#ifndef EXPORT_EDGES_H
#define EXPORT_EDGES_H

#include "export/plot_data.h"

typedef struct {
	Vertex from, to;
	ArcId arc;             /* NO_ARC_ID on a map */
	const PointList *line; /* x is NAN at a vertex that has no point */
	double values[2];      /* at its start and its end: costs, flows or route counts */
	size_t site;           /* the index of the nearest site, if `data->nearest` is loaded */
} EdgePiece;

typedef void PieceVisitor(void *context, const PlotData *data, const EdgePiece *piece);

/* Each edge of a graph with points. Opposite arcs along one line are one edge. */
void visit_edges(const PlotData *data, PieceVisitor *visit, void *context);
/*
 * The parts of edges that the surface reaches. Each starts at the end with the lower cost, and is
 * cut at the limit, or where the other end becomes the cheaper way in.
 */
void visit_reached_pieces(const PlotData *data, PieceVisitor *visit, void *context);
/* Each `flow` record, in order. */
void visit_flows(const PlotData *data, PieceVisitor *visit, void *context);
/* The flows or else the route counts, summed over both directions, in ascending order. */
void visit_traffic(const PlotData *data, PieceVisitor *visit, void *context);

#endif
