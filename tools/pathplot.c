#include "cli/options.h"
#include "render/plot.h"

static const Option option_table[] = {
	{'f', "format", "FORMAT",
	 "text, png, svg, geojson, gpx, csv, asc, tif or dot\n"
	 "(default: by -o, else text)"},
	{'o', "output", "FILE",
	 "write to FILE; a %d in the name gives a file\n"
	 "for each document"},
	{'k', "kind", "KIND",
	 "the surface: cost (the default), nearest (the\n"
	 "catchments) or count (of routes)"},
	{'w', "width", "WIDTH", "the width in characters, or in pixels for an image"},
	{'z', "crop", NULL, "crop to the results"},
	{'n', "numbers", NULL, "show costs or heights as numbers"},
	{'p', "profile", NULL, "add the route's elevation profile"},
	{FIRST_LONG_KEY, "cost-profile", NULL, "add the cumulative cost along the route"},
	{'A', "animate", NULL,
	 "animate a PNG: the wave or distances expand, then\n"
	 "the route"},
	{0},
};

static const Tool tool = {
	.name = "pathplot",
	.operands = "[FILE]",
	.description =
		"Draws or exports each map or graph of a stream with its routes, isochrones or\n"
		"flows. Also draws a terrain file.",
	.example = "demgen 257 | dem2graph -n 16 -r | dijkstra | pathplot -p -o route.png",
	.options = option_table,
};

static SurfaceKind parse_surface_kind(Span name)
{
	if (span_equals_nocase(name, "cost"))
		return SURFACE_COST;
	if (span_equals_nocase(name, "nearest"))
		return SURFACE_NEAREST;
	if (span_equals_nocase(name, "count"))
		return SURFACE_COUNT;
	fail("invalid -k value '%.*s'; expected cost, nearest or count", SPAN_ARGS(name));
}

int main(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	PlotOptions plot = {0};
	for (int letter; (letter = options_next(&options));) {
		plot.render.animate |= letter == 'A';
		plot.render.show_numbers |= letter == 'n';
		plot.render.show_profile |= letter == 'p' || letter == FIRST_LONG_KEY;
		plot.render.profiles_cost |= letter == FIRST_LONG_KEY;
		plot.render.crop |= letter == 'z';
		if (letter == 'f')
			plot.format = options.value;
		else if (letter == 'k')
			plot.render.surface = parse_surface_kind(span_of(options.value));
		else if (letter == 'o')
			plot.output_path = strcmp(options.value, "-") != 0 ? options.value : NULL;
		else if (letter == 'w')
			plot.render.width = (size_t)options_parse_uint(&options, 2, 1000000);
	}
	Input input = input_open(options.operands[0], INPUT_TERRAIN);
	int status = plot_documents(&plot, &input);
	input_close(&input);
	return status;
}
