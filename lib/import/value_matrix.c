/* A plain or CSV matrix of heights, perhaps under a title and a header row. */
#include "import/raster_readers.h"

#include "stream/float_digits.h"
#include "stream/grid_lines.h"

#include <math.h>

static bool has_coordinate_names(const PreviewRow *row)
{
	size_t count = 0;
	for (size_t i = 0; i < 2 * row->width; i++) {
		Span name = row_get_field(row, i / 2);
		count += column_has_role(name, &prefixed_lon_lat_roles.roles[i % 2]) ||
			 column_has_role(name, &xy_roles.roles[i % 2]);
	}
	return count >= 2;
}

/* True if an ESRI or GRASS header starts in the first `count` rows; it consumes those above it. */
static bool skip_to_grid_header(Table *table, size_t count)
{
	const PreviewRow *row;
	for (size_t i = 0; i < count && (row = preview_get_row(&table->preview, i)); i++) {
		if (span_is(row_get_field(row, 0), "DSAA"))
			fail_at(row->location,
				"this is a Surfer grid; convert it: gdal_translate FILE new.tif");
		if (row->separator != ' ' && row->separator != '\t' && row->number_count &&
		    span_find_word(row_get_field(row, 0), "ncols nrows"))
			fail_at(row->location,
				"an ESRI grid needs blanks as separators; use tr '%c\"' ' '",
				row->separator);
		if (is_grid_keyword(row_get_text(row))) {
			table_skip_header(table, (Header){.row_count = i});
			return true;
		}
	}
	return false;
}

/* Under a header whose first field is empty, each row starts with its name. */
static bool has_corner(const PreviewRow *row)
{
	return row && !row_get_field(row, 0).length &&
	       (!row->number_count || row_has_indexes(row, 1, 0));
}

static bool has_values(const PreviewRow *row, bool has_name)
{
	Span first = row_get_field(row, 0);
	if (!is_number(first) && !is_no_data_text(first) && first.length)
		return has_name && row->word_count < row->width;
	return 2 * row->word_count <= row->width;
}

static size_t find_first_values(Preview *preview)
{
	size_t index = preview_skip_titles(preview, 0);
	for (const PreviewRow *row; (row = preview_get_row(preview, index));
	     index = preview_skip_titles(preview, index + 1))
		if (is_grid_keyword(row_get_text(row)) ||
		    (!has_corner(row) && has_values(row, index && has_corner(row - 1))))
			break;
	return index;
}

/* `above` is the previous row, or NULL. */
static void check_first_row(const Reader *reader, const PreviewRow *row, const PreviewRow *above)
{
	if (!row)
		fail_at((SourceLocation){reader->name, 0},
			"the input has no map; expected a stream, a grid, rows of numbers or a "
			"named .hgt file. A maze goes through mazeparse first, and a route keeps "
			"its map with leetrace -g, or a solver without -q. Convert other rasters: "
			"gdal_translate FILE new.tif");
	size_t value_count = above && !has_corner(above) ? above->number_count : 0;
	for (size_t i = 0; above && !has_corner(above) && i < above->width; i++)
		value_count += is_no_data_text(row_get_field(above, i));
	if (value_count && (2 * value_count > above->width || above->width == row->width))
		fail_at(above->location,
			"this row has both words and numbers, so it may be a title or a damaged "
			"row; remove or correct it");
	for (size_t i = 0; row->separator == ' ' && i < row->width; i++)
		if (span_contains(row_get_field(row, i), ','))
			fail_at(row->location,
				"'%.*s' is ambiguous between blanks: decimal commas need "
				"semicolons or tabs. If this is a route, leetrace -g keeps its map",
				SPAN_ARGS(row_get_field(row, i)));
}

/* A first row of 0,1,2,... may be heights, but not if all values in the next row are far larger. */
static void reject_index_header(const PreviewRow *row, const Raster *raster)
{
	const DecimalArray *values = &raster->values;
	if (raster->row_count < 2 || row->separator != ',' || row->width <= 3 ||
	    !span_is(row_get_field(row, 0), "0") || !row_has_indexes(row, 0, 0))
		return;
	for (size_t i = row->width; i < 2 * row->width; i++)
		if (!decimals_is_null(values, i) &&
		    fabs(decimals_get_real(values, i)) <= 2.0 * raster->col_count)
			return;
	fail_at(row->location,
		"this row equals the column indexes; if it is a header, remove it; otherwise write "
		"its 0 as 0.0");
}

/* Reads the fields from `first` to the one before `end` in each row. */
static void read_rows(Table *table, size_t first, size_t end, Raster *raster)
{
	GridLines lines = {
		table, &raster->values,         {0, table->separator, end, NAN}, MAX_VERTICES,
		NULL,  raster->contains_heights};
	while (table_read_row(table)) {
		require_grid_size(table->reader, 1, end - first);
		if (!fields_have_width(&table->row, end))
			reader_fail(table->reader, "this row has %zu values, but the first has %zu",
				    fields_count_unpadded(&table->row) - first, end - first);
		grid_lines_append_fields(&lines, first, end);
		if (!first)
			grid_lines_read_bulk(&lines);
	}
	raster->col_count = (uint32_t)(end - first);
	raster->row_count = (uint32_t)(raster->values.count / MAX(raster->col_count, 1));
}

bool read_value_matrix(Reader *reader, Raster *raster)
{
	Table table = table_create(reader, 0);
	size_t index = find_first_values(&table.preview);
	if (skip_to_grid_header(&table, index + 1)) {
		table_close(&table);
		read_ascii_grid(reader, raster);
		return false;
	}
	const PreviewRow *row = preview_get_row(&table.preview, index);
	const PreviewRow *above = index ? &table.preview.rows[index - 1] : NULL;
	check_first_row(reader, row, above);
	size_t header_width =
		above && (has_corner(above) || !above->number_count) ? above->width : 0;
	table_skip_header(&table, (Header){.row_count = index});
	table.separator = row->separator;
	read_rows(&table, has_corner(above), MAX(row->width, MIN(header_width, row->fields.count)),
		  raster);
	if (!above)
		reject_index_header(row, raster);
	bool has_coordinate_header = above && has_coordinate_names(above);
	table_close(&table);
	round_float_noise(&raster->values, raster->contains_heights);
	return has_coordinate_header;
}
