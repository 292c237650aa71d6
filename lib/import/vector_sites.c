#include "import/vector_sites.h"

#include "import/feature_cells.h"
#include "io/vector_layer.h"

static size_t find_name_column(const Header *header)
{
	size_t column = header_find_named_column(header, "name site label");
	return column == NO_COLUMN ? header_find_named_column(header, "id") : column;
}

/* A MULTIPOINT of one point is a point. An empty geometry is an invalid one, to be unmatched. */
static bool is_point(Span wkt)
{
	return !span_contains(wkt, '(') || span_starts_with(wkt, "POINT") ||
	       (span_starts_with(wkt, "MULTIPOINT") && !span_contains(wkt, ','));
}

static void add_point(StringList *locations, Span wkt, uint64_t number)
{
	while (span_contains(wkt, '('))
		span_take_until(&wkt, '(');
	Span rest = span_take_until(&wkt, ')'), x = span_take_word(&rest),
	     y = span_take_word(&rest);
	char *spec = format_text("@%.*s,%.*s", SPAN_ARGS(x), SPAN_ARGS(y));
	strings_add(locations, span_of(spec), number);
	free(spec);
}

static void add_area(FeatureAreas *areas, const Map *map, Span wkt, SourceLocation location)
{
	Span rest = wkt, type = span_take_word(&rest);
	if (!span_find_word(type, "POLYGON MULTIPOLYGON MULTIPOINT"))
		fail_at(location, "this feature is a %.*s; expected a point or a polygon",
			SPAN_ARGS(type));
	if (!map_exists(map))
		fail_at(location, "a %.*s needs a map; on a graph, sites are points",
			SPAN_ARGS(type));
	find_feature_cells(map, wkt, &areas->cells, location);
}

static void add_name(StringList *names, Span name, SourceLocation location)
{
	char digits[NUMBER_BYTES];
	require_printable(name, "name", location);
	strings_add(names, name.length ? name : format_uint(digits, location.line), location.line);
}

void read_vector_sites(const char *path, const Map *map, const char *crs, StringList *locations,
		       StringList *names, FeatureAreas *areas, RowCopy *copy)
{
	SourceLocation location = {path, 0};
	if (map_exists(map) && !map->georef.is_georeferenced)
		fail_at(location, "a vector layer needs a georeferenced map");
	areas->grid = (Raster){map->row_count, map->col_count, .georef = map->georef,
			       .location = location};
	VectorLayer layer = vector_layer_open(path, crs);
	Table table = table_create(&layer.reader, 0);
	const PreviewRow *first = preview_get_row(&table.preview, 0);
	if (!first)
		fail_at(location, "the input has no sites");
	table_skip_header(&table, header_from_row(first, 1));
	table.separator = ',';
	size_t name_column = find_name_column(&table.header);
	copy->first_column = 1; /* after the WKT */
	row_copy_begin(copy, table.header);
	while (table_read_row(&table)) {
		Span wkt = table.row.items[0];
		location.line++;
		if (is_point(wkt)) {
			add_point(locations, wkt, location.line);
		} else {
			add_area(areas, map, wkt, location);
			strings_add(locations, span_of(""), location.line);
		}
		APPEND(&areas->ends, areas->cells.count);
		table_require_width(&table, table.header.width);
		row_copy_add(copy, &table);
		add_name(names, fields_get(&table.row, name_column), location);
	}
	table_close(&table);
	vector_layer_close(&layer);
}

Vertices feature_areas_get_cells(const FeatureAreas *areas, size_t index, const Map *map)
{
	raster_require_match(map, &areas->grid);
	size_t start = index ? areas->ends.items[index - 1] : 0;
	size_t count = areas->ends.items[index] - start;
	return (Vertices){count ? areas->cells.items + start : NULL, count, 0};
}

void feature_areas_free(FeatureAreas *areas)
{
	free(areas->cells.items);
	free(areas->ends.items);
}
