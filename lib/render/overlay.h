/* What is drawn over the map: routes, site markers, and the symbols of the station field. */
#ifndef RENDER_OVERLAY_H
#define RENDER_OVERLAY_H

#include "render/layout.h"

void add_routes(Layout *layout);

/* A light disc at the start of a route, or a dark square at its end. */
void add_marker(Scene *scene, Vec2 centre, float radius, RouteEnd end);
/* False for a site that is out of view, is tinted as an area, or is under an origin's marker. */
/* The stops of dijkstra -v. */
void add_stop_markers(Layout *layout);
void add_stop_marker(Scene *scene, Vec2 centre, float radius);
bool has_marker(const Layout *layout, const SiteIndex *index, size_t site);
void add_site_markers(Layout *layout, RouteEnd end);

bool is_station_field(const PlotData *data);
void add_cross(Scene *scene, Vec2 centre, float radius);
void add_station_field(Layout *layout);

#endif
