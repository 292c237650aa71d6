/* Georeferencing: a map's origin, cell size and unit. */
#ifndef GRID_GEOREF_H
#define GRID_GEOREF_H

#include "base/fail.h"
#include "base/span.h"
#include "base/vertex.h"

#define PI 3.14159265358979323846
#define RADIANS_PER_DEGREE (PI / 180)
#define METRES_PER_FOOT 0.3048
/* The `vertical_scale` of heights whose unit is declared but not recognised, or is ambiguous. */
#define UNKNOWN_VERTICAL_SCALE (-1.0)

/* The unit of a map's coordinates. */
typedef enum {
	UNIT_UNKNOWN,
	UNIT_OTHER, /* a projection whose scale is not supported */
	UNIT_METRES,
	UNIT_FEET,
	UNIT_PROJECTION, /* defined by a MapScale: survey feet, grads, Mercator */
	UNIT_EARTH,      /* this and the following: degrees on that body */
	UNIT_MARS,
	UNIT_MOON,
	UNIT_COUNT
} Unit;

/* Converts coordinates to ground distances. Degrees are an equirectangular projection. */
typedef struct {
	enum { SCALE_UNIFORM, SCALE_EQUIRECTANGULAR, SCALE_MERCATOR } kind;
	double metres; /* per coordinate unit, at the standard parallel */
	/* The remaining fields are unused by SCALE_UNIFORM. */
	double radius;         /* of the body, in metres */
	double equator;        /* the y coordinate of the equator */
	double parallel_scale; /* the cosine of the standard parallel */
} MapScale;

typedef struct {
	bool is_georeferenced; /* `west` and `south` were read from the input */
	double west, south;    /* the outer corner of the bottom left cell */
	double dx, dy;         /* the cell size, or 0 if unknown */
	Unit unit;
	MapScale scale;        /* only for UNIT_PROJECTION */
	double vertical_scale; /* metres per height unit, or 0 if undeclared */
} Georef;

const char *unit_get_name(Unit unit);
/* The unit for degrees on the body whose radius is within 1% of `radius` m, or UNIT_OTHER. */
Unit find_body_unit(double radius);
/* Returns UNIT_COUNT if no unit has that name. */
Unit unit_find_by_name(Span name);

static inline bool georef_is_geographic(const Georef *georef)
{
	return georef->unit >= UNIT_EARTH;
}

/* Metres per height unit; 1 by default. */
static inline double georef_get_vertical_scale(const Georef *georef)
{
	return georef->vertical_scale > 0 ? georef->vertical_scale : 1;
}

MapScale georef_get_scale(const Georef *georef);

/* True if the cell size is positive, and no coordinate can overflow. */
bool georef_is_valid(const Georef *georef);
/* True if the map's extent is within the range of longitude and latitude. */
bool georef_fits_globe(const Georef *georef, uint32_t row_count, uint32_t col_count);
/* True if it is, and the cell size is too small to be in metres. */
bool georef_implies_degrees(const Georef *georef, uint32_t row_count, uint32_t col_count);
/*
 * The number of columns in 360 degrees, if the map spans them: `col_count`, or one fewer if the
 * last column repeats the first. Otherwise 0.
 */
uint32_t georef_get_column_period(const Georef *georef, uint32_t col_count);
/* True if the map spans 360 degrees. */
bool georef_wraps(const Georef *georef, uint32_t col_count);
/* The equivalent column delta of least magnitude. A `period` of 0 leaves it unchanged. */
int64_t wrap_column_delta(int64_t col_delta, uint32_t period);
/* Fails if the unit is UNIT_OTHER. */
void georef_require_measurable(const Georef *georef, SourceLocation location);
/* Sets an unknown unit to metres or, with a notice, Earth degrees. Fails if it is ambiguous. */
void georef_infer_unit(Georef *georef, uint32_t row_count, uint32_t col_count,
		       SourceLocation location);
/* True if the extents of two maps of this size agree to within 1% of a cell. */
bool georef_matches(const Georef *a, const Georef *b, uint32_t row_count, uint32_t col_count);

/* The coordinates of a cell's centre. The default cell size is 1. */
double georef_get_x(const Georef *georef, double col);
double georef_get_y(const Georef *georef, uint32_t row_count, double row);
/* The cell that contains a point, or NO_VERTEX. */
Vertex georef_find_cell(const Georef *georef, uint32_t row_count, uint32_t col_count, double x,
			double y);

/*
 * The horizontal length of a move from `row` by `row_delta` and `col_delta`. On a globe, it crosses
 * the antimeridian if that is shorter.
 */
double georef_measure_move(const Georef *georef, uint32_t row_count, double row, double row_delta,
			   double col_delta);

#endif
