#include "grid/curve.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

void curve_add(Curve *curve, CurvePoint point, SourceLocation location)
{
	if (curve->count && point.slope <= curve->items[curve->count - 1].slope)
		fail_at(location, "invalid slope %.10g after %.10g; slopes must increase",
			point.slope, curve->items[curve->count - 1].slope);
	if (fabs(point.slope) > 1e15 || fabs(point.cost) > 1e15)
		fail_at(location,
			"slope %g or cost %g exceeds 1e15; to forbid a slope, omit it from the "
			"curve",
			point.slope, point.cost);
	APPEND(curve, point);
}

double curve_get_cost(const Curve *curve, double slope)
{
	/* A branchless binary search for the segment. */
	const CurvePoint *left = curve->items;
	for (size_t segments = curve->count - 1; segments > 1; segments -= segments / 2)
		left += left[segments / 2].slope <= slope ? segments / 2 : 0;
	const CurvePoint *right = left + 1;
	double fraction = (slope - left->slope) / (right->slope - left->slope);
	return left->cost + fraction * (right->cost - left->cost);
}

double curve_find_min_cost(const Curve *curve)
{
	double minimum = INFINITY;
	for (size_t i = 0; i < curve->count; i++)
		minimum = fmin(minimum, curve->items[i].cost);
	return minimum;
}

double curve_find_supporting_slope(const Curve *curve)
{
	double min = 0, max = INFINITY;
	for (size_t i = 0; i < curve->count; i++) {
		CurvePoint point = curve->items[i];
		if (point.slope < 0)
			min = fmax(min, point.cost / point.slope);
		else if (point.slope > 0)
			max = fmin(max, point.cost / point.slope);
	}
	return isinf(max) ? 2 * min : (min + max) / 2;
}

void curve_free(Curve *curve)
{
	free(curve->items);
	*curve = (Curve){0};
}
