#include "export/edges.h"

#include "base/radix_sort.h"
#include "export/geometry.h"

#include <stdlib.h>

/* True if a lighter or earlier parallel arc has the same line. Parallel arcs are adjacent. */
static bool is_duplicate_arc(const PlotData *data, Vertex tail, ArcId arc)
{
	const Csr *graph = data->graph;
	bool is_parallel =
		(arc > graph->starts[tail] && graph->heads[arc - 1] == graph->heads[arc]) ||
		(arc + 1 < graph->starts[tail + 1] && graph->heads[arc + 1] == graph->heads[arc]);
	return is_parallel && geometry_find_twin(&data->geometry, tail, arc, false) != arc;
}

void visit_edges(const PlotData *data, PieceVisitor *visit, void *context)
{
	const Csr *graph = data->graph;
	PointList line = {0};
	for (Vertex v = 0; v < data->first_snapped; v++)
		for (ArcId arc = graph->starts[v]; arc < graph->starts[v + 1]; arc++)
			if (!is_snapped_vertex(data, graph->heads[arc]) &&
			    geometry_is_edge_start(&data->geometry, v, arc) &&
			    !is_duplicate_arc(data, v, arc)) {
				geometry_get_line(&data->geometry, v, arc, &line);
				visit(context, data,
				      &(EdgePiece){v, graph->heads[arc], arc, .line = &line});
			}
	free(line.items);
}

static void visit_arc(const PlotData *data, EdgePiece piece, PointList *line, PieceVisitor *visit,
		      void *context)
{
	piece.arc = data->graph ? csr_find_arc(data->graph, piece.from, piece.to) : NO_ARC_ID;
	piece.line = line;
	line->count = 0;
	if (piece.arc != NO_ARC_ID) {
		geometry_get_line(&data->geometry, piece.from, piece.arc, line);
	} else {
		APPEND(line, get_vertex_position(data, piece.from));
		APPEND(line, get_vertex_position(data, piece.to));
	}
	visit(context, data, &piece);
}

void visit_flows(const PlotData *data, PieceVisitor *visit, void *context)
{
	Arcs *flows = &data->document->answers.flows;
	PointList line = {0};
	arcs_expand_tails(flows);
	for (size_t i = 0; i < flows->heads.count; i++) {
		double flow = decimals_get_real(&flows->weights, i);
		visit_arc(data,
			  (EdgePiece){flows->tails.items[i], flows->heads.items[i],
				      .values = {flow, flow}},
			  &line, visit, context);
	}
	free(line.items);
}

typedef struct {
	KeyValue *items; /* a pair of vertices, and its traffic in units */
	size_t count, capacity;
} Traffic;

/* Opposite arcs along one line share a key. */
static void add_traffic(const PlotData *data, Traffic *traffic, Vertex from, Vertex to,
			uint64_t units)
{
	bool is_swapped = from > to;
	if (is_swapped && data->geometry.arc_shapes) {
		ArcId arc = csr_find_arc(data->graph, from, to);
		is_swapped = arc != NO_ARC_ID &&
			     geometry_find_twin(&data->geometry, from, arc, true) != NO_ARC_ID;
	}
	APPEND(traffic,
	       ((KeyValue){is_swapped ? (uint64_t)to << 32 | from : (uint64_t)from << 32 | to,
			   units}));
}

/* Sorts by key, and replaces each run of equal keys by one item with their total value. */
static void sum_values_by_key(Traffic *list)
{
	KeyValue *items = list->items = radix_sort(list->items, list->count);
	size_t count = 0;
	for (size_t i = 0; i < list->count; i++)
		if (count && items[count - 1].key == items[i].key)
			items[count - 1].value += items[i].value;
		else
			items[count++] = items[i];
	list->capacity = list->count;
	list->count = count;
}

void visit_traffic(const PlotData *data, PieceVisitor *visit, void *context)
{
	const Arcs *flows = &data->document->answers.flows;
	Traffic traffic = {0};
	for (size_t i = 0; i < flows->heads.count; i++)
		add_traffic(data, &traffic, flows->tails.items[i], flows->heads.items[i],
			    (uint64_t)decimals_get(&flows->weights, i));
	for (size_t i = 0, merged_count = 0; !has_flows(data) && i < data->route_count; i++) {
		const Vertices *path = &data->routes[i].path;
		for (size_t j = 1; j < path->count; j++)
			add_traffic(data, &traffic, path->items[j - 1], path->items[j], 1);
		/* Merging in batches keeps memory proportional to the number of distinct edges. */
		if (traffic.count > 4 * merged_count) {
			sum_values_by_key(&traffic);
			merged_count = traffic.count;
		}
	}
	sum_values_by_key(&traffic);
	for (size_t i = 0; i < traffic.count; i++)
		traffic.items[i] = (KeyValue){traffic.items[i].value, traffic.items[i].key};
	KeyValue *sorted = radix_sort(traffic.items, traffic.count);
	PointList line = {0};
	for (size_t i = 0; i < traffic.count; i++) {
		double value = (double)sorted[i].key / pow10_real(flows->weights.decimals);
		visit_arc(data,
			  (EdgePiece){(Vertex)(sorted[i].value >> 32), (Vertex)sorted[i].value,
				      .values = {value, value}},
			  &line, visit, context);
	}
	free(line.items);
	free(sorted);
}
