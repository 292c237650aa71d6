#include "cli/options.h"
#include "import/input.h"
#include "import/point_list.h"
#include "stream/stream.h"

#include <stdlib.h>

enum { KEY_DIRECTED = FIRST_LONG_KEY, KEY_MIRROR, KEY_COORDINATES, KEY_UNIT };

static const Option option_table[] = {
	{'f', "format", "FORM", "edges, counted, matrix or lines, where the file\ncould be either"},
	{'c', "columns", "FROM,TO", "the columns that hold each arc's endpoints"},
	{'w', "weight", "COLUMN", "the column that holds the weight; 0 for none"},
	{'x', "no-arc", "VALUE", "the weight that means no arc, as inf always does"},
	{'u', "undirected", NULL, "mirror every arc, whatever the file states"},
	{KEY_DIRECTED, "directed", NULL, "mirror no row, whatever the file states"},
	{KEY_MIRROR, "mirror", NULL,
	 "mirror the two-way rows of a oneway column, even\nif they have opposite rows"},
	{'p', "points", "POINTS",
	 "coordinates: a table of id, x and y (or lon and\n"
	 "lat), or a DIMACS .co"},
	{KEY_COORDINATES, "coordinates", "KIND", "degrees or plane: what x and y are"},
	{KEY_UNIT, "unit", "s|m", "the weights are seconds, or metres"},
	{0},
};

static const Tool tool = {
	.name = "graphparse",
	.operands = "[FILE]",
	.description =
		"Reads an edge list or table, a line layer, an adjacency matrix, or a DIMACS or\n"
		"Matrix Market file, and writes it as a stream of a lines. A column is given by\n"
		"its name, or by its number from 1.",
	.example = "graphparse -w travel_time -p nodes.csv edges.csv > streets",
	.options = option_table,
};

static void parse_graph_option(const Options *options, GraphOptions *graph)
{
	int key = options->key;
	if (key == 'u' || key == KEY_DIRECTED || key == KEY_MIRROR) {
		*(key == 'u'          ? &graph->is_undirected
		  : key == KEY_MIRROR ? &graph->is_mirrored
				      : &graph->is_directed) = true;
		if (graph->is_undirected + graph->is_directed + graph->is_mirrored > 1)
			fail("-u, --directed and --mirror are mutually exclusive");
		return;
	}
	Span text = span_trim(span_of(options->value));
	if (key == 'f') {
		graph->form =
			(GraphForm)options_parse_choice(options, "edges counted matrix lines");
	} else if (key == 'c') {
		graph->from = span_trim(span_take_until(&text, ','));
		graph->to = span_trim(text);
		if (!graph->from.length || !graph->to.length)
			options_reject(options, "two columns, as FROM,TO");
	} else if (!text.length) {
		options_reject(options, "a value that is not empty");
	} else {
		*(key == 'w' ? &graph->weight : &graph->no_arc) = text;
	}
}

/* The stream knows a vertex only by its arcs, so a declared one that has none gets a loop. */
static void keep_declared_vertices(Arcs *arcs)
{
	Vertex first = arcs->first_declared, count = arcs->declared_count;
	if (!count)
		return;
	if (arcs_are_sparse(arcs, (uint64_t)first + count)) {
		char digits[NUMBER_BYTES]; /* Keep only the default endpoints. */
		arcs_intern(arcs, format_uint(digits, first));
		arcs_intern(arcs, format_uint(digits, (uint64_t)first + count - 1));
	}
	size_t vertex_count = arcs_count_vertices(arcs);
	bool *is_kept = allocate(vertex_count, sizeof *is_kept);
	for (size_t v = 0; v < vertex_count; v++)
		is_kept[v] = v >= first || names_are_used(&arcs->names);
	arcs_keep_vertices(arcs, is_kept, vertex_count);
	free(is_kept);
}

static void require_plain_graph(const Input *input, const Document *document)
{
	const GraphOptions *options = input->graph_options;
	if (map_exists(&document->map))
		fail_at(document->location, "this is a map; dem2graph writes its arcs");
	if (!document->graph.arcs.heads.count && !document->graph.arcs.declared_count)
		fail_at(document->location, "this document has no arcs");
	if (input->is_stream && (options->form || options->from.length || options->weight.length ||
				 options->no_arc.length))
		fail_at(document->location,
			"-f, -c, -w and -x are not for a stream; edit it with awk");
}

static void write_names(Writer *out, const char *kind, const StringList *names)
{
	for (size_t i = 0; i < names->count; i++) {
		write_text(out, kind);
		write_field(out, strings_get(names, i));
		write_char(out, '\n');
	}
}

static void write_graph(Writer *out, Document *document)
{
	Arcs *arcs = &document->graph.arcs;
	if (arcs->weights.is_rounded)
		warn_at(document->location,
			"the weights have more digits than 64 bits hold: rounded up to %d decimal "
			"places",
			arcs->weights.decimals);
	keep_declared_vertices(arcs);
	stream_begin(out, document);
	write_names(out, "source ", &document->marks.source_names);
	write_names(out, "target ", &document->marks.target_names);
	stream_write_answer_settings(out, &(Answers){.unit = document->answers.unit});
	stream_write_points(out, &document->graph.points);
	stream_write_arcs(out, 'a', arcs);
	stream_end(out);
}

int main(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	GraphOptions graph = {.keeps_lines = true, .keeps_names = true};
	const char *unit = NULL;
	for (int key; (key = options_next(&options));) {
		if (key == 'p')
			graph.points_file = options.value;
		else if (key == KEY_COORDINATES)
			graph.coordinates =
				(CoordinateKind)options_parse_choice(&options, "degrees plane");
		else if (key == KEY_UNIT)
			unit = options_parse_choice(&options, "s m") == 1 ? "s" : "m";
		else
			parse_graph_option(&options, &graph);
	}
	if (graph.points_file && is_standard_input(graph.points_file) &&
	    is_standard_input(options.operands[0]))
		fail("with -p -, give the graph as a file");
	Input input = input_open(options.operands[0], INPUT_GRAPH);
	input.graph_options = &graph;
	Writer out = writer_open_stdout();
	for (Document document; input_read_document(&input, &document); document_free(&document)) {
		require_plain_graph(&input, &document);
		Arcs *arcs = &document.graph.arcs;
		arcs->is_undirected =
			graph.is_undirected || (arcs->is_undirected && !graph.is_directed);
		if (graph.points_file && (input.is_stream || !document.graph.points.ids.count))
			point_list_read(graph.points_file, graph.coordinates, &document.graph);
		if (graph.coordinates &&
		    (!document.graph.points.ids.count || (input.is_stream && !graph.points_file)))
			fail("--coordinates requires -p, or a table with a geometry column");
		if (unit && *unit == 's' && !input.is_stream && *document.answers.unit == 'm')
			fail_at(document.location,
				"--unit s is invalid, since the weights are lengths; select a "
				"column of seconds with -w");
		document.answers.unit = unit ? unit : document.answers.unit;
		write_graph(&out, &document);
	}
	input_close(&input);
	writer_close(&out);
	return EXIT_OK;
}
