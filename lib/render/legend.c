#include "render/legend.h"

#include "export/geometry.h"
#include "render/chart.h"
#include "render/font.h"
#include "render/labels.h"
#include "render/overlay.h"

/* `axis` has the range and the unit of the labels; its position is set here. */
static void add_colour_bar(Layout *layout, const Ramp *ramp, Axis axis, const char *title)
{
	Scene *scene = layout->scene;
	float em = layout->em, left = layout->left + em;
	Rect bar = {floorf(left), floorf(layout->y + 1.8F * em), floorf(fmaxf(30 * em, 2)),
		    floorf(fmaxf(1.2F * em, 1))};
	float bottom = bar.y + bar.height;
	scene_add_text(scene, (Vec2){left, layout->y + em}, em, ALIGN_LEFT, title);
	scene_add_rect(scene, (Rect){bar.x - 1, bar.y - 1, bar.width + 2, bar.height + 2},
		       LIGHT_GREY);
	for (size_t i = 0; i < ramp->class_count; i++) {
		float width = bar.width / (float)ramp->class_count, x = bar.x + (float)i * width;
		scene_add_rect(scene, (Rect){x, bar.y, width, bar.height},
			       ramp_get_colour(ramp, ramp->classes[i]));
		scene_add_text(scene, (Vec2){x + width / 2, bottom + 1.6F * em}, 0.9F * em,
			       ALIGN_CENTRE, format_quantity(ramp->classes[i], "").text);
	}
	if (ramp->class_count)
		return;
	scene_add(scene, (Shape){SHAPE_GRADIENT, .rect = bar, .colormap = ramp->colormap});
	axis.from = (Vec2){bar.x, bottom};
	axis.to = (Vec2){bar.x + bar.width, bottom};
	axis.is_logarithmic = ramp->is_logarithmic;
	add_ticks(layout, &axis, 7, 0.35F * em, DARK_GREY);
}

/* A corridor's costs are all close to the optimum, so its bar shows the excess, in per cent. */
static void add_surface_bar(Layout *layout)
{
	const PlotData *data = layout->data;
	Ramp ramp = create_surface_ramp(data);
	Axis axis = {ramp.min, ramp.max, .unit = get_surface_unit(data),
		     .is_integer = !surface_get_decimals(&data->surface)};
	if (data->surface.kind == SURFACE_CORRIDOR && ramp.min > 0)
		add_colour_bar(layout, &ramp,
			       (Axis){0, 100 * (ramp.max / ramp.min - 1), .unit = "%"},
			       "extra cost of the best route through each point");
	else
		add_colour_bar(layout, &ramp, axis, describe_surface(data).text);
}

static void add_terrain_bar(Layout *layout)
{
	const PlotData *data = layout->data;
	const Ramp *ramp = &layout->relief->terrain;
	const char *title = has_elevations(data) ? "height" : "friction";
	if (has_elevations(data) && has_metric_lengths(data) &&
	    data->document->graph.cost_settings.model)
		title = georef_get_vertical_scale(&data->georef) == 1 ? "height (m)"
								      : "height (ft)";
	add_colour_bar(layout, ramp, (Axis){ramp->min, ramp->max, .unit = ""}, title);
}

/* Its length is true from north to south, in the middle of the viewport. */
static void add_scale_bar(Layout *layout)
{
	const PlotData *data = layout->data;
	float em = layout->em, y = layout->y + 2.4F * em, right = layout->right;
	double middle_row = data->window.top + data->window.rows / 2.0 - 1;
	double metres_per_unit =
		data->map
			? georef_measure_move(&data->georef, data->map->row_count, middle_row, 1, 0)
			: georef_get_scale(&(Georef){.unit = UNIT_EARTH}).metres;
	double metres_per_pixel = metres_per_unit / layout->scale.y;
	double metres = choose_interval(metres_per_pixel * 5 * em, 1, "");
	float left = right - (float)(metres / metres_per_pixel);
	Vec2 corners[] = {{left, y - 0.5F * em}, {left, y}, {right, y}, {right, y - 0.5F * em}};
	if (!(left >= layout->left && left < right))
		return;
	scene_add_line(layout->scene, corners, COUNT(corners), 0.15F * em, DARK_GREY);
	scene_add_text(layout->scene, (Vec2){(left + right) / 2, y - 0.9F * em}, em, ALIGN_CENTRE,
		       format_quantity(metres, "m").text);
}

/* Adds an entry's `text` at the cursor, wrapping if need be. Returns the centre of its symbol. */
static Vec2 add_entry(Layout *layout, const char *text)
{
	float em = layout->em, max_width = layout->right - layout->left - 2.6F * em;
	float size = fminf(em, max_width / font_measure(text, 1)), width = font_measure(text, size);
	if (layout->x > layout->left && layout->x + 2.6F * em + width > layout->right) {
		layout->x = layout->left;
		layout->y += 2.2F * em;
	}
	float x = layout->x, y = layout->y;
	scene_add_text(layout->scene, (Vec2){x + 2.6F * em, y + 1.1F * em}, size, ALIGN_LEFT, text);
	layout->x += 4.6F * em + width;
	return (Vec2){x + em, y + 0.6F * em};
}

static void add_swatch_entry(Layout *layout, const char *text, Colour colour)
{
	Vec2 centre = add_entry(layout, text);
	float half = 0.7F * layout->em, side = 2 * half;
	Rect box = make_rect_around(centre, side, side);
	scene_add_rect(layout->scene, (Rect){box.x - 1, box.y - 1, side + 2, side + 2}, LIGHT_GREY);
	scene_add_rect(layout->scene, box, colour);
	if (colour == NO_DATA_COLOUR)
		scene_add_segment(layout->scene, (Vec2){box.x, centre.y + half},
				  (Vec2){centre.x + half, box.y}, 1, HATCH_COLOUR);
}

static void add_line_entry(Layout *layout, const char *text, Colour colour)
{
	Vec2 centre = add_entry(layout, text);
	float half = 0.8F * layout->em;
	scene_add_segment(layout->scene, (Vec2){centre.x - half, centre.y},
			  (Vec2){centre.x + half, centre.y}, half / 2, colour);
}

static void add_site_entries(Layout *layout, RouteEnd end)
{
	static const char *const roles[2][2] = {{"start", "end"}, {"origin", "destination"}};
	const PlotData *data = layout->data;
	const SiteIndex *index = end == ROUTE_START ? &data->origins : &data->destinations;
	const char *role = roles[index->named_count > 0][end];
	bool any_marker = false, any_area = false;
	for (size_t i = 0; i < index->sites.count; i++) {
		any_area |= data->map && site_index_is_area(index, i, data->map->col_count);
		any_marker |= has_marker(layout, index, i);
	}
	if (any_marker)
		add_marker(layout->scene, add_entry(layout, role), 0.75F * layout->em, end);
	if (end == ROUTE_START && data->document->answers.stops.count)
		add_stop_marker(layout->scene, add_entry(layout, "stop"), 0.6F * layout->em);
	if (any_area)
		add_swatch_entry(layout, format_caption("%s area", role).text,
				 tint_area(FLOOR_COLOUR,
					   end == ROUTE_START ? AREA_ORIGIN : AREA_DESTINATION));
}

/* The names of the route's sites, if they have any, and its cost. */
static Caption format_route_entry(const Layout *layout, size_t route)
{
	const Site *from = get_route_site(layout->data, route, ROUTE_START);
	const Site *to = get_route_site(layout->data, route, ROUTE_END);
	Caption cost = describe_route(layout->data, route);
	Caption first = format_site_label(layout, from->name ? from : to);
	if (from->name && to->name)
		return format_caption("%s to %s: %s", first.text,
				      format_site_label(layout, to).text, cost.text);
	return from->name || to->name ? format_caption("%s: %s", first.text, cost.text) : cost;
}

static void add_route_entries(Layout *layout)
{
	const Route *routes = layout->data->routes;
	size_t count = layout->data->route_count;
	if (count > ROUTE_COLOUR_COUNT || (count == 1 && routes->path.count))
		add_line_entry(layout, "route", get_route_colour(0));
	else if (count > 1)
		for (size_t i = 0; i < count; i++)
			if (routes[i].path.count != 1)
				add_line_entry(layout, format_route_entry(layout, i).text,
					       routes[i].path.count ? get_route_colour(i) : WHITE);
}

static bool shows_unreached_cells(const Layout *layout)
{
	const PlotData *data = layout->data;
	if (data->surface.kind == SURFACE_COUNT || data->surface.kind == SURFACE_CORRIDOR)
		return false;
	for (Vertex v = 0; data->surface.entries && v < data->vertex_count; v++)
		if (!data->surface.entries[v] &&
		    !(data->map && map_describe_obstacle(data->map, v)) &&
		    is_in_viewport(layout, project_vertex(layout, v)))
			return true;
	return false;
}

static void add_map_entries(Layout *layout)
{
	const PlotData *data = layout->data;
	const Map *map = data->map;
	const Ramp *terrain = &layout->relief->terrain;
	if (is_station_field(data))
		add_cross(layout->scene, add_entry(layout, "blocked road"), 0.52F * layout->em);
	else if (map->maze.row_count)
		add_swatch_entry(layout, "wall", WALL_COLOUR);
	if (shows_unreached_cells(layout))
		add_swatch_entry(layout, "not reached", FLOOR_COLOUR);
	if (data->surface.kind && !has_elevations(data) && terrain->max > terrain->min)
		add_swatch_entry(layout, "high friction", LIGHT_GREY);
	if (map->heights.has_nulls)
		add_swatch_entry(layout, "no data", NO_DATA_COLOUR);
	if (map->barrier.row_count)
		add_swatch_entry(layout, "barrier", BARRIER_COLOUR);
}

void add_legend(Layout *layout)
{
	const PlotData *data = layout->data;
	/* Each catchment contains its site, so their colours need no bar. */
	bool has_bar = !data->nearest.kind &&
		       (data->surface.kind || (data->map && data->map->heights.count));
	float right = layout->right;
	if (has_bar && data->surface.kind)
		add_surface_bar(layout);
	else if (has_bar)
		add_terrain_bar(layout);
	if (has_metric_lengths(data))
		add_scale_bar(layout);
	if (has_bar) {
		layout->y += 6.2F * layout->em;
	} else if (has_metric_lengths(data)) { /* The entries go beside the scale bar. */
		layout->y += layout->em;
		layout->right -= 14 * layout->em;
	}
	layout->x = layout->left;
	add_site_entries(layout, ROUTE_START);
	add_site_entries(layout, ROUTE_END);
	if (data->surface.kind != SURFACE_COUNT)
		add_route_entries(layout);
	if (data->map)
		add_map_entries(layout);
	else if (shows_unreached_cells(layout))
		add_line_entry(layout, "not reached", EDGE_COLOUR);
	layout->y += layout->x > layout->left ? 2.2F * layout->em : 0;
	layout->right = right;
}
