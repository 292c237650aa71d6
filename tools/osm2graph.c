#include "cli/options.h"
#include "import/osm_input.h"
#include "import/osm_restrictions.h"
#include "stream/stream.h"

static const Option option_table[] = {
	{'p', "profile", "PROFILE", "car (the default), bicycle or foot"},
	{'w', "weight", "WEIGHT", "time in seconds (the default), or distance in metres"},
	{0},
};

static const Tool tool = {
	.name = "osm2graph",
	.operands = "[FILE]",
	.description =
		"Reads OpenStreetMap data, and writes its street graph with names, geometry and\n"
		"turn restrictions. Formats other than OPL, such as .osm.pbf, require osmium.",
	.example = "osm2graph -p foot town.osm.pbf | dijkstra -s @LON,LAT -t @LON,LAT",
	.options = option_table,
};

static OsmProfile parse_profile(const Options *options)
{
	for (OsmProfile profile = 0; profile < PROFILE_COUNT; profile++)
		if (!strcmp(options->value, profile_get_name(profile)))
			return profile;
	options_reject(options, "car, bicycle or foot");
}

static OsmWeight parse_weight(const Options *options)
{
	if (!strcmp(options->value, "time"))
		return WEIGHT_TIME;
	if (!strcmp(options->value, "distance"))
		return WEIGHT_DISTANCE;
	options_reject(options, "time or distance");
}

int main(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	OsmProfile profile = PROFILE_CAR;
	OsmWeight weight = WEIGHT_TIME;
	for (int key; (key = options_next(&options));) {
		if (key == 'p')
			profile = parse_profile(&options);
		else
			weight = parse_weight(&options);
	}
	Reader reader = osm_input_open(options.operands[0]);
	OsmGraph graph = osm_graph_build(osm_extract_read(&reader, profile), weight);
	if (!graph.edges.count)
		warn_at((SourceLocation){reader.name, 0},
			"the graph is empty: no way with two located nodes is open to profile %s",
			profile_get_name(profile));
	reader_close(&reader);

	Writer out = writer_open_stdout();
	stream_begin(&out, &(Document){0});
	write_text(&out, weight == WEIGHT_TIME ? "unit s\n" : "unit m\n");
	osm_graph_write(&out, &graph);
	osm_write_restrictions(&out, &graph);
	stream_end(&out);
	writer_close(&out);
	osm_graph_free(&graph);
	return EXIT_OK;
}
