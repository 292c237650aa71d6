#include "render/extent.h"

#include "export/edges.h"
#include "export/geometry.h"

/* A street map is cropped unless its results span at least this share of it. */
#define MIN_RESULT_SHARE 0.25

/* A graph that crosses the antimeridian stays in one piece, on the side of its first vertex. */
Point to_view_point(const PlotData *data, Point position)
{
	double first = data->points[0].x;
	bool wraps = fabs(position.x - first) > 330 && data->document->graph.points.is_geographic;
	return (Point){wraps ? position.x + copysign(360, first) : position.x, -position.y};
}

Point get_view_point(const PlotData *data, Vertex vertex)
{
	if (!data->map)
		return to_view_point(data, data->points[vertex]);
	RowCol cell = map_get_row_col(data->map, vertex);
	return (Point){cell.col, cell.row};
}

static void include_point(Point point, Extent *extent)
{
	Point min = extent->min, max = extent->max;
	if (!isnan(point.x))
		*extent = (Extent){{MIN(min.x, point.x), MIN(min.y, point.y)},
				   {MAX(max.x, point.x), MAX(max.y, point.y)}};
}

static void include_vertex(const PlotData *data, Vertex vertex, Extent *extent)
{
	include_point(get_view_point(data, vertex), extent);
}

static void include_areas(const PlotData *data, const SiteIndex *index, Extent *extent)
{
	for (size_t i = 0; i < index->named_count; i++) {
		const Vertices *cells = &index->sites.items[i].vertices;
		for (size_t j = 0; cells->count > 1 && j < cells->count; j++)
			include_vertex(data, cells->items[j], extent);
	}
}

static void include_piece(void *extent, const PlotData *data, const EdgePiece *piece)
{
	for (size_t i = 0; i < piece->line->count; i++)
		include_point(to_view_point(data, piece->line->items[i]), extent);
}

/* Of the results if `crop` and there are any, and otherwise of all vertices. */
static Extent measure_extent(const PlotData *data, bool crop)
{
	Extent extent = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
	for (size_t i = 0; i < data->route_count; i++) {
		const Route *route = &data->routes[i];
		include_vertex(data, route->from, &extent);
		include_vertex(data, route->to, &extent);
		for (size_t step = 0; step < route->path.count; step++)
			include_vertex(data, route->path.items[step], &extent);
	}
	for (size_t i = 0; data->geometry.arc_shapes && i < data->route_count; i++)
		for (Polyline line = polyline_start(data, i); polyline_next(&line);)
			include_point(to_view_point(data, line.point.position), &extent);
	const PointList *interior = &data->document->graph.shapes.points;
	for (size_t i = 0; !data->map && !crop && i < interior->count; i++)
		include_point(to_view_point(data, interior->items[i]), &extent);
	for (Vertex v = 0; data->surface.kind && v < data->vertex_count; v++)
		if (surface_get_entry(&data->surface, v))
			include_vertex(data, v, &extent);
	if (crop && !data->map && data->surface.kind == SURFACE_COST)
		visit_reached_pieces(data, include_piece, &extent);
	include_areas(data, &data->origins, &extent);
	include_areas(data, &data->destinations, &extent);
	if (!crop || isinf(extent.min.x))
		for (Vertex v = 0; v < data->vertex_count; v++)
			include_vertex(data, v, &extent);
	return extent;
}

static double get_longer_side(Extent extent)
{
	return fmax(extent.max.x - extent.min.x, extent.max.y - extent.min.y);
}

/* Widens `extent` until neither side is less than half of the other, and then by `margin`. */
static Extent pad_extent(Extent extent, double margin)
{
	double width = extent.max.x - extent.min.x, height = extent.max.y - extent.min.y;
	double dx = margin + fmax(height / 2 - width, 0) / 2,
	       dy = margin + fmax(width / 2 - height, 0) / 2;
	return (Extent){{extent.min.x - dx, extent.min.y - dy},
			{extent.max.x + dx, extent.max.y + dy}};
}

Extent get_view_extent(const PlotData *data, bool crop)
{
	Window window = data->window;
	if (data->map)
		return (Extent){{window.left - 0.5, window.top - 0.5},
				{window.left + window.cols - 0.5, window.top + window.rows - 0.5}};
	Extent extent = measure_extent(data, crop);
	if (isinf(extent.min.x))
		fail_at(data->location, "no point record names a vertex of the graph");
	if (!crop && data->geometry.arc_shapes) {
		Extent results = measure_extent(data, true);
		double share = get_longer_side(results) / get_longer_side(extent);
		crop = share > 0 && share < MIN_RESULT_SHARE;
		extent = crop ? results : extent;
	}
	double side = get_longer_side(extent);
	return pad_extent(extent, side > 0 ? side / (crop ? 12 : 30) : 0.001);
}

void crop_window(PlotData *data, bool with_margin)
{
	Extent extent = measure_extent(data, true);
	if (with_margin)
		extent = pad_extent(extent, fmax(get_longer_side(extent) / 12, 2));
	Window *window = &data->window;
	window->top = (uint32_t)fmax(floor(extent.min.y), 0);
	window->left = (uint32_t)fmax(floor(extent.min.x), 0);
	window->rows = (uint32_t)fmin(ceil(extent.max.y) + 1, data->map->row_count) - window->top;
	window->cols = (uint32_t)fmin(ceil(extent.max.x) + 1, data->map->col_count) - window->left;
}
