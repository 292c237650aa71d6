/*
 * A scene as a PNG, still or animated. An animation's still image is the finished scene. Each
 * frame after the first holds only the pixels that change; the rest are transparent.
 */
#include "render/canvas.h"
#include "render/compose.h"
#include "render/png.h"

#include <stdlib.h>

enum { MAX_SURFACE_FRAMES = 40, ROUTE_FRAMES = 12 };
enum { SURFACE_DURATION_MS = 4000, MAX_DELAY_MS = 500, ROUTE_DELAY_MS = 80, LAST_DELAY_MS = 2500 };

typedef struct {
	Bitmap current, previous;        /* `previous` has no pixels for the first frame */
	size_t left, top, right, bottom; /* the bounding box of the pixels that differ */
} FrameDiff;

static FrameDiff diff_frames(Bitmap previous, Bitmap current)
{
	if (!previous.pixels)
		return (FrameDiff){current, previous, 0, 0, current.width, current.height};
	FrameDiff diff = {current, previous, current.width - 1, current.height - 1, 0, 0};
	for (size_t y = 0, i = 0; y < current.height; y++)
		for (size_t x = 0; x < current.width; x++, i++)
			if (current.pixels[i] != previous.pixels[i]) {
				diff.left = MIN(diff.left, x);
				diff.top = MIN(diff.top, y);
				diff.right = MAX(diff.right, x + 1);
				diff.bottom = y + 1;
			}
	diff.right = MAX(diff.right, diff.left + 1); /* A frame may not be empty. */
	diff.bottom = MAX(diff.bottom, diff.top + 1);
	return diff;
}

static void paint_diff(const void *context, size_t top, Bitmap band)
{
	const FrameDiff *diff = context;
	const Colour *current = diff->current.pixels, *previous = diff->previous.pixels;
	for (size_t y = 0; y < band.height; y++)
		for (size_t x = 0; x < band.width; x++) {
			size_t i = (diff->top + top + y) * diff->current.stride + diff->left + x;
			band.pixels[y * band.stride + x] =
				previous && previous[i] == current[i] ? TRANSPARENT : current[i];
		}
}

/* A surface of integers in a small range, such as a short wave, gets a frame for each value. */
static size_t count_surface_frames(const Surface *surface)
{
	double range = surface->kind ? surface->max - surface->min : 0;
	bool is_continuous = range > 0 && surface_get_decimals(surface);
	return is_continuous ? MAX_SURFACE_FRAMES : (size_t)fmin(range, MAX_SURFACE_FRAMES);
}

static void write_animation(Writer *out, const PlotData *data, const Image *image, Canvas *canvas)
{
	size_t surface_frames = count_surface_frames(&data->surface);
	size_t last = surface_frames + (data->route_count || !surface_frames ? ROUTE_FRAMES : 0);
	uint32_t sequence = 0;
	Bitmap previous = {0};
	png_begin(out, image, last + 1);
	for (size_t frame = 0; frame <= last; frame++) {
		size_t delay_ms = ROUTE_DELAY_MS;
		if (frame < surface_frames) {
			canvas->time = TIME_ROUTES * (float)frame / (float)surface_frames;
			delay_ms = MIN(SURFACE_DURATION_MS / surface_frames, MAX_DELAY_MS);
		} else if (frame < last) {
			canvas->time = TIME_ROUTES + (float)(frame - surface_frames) / ROUTE_FRAMES;
		} else {
			canvas->time = TIME_END;
			delay_ms = LAST_DELAY_MS;
		}
		FrameDiff diff = diff_frames(previous, image_paint(image));
		Image changed = {diff.right - diff.left, diff.bottom - diff.top, paint_diff, &diff};
		png_write_frame(out, &changed, diff.left, diff.top, delay_ms, &sequence);
		free(previous.pixels);
		previous = diff.current;
	}
	free(previous.pixels);
}

void render_png(Writer *out, PlotData *data, const RenderOptions *options)
{
	Scene scene = compose_scene(data, options, FONT_BUILT_IN);
	Canvas canvas = {scene.items, scene.count, {0, 0}, TIME_END};
	Image image = {scene.width, scene.height, canvas_paint, &canvas};
	if (options->animate && !data->surface.kind && !data->route_count)
		fail_at(data->location,
			"-A needs a wave, distances or a route; run leewave or dijkstra first");
	if (options->animate)
		write_animation(out, data, &image, &canvas);
	else
		png_begin(out, &image, 0);
	png_end(out);
	scene_free(&scene);
}
