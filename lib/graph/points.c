#include "graph/points.h"

#include <math.h>
#include <stdlib.h>

Decimal round_coordinate(double value)
{
	Decimal number = {.decimals = 9};
	while (number.decimals && fabs(value) * pow10_real(number.decimals) >= 1e15)
		number.decimals--;
	number.units = llround(value * pow10_real(number.decimals));
	for (; number.decimals && number.units % 10 == 0; number.decimals--)
		number.units /= 10;
	return number;
}

void points_add(Points *points, Span id, Decimal x, Decimal y)
{
	name_list_add(&points->ids, id);
	decimals_push(&points->x, x);
	decimals_push(&points->y, y);
}

void points_free(Points *points)
{
	name_list_free(&points->ids);
	decimals_free(&points->x);
	decimals_free(&points->y);
}

Vertex *resolve_ids(const NameList *ids, const Names *names, Vertex vertex_count)
{
	Vertex *found = allocate(ids->count, sizeof *found);
	names_find_all(names, ids, found);
	for (size_t i = 0; i < ids->count; i++) {
		uint64_t vertex = names_are_used(names) ? found[i] : ids->items[i];
		found[i] = vertex < vertex_count ? (Vertex)vertex : NO_VERTEX;
	}
	return found;
}

Point *points_index_by_vertex(const Points *points, const Names *names, Vertex vertex_count)
{
	Point *by_vertex = allocate(vertex_count, sizeof *by_vertex);
	for (Vertex v = 0; v < vertex_count; v++)
		by_vertex[v] = (Point){NAN, NAN};
	Vertex *vertex_of = resolve_ids(&points->ids, names, vertex_count);
	for (size_t i = 0; i < points->ids.count; i++)
		if (vertex_of[i] != NO_VERTEX)
			by_vertex[vertex_of[i]] = (Point){decimals_get_real(&points->x, i),
							  decimals_get_real(&points->y, i)};
	free(vertex_of);
	return by_vertex;
}

double measure_distance(Point from, Point to, bool is_geographic)
{
	const double radians = M_PI / 180, dx = to.x - from.x, dy = to.y - from.y;
	if (!is_geographic)
		return sqrt(dx * dx + dy * dy);
	double north = sin(dy * radians / 2), east = sin(dx * radians / 2);
	double haversine =
		north * north + cos(from.y * radians) * cos(to.y * radians) * east * east;
	return 2 * EARTH_RADIUS * asin(sqrt(MIN(1, fabs(haversine))));
}

Point interpolate_point(Point from, Point to, double share, bool is_geographic)
{
	double dx = is_geographic ? remainder(to.x - from.x, 360) : to.x - from.x;
	return share >= 1 ? to : (Point){from.x + share * dx, from.y + share * (to.y - from.y)};
}

double measure_polyline(const PointList *line, bool is_geographic)
{
	double length = 0;
	for (size_t i = 1; i < line->count; i++)
		length += measure_distance(line->items[i - 1], line->items[i], is_geographic);
	return length;
}

void cut_line(PointList *line, double start, double end, bool is_geographic)
{
	if (start <= 0 && end >= 1)
		return;
	double length = measure_polyline(line, is_geographic), offset = 0;
	double tolerance = 1e-12 * length; /* so that a cut at a point does not repeat it */
	Point previous = line->items[0];
	size_t count = 0;
	for (size_t i = 1; i < line->count; i++) {
		Point point = line->items[i];
		double step = measure_distance(previous, point, is_geographic),
		       divisor = fmax(step, 1e-300);
		bool is_last = i + 1 == line->count || offset + step >= end * length - tolerance;
		if (!count && (is_last || offset + step > start * length + tolerance))
			line->items[count++] = interpolate_point(
				previous, point, (start * length - offset) / divisor,
				is_geographic);
		if (count)
			line->items[count++] =
				is_last && end < 1
					? interpolate_point(previous, point,
							    (end * length - offset) / divisor,
							    is_geographic)
					: point;
		if (is_last)
			break;
		previous = point;
		offset += step;
	}
	line->count = count;
}

void reverse_line(PointList *line)
{
	for (size_t low = 0, high = line->count; low + 1 < high; low++) {
		Point swapped = line->items[low];
		line->items[low] = line->items[--high];
		line->items[high] = swapped;
	}
}
