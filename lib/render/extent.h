/* The part of a map or a graph that is shown, in view coordinates: x is east and y is south. */
#ifndef RENDER_EXTENT_H
#define RENDER_EXTENT_H

#include "export/plot_data.h"

typedef struct {
	Point min, max;
} Extent;

/* A graph's `position` in view coordinates. Longitude is not scaled by latitude. */
Point to_view_point(const PlotData *data, Point position);
/* The same for a graph's vertex; for a cell, its column and row. */
Point get_view_point(const PlotData *data, Vertex vertex);
/* The map's window; or the graph with a margin, or just its results if `crop`. */
Extent get_view_extent(const PlotData *data, bool crop);
/* Shrinks a map's window to the routes, the surface and the areas. */
void crop_window(PlotData *data, bool with_margin);

#endif
