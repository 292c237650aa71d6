#include "stream/locate.h"

#include "base/digits.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

bool parse_vertex_number(Span text, uint64_t *number)
{
	if (!text.length || !is_digit(*text.text) ||
	    (*text.text == '0' && text.length > 1 && text.text[1] != '.'))
		return false;
	*number = get_name_key(text);
	return *number < TEXT_KEY ||
	       (span_contains_any(text, ".+") && parse_uint(text, UINT64_MAX, number));
}

Span normalise_vertex_id(Span text, char *digits)
{
	uint64_t number;
	return parse_vertex_number(text, &number) ? format_uint(digits, number) : text;
}

Vertex reject_spec(VertexSpec spec, const char *format, ...)
{
	char reason[256];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(reason, sizeof reason, format, arguments);
	va_end(arguments);
	if (!spec.is_silent)
		warn_at(spec.location, "%s '%.*s' %s", spec.role, SPAN_ARGS(spec.text), reason);
	return NO_VERTEX;
}

void require_traversable(const Map *map, const Vertices *cells, const char *role,
			 SourceLocation location)
{
	for (size_t i = 0; i < cells->count; i++) {
		RowCol cell = map_get_row_col(map, cells->items[i]);
		const char *obstacle = map_describe_obstacle(map, cells->items[i]);
		if (obstacle)
			fail_at(location, "%s at %" PRIu32 ",%" PRIu32 " %s; choose another cell",
				role, cell.row + 1, cell.col + 1, obstacle);
	}
}

bool parse_point(VertexSpec spec, Point *point)
{
	Span rest = span_skip(spec.text, 1), first = span_trim(span_take_until(&rest, ','));
	if (!span_contains(rest, ',') && parse_real(first, &point->x) &&
	    parse_real(span_trim(rest), &point->y))
		return true;
	reject_spec(spec, "is not @X,Y with two numbers");
	return false;
}

static Vertex find_by_point(const Map *map, VertexSpec spec)
{
	const Georef *georef = &map->georef;
	Point point;
	if (!parse_point(spec, &point))
		return NO_VERTEX;
	if (georef->dx == 0)
		return reject_spec(
			spec, "needs coordinates, but this map has no coordinates; use ROW,COL");
	Vertex cell = georef_find_cell(georef, map->row_count, map->col_count, point.x, point.y);
	if (cell != NO_VERTEX)
		return cell;
	return reject_spec(spec,
			   "is off the map, where X is %.10g to %.10g and Y is %.10g to %.10g",
			   georef->west, georef->west + map->col_count * georef->dx, georef->south,
			   georef->south + map->row_count * georef->dy);
}

static Vertex find_by_row_col(const Map *map, VertexSpec spec, uint32_t pitch)
{
	Span rest = spec.text, first = span_trim(span_take_until(&rest, ','));
	uint64_t row, col;
	if (parse_uint(first, UINT64_MAX, &row) && parse_uint(span_trim(rest), UINT64_MAX, &col) &&
	    row - 1 < map->row_count / pitch && col - 1 < map->col_count / pitch)
		return (Vertex)((row * pitch - 1) * map->col_count + col * pitch - 1);
	return reject_spec(spec, "is off the map: ROW,COL runs from 1,1 to %" PRIu32 ",%" PRIu32,
			   map->row_count / pitch, map->col_count / pitch);
}

Vertex find_cell(const Map *map, VertexSpec spec, uint32_t pitch)
{
	uint64_t number;
	if (span_starts_with(spec.text, "@"))
		return find_by_point(map, spec);
	if (span_contains(spec.text, ','))
		return find_by_row_col(map, spec, pitch);
	if (parse_uint(spec.text, map_count_cells(map) - 1, &number))
		return (Vertex)number;
	return reject_spec(spec,
			   "is not on the map; expected ROW,COL, @X,Y or a vertex from 0 to %zu",
			   map_count_cells(map) - 1);
}

Vertex find_traversable_cell(const Map *map, VertexSpec spec, uint32_t pitch)
{
	Vertex cell = find_cell(map, spec, pitch);
	const char *obstacle = cell == NO_VERTEX ? NULL : map_describe_obstacle(map, cell);
	return obstacle ? reject_spec(spec, "%s; choose another cell", obstacle) : cell;
}

void require_cells(const Map *map, const StringList *specs, VertexSpec spec, uint32_t pitch,
		   Vertices *cells)
{
	for (size_t i = 0; i < specs->count; i++) {
		spec.text = strings_get(specs, i);
		spec.location.line =
			specs->items[i].line ? specs->items[i].line : spec.location.line;
		APPEND(cells, find_traversable_cell(map, spec, pitch));
		if (cells->items[cells->count - 1] == NO_VERTEX)
			exit_failure();
	}
}
