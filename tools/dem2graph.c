#include "cli/options.h"
#include "grid/moves.h"
#include "import/curve_table.h"
#include "import/input.h"
#include "import/layers.h"
#include "stream/locate.h"
#include "stream/passthrough.h"
#include "stream/stream.h"

#include <math.h>
#include <unistd.h>

enum { CLASSES_KEY = FIRST_LONG_KEY };

static const Option option_table[] = {
	{'m', "model", "MODEL",
	 "tobler or walk (seconds), distance (metres),\n"
	 "friction (the cells hold costs), or the file of a\n"
	 "cost curve: slopes and the cost per metre at each"},
	{'A', "energy", NULL,
	 "for generated terrain: 1 per cell, plus the square\n"
	 "of any ascent (the default)"},
	{'B', "regenerative", NULL, "as -A, but a descent recovers energy"},
	{'n', "neighbours", "N",
	 "4, 8, 16 or 32 neighbours (default: 16; 4 for -A, -B\n"
	 "and mazes; 8 for a Moving AI map)"},
	{'g', "max-grade", "GRADE", "the maximum slope: rise over run, or 8%, or 30deg"},
	{'x', "barriers", "LAYER",
	 "block each nonzero cell of a raster, or each cell\n"
	 "that a vector layer touches"},
	{'f', "factors", "GRID", "multiply costs by the land cover factors in GRID"},
	{CLASSES_KEY, "classes", "TABLE", "map the codes of -f to factors; inf is a barrier"},
	{'c', "cell-size", "SIZE", "the cell size"},
	{'u', "unit", "UNIT",
	 "the unit of the cell size: m, ft, or degrees on\n"
	 "earth, mars or moon"},
	{'z', "height-unit", "UNIT", "the unit of the heights: m or ft"},
	{'r', "rule", NULL,
	 "write an implicit graph in place of the arcs: the\n"
	 "same costs, far faster"},
	{0},
};

static const Tool tool = {
	.name = "dem2graph",
	.operands = "[FILE]",
	.description =
		"Adds arcs to a map: a stream, a GeoTIFF, an ESRI or GRASS ASCII grid, a matrix,\n"
		"a PNG or PGM image, or an SRTM .hgt tile. A map with a cell size needs a model.",
	.example = "demgen 33 | dem2graph -m walk -c 30 -r | dijkstra -q",
	.options = option_table,
};

typedef struct {
	CostSettings cost_settings; /* `model` is NULL, and `neighbour_count` 0, if not given */
	Curve curve;
	Layer barrier, cover; /* `path` is NULL if not given */
	ClassTable classes;
	double cell_size, vertical_scale;
	Unit unit;
	bool is_implicit;
} Settings;

static _Noreturn void fail_unknown_model(const char *name)
{
	Writer known = {0};
	for (size_t i = 0; model_get_by_index(i); i++)
		if (!model_get_by_index(i)->uses_curve)
			write_format(&known, "%s, ", model_get_by_index(i)->name);
	fail("-m takes %.*sor the file of a cost curve; '%s' is none of these", (int)known.length,
	     known.bytes, name);
}

static void select_model(Settings *settings, const char *name)
{
	const Model *model = model_find_by_name(span_of(name));
	curve_free(&settings->curve);
	if (!model || model->uses_curve) {
		if (strcmp(name, "-") != 0 && access(name, F_OK))
			fail_unknown_model(name);
		model = model_find_by_name(span_of("curve"));
		settings->curve = curve_read(name);
	}
	settings->cost_settings.model = model;
}

static double parse_grade(const char *text)
{
	Span number = {text, strspn(text, "0123456789.,+-eE")};
	Span unit = span_trim(span_of(text + number.length));
	bool is_degrees = span_equals_nocase(unit, "deg") || span_is(unit, "°");
	double grade;
	if (!parse_real(number, &grade) || grade < 0 || grade > (is_degrees ? 90 : 1e15) ||
	    (unit.length && !is_degrees && !span_is(unit, "%")))
		fail("-g takes a rise over run such as 0.08, or 8%%, or up to 90deg; not '%s'",
		     text);
	/* Rounded, so that 45deg is exactly 1 with every maths library. */
	if (is_degrees)
		return round(tan(grade * RADIANS_PER_DEGREE) * 1e12) / 1e12;
	return unit.length ? round(grade * 1e12) / 1e14 : grade;
}

static void parse_unit_option(Settings *settings, const Options *options)
{
	Unit unit = unit_find_by_name(span_of(options->value));
	bool is_length = unit == UNIT_METRES || unit == UNIT_FEET;
	if (options->key == 'z' && !is_length)
		fail("-z takes m or ft, not '%s'", options->value);
	if (!is_length && (unit < UNIT_EARTH || unit == UNIT_COUNT))
		fail("-u takes m, ft, earth, mars or moon, not '%s'", options->value);
	if (options->key == 'z')
		settings->vertical_scale = unit == UNIT_FEET ? METRES_PER_FOOT : 1;
	else
		settings->unit = unit;
}

static void parse_option(Settings *settings, const Options *options)
{
	CostSettings *cost_settings = &settings->cost_settings;
	Layer *layer = options->key == 'x' ? &settings->barrier : &settings->cover;
	switch (options->key) {
	case 'n':
		cost_settings->neighbour_count =
			(unsigned)options_parse_uint(options, 4, MAX_NEIGHBOURS);
		if (!is_valid_neighbour_count(cost_settings->neighbour_count))
			fail("-n takes 4, 8, 16 or 32, not '%s'", options->value);
		break;
	case 'g':
		cost_settings->max_grade = parse_grade(options->value);
		break;
	case 'x':
	case 'f':
		if (layer->path)
			fail("-%c takes one layer; combine the two first", options->key);
		*layer = layer_open(options->value);
		break;
	case CLASSES_KEY:
		class_table_free(&settings->classes);
		settings->classes = class_table_read(options->value);
		break;
	case 'c':
		settings->cell_size = options_parse_real(options, 1e-15, 1e15);
		break;
	case 'u':
	case 'z':
		parse_unit_option(settings, options);
		break;
	case 'r':
		settings->is_implicit = true;
		break;
	case 'm':
		select_model(settings, options->value);
		break;
	default:
		select_model(settings, options->key == 'A' ? "A" : "B");
	}
}

static unsigned get_default_neighbour_count(const Model *model, const Map *map)
{
	if (map->maze.row_count)
		return map->is_octile ? 8 : 4;
	return model->uses_metres ? 16 : 4;
}

static CostSettings apply_defaults(CostSettings given, const Map *map, SourceLocation location)
{
	if (!given.model && map->heights.count && map->georef.dx > 0)
		fail_at(location,
			"terrain with a cell size requires a cost model: -m tobler for walking "
			"time, -m friction if the cells hold costs, or -m FILE for a vehicle's "
			"cost curve, such as examples/data/rover.csv");
	if (!given.model)
		given.model = model_find_by_name(span_of("A"));
	if (!given.neighbour_count)
		given.neighbour_count = get_default_neighbour_count(given.model, map);
	return given;
}

/* Replaces any land cover and curve from an earlier run. Barriers accumulate. */
static void add_layers(Document *document, Settings *settings)
{
	Map *map = &document->map;
	decimals_free(&map->cover);
	curve_free(&map->curve);
	document->factors = FACTORS_NONE;
	for (size_t i = 0; i < settings->curve.count; i++)
		curve_add(&map->curve, settings->curve.items[i], document->location);
	if (settings->barrier.path)
		layer_add_barrier(map, &settings->barrier);
	if (settings->cover.path)
		layer_add_cover(map, &settings->cover, &settings->classes);
	if (settings->cover.path &&
	    map->maze.row_count) /* for pathsmooth, which gets no cover rows */
		document->factors = FACTORS_COVER;
}

static void apply_cost_model(Document *document, Settings *settings)
{
	Map *map = &document->map;
	SourceLocation location = document->location;
	if (!map_exists(map))
		fail_at(location,
			"the input has no map; a graph goes straight to dijkstra or floyd");
	CostSettings cost_settings = apply_defaults(settings->cost_settings, map, location);
	add_layers(document, settings);
	require_traversable(map, &document->marks.sources, "the source", location);
	require_traversable(map, &document->marks.targets, "the target", location);
	map_override_cell_size(map, settings->cell_size, settings->unit, location);
	if (settings->vertical_scale > 0)
		map->georef.vertical_scale = settings->vertical_scale;
	cost_settings_check(&cost_settings, map, location);
	cost_settings_resolve_unit(&cost_settings, map, location);
	cost_settings.decimals = cost_settings_choose_decimals(&cost_settings, map, location);
	document->graph.cost_settings = cost_settings;
	document->graph.form = settings->is_implicit ? ARCS_BY_RULE : ARCS_LISTED;
}

int main(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	Settings settings = {.cost_settings = {.max_grade = INFINITY}};
	while (options_next(&options))
		parse_option(&settings, &options);
	if (settings.classes.count && !settings.cover.path)
		fail("--classes needs -f, the raster of class codes");
	const Model *model = settings.cost_settings.model;
	Input input = input_open(options.operands[0], INPUT_TERRAIN);
	input.contains_heights = !model || !model->uses_cell_costs;
	Writer out = writer_open_stdout();
	for (Document document; input_read_document(&input, &document); document_free(&document)) {
		apply_cost_model(&document, &settings);
		stream_begin(&out, &document);
		if (!settings.is_implicit)
			stream_write_moves(&out, &document.map, &document.graph.cost_settings);
		stream_end(&out);
	}
	input_close(&input);
	writer_close(&out);
	curve_free(&settings.curve);
	layer_close(&settings.barrier);
	layer_close(&settings.cover);
	class_table_free(&settings.classes);
	return EXIT_OK;
}
