#include "export/colour.h"

Colour sample_colormap(Colormap colormap, float fraction)
{
	static const Colour colormaps[][6] = {
		[COLORMAP_ELEVATION] = {0x35706e, 0x56906c, 0x8fac70, 0xc9c282, 0xe6d2a8, 0xfaf6f0},
		[COLORMAP_FRICTION] = {0xfaf5e0, 0xe3d29a, 0xb9a86a, 0x7f7c52, 0x454d40},
		[COLORMAP_COST] = {0xfbf0a0, 0xb5de8c, 0x62c0a4, 0x3f94b8, 0x4a62ac, 0x5a3c90},
		[COLORMAP_LINE] = {0xf5b321, 0xf07b2e, 0xd43f52, 0x97227c, 0x4c1d86, 0x16143c},
	};
	const Colour *stops = colormaps[colormap];
	size_t count = stops[5] ? 6 : 5;
	float position = fraction > 0 ? MIN(fraction, 1) * (float)(count - 1) : 0;
	size_t index = MIN((size_t)position, count - 2);
	return blend_colours(stops[index], stops[index + 1], position - (float)index);
}

Colour get_route_colour(size_t route)
{
	static const Colour palette[] = {0xe0182d, 0x1048d8, 0xffb400,
					 0x141414, 0xe86cd8, 0x22c8f0};
	return palette[route % ROUTE_COLOUR_COUNT];
}

/* The palette repeats darker, and then lighter. */
Colour get_site_colour(size_t site)
{
	static const Colour palette[] = {0xe8912d, 0x3f8fd2, 0x4fae62, 0xd9565c,
					 0x9470c8, 0xe0c530, 0x35b8b8, 0xe58ac0,
					 0x9c7250, 0xa3c244, 0x4a5cb0, 0x7d8794};
	size_t cycle = site / COUNT(palette) % 3;
	return blend_colours(palette[site % COUNT(palette)], cycle == 1 ? DARK_GREY : WHITE,
			     cycle ? 0.45F : 0);
}

Colour get_text_colour(Colour background)
{
	unsigned luma = (background >> 16) * 3 + (background >> 8 & 0xff) * 6 + (background & 0xff);
	return luma > 1300 ? DARK_GREY : WHITE;
}
