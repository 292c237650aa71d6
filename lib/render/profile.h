/* Elevation profiles: a route's heights against the distance along it. */
#ifndef RENDER_PROFILE_H
#define RENDER_PROFILE_H

#include "export/plot_data.h"

typedef struct {
	double length;   /* of the longest route; 0 if there is none */
	double min, max; /* of the heights on all routes */
} ProfileRange;

/* Fails unless the map has heights or frictions. */
ProfileRange measure_profiles(const PlotData *data);
/* Samples `count` evenly spaced distances from 0 to `length`. Returns how many are on the route. */
size_t sample_profile(const PlotData *data, size_t route, double length, double *heights,
		      size_t count);

/* Writes a chart of `width` characters by PROFILE_ROWS, and a line with its length. */
enum { PROFILE_ROWS = 8 };
void write_text_profile(Writer *out, const PlotData *data, size_t route, ProfileRange range,
			size_t width);

#endif
