#include "render/compose.h"

#include "export/geometry.h"
#include "render/chart.h"
#include "render/extent.h"
#include "render/font.h"
#include "render/labels.h"
#include "render/legend.h"
#include "render/network.h"
#include "render/overlay.h"

#include <stdlib.h>

enum { DEFAULT_SIDE = 900, MIN_PAGE_WIDTH = 520, MAX_ASPECT = 3, MAX_LABELLED_CELL = 72 };
/* The minimum font size of values in cells: with -n, and by default. */
#define MIN_REQUESTED_VALUE_SIZE 4.5F
#define MIN_DEFAULT_VALUE_SIZE 8.0F

/* The ground length of a unit of the view's x, divided by that of a unit of its y. */
static double get_aspect_ratio(const PlotData *data, Extent extent)
{
	double middle = (extent.min.y + extent.max.y) / 2, aspect = 1;
	Georef georef = data->georef;
	if (georef.unit == UNIT_UNKNOWN && is_geographic(data))
		georef.unit = UNIT_EARTH;
	if (data->map)
		aspect = georef_measure_move(&georef, data->map->row_count, middle, 0, 1) /
			 georef_measure_move(&georef, data->map->row_count, middle - 0.5, 1, 0);
	else if (is_geographic(data))
		aspect = cos(middle * RADIANS_PER_DEGREE);
	return fmin(fmax(aspect, 0.1), 10);
}

/* A maze with no cell size gets an integer scale, so that its walls are equally thick. */
static void fit_viewport(Layout *layout, Extent extent, double max_width, double max_height)
{
	const Map *map = layout->data->map;
	double width = fmax(extent.max.x - extent.min.x, 1e-30);
	double height = fmax(extent.max.y - extent.min.y, 1e-30);
	double aspect = get_aspect_ratio(layout->data, extent), min_side = fmin(8, max_width);
	double scale = fmin(max_width / (width * aspect), max_height / height);
	if (map && map->maze.row_count && !(map->georef.dx > 0) && scale >= 1)
		scale = floor(scale);
	layout->viewport.width = (float)fmax(round(width * aspect * scale), min_side);
	layout->viewport.height = (float)fmax(round(height * scale), min_side);
	layout->origin = extent.min;
	layout->scale = (Point){layout->viewport.width / width, layout->viewport.height / height};
}

/* Cells show their values on request, or if they are large and the map has no cell size. */
static bool shows_cell_values(const Layout *layout, bool is_requested)
{
	const PlotData *data = layout->data;
	if (!data->map || !(data->surface.kind || (is_requested && data->map->heights.count)))
		return false;
	float size = get_cell_font_size(layout);
	if (is_requested && size < MIN_REQUESTED_VALUE_SIZE)
		fail_at(data->location,
			"the cells are too small for the numbers of -n; "
			"widen the image with -w, crop it with -z, or omit -n");
	return is_requested || (size >= MIN_DEFAULT_VALUE_SIZE && !(data->georef.dx > 0) &&
				!is_station_field(data));
}

static void add_title(Layout *layout)
{
	Caption title = format_title(layout->data);
	float size = fminf(1.4F * layout->em,
			   (layout->right - layout->left) / font_measure(title.text, 1));
	layout->y += 1.4F * layout->em;
	scene_add_text(layout->scene, (Vec2){layout->left, layout->y}, size, ALIGN_LEFT,
		       title.text);
	layout->y += 1.4F * layout->em;
}

/* The viewport's border, and the relief or the graph's edges inside it. */
static void add_base_layer(Layout *layout)
{
	Rect view = layout->viewport;
	for (int side = 0; side < 2; side++) {
		float x = view.x + (side ? view.width : -1), y = view.y + (side ? view.height : -1);
		scene_add_rect(layout->scene, (Rect){view.x - 1, y, view.width + 2, 1}, DARK_GREY);
		scene_add_rect(layout->scene, (Rect){x, view.y, 1, view.height}, DARK_GREY);
	}
	if (!layout->data->map) {
		scene_add_rect(layout->scene, view, FLOOR_COLOUR);
		add_graph_edges(layout);
		return;
	}
	Relief *relief = relief_create(layout->data, (size_t)view.width, (size_t)view.height,
				       layout->has_cell_values ? RELIEF_CELLS : RELIEF_SMOOTH);
	if (layout->is_animated)
		relief_cache_samples(relief);
	scene_add(layout->scene, (Shape){SHAPE_RELIEF, .rect = view, .relief = relief});
	layout->relief = relief;
}

static void add_viewport(Layout *layout)
{
	layout->viewport.x = floorf((layout->left + layout->right - layout->viewport.width) / 2);
	layout->viewport.y = ceilf(layout->y);
	add_base_layer(layout);
	if (is_station_field(layout->data))
		add_station_field(layout);
	if (layout->data->surface.kind != SURFACE_COUNT)
		add_routes(layout);
	else if (!layout->has_cell_values && !has_dense_flows(layout->data))
		add_traffic(layout);
	add_stop_markers(layout);
	add_site_markers(layout, ROUTE_END);
	add_site_markers(layout, ROUTE_START);
	add_labels(layout);
	layout->y = layout->viewport.y + layout->viewport.height + 1.6F * layout->em;
}

Scene compose_scene(PlotData *data, const RenderOptions *options, FontKind font)
{
	Scene scene = {.width = options->width};
	Layout layout = {&scene, data, font, options->animate, .em = 10};
	double width = (double)options->width;
	if (options->width)
		layout.em = (float)(width < MIN_PAGE_WIDTH ? 10 * width / MIN_PAGE_WIDTH
							   : fmax(10, width / 95));
	float margin = floorf(2 * layout.em);
	Extent extent = get_view_extent(data, options->crop);
	if (data->map)
		plot_data_mark_areas(data);
	if (options->width)
		fit_viewport(&layout, extent, width - 2 * margin, MAX_ASPECT * width);
	else
		fit_viewport(&layout, extent,
			     is_station_field(data) ? MIN_PAGE_WIDTH : DEFAULT_SIDE, DEFAULT_SIDE);
	layout.has_cell_values = shows_cell_values(&layout, options->show_numbers);
	if (layout.has_cell_values && !options->width && layout.scale.y > MAX_LABELLED_CELL)
		fit_viewport(&layout, extent, DEFAULT_SIDE,
			     MAX_LABELLED_CELL * (double)data->window.rows);
	if (!options->width)
		scene.width = (size_t)fmaxf(layout.viewport.width + 2 * margin, MIN_PAGE_WIDTH);
	layout.left = layout.y = margin;
	layout.right = (float)scene.width - margin;
	add_title(&layout);
	add_viewport(&layout);
	add_legend(&layout);
	if (options->show_profile)
		add_profile_chart(&layout);
	scene.height = (size_t)ceilf(layout.y + margin / 2);
	free(layout.occupied.items);
	return scene;
}
