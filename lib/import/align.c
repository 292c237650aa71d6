#include "import/align.h"

#include "import/raster_readers.h"
#include "import/tiff_band.h"
#include "io/vector_layer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* A grid without its values. */
typedef struct {
	uint32_t row_count, col_count;
	Georef georef;
	const char *crs;
} Grid;

const char *find_map_crs(const Map *map)
{
	if (map->projection && (span_starts_with(span_of(map->projection), "LOCAL_CS") ||
				span_starts_with(span_of(map->projection), "ENGCRS")))
		return NULL;
	Map inferred = {.georef = map->georef, .projection = map->projection};
	if (map->georef.unit == UNIT_UNKNOWN &&
	    georef_implies_degrees(&map->georef, map->row_count, map->col_count))
		inferred.georef.unit = UNIT_EARTH;
	return map_get_wkt(&inferred);
}

static Grid get_map_grid(const Map *map)
{
	return (Grid){map->row_count, map->col_count, map->georef, find_map_crs(map)};
}

static Grid get_raster_grid(const Raster *raster)
{
	return get_map_grid(&(Map){.row_count = raster->row_count,
				   .col_count = raster->col_count,
				   .georef = raster->georef,
				   .projection = raster->projection});
}

static Grid get_tiff_grid(const TiffInfo *info)
{
	return (Grid){info->row_count, info->col_count, tiff_get_georef(info), info->crs};
}

/* A grid with no CRS is taken to have the other's. */
static bool have_different_crs(const Grid *a, const Grid *b)
{
	return a->crs && b->crs && strcmp(a->crs, b->crs) != 0;
}

static bool needs_warp(Grid source, const Map *map)
{
	Grid target = get_map_grid(map);
	return source.georef.is_georeferenced && target.georef.is_georeferenced &&
	       (source.row_count != target.row_count || source.col_count != target.col_count ||
		!georef_matches(&target.georef, &source.georef, map->row_count, map->col_count) ||
		have_different_crs(&source, &target));
}

bool raster_needs_warp(const Raster *raster, const Map *map)
{
	/* Two rasters in degrees, of which one declares no datum, need no GDAL. */
	Grid grid = get_raster_grid(raster);
	if (georef_is_geographic(&map->georef) && !raster->projection)
		grid.crs = NULL;
	if (georef_is_geographic(&raster->georef) && !map->projection)
		grid.crs = NULL;
	return needs_warp(grid, map);
}

bool tiff_needs_warp(const TiffInfo *info, const Map *map)
{
	return needs_warp(get_tiff_grid(info), map);
}

static void add_target_grid(GdalCommand *command, const Map *map)
{
	const Georef *georef = &map->georef;
	GDAL_ADD(command, "-te");
	gdal_add_number(command, georef->west);
	gdal_add_number(command, georef->south);
	gdal_add_number(command, georef->west + map->col_count * georef->dx);
	gdal_add_number(command, georef->south + map->row_count * georef->dy);
	GDAL_ADD(command, "-ts");
	gdal_add_number(command, map->col_count);
	gdal_add_number(command, map->row_count);
}

/* Runs a command that lacks only its output file, and reads that file. */
static Raster read_command_raster(GdalCommand *command, GdalWorkspace *workspace, const Map *map)
{
	const char *output = gdal_add_file(workspace, "output.tif");
	gdal_add_file(workspace, "output.tif.aux.xml");
	add_target_grid(command, map);
	GDAL_ADD(command, "-q", "-of", "GTiff", output);
	free(gdal_run(command, workspace->location));
	Raster raster = raster_create(workspace->location);
	Reader reader = reader_open(output);
	reader.name = workspace->location.file;
	read_ascii_grid(&reader, &raster);
	reader_close(&reader);
	gdal_remove_workspace(workspace);
	return raster;
}

/* True if any of a lattice of the cell centres of `inner` lies in `outer`. */
static bool contains_samples(const Grid *outer, const Grid *inner)
{
	enum { SIDE = 17 };
	GdalPoint points[SIDE * SIDE], *point = points;
	for (int row = 0; row < SIDE; row++)
		for (int col = 0; col < SIDE; col++)
			*point++ = (GdalPoint){
				georef_get_x(&inner->georef,
					     (inner->col_count - 1.0) * col / (SIDE - 1)),
				georef_get_y(&inner->georef, inner->row_count,
					     (inner->row_count - 1.0) * row / (SIDE - 1))};
	if (have_different_crs(inner, outer) &&
	    !gdal_transform(inner->crs, outer->crs, points, COUNT(points), NULL))
		return false;
	for (point = points; point < points + COUNT(points); point++)
		if (georef_find_cell(&outer->georef, outer->row_count, outer->col_count, point->x,
				     point->y) != NO_VERTEX)
			return true;
	return false;
}

static _Noreturn void fail_no_overlap(SourceLocation location, bool has_crs, const Map *map)
{
	const Georef *georef = &map->georef;
	fail_at(location,
		"the layer does not overlap the map, where X is %.10g to %.10g and Y is %.10g to "
		"%.10g%s",
		georef->west, georef->west + map->col_count * georef->dx, georef->south,
		georef->south + map->row_count * georef->dy,
		!find_map_crs(map) ? "; the map has no CRS to transform it to"
		: !has_crs         ? "; the layer has no CRS to transform it from"
				   : "");
}

/* `command` has its input. An alpha band marks the cells without data, whatever their type. */
static Raster run_warp(GdalCommand *command, GdalWorkspace *workspace, Grid source, const Map *map)
{
	Grid target = get_map_grid(map);
	GDAL_ADD(command, "-r", "near", "-et", "0", "-ovr", "NONE", "-dstalpha", "-novshift");
	if (have_different_crs(&source, &target))
		GDAL_ADD(command, "-s_srs", source.crs, "-t_srs", target.crs);
	Raster raster = read_command_raster(command, workspace, map);
	bool has_values = raster.values.min <= raster.values.max;
	if (!has_values && !contains_samples(&source, &target) &&
	    !contains_samples(&target, &source))
		fail_no_overlap(raster.location, source.crs != NULL, map);
	return raster;
}

static void write_ascii_grid(const char *path, const Raster *raster)
{
	const Georef *georef = &raster->georef;
	const DecimalArray *values = &raster->values;
	const char *no_data = "-1.0e+39"; /* beyond a float, so GDAL reads doubles */
	Writer out = gdal_create_file(path);
	write_format(&out,
		     "ncols %" PRIu32 "\nnrows %" PRIu32
		     "\nxllcorner %.17g\nyllcorner %.17g\n"
		     "dx %.17g\ndy %.17g\nNODATA_value %s\n",
		     raster->col_count, raster->row_count, georef->west, georef->south, georef->dx,
		     georef->dy, no_data);
	for (size_t i = 0; i < values->count; i++) {
		if (decimals_is_null(values, i))
			write_text(&out, no_data);
		else
			write_decimal(&out, decimals_get(values, i), values->decimals);
		write_char(&out, (i + 1) % raster->col_count ? ' ' : '\n');
	}
	writer_close(&out);
}

Raster warp_raster(const Raster *raster, const Map *map)
{
	GdalWorkspace workspace = gdal_create_workspace((SourceLocation){raster->location.file, 0});
	const char *input = gdal_add_file(&workspace, "input.asc");
	write_ascii_grid(input, raster);
	GdalCommand command = {0};
	GDAL_ADD(&command, "gdalwarp", input);
	return run_warp(&command, &workspace, get_raster_grid(raster), map);
}

Raster warp_tiff(const TiffInfo *info, const Map *map)
{
	GdalWorkspace workspace = gdal_create_workspace((SourceLocation){info->path, 0});
	GdalCommand command = {.drivers = "GTiff"};
	GDAL_ADD(&command, "gdalwarp", "-oo", "OVERVIEW_LEVEL=NONE",
		 gdal_link_input(&workspace, info->path, GDAL_TIFF));
	return run_warp(&command, &workspace, get_tiff_grid(info), map);
}

Raster rasterise_vector_layer(const char *path, const Map *map)
{
	SourceLocation location = {path, 0};
	if (!map->georef.is_georeferenced)
		fail_at(location, "a vector layer needs a georeferenced map");
	GdalWorkspace workspace = gdal_create_workspace(location);
	char *crs;
	const char *features = vector_layer_convert(&workspace, path, find_map_crs(map), &crs);
	bool has_crs = crs != NULL;
	free(crs);
	GdalCommand command = {0};
	GDAL_ADD(&command, "gdal_rasterize", "--config", "OGR_CSV_MAX_LINE_SIZE", "-1", "-at",
		 "-burn", "1", "-ot", "UInt16", features);
	Raster raster = read_command_raster(&command, &workspace, map);
	if (raster.values.max < 1)
		fail_no_overlap(location, has_crs, map);
	return raster;
}
