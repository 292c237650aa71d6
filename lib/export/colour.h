/* Colours, as 0xRRGGBB. The colormaps are monotonic in lightness, so they are colour-blind safe. */
#ifndef EXPORT_COLOUR_H
#define EXPORT_COLOUR_H

#include "base/compiler.h"

#include <stddef.h>

typedef uint32_t Colour;

enum {
	WHITE = 0xffffff,
	DARK_GREY = 0x22262e,
	LIGHT_GREY = 0x9aa0a8,
	FLOOR_COLOUR = 0xf6f4ee,
	WALL_COLOUR = 0x2c313c,
	BARRIER_COLOUR = 0x4c8fe0,
	NO_DATA_COLOUR = 0xdcdce2,
	HATCH_COLOUR = 0xa9a9b4,
	BLOCKED_COLOUR = 0xffb000,
	EDGE_COLOUR = 0xaeb2ba,
	ORIGIN_COLOUR = 0xff8a1e,
	DESTINATION_COLOUR = 0xd8409c,
};

/* COLORMAP_LINE is visible on a light background over its whole range. */
typedef enum { COLORMAP_ELEVATION, COLORMAP_FRICTION, COLORMAP_COST, COLORMAP_LINE } Colormap;

/* `fraction` is clamped to the range 0 to 1, as is `alpha` below. */
Colour sample_colormap(Colormap colormap, float fraction);

static inline Colour blend_colours(Colour under, Colour over, float alpha)
{
	uint32_t weight = alpha > 0 ? (uint32_t)(MIN(alpha, 1) * 256 + 0.5F) : 0;
	uint32_t red_blue = (under & 0xff00ff) * (256 - weight) + (over & 0xff00ff) * weight;
	uint32_t green = (under & 0xff00) * (256 - weight) + (over & 0xff00) * weight;
	return (((red_blue + 0x800080) & 0xff00ff00) | ((green + 0x8000) & 0xff0000)) >> 8;
}

enum { ROUTE_COLOUR_COUNT = 6 };
Colour get_route_colour(size_t route);
Colour get_site_colour(size_t site);
/* DARK_GREY or WHITE, whichever has more contrast with `background`. */
Colour get_text_colour(Colour background);

#endif
