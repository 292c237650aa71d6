/* The raster layer of a map: shaded terrain, walls, areas, and a surface with its contours. */
#ifndef RENDER_RELIEF_H
#define RENDER_RELIEF_H

#include "render/image.h"
#include "render/ramp.h"
#include "render/samples.h"

typedef enum {
	RELIEF_SMOOTH, /* with contours and outlines; route counts are left to add_traffic */
	RELIEF_COARSE, /* for a terminal, whose pixels are too large for lines */
	RELIEF_CELLS   /* flat cells with grid lines */
} ReliefStyle;

/* A pixel's position on one axis: between two samples, at `fraction` of the way to the second. */
typedef struct {
	size_t first, second, nearest;
	float fraction;
} SamplePosition;

enum { LOOKUP_STEPS = 256 };

typedef struct {
	const PlotData *data;
	ReliefStyle style;
	size_t width, height;    /* in pixels */
	size_t rows, cols;       /* in samples */
	SamplePosition *columns; /* for each x from 0 to `width`, inclusive */
	Ramp terrain, surface;
	Colour terrain_lookup[LOOKUP_STEPS + 1], surface_lookup[LOOKUP_STEPS + 1];
	float z_factor;                          /* the vertical exaggeration; 0 for no hillshade */
	float height_interval, surface_interval; /* between contours; 0 for none */
	float line_width;
	Samples cache; /* if it has no rows, each band samples its own */
} Relief;

Relief *relief_create(const PlotData *data, size_t width, size_t height, ReliefStyle style);
/* Samples the whole window once, for a relief that will be painted many times. */
void relief_cache_samples(Relief *relief);
/* Paints the rows from `top` on, as they are at animation time `time`. */
void relief_paint(const Relief *relief, float time, size_t top, Bitmap band);
void relief_free(Relief *relief);

Colour tint_area(Colour background, AreaKind kind);

#endif
