/* A graph in the DOT language, with its routes highlighted and any surface in its vertex labels. */
#include "export/captions.h"
#include "export/colour.h"
#include "export/escape.h"
#include "export/formats.h"
#include "export/geometry.h"

#include <inttypes.h>
#include <stdlib.h>

static void end_attributes(Writer *out, bool is_on_route)
{
	if (is_on_route)
		write_format(out, ", color=\"#%06x\", penwidth=2.5", get_route_colour(0));
	write_text(out, "];\n");
}

static void write_vertex(Writer *out, const PlotData *data, Vertex vertex, bool is_on_route)
{
	const Surface *surface = &data->surface;
	uint32_t entry = surface->kind ? surface_get_entry(surface, vertex) : 0;
	const Site *origin = site_index_find(&data->origins, vertex);
	const Site *site = origin ? origin : site_index_find(&data->destinations, vertex);
	char digits[NUMBER_BYTES];
	Span name = get_vertex_name(data, vertex, digits);
	write_format(out, "\tv%" PRIu32 " [label=\"", vertex);
	write_dot_text(out, name);
	if (site && site->name && !span_is(name, site->name)) {
		write_text(out, "\\n");
		write_dot_text(out, span_of(site->name));
	}
	if (entry) {
		write_text(out, "\\n");
		write_decimal(out, surface_get_units(surface, entry),
			      surface_get_decimals(surface));
	}
	write_text(out, origin ? "\", peripheries=2" : site ? "\", shape=box" : "\"");
	if (entry && data->nearest.kind) {
		Colour colour = get_site_colour(surface_get_entry(&data->nearest, vertex) - 1);
		write_format(out, ", style=filled, fillcolor=\"#%06x\"",
			     blend_colours(colour, WHITE, 0.5F));
	}
	end_attributes(out, is_on_route);
}

static void write_arc(Writer *out, const Csr *graph, Vertex from, ArcId arc, bool is_on_route)
{
	Vertex to = graph->heads[arc];
	Cost weight = decimals_get(&graph->weights, arc);
	if (from == to && !weight) /* The stream stores an isolated vertex as such a loop. */
		return;
	write_format(out, "\tv%" PRIu32 " -> v%" PRIu32 " [label=\"", from, to);
	write_decimal(out, weight, graph->weights.decimals);
	write_char(out, '"');
	end_attributes(out, is_on_route);
}

void export_dot(Writer *out, PlotData *data)
{
	bool *uses_vertex = allocate_zeroed(data->vertex_count, sizeof *uses_vertex);
	bool *uses_arc = allocate_zeroed(data->graph->weights.count, sizeof *uses_arc);
	for (size_t i = 0; i < data->route_count; i++)
		for (Polyline line = polyline_start(data, i); polyline_next(&line);) {
			if (line.point.vertex != NO_VERTEX)
				uses_vertex[line.point.vertex] |= data->routes[i].path.count > 1;
			if (line.arc != NO_ARC_ID)
				uses_arc[line.arc] = true;
		}
	write_format(out, "digraph {\n\trankdir=LR;\n\tlabel=\"%s\";\n", format_title(data).text);
	for (Vertex v = 0; v < data->vertex_count; v++)
		write_vertex(out, data, v, uses_vertex[v]);
	for (Vertex v = 0; v < data->vertex_count; v++)
		for (ArcId arc = data->graph->starts[v]; arc < data->graph->starts[v + 1]; arc++)
			write_arc(out, data->graph, v, arc, uses_arc[arc]);
	write_text(out, "}\n");
	free(uses_vertex);
	free(uses_arc);
}
