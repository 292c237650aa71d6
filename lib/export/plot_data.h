/* A document's map or graph and its results, in the form that every output format reads. */
#ifndef EXPORT_PLOT_DATA_H
#define EXPORT_PLOT_DATA_H

#include "export/site_index.h"
#include "export/surface.h"
#include "io/writer.h"
#include "stream/document.h"

/* The schema that the first document of an output file sets, and that later ones must match. */
typedef struct {
	bool has_header;
	bool has_site_columns, has_graph_columns, has_name_column, has_move_costs; /* CSV */
	bool has_flows;
	char *crs_name; /* GeoJSON; "" for none */
	size_t feature_count;
} OutputFile;

/* The rectangle of a map's cells that is output. */
typedef struct {
	uint32_t top, left, rows, cols;
} Window;

/* Origin areas have the highest value, so they cover destination areas when downsampled. */
typedef enum { AREA_NONE, AREA_DESTINATION, AREA_ORIGIN } AreaKind;

typedef struct {
	Document *document;
	SourceLocation location;
	uint64_t document_number; /* from 1 */
	OutputFile *file;
	size_t vertex_count;

	const Map *map; /* NULL for a graph */
	Georef georef;  /* the map's; resolve_map_unit may set its unit */
	Window window;
	uint8_t *areas; /* by cell: an AreaKind, from plot_data_mark_areas; may be NULL */

	Csr *graph;         /* NULL for a map */
	const Names *names; /* of all the graph's vertices */
	Geometry geometry;
	Point *points; /* by vertex; NULL if the graph has none */

	const Route *routes;
	size_t route_count;
	Vertex first_snapped; /* those endpoints have the highest indexes */
	Route cycle; /* a negative cycle, closed; it is the only route if there are no others */
	SiteIndex origins, destinations;

	/* Set by load_surface. With nearest sites, `surface` holds the cost to each. */
	Surface surface, nearest;
	DecimalArray site_numbers, flow_totals;
	bool profiles_cost; /* a profile shows the cumulative cost, and not the height */
} PlotData;

typedef enum { ROUTE_START, ROUTE_END } RouteEnd;

/* Fails if `document` has neither a map nor arcs, or has a route record without a path record. */
void plot_data_init(PlotData *data, Document *document, uint64_t number, OutputFile *file);
void plot_data_free(PlotData *data);
void plot_data_mark_areas(PlotData *data);

/* The surface whose values were requested: `nearest` if it is loaded. */
const Surface *get_output_surface(const PlotData *data);
/* The sites that the surface's costs are measured from, or to. */
const SiteIndex *get_surface_sites(const PlotData *data);
const Site *get_route_site(const PlotData *data, size_t route, RouteEnd end);
/* A cell's index or a graph vertex's name. `digits` is a buffer of NUMBER_BYTES. */
Span get_vertex_name(const PlotData *data, Vertex vertex, char *digits);
/* The name of the site at one end of a route, or else of the vertex there. */
Span get_endpoint_name(const PlotData *data, size_t route, RouteEnd end, char *digits);
bool has_named_sites(const PlotData *data);
/* True for a snapped endpoint, which only `link` records join to the graph. */
bool is_snapped_vertex(const PlotData *data, Vertex vertex);
/* Gives each route on terrain its `weights`, if they are known. */
void load_move_weights(PlotData *data);
/* The well-known text (WKT) of the map's or the points' CRS; NULL if it is unknown. */
const char *get_crs(const PlotData *data);

/* True for terrain whose moves have a cost model. */
static inline bool has_cost_model(const PlotData *data)
{
	return data->map && data->map->heights.count && data->document->graph.cost_settings.model;
}

static inline bool has_flows(const PlotData *data)
{
	return data->document->answers.flows.heads.count;
}

/* True if flows enter most cells of a map. They are then drawn as a surface, and not as lines. */
static inline bool has_dense_flows(const PlotData *data)
{
	return data->map && data->flow_totals.count > data->vertex_count / 3 * 2;
}

/* True if there is a map whose cells hold elevations, and not frictions. */
bool has_elevations(const PlotData *data);
/* Fails if there is no route. */
void require_routes(const PlotData *data);
int get_plot_status(const PlotData *data);

#endif
