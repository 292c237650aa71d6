#include "import/point_list.h"
#include "stream/locate.h"

#include "stream/arc_lines.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
	Table table;
	PointColumns columns;
	bool is_dimacs;
} PointFile;

static bool is_vertex(const Arcs *arcs, Span id)
{
	char digits[NUMBER_BYTES];
	if (!names_are_used(&arcs->names))
		return get_vertex_key(id) <= arcs->max_vertex;
	return names_find(&arcs->names, normalise_vertex_id(id, digits)) != NO_VERTEX;
}

/* True if any row has a vertex id in `column`. It consumes no input. */
static bool column_has_vertex(Table *table, size_t column, const Arcs *arcs)
{
	for (size_t offset = 0; table_peek_row(table, &offset);)
		if (is_vertex(arcs, fields_get(&table->row, column)))
			return true;
	return false;
}

/* Of the columns with a likely name, the first by precedence that holds a vertex id. */
static size_t find_id_column(Table *table, const Arcs *arcs)
{
	const Header *header = &table->header;
	static const char *const names[] = {"osmid", "nodeid", "vertex", "node",
					    "id",    "stopid", "name",   "label"};
	size_t columns[COUNT(names) + 3], count = 0, fallback = NO_COLUMN;
	for (; count < COUNT(names); count++)
		columns[count] = header_find_named_column(header, names[count]);
	bool is_first_free = header->key_columns[0] && header->key_columns[1];
	columns[count++] = is_first_free && header->names[0].length ? 0 : NO_COLUMN;
	columns[count++] = header_find_column(header, &(ColumnRole){"id", .prefixes = "*"});
	columns[count++] = is_first_free ? 0 : NO_COLUMN;
	for (size_t i = 0; i < count; i++) {
		if (columns[i] != NO_COLUMN && column_has_vertex(table, columns[i], arcs))
			return columns[i];
		fallback = fallback == NO_COLUMN ? columns[i] : fallback;
	}
	if (fallback == NO_COLUMN)
		fail_at(header->location, "no column of vertex ids; name it id, or put it first");
	return fallback;
}

static bool is_dimacs_line(Span line)
{
	Span kind = span_take_word(&line);
	return span_equals_nocase(kind, "c") ||
	       (span_equals_nocase(kind, "p") && span_equals_nocase(span_take_word(&line), "aux"));
}

static void read_header(PointFile *file, CoordinateKind kind, const Arcs *arcs)
{
	Table *table = &file->table;
	const PreviewRow *first = preview_get_row(&table->preview, 0);
	if (!first)
		fail_at((SourceLocation){table->reader->name, 0}, "the input has no points");
	bool is_triple = first->width == 3 && is_number(row_get_field(first, 1)) &&
			 is_number(row_get_field(first, 2));
	file->is_dimacs =
		!is_triple && (is_dimacs_line(row_get_text(first)) ||
			       (first->width == 4 && span_is(row_get_field(first, 0), "v")));
	file->columns = file->is_dimacs ? (PointColumns){1, 2, 3, 4} : (PointColumns){0, 1, 2, 3};
	if (file->is_dimacs)
		return;
	Header header = header_find(
		&table->preview,
		ROLE_SETS(kind == COORDINATES_PLANE ? &xy_roles : &lon_lat_roles, &lon_lat_roles,
			  &xy_roles, &prefixed_lon_lat_roles, &prefixed_xy_roles));
	if (!header.roles && !is_triple)
		fail_at(first->location,
			"expected ID X Y, or a header with id, x and y (or lon and lat)");
	header_require_unique_keys(&header);
	table_skip_header(table, header);
	if (header.roles)
		file->columns = (PointColumns){find_id_column(table, arcs), header.key_columns[0],
					       header.key_columns[1], header.width};
}

/* Adds the latest row, unless it has no coordinates, and then the plain rows that follow. */
static void read_rows(PointFile *file, Points *points)
{
	Table *table = &file->table;
	const PointColumns *columns = &file->columns;
	table_require_width(table, columns->count);
	const Span *fields = table->row.items;
	Span id = fields[columns->id];
	if (!fields[columns->x].length && !fields[columns->y].length)
		return;
	if (!require_printable(id, "id", reader_locate(table->reader)).length)
		reader_fail(table->reader, "a vertex id is empty");
	name_list_add_keyed(&points->ids, get_vertex_key(id), id);
	decimals_push(&points->x, table_require_number(table, columns->x, "coordinate"));
	decimals_push(&points->y, table_require_number(table, columns->y, "coordinate"));
	if (!table_has_commas(table))
		scan_points(table->reader, file->is_dimacs ? "v " : NULL, table->separator,
			    *columns, points);
}

static void read_dimacs_points(PointFile *file, Points *points)
{
	Reader *reader = file->table.reader;
	Fields *row = &file->table.row;
	uint64_t declared_count = 0;
	file->table.separator = ' ';
	for (Span line; reader_read_content(reader, "cC#%", &line);) {
		bool is_split = fields_split(row, line, ' ');
		if (is_split && span_equals_nocase(row->items[0], "v"))
			read_rows(file, points);
		else if (is_split && is_dimacs_line(line))
			declared_count = reader_parse_uint(reader, row->items[row->count - 1],
							   MAX_VERTICES, "the point count");
		else
			reader_fail(reader, "expected 'v ID X Y' or a comment, not '%.*s'",
				    SPAN_ARGS(line));
	}
	if (declared_count && declared_count != points->ids.count)
		reader_fail(reader, "the file declares %" PRIu64 " points, but has %zu",
			    declared_count, points->ids.count);
}

typedef struct {
	double low, high;
} Range;

static Range get_range(const DecimalArray *values, double unit)
{
	double scale = unit / pow10_real(values->decimals);
	return (Range){(double)values->min * scale, (double)values->max * scale};
}

static double get_distance_from_zero(Range range)
{
	return range.low > 0 ? range.low : range.high < 0 ? -range.high : 0;
}

static bool has_millionths(const Points *points, const PointFile *file)
{
	return file->is_dimacs && !points->x.decimals && !points->y.decimals;
}

static bool is_column_named(const PointFile *file, size_t column, const char *names)
{
	return file->table.header.roles && column_is_named(file->table.header.names[column], names);
}

/*
 * Unlabelled x and y are degrees if they resemble a road map's: on the globe, with four decimals or
 * more, and further from 0,0 than they are wide. Other fractions on the globe are ambiguous.
 * DIMACS counts millionths of a degree; ten million of those is more than any UTM grid has metres.
 */
static bool is_in_degrees(const Points *points, const PointFile *file, CoordinateKind kind,
			  SourceLocation location)
{
	double unit = has_millionths(points, file) ? 1e-6 : 1;
	Range x = get_range(&points->x, unit), y = get_range(&points->y, unit);
	int decimals = MAX(points->x.decimals, points->y.decimals);
	bool is_on_globe = x.low >= -180 && x.high <= 180 && y.low >= -90 && y.high <= 90;
	double distance = fmax(get_distance_from_zero(x), get_distance_from_zero(y));
	bool is_far = distance > fmax(x.high - x.low, y.high - y.low);
	if (!kind && file->table.header.roles && file->table.header.roles->kind == KEY_DEGREES)
		kind = COORDINATES_DEGREES;
	if (kind == COORDINATES_DEGREES &&
	    (x.low < -180 || x.high > 360 || y.low < -90 || y.high > 90))
		fail_at(location,
			"these are not degrees: longitudes run from %g to %g, and latitudes from "
			"%g to %g; swap the column names, or use --coordinates plane",
			x.low, x.high, y.low, y.high);
	if (kind || !is_on_globe || is_column_named(file, file->columns.x, "easting"))
		return kind == COORDINATES_DEGREES;
	if (has_millionths(points, file))
		return is_far && distance >= 10;
	if (is_column_named(file, file->columns.id, "osmid") || (is_far && decimals >= 4))
		return true;
	if (decimals)
		fail_at(location,
			"x from %g to %g and y from %g to %g could be degrees or planar; use "
			"graphparse --coordinates degrees or --coordinates plane",
			x.low, x.high, y.low, y.high);
	return false;
}

void point_list_match_vertices(GraphPart *graph, SourceLocation location)
{
	Arcs *arcs = &graph->arcs;
	const Points *points = &graph->points;
	char digits[NUMBER_BYTES];
	size_t vertex_count = arcs_count_vertices(arcs), located_count = 0;
	Vertex *vertex_of = resolve_ids(&points->ids, &arcs->names, (Vertex)vertex_count),
	       unlocated = NO_VERTEX;
	size_t *point_numbers =
		allocate_zeroed(vertex_count, sizeof *point_numbers); /* its index plus 1 */
	for (size_t i = 0; i < points->ids.count; i++) {
		if (vertex_of[i] == NO_VERTEX)
			continue;
		size_t earlier = point_numbers[vertex_of[i]];
		if (earlier &&
		    (decimals_get(&points->x, i) != decimals_get(&points->x, earlier - 1) ||
		     decimals_get(&points->y, i) != decimals_get(&points->y, earlier - 1)))
			fail_at(location, "the vertex '%.*s' has two different points",
				SPAN_ARGS(names_get_text(&arcs->names, vertex_of[i], digits)));
		point_numbers[vertex_of[i]] = i + 1;
	}
	arcs_expand_tails(arcs);
	for (size_t i = arcs->heads.count; i--;) {
		Vertex tail = arcs->tails.items[i], head = arcs->heads.items[i];
		unlocated = !point_numbers[tail] ? tail : !point_numbers[head] ? head : unlocated;
		located_count += point_numbers[tail] || point_numbers[head];
	}
	if (unlocated != NO_VERTEX && !located_count)
		fail_at(location, "none of these ids is a vertex of the graph, such as '%.*s'",
			SPAN_ARGS(names_get_text(&arcs->names, unlocated, digits)));
	if (unlocated != NO_VERTEX)
		warn_at(location, "some vertices have no point, such as '%.*s'",
			SPAN_ARGS(names_get_text(&arcs->names, unlocated, digits)));
	free(point_numbers);
	free(vertex_of);
}

void point_list_read(const char *path, CoordinateKind kind, GraphPart *graph)
{
	Points *points = &graph->points;
	PointFile file = {.table = table_open(path)};
	SourceLocation location = {file.table.reader->name, 0};
	points_free(points);
	read_header(&file, kind, &graph->arcs);
	if (file.is_dimacs)
		read_dimacs_points(&file, points);
	while (table_read_row(&file.table))
		read_rows(&file, points);
	if (!points->ids.count)
		fail_at(location, "the input has no points");
	points->is_geographic = is_in_degrees(points, &file, kind, location);
	if (points->is_geographic && has_millionths(points, &file))
		points->x.decimals = points->y.decimals = 6;
	table_close(&file.table);
	point_list_match_vertices(graph, location);
}

void point_list_resolve_kind(Points *points, CoordinateKind kind, SourceLocation location)
{
	points->is_geographic = is_in_degrees(points, &(PointFile){0}, kind, location);
}
