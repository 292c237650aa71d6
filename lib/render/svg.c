/* A scene as SVG. Lines and text are vectors; the relief is an embedded PNG, to limit the size. */
#include "export/escape.h"
#include "render/canvas.h"
#include "render/compose.h"
#include "render/png.h"

enum { MAX_VECTOR_STROKES = 20000 };

static void write_base64(Writer *out, const unsigned char *bytes, size_t count)
{
	static const char alphabet[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	for (size_t i = 0; i < count; i += 3) {
		uint32_t group = 0;
		for (size_t j = i; j < i + 3; j++)
			group = group << 8 | (j < count ? bytes[j] : 0);
		for (size_t j = 0; j < 4; j++)
			write_char(
				out,
				(char)(i + j > count ? '=' : alphabet[group >> (18 - 6 * j) & 63]));
	}
}

/* Rasterises the shape's rectangle, with the shapes under it. */
static void write_image(Writer *out, const Scene *scene, const Shape *shape)
{
	Rect rect = shape->rect;
	Canvas canvas = {
		scene->items, (size_t)(shape - scene->items) + 1, {rect.x, rect.y}, TIME_END};
	Image image = {(size_t)rect.width, (size_t)rect.height, canvas_paint, &canvas};
	Writer png = {0};
	png_begin(&png, &image, 0);
	png_end(&png);
	write_format(out, "<image x=\"%g\" y=\"%g\" width=\"%zu\" height=\"%zu\" ", rect.x, rect.y,
		     image.width, image.height);
	write_text(out, "xlink:href=\"data:image/png;base64,");
	write_base64(out, (const unsigned char *)png.bytes, png.length);
	write_text(out, "\"/>\n");
	writer_close(&png);
}

static void write_points(Writer *out, const Vec2 *points, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		write_text(out, i ? " " : "");
		write_decimal(out, (int64_t)(points[i].x * 10 + 0.5F), 1);
		write_char(out, ',');
		write_decimal(out, (int64_t)(points[i].y * 10 + 0.5F), 1);
	}
}

static void write_line(Writer *out, const Shape *shape)
{
	const Vec2 *points = shape->points.items;
	if (shape->points.count == 2 && points[0].x == points[1].x && points[0].y == points[1].y) {
		write_format(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" fill=\"#%06x\"/>\n",
			     points->x, points->y, shape->size / 2, shape->colour);
		return;
	}
	write_format(out,
		     "<polyline fill=\"none\" stroke=\"#%06x\" stroke-width=\"%.2f\" points=\"",
		     shape->colour, shape->size);
	write_points(out, points, shape->points.count);
	write_text(out, "\"/>\n");
}

static void write_area(Writer *out, const Shape *shape)
{
	Vec2List points = shape->points;
	Vec2 anchor = shape->anchor, last = points.count ? points.items[points.count - 1] : anchor;
	write_format(out, "<polygon fill=\"#%06x\" points=\"%.1f,%.1f ", shape->colour, anchor.x,
		     anchor.y);
	write_points(out, points.items, points.count);
	write_format(out, " %.1f,%.1f\"/>\n", last.x, anchor.y);
}

/* A nested <svg> clips the strokes. Consecutive ones of equal colour and width share a path. */
static void write_strokes(Writer *out, const Strokes *strokes, Rect clip)
{
	write_format(
		out, "<svg x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" viewBox=\"%g %g %g %g\">\n",
		clip.x, clip.y, clip.width, clip.height, clip.x, clip.y, clip.width, clip.height);
	for (size_t i = 0; i < strokes->count; i++) {
		const Stroke *stroke = &strokes->items[i];
		if (!i || stroke->colour != stroke[-1].colour || stroke->width != stroke[-1].width)
			write_format(out, "%s<path stroke=\"#%06x\" stroke-width=\"%.2f\" d=\"",
				     i ? "\"/>\n" : "", stroke->colour, stroke->width);
		write_char(out, 'M');
		write_points(out, (Vec2[]){stroke->from, stroke->to}, 2);
	}
	write_text(out, strokes->count ? "\"/>\n</svg>\n" : "</svg>\n");
}

static void write_text_element(Writer *out, const Shape *shape)
{
	static const char *const anchors[] = {"start", "middle", "end"};
	write_format(
		out,
		"<text x=\"%.1f\" y=\"%.1f\" font-size=\"%.1f\" text-anchor=\"%s\" fill=\"#%06x\"",
		shape->anchor.x, shape->anchor.y, shape->size * 1.33, anchors[shape->align],
		shape->colour);
	if (shape->has_halo)
		write_format(out,
			     " stroke=\"#ffffff\" stroke-width=\"%.1f\" paint-order=\"stroke\"",
			     shape->size / 3);
	write_char(out, '>');
	write_xml_text(out, span_of(shape->text));
	write_text(out, "</text>\n");
}

static void write_shape(Writer *out, const Scene *scene, const Shape *shape)
{
	Rect rect = shape->rect;
	if (shape->kind == SHAPE_RECT)
		write_format(out,
			     "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" "
			     "fill=\"#%06x\"/>\n",
			     rect.x, rect.y, rect.width, rect.height, shape->colour);
	else if (shape->kind == SHAPE_LINE)
		write_line(out, shape);
	else if (shape->kind == SHAPE_AREA)
		write_area(out, shape);
	else if (shape->kind == SHAPE_TEXT)
		write_text_element(out, shape);
	else if (shape->kind == SHAPE_STROKES && shape->strokes.count <= MAX_VECTOR_STROKES)
		write_strokes(out, &shape->strokes, rect);
	else
		write_image(out, scene, shape);
}

void render_svg(Writer *out, PlotData *data, const RenderOptions *options)
{
	Scene scene = compose_scene(data, options, FONT_VIEWER);
	write_format(out,
		     "<svg xmlns=\"http://www.w3.org/2000/svg\" "
		     "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%zu\" height=\"%zu\" "
		     "viewBox=\"0 0 %zu %zu\" stroke-linecap=\"round\" stroke-linejoin=\"round\" "
		     "font-family=\"Helvetica, Arial, sans-serif\">\n"
		     "<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n",
		     scene.width, scene.height, scene.width, scene.height);
	for (size_t i = 0; i < scene.count; i++)
		write_shape(out, &scene, &scene.items[i]);
	write_text(out, "</svg>\n");
	scene_free(&scene);
}
