#include "grid/georef.h"

#include "graph/points.h"

#include <math.h>

static const struct {
	const char *name;
	double radius;
} units[UNIT_COUNT] = {
	{"unknown", 0},          {"other", 0},      {"m", 0},          {"ft", 0}, {"projection", 0},
	{"earth", EARTH_RADIUS}, {"mars", 3389500}, {"moon", 1737400},
};

const char *unit_get_name(Unit unit)
{
	return units[unit].name;
}

Unit find_body_unit(double radius)
{
	for (Unit unit = UNIT_EARTH; unit < UNIT_COUNT; unit++)
		if (fabs(radius / units[unit].radius - 1) < 0.01)
			return unit;
	return UNIT_OTHER;
}

Unit unit_find_by_name(Span name)
{
	Unit unit = UNIT_UNKNOWN;
	while (unit < UNIT_COUNT && !span_equals_nocase(name, units[unit].name))
		unit++;
	return unit;
}

MapScale georef_get_scale(const Georef *georef)
{
	double radius = units[georef->unit].radius;
	if (georef->unit == UNIT_PROJECTION)
		return georef->scale;
	if (georef_is_geographic(georef))
		return (MapScale){SCALE_EQUIRECTANGULAR, radius * RADIANS_PER_DEGREE, radius, 0, 1};
	return (MapScale){SCALE_UNIFORM, .metres = georef->unit == UNIT_FEET ? METRES_PER_FOOT : 1};
}

/* The range of x that covers 360 degrees of longitude. */
static double get_circumference(const MapScale *scale)
{
	return 2 * PI * scale->radius * scale->parallel_scale / scale->metres;
}

bool georef_is_valid(const Georef *georef)
{
	return georef->dx >= 1e-15 && georef->dy >= 1e-15 &&
	       georef->dx + georef->dy + fabs(georef->west) + fabs(georef->south) < 1e16;
}

bool georef_fits_globe(const Georef *georef, uint32_t row_count, uint32_t col_count)
{
	/* A grid with cell centres on the bounds exceeds them by half a cell. */
	double margin_x = fmin(georef->dx, 90) * 0.51, margin_y = fmin(georef->dy, 90) * 0.51;
	return georef->is_georeferenced && georef->west >= -180 - margin_x &&
	       georef->west + col_count * georef->dx <= 360 + margin_x &&
	       georef->south >= -90 - margin_y &&
	       georef->south + row_count * georef->dy <= 90 + margin_y;
}

bool georef_implies_degrees(const Georef *georef, uint32_t row_count, uint32_t col_count)
{
	return georef_fits_globe(georef, row_count, col_count) &&
	       fmax(georef->dx, georef->dy) < 0.01;
}

uint32_t georef_get_column_period(const Georef *georef, uint32_t col_count)
{
	/* With a shorter period, two moves from one cell could have the same endpoint. */
	enum { MIN_PERIOD = 7 };
	MapScale scale = georef_get_scale(georef);
	if (scale.kind == SCALE_UNIFORM)
		return 0;
	double period = round(get_circumference(&scale) / georef->dx);
	return period >= MIN_PERIOD && (period == col_count || period + 1 == col_count)
		       ? (uint32_t)period
		       : 0;
}

bool georef_wraps(const Georef *georef, uint32_t col_count)
{
	return georef_get_column_period(georef, col_count) > 0;
}

int64_t wrap_column_delta(int64_t col_delta, uint32_t period)
{
	if (2 * col_delta > period)
		return col_delta - period;
	return -2 * col_delta > period ? col_delta + period : col_delta;
}

void georef_require_measurable(const Georef *georef, SourceLocation location)
{
	if (georef->unit == UNIT_OTHER)
		fail_at(location,
			"the projection's scale varies by more than 1%% over the map, or "
			"gdaltransform (package gdal-bin or gdal) could not measure it; reproject "
			"the map: gdalwarp -t_srs EPSG:4326 -r bilinear -ot Float32 -dstnodata nan "
			"FILE new.tif. Or override its unit with dem2graph -u");
}

void georef_infer_unit(Georef *georef, uint32_t row_count, uint32_t col_count,
		       SourceLocation location)
{
	double size = fmax(georef->dx, georef->dy);
	bool is_global = size <= 15 && fabs(col_count * georef->dx - 360) <= georef->dx &&
			 fabs(row_count * georef->dy - 180) <= georef->dy;
	georef_require_measurable(georef, location);
	if (georef->unit != UNIT_UNKNOWN)
		return;
	georef->unit =
		georef_implies_degrees(georef, row_count, col_count) ? UNIT_EARTH : UNIT_METRES;
	if (georef->unit == UNIT_EARTH)
		warn_at(location,
			"reading cell size %g as degrees on Earth; override with dem2graph -u",
			size);
	else if (georef_fits_globe(georef, row_count, col_count) && (size < 1 || is_global))
		fail_at(location,
			"ambiguous cell size %g: degrees or metres; give dem2graph -u m, -u earth, "
			"-u mars or -u moon",
			size);
}

bool georef_matches(const Georef *a, const Georef *b, uint32_t row_count, uint32_t col_count)
{
	return fabs(a->west - b->west) + fabs(a->dx - b->dx) * col_count <= a->dx / 100 &&
	       fabs(a->south - b->south) + fabs(a->dy - b->dy) * row_count <= a->dy / 100;
}

static double get_size_or_default(double size)
{
	return size > 0 ? size : 1;
}

double georef_get_x(const Georef *georef, double col)
{
	return georef->west + (col + 0.5) * get_size_or_default(georef->dx);
}

double georef_get_y(const Georef *georef, uint32_t row_count, double row)
{
	return georef->south + (row_count - row - 0.5) * get_size_or_default(georef->dy);
}

Vertex georef_find_cell(const Georef *georef, uint32_t row_count, uint32_t col_count, double x,
			double y)
{
	if (georef_is_geographic(georef) && x < georef->west)
		x += 360;
	else if (georef_is_geographic(georef) && x > georef->west + col_count * georef->dx)
		x -= 360;
	double col = (x - georef->west) / georef->dx,
	       row = row_count - (y - georef->south) / georef->dy;
	if (!(col >= 0 && col <= col_count && row >= 0 && row <= row_count))
		return NO_VERTEX;
	return (Vertex)fmin(row, row_count - 1) * col_count + (Vertex)fmin(col, col_count - 1);
}

double georef_measure_move(const Georef *georef, uint32_t row_count, double row, double row_delta,
			   double col_delta)
{
	MapScale scale = georef_get_scale(georef);
	double east = fabs(col_delta) * get_size_or_default(georef->dx);
	double north = row_delta * get_size_or_default(georef->dy);
	double scale_x = 1, scale_y = 1; /* ground distance per map distance */
	if (scale.kind != SCALE_UNIFORM) {
		double y = georef_get_y(georef, row_count, row + row_delta / 2) - scale.equator;
		double angle = y * (scale.metres / scale.radius);
		if (scale.kind == SCALE_MERCATOR) /* cos(latitude) = sech(y / radius) */
			scale_x = scale_y =
				1 / cosh(angle / scale.parallel_scale) / scale.parallel_scale;
		else
			scale_x = cos(angle) / scale.parallel_scale;
		if (fabs(col_delta) > 2 && east > get_circumference(&scale) / 2)
			east = fmax(get_circumference(&scale) - east, georef->dx);
	}
	east *= scale.metres * scale_x;
	north *= scale.metres * scale_y;
	return sqrt(east * east + north * north);
}
