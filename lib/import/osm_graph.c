/*
 * Ways are cut at missing and blocked nodes, and the parts are divided into edges at the nodes that
 * occur more than once. A turn restriction names vertices, so a pair of them must identify an edge:
 * loops and parallel edges are split at interior nodes, or merged if they have none.
 */
#include "import/osm_graph.h"

#include "base/radix_sort.h"
#include "graph/points.h"
#include "table/fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { WEIGHT_DECIMALS = 3 };
#define KMH_PER_METRE_PER_SECOND 3.6

/* The node that ends an edge. A blocked node has a copy for each edge: ID, ID_2 and so on. */
static Vertex get_endpoint_node(OsmExtract *extract, uint32_t *use_counts, Vertex index)
{
	OsmNode node = extract->nodes.items[index];
	if (!node.is_blocked || ++use_counts[index] == 1)
		return index;
	char digits[NUMBER_BYTES], name[NUMBER_BYTES];
	Span id = names_get_text(&extract->node_ids, index, digits);
	snprintf(name, sizeof name, "%.*s_%" PRIu32, SPAN_ARGS(id), use_counts[index]);
	APPEND(&extract->nodes, node);
	return names_add(&extract->node_ids, span_of(name));
}

/* Rewrites `way_nodes` as runs of two or more passable nodes, each followed by NO_VERTEX. */
static void cut_ways(OsmExtract *extract)
{
	uint32_t *use_counts = allocate_zeroed(extract->nodes.count, sizeof *use_counts);
	Vertices runs = {0};
	for (size_t w = 0; w < extract->ways.count; w++) {
		OsmWay *way = &extract->ways.items[w];
		size_t start = runs.count;
		Vertex run_end = NO_VERTEX;
		for (size_t i = way->start + 1; i < way->end; i++) {
			Vertex from = extract->way_nodes.items[i - 1],
			       to = extract->way_nodes.items[i];
			if (from == to || extract->nodes.items[from].location.x == NO_COORDINATE ||
			    extract->nodes.items[to].location.x == NO_COORDINATE)
				continue;
			from = get_endpoint_node(extract, use_counts, from);
			if (from != run_end && run_end != NO_VERTEX)
				APPEND(&runs, NO_VERTEX);
			if (from != run_end)
				APPEND(&runs, from);
			run_end = get_endpoint_node(extract, use_counts, to);
			APPEND(&runs, run_end);
		}
		APPEND(&runs, NO_VERTEX);
		way->start = start;
		way->end = runs.count;
	}
	free(use_counts);
	vertices_free(&extract->way_nodes);
	extract->way_nodes = runs;
}

static bool *mark_junctions(const OsmExtract *extract)
{
	bool *is_vertex = allocate_zeroed(extract->nodes.count, sizeof *is_vertex);
	bool *is_visited = allocate_zeroed(extract->nodes.count, sizeof *is_visited);
	const Vertex *nodes = extract->way_nodes.items;
	for (size_t i = 0; i < extract->way_nodes.count; i++) {
		if (nodes[i] == NO_VERTEX)
			continue;
		is_vertex[nodes[i]] = is_visited[nodes[i]] || !i || nodes[i - 1] == NO_VERTEX ||
				      nodes[i + 1] == NO_VERTEX;
		is_visited[nodes[i]] = true;
	}
	free(is_visited);
	return is_vertex;
}

/* Lists the edges between the current vertices, without weights. */
static void list_edges(OsmGraph *graph)
{
	const Vertex *nodes = graph->extract.way_nodes.items;
	graph->edges.count = 0;
	for (Vertex w = 0; nodes && w < graph->extract.ways.count; w++) {
		OsmWay way = graph->extract.ways.items[w];
		for (size_t first = way.start, i = first + 1; i < way.end; i++) {
			if (nodes[i] != NO_VERTEX && !graph->is_vertex[nodes[i]])
				continue;
			if (nodes[first] != NO_VERTEX && nodes[i] != NO_VERTEX)
				APPEND(&graph->edges,
				       ((OsmEdge){.first = first, .last = i, .way = w}));
			first = i;
		}
	}
}

/* The edges' indexes as values, sorted so that parallel edges are adjacent and have equal keys. */
static KeyValue *sort_edges_by_endpoints(const OsmGraph *graph)
{
	KeyValue *order = allocate(graph->edges.count, sizeof *order);
	for (size_t i = 0; i < graph->edges.count; i++) {
		uint64_t from = osm_graph_get_tail(graph, &graph->edges.items[i], OSM_FORWARD);
		uint64_t to = osm_graph_get_head(graph, &graph->edges.items[i], OSM_FORWARD);
		order[i] =
			(KeyValue){MIN(from, to) * graph->extract.nodes.count + MAX(from, to), i};
	}
	return radix_sort(order, graph->edges.count);
}

/* Makes vertices of any interior nodes that divide an edge into `part_count` parts. */
static void split_edge(OsmGraph *graph, const OsmEdge *edge, size_t part_count)
{
	for (size_t part = 1; part < part_count; part++) {
		size_t index = edge->first + (edge->last - edge->first) * part / part_count;
		graph->is_vertex[graph->extract.way_nodes.items[index]] = true;
	}
}

/* Splits every loop, and all parallel edges but the one with the fewest nodes. */
static void split_ambiguous_edges(OsmGraph *graph)
{
	KeyValue *order = sort_edges_by_endpoints(graph);
	const OsmEdge *kept = NULL;
	for (size_t i = 0; i < graph->edges.count; i++) {
		const OsmEdge *edge = &graph->edges.items[order[i].value];
		if (osm_graph_get_tail(graph, edge, OSM_FORWARD) ==
		    osm_graph_get_head(graph, edge, OSM_FORWARD)) {
			split_edge(graph, edge, 3);
		} else if (!kept || order[i].key != order[i - 1].key) {
			kept = edge;
		} else if (edge->last - edge->first < kept->last - kept->first) {
			split_edge(graph, kept, 2);
			kept = edge;
		} else {
			split_edge(graph, edge, 2);
		}
	}
	free(order);
}

/* The length in metres, by the haversine formula. */
static double measure_edge(const OsmExtract *extract, const OsmEdge *edge, PointList *line)
{
	line->count = 0;
	for (size_t i = edge->first; i <= edge->last; i++) {
		OsmLocation location = extract->nodes.items[extract->way_nodes.items[i]].location;
		APPEND(line, ((Point){(double)location.x / OSM_UNITS_PER_DEGREE,
				      (double)location.y / OSM_UNITS_PER_DEGREE}));
	}
	return measure_polyline(line, true);
}

static void compute_weights(OsmGraph *graph, OsmWeight weight)
{
	PointList line = {0};
	for (size_t i = 0; i < graph->edges.count; i++) {
		OsmEdge *edge = &graph->edges.items[i];
		double length = measure_edge(&graph->extract, edge, &line) *
				(double)pow10_int(WEIGHT_DECIMALS);
		for (OsmDirection direction = 0; direction < OSM_DIRECTION_COUNT; direction++) {
			double speed =
				graph->extract.ways.items[edge->way].speeds.by_direction[direction];
			edge->weights[direction] =
				speed == 0 ? NO_COST
				: weight == WEIGHT_TIME
					? llround(length * KMH_PER_METRE_PER_SECOND / speed)
					: llround(length);
		}
	}
	free(line.items);
}

/* Edges that are still parallel are one segment. The first takes their least weights. */
static void merge_overlapping_edges(OsmGraph *graph)
{
	KeyValue *order = sort_edges_by_endpoints(graph);
	for (size_t i = graph->edges.count; i-- > 1;) {
		if (order[i].key != order[i - 1].key)
			continue;
		OsmEdge *edge = &graph->edges.items[order[i].value];
		OsmEdge *kept = &graph->edges.items[order[i - 1].value];
		bool is_opposite = osm_graph_get_tail(graph, edge, OSM_FORWARD) !=
				   osm_graph_get_tail(graph, kept, OSM_FORWARD);
		for (OsmDirection direction = 0; direction < OSM_DIRECTION_COUNT; direction++)
			kept->weights[direction] = MIN(kept->weights[direction],
						       edge->weights[direction ^ is_opposite]);
		edge->way = NO_VERTEX;
	}
	free(order);
	size_t kept_count = 0;
	for (size_t i = 0; i < graph->edges.count; i++)
		if (graph->edges.items[i].way != NO_VERTEX)
			graph->edges.items[kept_count++] = graph->edges.items[i];
	graph->edges.count = kept_count;
}

OsmGraph osm_graph_build(OsmExtract extract, OsmWeight weight)
{
	cut_ways(&extract);
	OsmGraph graph = {.extract = extract, .is_vertex = mark_junctions(&extract)};
	list_edges(&graph);
	split_ambiguous_edges(&graph);
	list_edges(&graph);
	compute_weights(&graph, weight);
	merge_overlapping_edges(&graph);
	return graph;
}

void osm_graph_free(OsmGraph *graph)
{
	osm_extract_free(&graph->extract);
	free(graph->is_vertex);
	free(graph->edges.items);
}

void osm_graph_write_vertex(Writer *out, const OsmGraph *graph, Vertex vertex)
{
	char digits[NUMBER_BYTES];
	write_char(out, ' ');
	write_span(out, names_get_text(&graph->extract.node_ids, vertex, digits));
}

static void write_location(Writer *out, const OsmGraph *graph, Vertex node)
{
	OsmLocation location = graph->extract.nodes.items[node].location;
	write_char(out, ' ');
	write_decimal(out, location.x, OSM_DECIMALS);
	write_char(out, ' ');
	write_decimal(out, location.y, OSM_DECIMALS);
}

/* Writes `kind` FROM TO WEIGHT. */
static void write_arc_fields(Writer *out, const char *kind, const OsmGraph *graph,
			     const OsmEdge *edge, OsmDirection direction)
{
	write_text(out, kind);
	osm_graph_write_vertex(out, graph, osm_graph_get_tail(graph, edge, direction));
	osm_graph_write_vertex(out, graph, osm_graph_get_head(graph, edge, direction));
	write_char(out, ' ');
	write_decimal(out, edge->weights[direction], WEIGHT_DECIMALS);
}

static void write_edge(Writer *out, const OsmGraph *graph, const OsmEdge *edge)
{
	Span name = strings_get(&graph->extract.street_names, edge->way);
	size_t segment_count = edge->last - edge->first;
	if (!name.length && segment_count == 1)
		return;
	OsmDirection direction = edge->weights[OSM_FORWARD] == NO_COST ? OSM_BACKWARD : OSM_FORWARD;
	write_arc_fields(out, "edge", graph, edge, direction);
	write_text(out, name.length ? " " : " \"\"");
	write_field(out, name);
	for (size_t i = 1; i < segment_count; i++) {
		size_t index = direction == OSM_FORWARD ? edge->first + i : edge->last - i;
		write_location(out, graph, graph->extract.way_nodes.items[index]);
	}
	write_char(out, '\n');
}

void osm_graph_write(Writer *out, const OsmGraph *graph)
{
	write_text(out, "coordinates degrees\n");
	for (Vertex node = 0; node < graph->extract.nodes.count; node++) {
		if (!graph->is_vertex[node])
			continue;
		write_text(out, "point");
		osm_graph_write_vertex(out, graph, node);
		write_location(out, graph, node);
		write_char(out, '\n');
	}
	for (size_t i = 0; i < graph->edges.count; i++) {
		for (OsmDirection direction = 0; direction < OSM_DIRECTION_COUNT; direction++) {
			if (graph->edges.items[i].weights[direction] == NO_COST)
				continue;
			write_arc_fields(out, "a", graph, &graph->edges.items[i], direction);
			write_char(out, '\n');
		}
	}
	for (size_t i = 0; i < graph->edges.count; i++)
		write_edge(out, graph, &graph->edges.items[i]);
}
