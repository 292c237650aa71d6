/* Text for people: titles, quantities with units, and descriptions of routes and surfaces. */
#ifndef EXPORT_CAPTIONS_H
#define EXPORT_CAPTIONS_H

#include "export/plot_data.h"

/* A short string, passed by value. */
typedef struct {
	char text[160];
} Caption;

Caption format_caption(const char *format, ...) PRINTF_LIKE(1, 2);
/* "2 h 31 min" for a `unit` of "s", "5.3 km" for "m", "4%" for "%", and a plain number for "". */
Caption format_quantity(double value, const char *unit);
/* The smallest round interval, in `unit`, that splits `range` into at most `max_parts`. */
double choose_interval(double range, double max_parts, const char *unit);

/* The unit of the surface's values: "s", "m" or "". */
const char *get_surface_unit(const PlotData *data);
/* What the surface's values are, such as "time from the start". */
Caption describe_surface(const PlotData *data);
/* A route's cost, length and ascent. */
Caption describe_route(const PlotData *data, size_t route);
Caption format_title(const PlotData *data);

/* A cell's label: `value` rounded to an integer, unless all of the surface is below 10. */
Caption format_cell_value(const Surface *surface, double value);
/* An upper bound on the length of those labels. */
size_t get_cell_value_width(const Surface *surface);

#endif
