/* Where vertices and routes are: coordinates, lengths, and a route as a polyline. */
#ifndef EXPORT_GEOMETRY_H
#define EXPORT_GEOMETRY_H

#include "export/plot_data.h"
#include "grid/moves.h"

/* In the CRS of the map or of the points. x is NAN for a graph vertex that has no point. */
Point get_vertex_position(const PlotData *data, Vertex vertex);
/* Fails unless there is a map or there are points, and each vertex of each route has a position. */
void require_positions(const PlotData *data);
bool is_geographic(const PlotData *data);

/* Infers a map's unit, for lengths. Fails if its cell size could be in degrees or in metres. */
void resolve_map_unit(PlotData *data);
/* True if lengths are in metres. Otherwise they are in cells, or in the unit of the points. */
bool has_metric_lengths(const PlotData *data);

/* The columns eastward from one cell to another; on a global map, the shorter way round. */
int64_t get_column_offset(const PlotData *data, Vertex from, Vertex to);
/* Sets `cells` to the path's vertices and, on a map, the cells on the segments between them. */
void rasterise_path(const PlotData *data, const Vertices *path, Vertices *cells);

typedef struct {
	Vertex vertex; /* NO_VERTEX for an interior point of an arc */
	Point position;
	double height;   /* the cell's value, in the map's unit; NAN if it has none */
	double distance; /* horizontal, from the start of the route */
	Sum128 cost;     /* from the start, at the scale of the weights */
} RoutePoint;

/* An iterator over the points of a route. */
typedef struct {
	const PlotData *data;
	size_t route;
	size_t count;               /* of the vertices so far, `point` included */
	RoutePoint point, previous; /* equal at the first point */
	ArcId arc;                  /* that leads to `point`; NO_ARC_ID if there is none */
	ArcInterior interior;       /* its remaining points */
} Polyline;

/* The array that a route's costs and their scale come from; empty if they are unknown. */
static inline const DecimalArray *get_route_weights(const PlotData *data, size_t route)
{
	return data->graph ? &data->graph->weights : &data->routes[route].weights;
}

Polyline polyline_start(const PlotData *data, size_t route);
/* Advances to the next point. Returns false, and changes nothing, after the last. */
bool polyline_next(Polyline *line);

typedef struct {
	double height, distance; /* as in RoutePoint */
} ProfilePoint;

/* An iterator over a route on a map, with a point at its start and after each step of each move. */
typedef struct {
	Polyline line;
	ProfilePoint point, previous; /* before the first point, the height is NAN */
	StepSample steps[MAX_STEPS];  /* of the current move */
	int step_index, step_count;
} Profile;

Profile profile_start(const PlotData *data, size_t route);
bool profile_next(Profile *profile);

#endif
