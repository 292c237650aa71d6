#include "render/network.h"

#include "export/edges.h"
#include "render/extent.h"
#include "render/ramp.h"

#include <stdlib.h>

typedef struct {
	Layout *layout;
	Ramp ramp;
	float width;
	Strokes strokes;
} EdgePainter;

static void finish_strokes(EdgePainter *painter)
{
	scene_add(painter->layout->scene, (Shape){SHAPE_STROKES, .rect = painter->layout->viewport,
						  .strokes = painter->strokes});
	painter->strokes = (Strokes){0};
}

/* True if both ends have points, and the bounding box intersects the viewport. */
static bool may_be_visible(Rect view, Vec2 from, Vec2 to)
{
	return !isnan(from.x + to.x) && MAX(from.x, to.x) >= view.x &&
	       MIN(from.x, to.x) <= view.x + view.width && MAX(from.y, to.y) >= view.y &&
	       MIN(from.y, to.y) <= view.y + view.height;
}

/* Adds a stroke like `style` for each segment of the line, less those below a pixel. */
static void add_line(EdgePainter *painter, const PointList *line, Stroke style)
{
	const Layout *layout = painter->layout;
	style.from = project_point(layout, to_view_point(layout->data, line->items[0]));
	for (size_t i = 1; i < line->count; i++) {
		style.to = project_point(layout, to_view_point(layout->data, line->items[i]));
		if (i + 1 < line->count && vec2_get_distance(style.from, style.to) < 1)
			continue;
		if (may_be_visible(layout->viewport, style.from, style.to))
			APPEND(&painter->strokes, style);
		style.from = style.to;
	}
}

static void add_plain_edge(void *context, const PlotData *data, const EdgePiece *piece)
{
	(void)data;
	add_line(context, piece->line, (Stroke){.colour = EDGE_COLOUR});
}

static void add_reached_piece(void *context, const PlotData *data, const EdgePiece *piece)
{
	EdgePainter *painter = context;
	double cost = (piece->values[0] + piece->values[1]) / 2;
	Colour colour = data->nearest.kind
				? get_site_colour(piece->site)
				: ramp_get_colour(&painter->ramp, fmin(cost, painter->ramp.max));
	add_line(painter, piece->line,
		 (Stroke){.colour = colour,
			  1.4F * painter->width,
			  ramp_get_time(&painter->ramp, piece->values[0])});
}

/* The width is such that the edges together cover about 6% of the viewport. */
void add_graph_edges(Layout *layout)
{
	const PlotData *data = layout->data;
	Rect view = layout->viewport;
	EdgePainter painter = {layout, .ramp = create_surface_ramp(data)};
	visit_edges(data, add_plain_edge, &painter);
	double length = 1;
	for (size_t i = 0; i < painter.strokes.count; i++)
		length += fminf(vec2_get_distance(painter.strokes.items[i].from,
						  painter.strokes.items[i].to),
				view.width);
	painter.width = fminf(fmaxf((float)(0.06 * view.width * view.height / length), 0.15F),
			      (data->geometry.arc_shapes ? 0.15F : 0.24F) * layout->em);
	for (size_t i = 0; i < painter.strokes.count; i++)
		painter.strokes.items[i].width = painter.width;
	finish_strokes(&painter);
	if (!data->surface.kind || data->surface.kind == SURFACE_COUNT)
		return;
	visit_reached_pieces(data, add_reached_piece, &painter);
	finish_strokes(&painter);
}

static void add_traffic_edge(void *context, const PlotData *data, const EdgePiece *piece)
{
	EdgePainter *painter = context;
	const Layout *layout = painter->layout;
	const Ramp *ramp = &painter->ramp;
	double value = fmin(piece->values[0], ramp->max),
	       share = value / (has_flows(data) ? ramp->max : fmax(ramp->max, 8));
	Stroke stroke = {
		project_vertex(layout, piece->from),
		project_step_end(layout, piece->from, piece->to), ramp_get_colour(ramp, value),
		layout->em * ((has_flows(data) ? 0.07F : 0.12F) + 0.45F * (float)sqrt(share)),
		ramp_get_time(ramp, value)};
	if (!data->map) {
		add_line(painter, piece->line, stroke);
		return;
	}
	APPEND(&painter->strokes, stroke);
	if (is_in_viewport(layout, stroke.to))
		return;
	stroke.from = project_vertex(layout, piece->to); /* It re-enters at the opposite side. */
	stroke.to = project_step_end(layout, piece->to, piece->from);
	APPEND(&painter->strokes, stroke);
}

void add_traffic(Layout *layout)
{
	EdgePainter painter = {layout, .ramp = create_surface_ramp(layout->data)};
	visit_traffic(layout->data, add_traffic_edge, &painter);
	finish_strokes(&painter);
}
