/* Colour ramps: the mapping from a range of values to a colormap. */
#ifndef RENDER_RAMP_H
#define RENDER_RAMP_H

#include "export/colour.h"
#include "export/plot_data.h"

enum { MAX_CLASSES = 8 };

typedef struct {
	Colormap colormap;
	double min, max;
	bool is_logarithmic;
	double classes[MAX_CLASSES]; /* the distinct values, sorted, if there are few */
	size_t class_count;          /* 0 for a continuous ramp */
} Ramp;

/* For the elevations or frictions in a map's window. */
Ramp create_terrain_ramp(const PlotData *data);
Ramp create_surface_ramp(const PlotData *data);

/* The position of `value` on the colormap, from 0 to 1. Classes are evenly spaced. */
float ramp_normalise(const Ramp *ramp, double value);
Colour ramp_get_colour(const Ramp *ramp, double value);
/* The animation time at which the surface reaches `value`. */
float ramp_get_time(const Ramp *ramp, double value);

#endif
