#include "io/vector_layer.h"

#include "base/byte_buffer.h"

bool is_vector_layer(const char *path)
{
	GdalFormat format = gdal_detect_file_format(path);
	return format != GDAL_NONE && format != GDAL_TIFF;
}

typedef struct {
	char *name, *crs;
	GdalPoint min, max;
} LayerInfo;

/* Joins a line of WKT and the indented lines after it. NULL unless it is a CRS on a planet. */
static char *take_crs(Span *report)
{
	ByteBuffer wkt = {0};
	do
		byte_buffer_append(&wkt, span_trim(span_take_until(report, '\n')));
	while (span_starts_with(*report, " "));
	Span text = byte_buffer_get_span(&wkt);
	bool is_known = span_contains(text, '[') && !has_controls(text) &&
			!span_starts_with(text, "ENGCRS") &&
			!span_starts_with(text, "GEOGCRS[\"Undefined");
	char *crs = is_known ? copy_text(text) : NULL;
	byte_buffer_free(&wkt);
	return crs;
}

/* Parses the next "(X, Y)". */
static GdalPoint take_corner(Span *line)
{
	GdalPoint corner;
	span_take_until(line, '(');
	return parse_real(span_take_until(line, ','), &corner.x) &&
			       parse_real(span_trim(span_take_until(line, ')')), &corner.y)
		       ? corner
		       : (GdalPoint){0, 0};
}

/* Finds the layer with geometry in the output of ogrinfo. */
static LayerInfo parse_report(Span report, SourceLocation location)
{
	LayerInfo info = {0};
	Span name = span_of("");
	bool has_geometry = false;
	while (report.length) {
		Span line = span_take_until(&report, '\n');
		if (span_take_prefix(&line, "Layer name: ")) {
			name = line;
			has_geometry = false;
		} else if (span_take_prefix(&line, "Geometry: ") && !span_is(line, "None")) {
			if (info.name)
				fail_at(location,
					"the file has several layers, such as '%s' and '%.*s'; "
					"extract one: ogr2ogr new.gpkg FILE LAYER",
					info.name, SPAN_ARGS(name));
			info.name = copy_text(name);
			has_geometry = true;
		} else if (has_geometry && span_take_prefix(&line, "Extent: ")) {
			info.min = take_corner(&line);
			info.max = take_corner(&line);
		} else if (has_geometry && !info.crs && span_is(line, "Layer SRS WKT:")) {
			info.crs = take_crs(&report);
		}
	}
	if (!info.name)
		fail_at(location, "the file has no layer with geometry");
	return info;
}

/* Returns the path of the CSV file, and sets all of `layer` but its reader. */
static const char *convert_layer(GdalWorkspace *workspace, const char *path, const char *target_crs,
				 bool keeps_attributes, VectorLayer *layer)
{
	GdalFormat format = gdal_detect_file_format(path);
	const char *drivers = format == GDAL_GEOJSON      ? "GeoJSON,CSV"
			      : format == GDAL_GEOPACKAGE ? "GPKG,CSV"
							  : "ESRI Shapefile,CSV";
	const char *input = gdal_link_input(workspace, path, format);
	const char *output = gdal_add_file(workspace, "layer.csv");
	GdalCommand describe = {.drivers = drivers}, convert = {.drivers = drivers};
	GDAL_ADD(&describe, "ogrinfo", "-ro", "-so", "-al", "-nomd", "-nocount", input);
	Child child = gdal_start(&describe, workspace->location);
	child.default_error = "the file is not a valid GeoJSON, GeoPackage or Shapefile layer";
	char *report = child_collect_output(child);
	LayerInfo info = parse_report(span_of(report), workspace->location);
	free(report);

	GDAL_ADD(&convert, "ogr2ogr", "-f", "CSV", "-lco", "GEOMETRY=AS_WKT", "-lco",
		 "STRING_QUOTING=IF_NEEDED", "-dim", "XY", "-nlt", "CONVERT_TO_LINEAR");
	if (info.crs && target_crs) {
		GDAL_ADD(&convert, "-t_srs", target_crs);
		free(info.crs);
		info.crs = copy_text(span_of(target_crs));
	}
	if (!keeps_attributes)
		GDAL_ADD(&convert, "-select", "");
	GDAL_ADD(&convert, output, input);
	if (format == GDAL_GEOPACKAGE && *info.name == '-') /* It would be parsed as an option. */
		fail_at(workspace->location, "invalid layer name '%s'; it starts with -",
			info.name);
	if (format == GDAL_GEOPACKAGE)
		GDAL_ADD(&convert, info.name);
	child = gdal_start(&convert, workspace->location);
	child.error_prefix = "ERROR"; /* It drops an unreadable geometry, with status 0. */
	free(child_collect_output(child));
	free(info.name);
	*layer = (VectorLayer){.crs = info.crs, info.min, info.max};
	return output;
}

const char *vector_layer_convert(GdalWorkspace *workspace, const char *path, const char *target_crs,
				 char **crs)
{
	VectorLayer layer;
	const char *output = convert_layer(workspace, path, target_crs, false, &layer);
	*crs = layer.crs;
	return output;
}

VectorLayer vector_layer_open(const char *path, const char *target_crs)
{
	GdalWorkspace workspace = gdal_create_workspace((SourceLocation){path, 0});
	VectorLayer layer;
	const char *output = convert_layer(&workspace, path, target_crs, true, &layer);
	layer.reader = reader_open(output);
	layer.reader.line = UINT64_MAX; /* It wraps, so that messages number the features from 1. */
	layer.reader.name = path;
	gdal_remove_workspace(&workspace);
	return layer;
}

void vector_layer_close(VectorLayer *layer)
{
	reader_close(&layer->reader);
	free(layer->crs);
}
