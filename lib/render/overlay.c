#include "render/overlay.h"

#include "export/captions.h"
#include "export/geometry.h"
#include "maze/stations.h"
#include "render/extent.h"

#include <stdlib.h>

enum {
	MAX_ROUTE_POINTS = 40000,
	MAX_MARKERS = 5000,
	MAX_FULL_SIZE_MARKERS = 12,
	MAX_FLOW_MARKERS = 40
};

/* The vertices `first` to `last` of a route. A route is split where it wraps round a global map. */
typedef struct {
	size_t route, first, last;
	Vec2List points;
} RoutePart;

typedef struct {
	RoutePart *items;
	size_t count, capacity;
} RouteParts;

static bool is_straight(Vec2 from, Vec2 via, Vec2 to)
{
	Vec2 in = {via.x - from.x, via.y - from.y}, out = {to.x - via.x, to.y - via.y};
	return fabsf(in.x * out.y - in.y * out.x) < 1e-3F * (in.x * out.x + in.y * out.y);
}

/* For a step that wraps round a global map, the midpoint is at the edge of the viewport. */
static Vec2 project_midpoint(const Layout *layout, Vertex from, Vertex to)
{
	return vec2_get_midpoint(project_vertex(layout, from), project_step_end(layout, from, to));
}

/* Sets the part's points, omitting collinear ones and those within `tolerance` of the previous. */
static void simplify_part(const Layout *layout, RoutePart *part, float tolerance)
{
	const Vertices *path = &layout->data->routes[part->route].path;
	const Vertex *first = path->items + part->first, *last = path->items + part->last;
	Vec2List *points = &part->points;
	points->count = 0;
	if (layout->data->geometry.arc_shapes) {
		for (Polyline line = polyline_start(layout->data, part->route);
		     polyline_next(&line);) {
			Vec2 point = project_point(
				layout, to_view_point(layout->data, line.point.position));
			if (!points->count || line.count == path->count ||
			    vec2_get_distance(point, points->items[points->count - 1]) >= tolerance)
				APPEND(points, point);
		}
		return;
	}
	if (part->first)
		APPEND(points, project_midpoint(layout, first[0], first[-1]));
	APPEND(points, project_vertex(layout, *first));
	for (const Vertex *v = first + 1; v <= last; v++) {
		Vec2 kept = points->items[points->count - 1], point = project_vertex(layout, *v);
		if (v == last || (fabsf(point.x - kept.x) + fabsf(point.y - kept.y) >= tolerance &&
				  !is_straight(kept, point, project_vertex(layout, v[1]))))
			APPEND(points, point);
	}
	if (part->last + 1 < path->count)
		APPEND(points, project_midpoint(layout, last[0], last[1]));
}

static void split_route(const Layout *layout, size_t route, RouteParts *parts)
{
	const PlotData *data = layout->data;
	const Vertices *path = &data->routes[route].path;
	bool wraps = data->map && georef_wraps(&data->georef, data->map->col_count);
	for (size_t first = 0, last = 0; last < path->count; last++) {
		const Vertex *v = &path->items[last];
		if (last + 1 < path->count && !(wraps && project_step_end(layout, v[0], v[1]).x !=
								 project_vertex(layout, v[1]).x))
			continue;
		RoutePart part = {route, first, last, {0}};
		unsigned tolerance = 1;
		do {
			simplify_part(layout, &part, (float)tolerance);
			tolerance += (tolerance + 1) / 2;
		} while (part.points.count > MAX(MAX_ROUTE_POINTS / data->route_count, 200));
		APPEND(parts, part);
		first = last + 1;
	}
}

/* Wide enough to stand out, but a route through a whole maze must leave the maze visible. */
static float choose_route_width(const Layout *layout)
{
	const PlotData *data = layout->data;
	float em = layout->em;
	if (data->route_count > ROUTE_COLOUR_COUNT)
		return 0.15F * em;
	if (!data->map)
		return 0.38F * em;
	float cell = (float)fmin(layout->scale.x, layout->scale.y), longest = 1;
	float cell_count = (float)data->window.rows * (float)data->window.cols;
	for (size_t i = 0; i < data->route_count; i++)
		longest = fmaxf(longest, (float)data->routes[i].path.count);
	float max_ems = layout->has_cell_values ? 0.4F : data->map->maze.row_count ? 0.7F : 0.45F;
	float preferred = fminf(0.3F * fmaxf(cell, em), max_ems * em);
	return fmaxf(fminf(preferred, fmaxf(0.05F * cell * cell_count / longest, 0.6F * cell)), 1);
}

static void add_part(Layout *layout, const RoutePart *part, float width, Colour colour)
{
	float vertex_count = (float)layout->data->routes[part->route].path.count;
	Shape *line = scene_add_line(layout->scene, part->points.items, part->points.count, width,
				     colour);
	line->start_time = TIME_ROUTES + (float)part->first / vertex_count;
	line->duration = (float)(part->last + 1 - part->first) / vertex_count;
}

/* Adds a disc at each interior vertex of a smoothed path, which has steps of over two cells. */
static void add_waypoints(Layout *layout, size_t route, float width)
{
	const Vertices *path = &layout->data->routes[route].path;
	bool is_smoothed = false;
	for (size_t i = 1; i < path->count && path->count < MAX_MARKERS; i++) {
		RowCol from = map_get_row_col(layout->data->map, path->items[i - 1]);
		RowCol to = map_get_row_col(layout->data->map, path->items[i]);
		is_smoothed |=
			fabs((double)to.row - from.row) > 2 || fabs((double)to.col - from.col) > 2;
	}
	for (size_t i = 1; is_smoothed && i + 1 < path->count; i++) {
		Vec2 centre = project_vertex(layout, path->items[i]);
		scene_add_line(layout->scene, &centre, 1, 2.6F * width, get_route_colour(route))
			->start_time = TIME_END;
	}
}

void add_routes(Layout *layout)
{
	const PlotData *data = layout->data;
	size_t count = data->route_count;
	bool has_own_colours = count <= ROUTE_COLOUR_COUNT;
	float width = choose_route_width(layout);
	RouteParts parts = {0};
	for (size_t i = 0; i < count; i++)
		split_route(layout, i, &parts);
	/* Each of a few routes is narrower than the one under it, so that overlaps show. */
	float increment = count <= 4 ? 0.7F * width : 0, casing = 0.26F * layout->em;
	for (size_t i = 0; has_own_colours && width > 2 && i < parts.count; i++) {
		float extra = increment * (float)(count - 1 - parts.items[i].route);
		add_part(layout, &parts.items[i], width + extra + casing, WHITE);
	}
	for (size_t i = 0; i < parts.count; i++) {
		size_t route = parts.items[i].route;
		add_part(layout, &parts.items[i], width + increment * (float)(count - 1 - route),
			 get_route_colour(has_own_colours ? route : 0));
		free(parts.items[i].points.items);
	}
	for (size_t i = 0; has_own_colours && data->map && data->map->maze.row_count && i < count;
	     i++)
		add_waypoints(layout, i, width);
	free(parts.items);
}

void add_marker(Scene *scene, Vec2 centre, float radius, RouteEnd end)
{
	float outer = 2 * radius, inner = 0.7F * outer;
	if (end == ROUTE_START) {
		scene_add_line(scene, &centre, 1, outer, DARK_GREY);
		scene_add_line(scene, &centre, 1, inner, WHITE);
	} else {
		scene_add_rect(scene, make_rect_around(centre, outer, outer), WHITE);
		scene_add_rect(scene, make_rect_around(centre, inner, inner), DARK_GREY);
	}
}

void add_stop_marker(Scene *scene, Vec2 centre, float radius)
{
	scene_add_line(scene, &centre, 1, 2 * radius, WHITE);
	scene_add_line(scene, &centre, 1, 1.4F * radius, DARK_GREY);
}

void add_stop_markers(Layout *layout)
{
	const Vertices *stops = &layout->data->document->answers.stops;
	for (size_t i = 0; i < MIN(stops->count, MAX_MARKERS); i++)
		if (is_in_viewport(layout, project_vertex(layout, stops->items[i])))
			add_stop_marker(layout->scene, project_vertex(layout, stops->items[i]),
					0.6F * layout->em);
}

bool has_marker(const Layout *layout, const SiteIndex *index, size_t site)
{
	const PlotData *data = layout->data;
	Vertex vertex = index->sites.items[site].vertices.items[0];
	bool is_hidden = index != &data->origins && site_index_find(&data->origins, vertex);
	is_hidden |= has_flows(data) && index->sites.count > MAX_FLOW_MARKERS;
	return !is_hidden && is_in_viewport(layout, project_vertex(layout, vertex)) &&
	       !(data->map && site_index_is_area(index, site, data->map->col_count));
}

/* In a cell that shows its value, the marker is in the top left corner. */
void add_site_markers(Layout *layout, RouteEnd end)
{
	const SiteIndex *index =
		end == ROUTE_START ? &layout->data->origins : &layout->data->destinations;
	float ratio = MAX_FULL_SIZE_MARKERS / (float)MAX(index->sites.count, MAX_FULL_SIZE_MARKERS);
	float radius = layout->em * fmaxf(0.75F * powf(ratio, 0.3F), 0.25F);
	Vec2 offset = {0, 0};
	if (layout->has_cell_values) {
		radius = fminf(radius, 0.2F * (float)layout->scale.y);
		offset = (Vec2){radius - (float)layout->scale.x / 2,
				radius - (float)layout->scale.y / 2};
	}
	for (size_t i = 0, count = 0; i < index->sites.count && count < MAX_MARKERS; i++) {
		if (!has_marker(layout, index, i))
			continue;
		Vec2 point = project_vertex(layout, index->sites.items[i].vertices.items[0]);
		add_marker(layout->scene, (Vec2){point.x + offset.x, point.y + offset.y}, radius,
			   end);
		APPEND(&layout->occupied, make_rect_around(point, 2 * radius, 2 * radius));
		count++;
	}
}

bool is_station_field(const PlotData *data)
{
	return data->map && data->map->maze.notation == NOTATION_CROSSINGS;
}

void add_cross(Scene *scene, Vec2 centre, float radius)
{
	for (int sign = -1; sign <= 1; sign += 2) {
		float dy = (float)sign * radius;
		scene_add_segment(scene, (Vec2){centre.x - radius, centre.y - dy},
				  (Vec2){centre.x + radius, centre.y + dy}, 0.55F * radius,
				  BLOCKED_COLOUR);
	}
}

/* Each name is on the wall beside its cell, clear of any route. */
void add_station_field(Layout *layout)
{
	const Map *map = layout->data->map;
	float side = (float)layout->scale.x;
	for (Vertex cell = 0; cell < FIELD_SIDE * FIELD_SIDE; cell++) {
		Vec2 centre = project_vertex(layout, cell);
		if (!is_in_viewport(layout, centre))
			continue;
		if (is_road_cell(cell) &&
		    map->maze.text[vertex_to_offset(&map->maze, cell)] == WALL)
			add_cross(layout->scene, centre, 0.24F * side);
		if (get_crossing_number(cell) < 0)
			continue;
		Vec2 anchor = {centre.x + 0.58F * side, centre.y - 0.6F * side};
		Caption name = format_caption("c%02d", get_crossing_number(cell));
		scene_add_line(layout->scene, &centre, 1, 0.3F * side, LIGHT_GREY);
		scene_add_text(layout->scene, anchor, 0.21F * side, ALIGN_LEFT, name.text)->colour =
			NO_DATA_COLOUR;
	}
	for (unsigned station = 1; station <= STATION_COUNT; station++) {
		Vec2 centre = project_vertex(layout, get_station_cell(station));
		uint32_t col = map_get_row_col(map, get_station_cell(station)).col;
		Vec2 above = {centre.x, centre.y - 0.66F * side};
		Vec2 beside = {centre.x + 0.82F * side, centre.y + 0.18F * side};
		if (is_in_viewport(layout, centre))
			scene_add_text(
				layout->scene, col == 0 || col == FIELD_SIDE - 1 ? above : beside,
				0.36F * side, ALIGN_CENTRE, format_caption("%u", station).text)
				->colour = WHITE;
	}
}
