#include "export/coordinates.h"

void write_rounded(Writer *out, double value, double resolution)
{
	int decimals = (int)fmin(6 - floor(log10(resolution > 0 ? fmin(resolution, 1) : 1)), 18);
	while (decimals && fabs(value) * pow10_real(decimals) > 1e15)
		decimals--;
	if (fabs(value) > 1e15)
		write_real(out, value);
	else
		write_decimal(out, llround(value * pow10_real(decimals)), decimals);
}

void write_coordinate(Writer *out, const PlotData *data, double value)
{
	write_rounded(out, value, data->map ? fmin(data->georef.dx, data->georef.dy) : 1e-6);
}

void write_elevation(Writer *out, const PlotData *data, const RoutePoint *point, bool in_metres,
		     const char *prefix, const char *suffix)
{
	if (isnan(point->height) || !has_elevations(data))
		return;
	const DecimalArray *heights = &data->map->heights;
	double metres = georef_get_vertical_scale(&data->georef);
	write_text(out, prefix);
	if (in_metres && metres != 1)
		write_rounded(out, point->height * metres, 1);
	else
		write_decimal(out, decimals_get(heights, point->vertex), heights->decimals);
	write_text(out, suffix);
}
