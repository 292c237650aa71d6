#include "stream/passthrough.h"

#include "stream/stream.h"

void reset_maze_document(Document *document)
{
	Map *map = &document->map;
	if (!map->maze.row_count)
		fail_at(document->location, "the input has no maze; %s",
			map->row_count && !document->graph.form
				? "terrain goes through dem2graph, then dijkstra"
				: "a graph goes to dijkstra or floyd");
	if (document->graph.form || map->barrier.row_count)
		fail_at(document->location,
			"this maze has been through dem2graph, so it is for dijkstra or floyd");
	if (document->wave.has_labels)
		maze_clear_labels(&map->maze, 0, map->row_count);
	document->wave.kind = WAVE_NONE;
	document->graph.cost_settings.model = NULL;
	document->graph.checksum_kind = CHECKSUM_NONE;
	document->factors = FACTORS_NONE;
}

void pass_through_maze(Writer *out, Document *document)
{
	if (!document->graph.points.ids.count) {
		stream_pass_through(out, document);
		return;
	}
	stream_begin(out, document);
	pass_through_graph(out, document);
	stream_end(out);
}

void pass_through_graph(Writer *out, Document *document)
{
	GraphPart *graph = &document->graph;
	stream_write_points(out, &graph->points);
	stream_write_arcs(out, 'a', &graph->arcs);
	stream_write_checksum(out, graph->checksum_kind, graph->checksum);
}

static void write_corridor(Writer *out, const Corridor *corridor)
{
	for (size_t i = 0; i < corridor->vertices.count; i++) {
		write_text(out, "via ");
		write_uint(out, corridor->vertices.items[i]);
		write_char(out, ' ');
		write_decimal(out, decimals_get(&corridor->costs, i), corridor->costs.decimals);
		write_char(out, '\n');
	}
}

static void write_sites(Writer *out, bool are_destinations, const Sites *sites)
{
	for (size_t i = 0; i < sites->count; i++) {
		const Site *site = &sites->items[i];
		stream_begin_site(out, are_destinations, span_of(site->number),
				  span_of(site->name));
		stream_write_list(out, "", NULL, &site->vertices);
	}
}

void pass_through_answers(Writer *out, Document *document)
{
	Answers *answers = &document->answers;
	write_sites(out, false, &answers->origins);
	write_sites(out, true, &answers->destinations);
	stream_write_answer_settings(out, answers);
	stream_write_arcs(out, 'd', &answers->distances);
	write_corridor(out, &answers->corridor);
	for (size_t i = 0; i < answers->routes.count; i++)
		stream_write_cell_route(out, &answers->routes.items[i]);
	if (answers->cycle.count)
		stream_write_list(out, "cycle", NULL, &answers->cycle);
	stream_write_verbatim(out, &answers->remarks);
}
