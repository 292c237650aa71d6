/* Scanline filling by the even-odd rule. */
#include "import/feature_cells.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Where an edge crosses the line through the cell centres of a row. */
typedef struct {
	uint32_t row;
	double col; /* 0 at the centre of the first cell */
} Crossing;

typedef struct {
	const Map *map;
	Crossing *items; /* of the current polygon */
	size_t count, capacity;
	Vertices interior_cells, vertex_cells;
} Scanner;

typedef struct {
	double row, col;
} GridPoint;

/* The first index at or above `position`, from 0 to `count`. */
static uint32_t ceil_index(double position, uint32_t count)
{
	return (uint32_t)fmin(fmax(ceil(position), 0), count);
}

static void add_edge(Scanner *scanner, GridPoint from, GridPoint to)
{
	uint32_t end = ceil_index(fmax(from.row, to.row), scanner->map->row_count);
	for (uint32_t row = ceil_index(fmin(from.row, to.row), end); row < end; row++) {
		double fraction = (row - from.row) / (to.row - from.row);
		APPEND(scanner, ((Crossing){row, from.col + fraction * (to.col - from.col)}));
	}
}

static GridPoint add_vertex(Scanner *scanner, Span text, SourceLocation location)
{
	const Map *map = scanner->map;
	const Georef *georef = &map->georef;
	Span rest = text;
	double x, y;
	if (!parse_real(span_take_word(&rest), &x) || !parse_real(span_take_word(&rest), &y) ||
	    fabs(x) + fabs(y) > 1e18)
		fail_at(location, "invalid coordinates '%.*s'", SPAN_ARGS(text));
	Vertex cell = georef_find_cell(georef, map->row_count, map->col_count, x, y);
	if (cell != NO_VERTEX)
		APPEND(&scanner->vertex_cells, cell);
	return (GridPoint){map->row_count - 0.5 - (y - georef->south) / georef->dy,
			   (x - georef->west) / georef->dx - 0.5};
}

static void add_ring(Scanner *scanner, Span ring, SourceLocation location)
{
	GridPoint first = add_vertex(scanner, span_take_until(&ring, ','), location),
		  previous = first;
	while (ring.length) {
		GridPoint point = add_vertex(scanner, span_take_until(&ring, ','), location);
		add_edge(scanner, previous, point);
		previous = point;
	}
	add_edge(scanner, previous, first);
}

static int compare_crossings(const void *left, const void *right)
{
	const Crossing *a = left, *b = right;
	if (a->row != b->row)
		return a->row < b->row ? -1 : 1;
	return COMPARE(a->col, b->col);
}

static void fill_polygon(Scanner *scanner)
{
	uint32_t col_count = scanner->map->col_count;
	if (scanner->count)
		qsort(scanner->items, scanner->count, sizeof *scanner->items, compare_crossings);
	for (size_t i = 0; i + 1 < scanner->count; i += 2) {
		uint32_t end = ceil_index(scanner->items[i + 1].col, col_count);
		for (uint32_t col = ceil_index(scanner->items[i].col, end); col < end; col++)
			APPEND(&scanner->interior_cells, scanner->items[i].row * col_count + col);
	}
	scanner->count = 0;
}

void find_feature_cells(const Map *map, Span wkt, Vertices *cells, SourceLocation location)
{
	Scanner scanner = {.map = map};
	bool is_polygonal = !span_starts_with(wkt, "MULTIPOINT");
	size_t ring_start = 0; /* after the latest opening parenthesis, until it is closed */
	for (size_t i = 0; i < wkt.length; i++) {
		if (wkt.text[i] == '(') {
			ring_start = i + 1;
		} else if (wkt.text[i] == ')' && ring_start) {
			add_ring(&scanner, (Span){wkt.text + ring_start, i - ring_start}, location);
			ring_start = 0;
		} else if (wkt.text[i] == ')' && is_polygonal) {
			fill_polygon(&scanner);
		}
	}
	Vertices *found =
		scanner.interior_cells.count ? &scanner.interior_cells : &scanner.vertex_cells;
	vertices_sort(found);
	vertices_append(cells, found->items, found->count);
	free(scanner.items);
	free(scanner.interior_cells.items);
	free(scanner.vertex_cells.items);
}
