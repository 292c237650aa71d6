/* ESRI and GRASS ASCII grids: a header of keywords, then values in any number to a line. */
#include "import/raster_readers.h"

#include "base/memory.h"
#include "import/sidecars.h"
#include "import/tiff_band.h"
#include "stream/float_digits.h"
#include "stream/grid_lines.h"
#include "stream/wkt.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum {
	COLS,
	ROWS,
	WEST_EDGE,
	SOUTH_EDGE,
	WEST_CENTRE,
	SOUTH_CENTRE,
	EAST_EDGE,
	NORTH_EDGE,
	CELL_SIZE,
	DX,
	DY,
	NO_DATA,
	MULTIPLIER,
	IGNORED,
	KEY_COUNT
} Key;

static const char *const keywords[KEY_COUNT] = {[COLS] = "ncols cols",
						[ROWS] = "nrows rows",
						[WEST_EDGE] = "xllcorner west",
						[SOUTH_EDGE] = "yllcorner south",
						[WEST_CENTRE] = "xllcenter xllcentre",
						[SOUTH_CENTRE] = "yllcenter yllcentre",
						[EAST_EDGE] = "east",
						[NORTH_EDGE] = "north",
						[CELL_SIZE] = "cellsize",
						[DX] = "dx",
						[DY] = "dy",
						[NO_DATA] = "nodata_value nodata null",
						[MULTIPLIER] = "multiplier",
						[IGNORED] = "type proj zone byteorder"};

typedef struct {
	double values[KEY_COUNT]; /* NAN if absent */
	char no_data_word[32];
	Decimal multiplier;
	bool is_in_degrees;
} GridHeader;

/* Consumes the keyword and any colon. Returns KEY_COUNT if `line` starts with none. */
static Key take_key(Span *line)
{
	Span word = span_take_run(line, LETTERS "_");
	*line = span_trim(*line);
	bool has_colon = span_take_prefix(line, ":") || span_take_prefix(line, "=");
	*line = span_trim(*line);
	if (!has_colon && span_equals_nocase(word, "null")) /* a first cell with no data */
		return KEY_COUNT;
	Key key = 0;
	while (key < KEY_COUNT && !span_find_word(word, keywords[key]))
		key++;
	return key;
}

bool is_grid_keyword(Span line)
{
	return take_key(&line) != KEY_COUNT && !span_measure_run(line, LETTERS ",;\"") &&
	       span_take_word(&line).length && !line.length;
}

/* GRASS writes latitudes and longitudes as 44:30:15N. */
static bool parse_angle(Span text, double *degrees)
{
	if (!text.length || !span_contains(span_of("NSEWnsew"), text.text[text.length - 1]))
		return false;
	double weight = span_contains(span_of("SWsw"), text.text[--text.length]) ? -1 : 1, part;
	*degrees = 0;
	do {
		if (!parse_real(span_take_until(&text, ':'), &part))
			return false;
		*degrees += weight * part;
		weight /= 60;
	} while (text.length);
	return true;
}

static void read_header_value(const Reader *reader, GridHeader *header, Key key, Span text)
{
	double *value = &header->values[key];
	if (key == IGNORED)
		return;
	if (!isnan(*value))
		reader_fail(reader, "the header has this keyword twice");
	if (key == ROWS || key == COLS)
		*value = (double)reader_parse_uint(reader, text, UINT32_MAX,
						   "a row or column count");
	else if (key == NO_DATA && !parse_real(text, value))
		snprintf(header->no_data_word, sizeof header->no_data_word, "%.*s",
			 SPAN_ARGS(text));
	else if (key != NO_DATA && parse_angle(text, value))
		header->is_in_degrees = true;
	else if (!parse_real(text, value) ||
		 (key == MULTIPLIER && decimal_parse(text, &header->multiplier) != DECIMAL_OK))
		reader_fail(reader, "invalid header value '%.*s'; expected a number",
			    SPAN_ARGS(text));
}

static GridHeader read_header(Reader *reader)
{
	GridHeader header = {0};
	for (Key key = 0; key < KEY_COUNT; key++)
		header.values[key] = NAN;
	for (Span line; reader_read_content(reader, "#", &line);) {
		Key key = take_key(&line);
		if (key == KEY_COUNT) {
			reader_unread(reader);
			break;
		}
		read_header_value(reader, &header, key, line);
	}
	bool is_esri = isnan(header.values[NORTH_EDGE]);
	if (is_esri && isnan(header.values[NO_DATA]) && !*header.no_data_word)
		header.values[NO_DATA] = -9999; /* the format's default */
	return header;
}

static double replace_nan(double first, double second)
{
	return isnan(first) ? second : first;
}

static void apply_header(const Reader *reader, const GridHeader *header, Raster *raster)
{
	const double *values = header->values;
	if (isnan(values[ROWS]) || isnan(values[COLS]))
		reader_fail(reader, "the header lacks its %s count",
			    isnan(values[ROWS]) ? "row" : "column");
	require_grid_size(reader, (uint64_t)values[ROWS], (uint64_t)values[COLS]);
	raster->row_count = (uint32_t)values[ROWS];
	raster->col_count = (uint32_t)values[COLS];
	double width = values[EAST_EDGE] - values[WEST_EDGE];
	Georef georef = {.is_georeferenced = true,
			 .unit = header->is_in_degrees ? UNIT_EARTH : UNIT_UNKNOWN};
	georef.dx = replace_nan(replace_nan(values[DX], values[CELL_SIZE]),
				(header->is_in_degrees && width <= 0 ? width + 360 : width) /
					raster->col_count);
	georef.dy = replace_nan(replace_nan(values[DY], values[CELL_SIZE]),
				(values[NORTH_EDGE] - values[SOUTH_EDGE]) / raster->row_count);
	georef.west = replace_nan(values[WEST_EDGE], values[WEST_CENTRE] - georef.dx / 2);
	georef.south = replace_nan(values[SOUTH_EDGE], values[SOUTH_CENTRE] - georef.dy / 2);
	if (!georef_is_valid(&georef))
		reader_fail(reader,
			    "the header needs a positive cellsize, xllcorner and yllcorner; or, "
			    "for GRASS, north above south and east beyond west. Convert other "
			    "rasters: gdal_translate FILE new.tif");
	raster->georef = georef;
}

static void apply_multiplier(const Reader *reader, DecimalArray *values, Decimal factor)
{
	DecimalArray products = EMPTY_DECIMALS;
	if (fabs((double)decimals_get_max_magnitude(values) * (double)factor.units) >=
		    (double)MAX_UNITS ||
	    values->decimals + factor.decimals > MAX_DECIMALS)
		reader_fail(reader, "with the multiplier, the values have more than 18 digits");
	for (size_t i = 0; i < values->count; i++)
		decimals_push(&products,
			      decimals_is_null(values, i)
				      ? NULL_DECIMAL
				      : (Decimal){decimals_get(values, i) * factor.units,
						  values->decimals + factor.decimals, false});
	decimals_free(values);
	*values = products;
}

/* When its output is a pipe, GDAL writes its .prj and .aux.xml files after the grid. */
static void read_trailer(Reader *reader, Raster *raster)
{
	Span line;
	if (!reader_read_content(reader, "#\x1a", &line))
		return;
	if (!is_wkt(line) && !span_starts_with(line, "<PAMDataset"))
		reader_fail(reader,
			    "the grid is complete, but '%.*s' follows it; check the header's row "
			    "and column counts",
			    SPAN_ARGS(line));
	reader_unread(reader);
	if (is_wkt(line))
		read_projection(reader, raster);
	while (reader_read_line(reader, &line))
		continue;
}

void read_ascii_grid(Reader *reader, Raster *raster)
{
	GridHeader header = read_header(reader);
	TiffInfo *tiff = reader->decoder.tiff.path ? &reader->decoder.tiff : NULL;
	if (tiff) { /* GDAL prints the cell size with too few digits, so it may be 0. */
		header.values[NO_DATA] = tiff_get_raw_no_data(tiff);
		header.values[DX] = header.values[DY] = 1;
	}
	apply_header(reader, &header, raster);
	Table table = table_create(reader, ' ');
	GridLines lines = {&table,
			   &raster->values,
			   {0, ' ', 0, (float)header.values[NO_DATA]},
			   raster_count_cells(raster),
			   .nodata_text = *header.no_data_word ? header.no_data_word : NULL,
			   raster->contains_heights};
	while (raster->values.count < raster_count_cells(raster) && table_read_row(&table)) {
		grid_lines_append_fields(&lines, 0, table.row.count);
		grid_lines_read_bulk(&lines);
	}
	if (raster->values.count < raster_count_cells(raster))
		reader_fail(reader, "the grid ends in row %zu, with %zu of its %zu values",
			    raster->values.count / raster->col_count + 1, raster->values.count,
			    raster_count_cells(raster));
	read_trailer(reader, raster);
	table.ambiguous_comma_line = 0; /* GIS programs never group thousands. */
	table_close(&table);
	if (tiff)
		tiff_apply_description(tiff, raster);
	round_float_noise(&raster->values, raster->contains_heights);
	if (!isnan(header.values[MULTIPLIER]))
		apply_multiplier(reader, &raster->values, header.multiplier);
}
