/*
 * At each of a grid of sample points, the Jacobian from map coordinates to the ellipsoid gives the
 * least and greatest scale in any direction: the axes of Tissot's indicatrix.
 */
#include "import/projection_scale.h"

#include "io/gdal.h"
#include "stream/wkt.h"

#include <math.h>
#include <stdlib.h>

#define NEGLIGIBLE_ERROR 0.005
#define MAX_ERROR 0.01

enum { SAMPLES_PER_SIDE = 9, SAMPLE_COUNT = SAMPLES_PER_SIDE * SAMPLES_PER_SIDE };

/* Ground distance per map distance. */
typedef struct {
	double min, max;
} ScaleRange;

static bool is_within(ScaleRange range, double scale, double tolerance)
{
	return fabs(scale / range.min - 1) <= tolerance && fabs(scale / range.max - 1) <= tolerance;
}

/* The scale of a transverse Mercator depends on the easting alone, so UTM needs no GDAL. */
static ScaleRange compute_transverse_mercator_range(const Raster *raster, const WktProjection *crs)
{
	const Georef *georef = &raster->georef;
	double west = georef->west - crs->false_easting,
	       east = west + raster->col_count * georef->dx;
	double radians = georef->scale.metres / (crs->scale_factor * crs->semi_major_axis);
	double nearest = fmax(0, fmax(west, -east)), farthest = fmax(-west, east);
	return (ScaleRange){1 / (crs->scale_factor * cosh(farthest * radians)),
			    1 / (crs->scale_factor * cosh(nearest * radians))};
}

static bool is_accurate_transverse_mercator(const Raster *raster, const WktProjection *crs)
{
	return crs->is_transverse_mercator &&
	       is_within(compute_transverse_mercator_range(raster, crs), 1, NEGLIGIBLE_ERROR);
}

typedef struct {
	double x, y, z;
} Vector3;

static Vector3 convert_to_geocentric(GdalPoint point, const WktProjection *crs, double radians)
{
	double longitude = point.x * radians, latitude = point.y * radians;
	double eccentricity_squared = crs->flattening * (2 - crs->flattening);
	double normal =
		crs->semi_major_axis / sqrt(1 - eccentricity_squared * pow(sin(latitude), 2));
	return (Vector3){normal * cos(latitude) * cos(longitude),
			 normal * cos(latitude) * sin(longitude),
			 normal * (1 - eccentricity_squared) * sin(latitude)};
}

static Vector3 subtract_vectors(Vector3 a, Vector3 b)
{
	return (Vector3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static double compute_dot_product(Vector3 a, Vector3 b)
{
	return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Each sample is three points: a cell's centre, and one `step` from it along each axis. */
static void compute_sample_positions(const Raster *raster, double step, GdalPoint *points)
{
	for (int row = 0; row < SAMPLES_PER_SIDE; row++)
		for (int col = 0; col < SAMPLES_PER_SIDE; col++) {
			double last = SAMPLES_PER_SIDE - 1;
			double x =
				georef_get_x(&raster->georef, col / last * (raster->col_count - 1));
			double y = georef_get_y(&raster->georef, raster->row_count,
						row / last * (raster->row_count - 1));
			*points++ = (GdalPoint){x, y};
			*points++ = (GdalPoint){x + step, y};
			*points++ = (GdalPoint){x, y + step};
		}
}

/* False if GDAL is not installed, or a sample is outside the projection's domain. */
static bool measure_range(const Raster *raster, const WktProjection *crs, ScaleRange *range)
{
	const double step_metres = 100;
	GdalPoint points[3 * SAMPLE_COUNT];
	compute_sample_positions(raster, step_metres / raster->georef.scale.metres, points);
	double radians;
	char *geographic = wkt_copy_geographic_crs(span_of(raster->projection), &radians);
	bool is_ok = gdal_transform(raster->projection, geographic, points, COUNT(points), NULL);
	free(geographic);
	*range = (ScaleRange){INFINITY, 0};
	for (size_t i = 0; is_ok && i < COUNT(points); i += 3) {
		Vector3 origin = convert_to_geocentric(points[i], crs, radians);
		Vector3 u = subtract_vectors(convert_to_geocentric(points[i + 1], crs, radians),
					     origin);
		Vector3 v = subtract_vectors(convert_to_geocentric(points[i + 2], crs, radians),
					     origin);
		double uu = compute_dot_product(u, u), vv = compute_dot_product(v, v);
		double mean = (uu + vv) / 2,
		       spread = hypot((uu - vv) / 2, compute_dot_product(u, v));
		is_ok = mean > spread;
		range->min = fmin(range->min, sqrt(mean - spread) / step_metres);
		range->max = fmax(range->max, sqrt(mean + spread) / step_metres);
	}
	return is_ok;
}

static void apply_scale(Georef *georef, double scale)
{
	/* Heights on a map in feet may be in either unit, which the new scale would hide. */
	if (fabs(georef->scale.metres / METRES_PER_FOOT - 1) < 1e-4 && georef->vertical_scale == 0)
		georef->vertical_scale = UNKNOWN_VERTICAL_SCALE;
	georef->unit = UNIT_PROJECTION;
	georef->scale.metres *= round(scale * 1e6) / 1e6; /* the same with every PROJ version */
}

void measure_projection_scale(Raster *raster)
{
	Georef *georef = &raster->georef;
	WktProjection crs;
	if (!raster->projection || georef->unit == UNIT_OTHER ||
	    georef->scale.kind != SCALE_UNIFORM ||
	    !wkt_parse_projection(span_of(raster->projection), &crs))
		return;
	ScaleRange range;
	if (is_accurate_transverse_mercator(raster, &crs))
		return;
	if (!measure_range(raster, &crs, &range)) {
		georef->unit = UNIT_OTHER;
		return;
	}
	double scale = 2 / (1 / range.min + 1 / range.max); /* minimises the worst relative error */
	if (fabs(scale - 1) <= NEGLIGIBLE_ERROR && is_within(range, 1, MAX_ERROR))
		return;
	if (is_within(range, scale, MAX_ERROR) && scale > 1e-3 && scale < 1e3)
		apply_scale(georef, scale);
	else
		georef->unit = UNIT_OTHER;
}

bool is_true_to_scale(const char *wkt, GdalPoint min, GdalPoint max)
{
	enum { CELLS_PER_SIDE = 1000 };
	Raster extent = {CELLS_PER_SIDE, CELLS_PER_SIDE,
			 .georef = {true, .west = min.x, min.y,
				    fmax((max.x - min.x) / CELLS_PER_SIDE, 1e-9),
				    fmax((max.y - min.y) / CELLS_PER_SIDE, 1e-9)},
			 .projection = (char *)wkt};
	wkt_parse_georef(span_of(wkt), &extent.georef);
	WktProjection crs;
	if (extent.georef.unit == UNIT_OTHER || extent.georef.scale.kind != SCALE_UNIFORM ||
	    !wkt_parse_projection(span_of(wkt), &crs))
		return false;
	ScaleRange range;
	return is_accurate_transverse_mercator(&extent, &crs) ||
	       (measure_range(&extent, &crs, &range) && is_within(range, 1, NEGLIGIBLE_ERROR));
}
