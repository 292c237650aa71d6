/* A cost curve: the cost per horizontal metre, as a piecewise linear function of slope. */
#ifndef GRID_CURVE_H
#define GRID_CURVE_H

#include "base/fail.h"

#include <stddef.h>

typedef struct {
	double slope; /* rise over run; negative is downhill */
	double cost;
} CurvePoint;

typedef struct {
	CurvePoint *items; /* sorted by slope */
	size_t count, capacity;
} Curve;

/* Fails unless the slope exceeds the previous point's. */
void curve_add(Curve *curve, CurvePoint point, SourceLocation location);
/* Requires at least two points, and `slope` within their range. */
double curve_get_cost(const Curve *curve, double slope);
double curve_find_min_cost(const Curve *curve);
/*
 * A positive k such that cost >= k * slope at every point, with a margin on both sides for
 * rounding. If the curve has no such k, the result is arbitrary.
 */
double curve_find_supporting_slope(const Curve *curve);
void curve_free(Curve *curve);

#endif
