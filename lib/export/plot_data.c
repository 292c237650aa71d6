#include "export/plot_data.h"

#include "grid/grid_network.h"

#include <stdlib.h>

static void load_map(PlotData *data)
{
	data->map = &data->document->map;
	data->georef = data->map->georef;
	data->window = (Window){0, 0, data->map->row_count, data->map->col_count};
	data->vertex_count = map_count_cells(data->map);
}

/* Makes each link an arc with a shape. Returns a new array of their tails and heads. */
static Vertex *add_links(GraphPart *graph, const Answers *answers)
{
	const EdgeShapes *links = &answers->links;
	EdgeShapes *shapes = &graph->shapes;
	Vertex *ends = allocate(links->ids.count, sizeof *ends);
	names_add_all(&graph->arcs.names, &links->ids, ends);
	for (size_t i = 0, offset = 0; i < links->ids.count; i++)
		name_list_add_keyed(&shapes->ids, links->ids.items[i],
				    name_list_next(&links->ids, links->ids.items[i], &offset));
	for (size_t i = 0; i < links->count; i++) {
		EdgeShape link = links->items[i];
		APPEND(shapes,
		       ((EdgeShape){shapes->points.count, link.point_count - 2, link.weight}));
		for (size_t j = 1; j + 1 < link.point_count; j++)
			APPEND(&shapes->points, links->points.items[link.first_point + j]);
		strings_add(&shapes->names, strings_get(&links->names, i), 0);
		arcs_add(&graph->arcs, ends[2 * i], ends[2 * i + 1],
			 decimals_get_number(&answers->link_costs, i));
	}
	return ends;
}

static void load_graph(PlotData *data)
{
	GraphPart *graph = &data->document->graph;
	if (!graph->arcs.heads.count)
		fail_at(data->location,
			"the input has no map or graph; run dijkstra without -q on a map, "
			"dijkstra -k on a graph, or leetrace -g on a maze");
	arcs_use_names(&graph->arcs);
	data->first_snapped = (Vertex)names_count(&graph->arcs.names);
	answers_join_graph(&data->document->answers, &graph->arcs);
	Vertex *link_ends = add_links(graph, &data->document->answers);
	const EdgeShapes *links = &data->document->answers.links;
	data->names = &graph->arcs.names;
	data->vertex_count = names_count(data->names);
	data->graph = csr_new(&graph->arcs, (Vertex)data->vertex_count, NULL);
	data->geometry = geometry_new(data->graph, data->names, &graph->points, &graph->shapes);
	data->points = graph->points.ids.count ? data->geometry.points : NULL;
	for (size_t i = 0; i < 2 * links->count; i++) {
		const EdgeShape *link = &links->items[i / 2];
		size_t point = link->first_point + i % 2 * (link->point_count - 1);
		if (is_snapped_vertex(data, link_ends[i]))
			data->geometry.points[link_ends[i]] = links->points.items[point];
	}
	free(link_ends);
}

static void load_routes(PlotData *data)
{
	const Answers *answers = &data->document->answers;
	data->routes = answers->routes.items;
	data->route_count = answers->routes.count;
	for (size_t i = 0; i < data->route_count; i++)
		if (data->routes[i].exists && !data->routes[i].path.count)
			fail_at(data->location, "route %zu has no path line after it", i + 1);
	if (answers->cycle.count && !data->route_count) {
		vertices_copy(&data->cycle.path, &answers->cycle);
		APPEND(&data->cycle.path, answers->cycle.items[0]);
		data->cycle.from = data->cycle.to = answers->cycle.items[0];
		data->routes = &data->cycle;
		data->route_count = 1;
	}
}

/* `source` and `target` records are `cells` on a map, and `names` on a graph. */
static SiteIndex load_sites(const PlotData *data, Sites *named, const Vertices *cells,
			    const StringList *names)
{
	SiteIndex index = site_index_create(named, data->vertex_count);
	for (size_t i = 0; i < cells->count; i++)
		site_index_add(&index, cells->items[i]);
	for (size_t i = 0; data->graph && i < names->count; i++) {
		Vertex vertex = names_find(data->names, strings_get(names, i));
		if (vertex != NO_VERTEX)
			site_index_add(&index, vertex);
	}
	return index;
}

void plot_data_init(PlotData *data, Document *document, uint64_t number, OutputFile *file)
{
	const Marks *marks = &document->marks;
	Answers *answers = &document->answers;
	*data = (PlotData){document, document->location, number, .file = file};
	data->site_numbers = data->flow_totals = EMPTY_DECIMALS;
	if (map_exists(&document->map))
		load_map(data);
	else
		load_graph(data);
	load_routes(data);
	data->origins = load_sites(data, &answers->origins, &marks->sources, &marks->source_names);
	data->destinations =
		load_sites(data, &answers->destinations, &marks->targets, &marks->target_names);
	for (size_t i = 0; i < data->route_count; i++)
		site_index_add(&data->origins, data->routes[i].from);
	/* Without destinations, the routes of dijkstra -e end at the origins. */
	bool ends_at_origins = answers->is_every_pair && !data->destinations.named_count;
	for (size_t i = 0; i < data->route_count; i++)
		if (!ends_at_origins || !site_index_find(&data->origins, data->routes[i].to))
			site_index_add(&data->destinations, data->routes[i].to);
}

void plot_data_free(PlotData *data)
{
	network_free(data->graph ? &data->graph->network : NULL);
	vertices_free(&data->cycle.path);
	site_index_free(&data->origins);
	site_index_free(&data->destinations);
	decimals_free(&data->site_numbers);
	free(data->surface.entries);
	free(data->nearest.entries);
	geometry_free(&data->geometry);
	decimals_free(&data->flow_totals);
	free(data->areas);
}

void plot_data_mark_areas(PlotData *data)
{
	for (AreaKind kind = AREA_DESTINATION; kind <= AREA_ORIGIN; kind++) {
		const SiteIndex *index = kind == AREA_ORIGIN ? &data->origins : &data->destinations;
		for (size_t i = 0; i < index->sites.count; i++) {
			const Vertices *cells = &index->sites.items[i].vertices;
			if (!site_index_is_area(index, i, data->map->col_count))
				continue;
			if (!data->areas)
				data->areas = allocate_zeroed(data->vertex_count, 1);
			for (size_t j = 0; j < cells->count; j++)
				data->areas[cells->items[j]] = (uint8_t)kind;
		}
	}
}

const Surface *get_output_surface(const PlotData *data)
{
	return data->nearest.kind ? &data->nearest : &data->surface;
}

const SiteIndex *get_surface_sites(const PlotData *data)
{
	return data->document->answers.is_toward_targets ? &data->destinations : &data->origins;
}

/* Two sites may share a vertex. Under dijkstra -e, the route's index identifies them. */
const Site *get_route_site(const PlotData *data, size_t route, RouteEnd end)
{
	const SiteIndex *from = &data->origins;
	const SiteIndex *to = data->destinations.sites.count ? &data->destinations : from;
	Vertex vertex = end == ROUTE_START ? data->routes[route].from : data->routes[route].to;
	size_t cols = to->sites.count;
	if (data->document->answers.is_every_pair &&
	    data->route_count == from->sites.count * cols) {
		const Site *site = end == ROUTE_START ? &from->sites.items[route / cols]
						      : &to->sites.items[route % cols];
		if (site->vertices.items[0] == vertex)
			return site;
	}
	const Site *site = end == ROUTE_START ? NULL : site_index_find(to, vertex);
	return site ? site : site_index_find(from, vertex);
}

Span get_vertex_name(const PlotData *data, Vertex vertex, char *digits)
{
	return data->map ? format_uint(digits, vertex)
			 : names_get_text(data->names, vertex, digits);
}

Span get_endpoint_name(const PlotData *data, size_t route, RouteEnd end, char *digits)
{
	const char *name = get_route_site(data, route, end)->name;
	Vertex vertex = end == ROUTE_START ? data->routes[route].from : data->routes[route].to;
	return name ? span_of(name) : get_vertex_name(data, vertex, digits);
}

bool has_named_sites(const PlotData *data)
{
	return data->origins.named_count || data->destinations.named_count;
}

bool is_snapped_vertex(const PlotData *data, Vertex vertex)
{
	return data->graph && vertex >= data->first_snapped;
}

/* They are kept only if they sum to the route's cost, which they do not after an edit. */
void load_move_weights(PlotData *data)
{
	const CostSettings *settings = &data->document->graph.cost_settings;
	Routes *routes = &data->document->answers.routes;
	if (!has_cost_model(data))
		return;
	cost_settings_check(settings, data->map, data->location);
	Network *network = grid_network_new(data->map, settings);
	Relaxations scratch = {0};
	for (size_t index = 0; index < routes->count; index++) {
		Route *route = &routes->items[index];
		DecimalArray *weights = &route->weights;
		if (!weights->count)
			*weights = EMPTY_DECIMALS;
		for (size_t i = weights->count ? SIZE_MAX : 1; i < route->path.count; i++) {
			Cost weight = network_get_weight(network, route->path.items[i - 1],
							 route->path.items[i], &scratch);
			if (weight != NO_COST)
				decimals_push(weights, (Decimal){weight, network->decimals, false});
		}
		double sum = 0, magnitude = 0;
		for (size_t i = 0; i < weights->count; i++) {
			sum += decimals_get_real(weights, i);
			magnitude += fabs(decimals_get_real(weights, i));
		}
		if (weights->count + 1 != route->path.count ||
		    fabs(sum - decimal_to_double(route->cost)) > 1e-9 * magnitude)
			decimals_free(weights);
	}
	free(scratch.items);
	network_free(network);
}

const char *get_crs(const PlotData *data)
{
	return data->map ? map_get_wkt(data->map) : data->document->map.projection;
}

bool has_elevations(const PlotData *data)
{
	const Model *model = data->document->graph.cost_settings.model;
	return data->map && data->map->heights.count && !(model && model->uses_cell_costs);
}

void require_routes(const PlotData *data)
{
	if (!data->route_count)
		fail_at(data->location,
			"the input has no route or flow; run dijkstra without -a, floyd, leetrace "
			"-g or pathflow");
}

int get_plot_status(const PlotData *data)
{
	const Answers *answers = &data->document->answers;
	if (answers->cycle.count)
		return EXIT_NEGATIVE_CYCLE;
	for (size_t i = 0; i < data->route_count && !answers->is_every_pair; i++)
		if (!data->routes[i].exists)
			return EXIT_NO_ROUTE;
	return EXIT_OK;
}
