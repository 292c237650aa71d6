#include "import/sites.h"

#include "import/align.h"
#include "import/input.h"
#include "import/lon_lat.h"
#include "io/vector_layer.h"

/* On a map, coordinates take precedence over a vertex column; on a graph, the vertex does. */
static Header find_site_header(Preview *preview, bool has_map, bool is_geographic)
{
	const RoleSet *role_sets[] = {&vertex_roles,
				      is_geographic ? &lon_lat_roles : &xy_roles,
				      &lon_lat_roles,
				      &prefixed_lon_lat_roles,
				      &xy_roles,
				      &row_col_roles,
				      &prefixed_xy_roles,
				      &vertex_roles,
				      NULL};
	return header_find(preview, role_sets + has_map);
}

/* The column called name, or else id, or else the first that holds no location. */
static size_t find_name_column(const Header *header)
{
	size_t column = header_find_named_column(header, "name site label");
	column = column == NO_COLUMN ? header_find_named_column(header, "id stopid") : column;
	for (size_t i = 0; column == NO_COLUMN && i < header->width; i++)
		if (i != header->key_columns[0] &&
		    i != header->key_columns[header->roles->count - 1] &&
		    !column_is_named(header->names[i],
				     "x y easting northing lon lng long longitude lat latitude row "
				     "col column"))
			column = i;
	return column;
}

/* Names the latest site. An empty `name` stands for its location. */
static void add_name(SiteFile *file, const Reader *reader, Span name)
{
	name = name.length ? name : strings_get(&file->specs, file->specs.count - 1);
	strings_add(&file->names, require_printable(name, "name", reader_locate(reader)),
		    reader->line);
}

static void read_site_table(SiteFile *file, Table *table, const Map *map)
{
	const Header *header = &table->header;
	size_t name_column = find_name_column(header);
	header_require_unique_keys(header);
	row_copy_begin(&file->copy, *header);
	while (table_read_row(table)) {
		table_require_width(table, header->width);
		table_add_locations(table, &file->specs);
		row_copy_add(&file->copy, table);
		add_name(file, table->reader, fields_get(&table->row, name_column));
	}
	if (header->roles->kind == KEY_DEGREES)
		transform_lon_lat_specs(&file->specs, map, (SourceLocation){file->name, 0});
}

/* Each line is one location, so each may have its own separator. */
static void read_site_list(SiteFile *file, Table *table, bool has_map)
{
	ByteBuffer pair = {0};
	for (; table_read_row(table); table->separator = 0) {
		const Span *fields = table->row.items;
		size_t count = fields_count_unpadded(&table->row);
		if (count > 2 && (has_map || fields_count_numeric(&table->row) >= 2))
			reader_fail(table->reader,
				    "a table of sites needs a header, such as name,x,y or "
				    "name,lon,lat or name,vertex");
		Span spec = count == 1 ? fields[0] : span_trim(table->row_text);
		if (count == 2 && (has_map || span_starts_with(fields[0], "@"))) {
			pair.length = 0;
			byte_buffer_append(&pair, fields[0]);
			byte_buffer_append_byte(&pair, ',');
			byte_buffer_append(&pair, fields[1]);
			spec = byte_buffer_get_span(&pair);
		}
		strings_add(&file->specs, spec, table->reader->line);
		add_name(file, table->reader, spec);
	}
	byte_buffer_free(&pair);
}

/* The warp may drop an area. So that it is reported, each area's value is appended to the cells. */
static void align_areas(Raster *areas, const Map *map)
{
	const DecimalArray *values = &areas->values;
	Raster warped = warp_raster(areas, map);
	for (size_t i = 0, width = areas->col_count; i < values->count; i++)
		if (i < width || (decimals_get(values, i) != decimals_get(values, i - 1) &&
				  decimals_get(values, i) != decimals_get(values, i - width)))
			decimals_push(&warped.values, decimals_get_number(values, i));
	raster_free(areas);
	*areas = warped;
}

static void read_plain_sites(SiteFile *file, const char *path, const Map *map, bool is_geographic)
{
	Table table = table_open(path);
	bool is_raster = has_raster_signature(table.reader);
	const PreviewRow *first = is_raster ? NULL : preview_get_row(&table.preview, 0);
	file->name = table.reader->name;
	if (first)
		table_skip_header(&table,
				  find_site_header(&table.preview, map_exists(map), is_geographic));
	if (table.header.roles)
		read_site_table(file, &table, map);
	else if (is_raster || (first && map->col_count > 2 && first->width == map->col_count &&
			       first->number_count))
		file->areas = raster_read(table.reader);
	else
		read_site_list(file, &table, map_exists(map));
	table_close(&table);
	if (raster_needs_warp(&file->areas, map))
		align_areas(&file->areas, map);
}

SiteFile site_file_read(const char *path, const Map *map, bool is_geographic, RowCopy copy)
{
	SiteFile file = {.name = path, .copy = copy};
	if (is_vector_layer(path))
		read_vector_sites(path, map,
				  is_geographic && !map_exists(map) ? GDAL_WGS84
								    : find_map_crs(map),
				  &file.specs, &file.names, &file.features, &file.copy);
	else
		read_plain_sites(&file, path, map, is_geographic);
	if (!file.specs.count && !file.areas.row_count)
		fail_at((SourceLocation){file.name, 0}, "the input has no sites");
	return file;
}

void site_file_free(SiteFile *file)
{
	strings_free(&file->specs);
	strings_free(&file->names);
	raster_free(&file->areas);
	feature_areas_free(&file->features);
	row_copy_free(&file->copy);
}
