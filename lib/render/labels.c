#include "render/labels.h"

#include "export/geometry.h"
#include "render/font.h"

#include <stdlib.h>

enum { MAX_SITE_LABELS = 150, MAX_NAME_BYTES = 40, MAX_CONTOUR_LABELS = 16, LATTICE_SIDE = 160 };

/* The values to show in cells: the surface's, or else the heights. */
static Surface get_cell_values(const PlotData *data)
{
	Surface heights = surface_wrap(SURFACE_COST, NULL, &data->map->heights);
	heights.min = fmin(heights.min, 0);
	heights.max = fmax(heights.max, 0);
	return data->surface.kind ? *get_output_surface(data) : heights;
}

float get_cell_font_size(const Layout *layout)
{
	Surface values = get_cell_values(layout->data);
	double width = 0.8 * (double)get_cell_value_width(&values);
	return (float)fmin(0.36 * layout->scale.y, 0.8 * layout->scale.x / width);
}

static Shape *add_centred_text(Layout *layout, Vec2 centre, const char *text, float size,
			       float start_time)
{
	Vec2 anchor = {centre.x, centre.y + size / 2};
	Shape *shape = scene_add_text(layout->scene, anchor, size, ALIGN_CENTRE, text);
	shape->start_time = start_time;
	return shape;
}

static void add_cell_value(Layout *layout, const Surface *values, Vertex cell, float size,
			   bool is_on_route)
{
	const PlotData *data = layout->data;
	double value = surface_get_value(values, cell);
	if (isnan(value) ||
	    (data->map->heights.count && decimals_is_null(&data->map->heights, cell)))
		return;
	const Ramp *ramp = data->surface.kind ? &layout->relief->surface : &layout->relief->terrain;
	Caption label = format_cell_value(values, value);
	Vec2 centre = project_vertex(layout, cell);
	if (!is_on_route || layout->is_animated) {
		float time = data->surface.kind
				     ? ramp_get_time(ramp, surface_get_value(&data->surface, cell))
				     : 0;
		Shape *text = add_centred_text(layout, centre, label.text, size, time);
		if (!data->nearest.kind && !(data->areas && data->areas[cell]))
			text->colour = get_text_colour(ramp_get_colour(ramp, value));
	}
	if (is_on_route)
		add_centred_text(layout, centre, label.text, size, TIME_END)->has_halo = true;
}

static void add_cell_values(Layout *layout)
{
	const PlotData *data = layout->data;
	Window window = data->window;
	Surface values = get_cell_values(data);
	float size = get_cell_font_size(layout);
	bool *is_on_route = allocate_zeroed(data->vertex_count, sizeof *is_on_route);
	Vertices cells = {0};
	for (size_t i = 0; i < data->route_count && data->surface.kind != SURFACE_COUNT; i++) {
		rasterise_path(data, &data->routes[i].path, &cells);
		for (size_t j = 0; j < cells.count; j++)
			is_on_route[cells.items[j]] = true;
	}
	for (uint32_t row = window.top; row < window.top + window.rows; row++)
		for (uint32_t col = window.left; col < window.left + window.cols; col++) {
			Vertex cell = row * data->map->col_count + col;
			add_cell_value(layout, &values, cell, size, is_on_route[cell]);
		}
	vertices_free(&cells);
	free(is_on_route);
}

static Rect get_label_bounds(Vec2 centre, const char *text, float size)
{
	return make_rect_around(centre, font_measure(text, size) + 0.4F * size, 1.5F * size);
}

/* True if `bounds` is inside the viewport, and overlaps no marker or label. */
static bool is_vacant(const Layout *layout, Rect bounds)
{
	Vec2 min = {bounds.x, bounds.y}, max = {min.x + bounds.width, min.y + bounds.height};
	for (size_t i = 0; i < layout->occupied.count; i++) {
		Rect other = layout->occupied.items[i];
		if (min.x < other.x + other.width && other.x < max.x &&
		    min.y < other.y + other.height && other.y < max.y)
			return false;
	}
	return is_in_viewport(layout, min) && is_in_viewport(layout, max);
}

/* Adds `text` with a halo, if the space is vacant. */
static bool try_add_label(Layout *layout, Vec2 centre, const char *text, float size,
			  float start_time)
{
	Rect bounds = get_label_bounds(centre, text, size);
	if (!is_vacant(layout, bounds))
		return false;
	add_centred_text(layout, centre, text, size, start_time)->has_halo = true;
	APPEND(&layout->occupied, bounds);
	return true;
}

Caption format_site_label(const Layout *layout, const Site *site)
{
	if (!site->name || (layout->font == FONT_BUILT_IN && !font_has_glyphs(site->name)))
		return format_caption("%s", site->number);
	int length = (int)strnlen(site->name, MAX_NAME_BYTES);
	while (length && (site->name[length] & 0xc0) == 0x80) /* a UTF-8 continuation byte */
		length--;
	return format_caption("%.*s%s", length, site->name, site->name[length] ? "..." : "");
}

/* The projection of the one of `vertices` that is nearest to their centroid. */
static Vec2 find_central_vertex(const Layout *layout, const Vertices *vertices)
{
	Point mean = {0, 0};
	for (size_t i = 0; i < vertices->count; i++) {
		Vec2 point = project_vertex(layout, vertices->items[i]);
		mean.x += point.x / (double)vertices->count;
		mean.y += point.y / (double)vertices->count;
	}
	Vec2 best = project_vertex(layout, vertices->items[0]);
	for (size_t i = 1; i < vertices->count; i++) {
		Vec2 point = project_vertex(layout, vertices->items[i]);
		if (hypot(point.x - mean.x, point.y - mean.y) <
		    hypot(best.x - mean.x, best.y - mean.y))
			best = point;
	}
	return best;
}

/* Tries the centre of an area, and then the right, left, top, bottom and corners of the marker. */
static void add_site_label(Layout *layout, const Site *site)
{
	static const Vec2 sides[] = {{0, 0},  {1, 0},   {-1, 0}, {0, -1}, {0, 1},
				     {1, -1}, {-1, -1}, {1, 1},  {-1, 1}};
	Caption label = format_site_label(layout, site);
	float size = 1.05F * layout->em, gap = 0.8F * layout->em;
	Vec2 point = find_central_vertex(layout, &site->vertices);
	Rect bounds = get_label_bounds(point, label.text, size);
	if (!is_in_viewport(layout, point))
		return;
	for (size_t i = site->vertices.count == 1; i < COUNT(sides); i++) {
		Vec2 centre = {point.x + sides[i].x * (bounds.width / 2 + gap),
			       point.y + sides[i].y * (bounds.height / 2 + gap)};
		if (try_add_label(layout, centre, label.text, size, 0))
			return;
	}
}

/* A site that is both an origin and a destination is labelled once. */
static void add_site_labels(Layout *layout, const SiteIndex *index)
{
	const SiteIndex *origins = &layout->data->origins;
	for (size_t i = 0; index->named_count <= MAX_SITE_LABELS && i < index->named_count; i++) {
		const Site *site = &index->sites.items[i];
		const Site *origin = site_index_find(origins, site->vertices.items[0]);
		if (index == origins || !origin || !origin->name ||
		    strcmp(origin->name, site->name) != 0)
			add_site_label(layout, site);
	}
}

/* An edge of the coarse lattice of cells on which contours are located for labelling. */
typedef struct {
	Vec2 from, to;
	double value, rise; /* of the surface: at `from`, and from there to `to` */
} LatticeEdge;

typedef struct {
	LatticeEdge *items;
	size_t count, capacity;
} Lattice;

/* Skips an edge that lacks a value, or where contours are too dense for a label to identify one. */
static void add_lattice_edge(const Layout *layout, Vertex from, Vertex to, Lattice *lattice)
{
	double value = surface_get_value(&layout->data->surface, from);
	double rise = surface_get_value(&layout->data->surface, to) - value;
	LatticeEdge edge = {project_vertex(layout, from), project_vertex(layout, to), value, rise};
	float length = vec2_get_distance(edge.from, edge.to);
	if (fabs(rise) * layout->em < layout->relief->surface_interval * length)
		APPEND(lattice, edge);
}

static Lattice build_lattice(const Layout *layout)
{
	Window window = layout->data->window;
	uint32_t step = MAX(window.rows, window.cols) / LATTICE_SIDE + 1,
		 cols = layout->data->map->col_count;
	Lattice lattice = {0};
	for (uint32_t row = window.top; row + step < window.top + window.rows; row += step)
		for (uint32_t col = window.left; col + step < window.left + window.cols;
		     col += step) {
			Vertex cell = row * cols + col;
			add_lattice_edge(layout, cell, cell + step, &lattice);
			add_lattice_edge(layout, cell, cell + step * cols, &lattice);
		}
	return lattice;
}

/* The point farthest from the minimum. Between those two, the contours are widest apart. */
static Vec2 find_farthest_point(const Lattice *lattice)
{
	const LatticeEdge *lowest = lattice->items, *end = lattice->items + lattice->count;
	Vec2 farthest = lowest->from;
	for (const LatticeEdge *edge = lattice->items; edge < end; edge++)
		lowest = edge->value < lowest->value ? edge : lowest;
	for (const LatticeEdge *edge = lattice->items; edge < end; edge++)
		if (vec2_get_distance(edge->from, lowest->from) >
		    vec2_get_distance(farthest, lowest->from))
			farthest = edge->from;
	return farthest;
}

/* Labels the contour at its vacant point nearest to `target`. Returns that point, or `target`. */
static Vec2 add_contour_label(Layout *layout, const Lattice *lattice, double level, Vec2 target)
{
	Caption label = format_quantity(level, get_surface_unit(layout->data));
	float size = 0.9F * layout->em, min_distance = INFINITY;
	Vec2 best = target;
	for (size_t i = 0; i < lattice->count; i++) {
		const LatticeEdge *edge = &lattice->items[i];
		double fraction = (level - edge->value) / edge->rise;
		if (!(fraction >= 0 && fraction <= 1))
			continue;
		Vec2 point = vec2_lerp(edge->from, edge->to, (float)fraction);
		if (vec2_get_distance(point, target) < min_distance &&
		    is_vacant(layout, get_label_bounds(point, label.text, 1.6F * size))) {
			min_distance = vec2_get_distance(point, target);
			best = point;
		}
	}
	if (min_distance < INFINITY)
		try_add_label(layout, best, label.text, size,
			      ramp_get_time(&layout->relief->surface, level));
	return best;
}

/* From the outermost contour inwards, each near the previous one, so that the labels line up. */
static void add_contour_labels(Layout *layout)
{
	const Surface *surface = &layout->data->surface;
	double interval = layout->relief->surface_interval, top = floor(surface->max / interval);
	Lattice lattice = build_lattice(layout);
	if (!lattice.count)
		return;
	Vec2 target = find_farthest_point(&lattice);
	for (int i = 0; i < MAX_CONTOUR_LABELS && (top - i) * interval > surface->min; i++)
		if (top - i != 0)
			target = add_contour_label(layout, &lattice, (top - i) * interval, target);
	free(lattice.items);
}

void add_labels(Layout *layout)
{
	if (layout->has_cell_values)
		add_cell_values(layout);
	add_site_labels(layout, &layout->data->origins);
	add_site_labels(layout, &layout->data->destinations);
	if (layout->relief && layout->relief->surface_interval > 0)
		add_contour_labels(layout);
}
