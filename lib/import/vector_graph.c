#include "import/vector_graph.h"

#include "import/graph_formats.h"
#include "import/projection_scale.h"
#include "io/vector_layer.h"
#include "stream/wkt.h"

static bool fits_globe(const VectorLayer *layer)
{
	return layer->min.x >= -360 && layer->max.x <= 360 && layer->min.y >= -90 &&
	       layer->max.y <= 90;
}

/* Reopens or relabels the layer so that its lengths are measurable. Returns its coordinate kind. */
static CoordinateKind resolve_crs(VectorLayer *layer, const char *path, CoordinateKind requested)
{
	SourceLocation location = {path, 0};
	if (!layer->crs)
		return requested;
	WktProjection projection;
	bool is_projected = wkt_parse_projection(span_of(layer->crs), &projection);
	if (is_projected && requested == COORDINATES_DEGREES)
		fail_at(location, "--coordinates degrees conflicts with the layer's projected CRS");
	if (is_projected && is_true_to_scale(layer->crs, layer->min, layer->max))
		return COORDINATES_PLANE;
	if (!is_projected && !requested && !fits_globe(layer))
		fail_at(location,
			"the layer's CRS is geographic, as GeoJSON's is by default, but its "
			"coordinates are not degrees; assign the CRS: ogr2ogr -a_srs EPSG:CODE "
			"new.gpkg FILE. Or use graphparse --coordinates plane");
	if (!is_projected && requested == COORDINATES_PLANE) {
		free(layer->crs);
		layer->crs = NULL;
		return requested;
	}
	if (is_projected)
		warn_at(location,
			"the layer's projection is not true to scale, so it is "
			"transformed to WGS 84; give points as @LON,LAT");
	if (!wkt_is_wgs84(span_of(layer->crs))) {
		vector_layer_close(layer);
		*layer = vector_layer_open(path, GDAL_WGS84);
	}
	return COORDINATES_DEGREES;
}

void read_vector_graph(const char *path, const GraphOptions *options, Document *document)
{
	GraphOptions layer_options = options ? *options : (GraphOptions){0};
	VectorLayer layer = vector_layer_open(path, NULL);
	layer_options.coordinates = resolve_crs(&layer, path, layer_options.coordinates);
	if (layer.crs && layer_options.coordinates == COORDINATES_PLANE)
		document->map.projection = copy_text(span_of(layer.crs));
	read_any_graph(&layer.reader, span_of(""), &layer_options, document);
	vector_layer_close(&layer);
}
