/* The records of a map, its marks and the way that it is priced. */
#include "stream/records.h"

#include "base/utf8.h"
#include "grid/moves.h"
#include "maze/row.h"
#include "stream/grid_lines.h"
#include "stream/wkt.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void read_terrain(Parser *parser)
{
	uint64_t rows = take_uint(parser, UINT32_MAX, "the row count");
	uint64_t cols = take_uint(parser, UINT32_MAX, "the column count");
	if (map_exists(parser->map))
		reader_fail(parser->reader,
			    "a second map in one document; is an end line missing?");
	require_grid_size(parser->reader, rows, cols);
	parser->map->row_count = (uint32_t)rows;
	parser->map->col_count = (uint32_t)cols;
	parser->has_terrain = true;
}

static void read_values(Parser *parser, DecimalArray *values, char letter)
{
	size_t cols = parser->map->col_count;
	GridLines lines = {&parser->table, values, .syntax = {letter, ' ', cols, NAN}};
	lines.max_value_count = map_count_cells(parser->map);
	if (!letter && grid_lines_scan_row(&lines, parser->rest))
		return;
	split_line(parser, 1, SIZE_MAX, "");
	if (parser->table.row.count != cols + 1)
		reader_fail(parser->reader,
			    "this row has %zu values, not %zu; was the stream truncated?",
			    parser->table.row.count - 1, cols);
	grid_lines_append_fields(&lines, 1, cols + 1);
	if (letter)
		grid_lines_read_bulk(&lines);
}

static void read_heights(Parser *parser)
{
	if (!parser->has_terrain)
		reader_fail(parser->reader, "an h line with no terrain line before it");
	read_values(parser, &parser->map->heights, 'h');
}

static void read_cover(Parser *parser)
{
	require_map(parser);
	read_values(parser, &parser->map->cover, 0);
}

static void read_cell_row(Parser *parser, Maze *maze)
{
	Span cells = parser->rest;
	if (!maze->row_count)
		*maze = maze_create((uint32_t)cells.length);
	require_grid_size(parser->reader, (uint64_t)maze->row_count + 1, cells.length);
	if (cells.length != maze->col_count)
		reader_fail(parser->reader,
			    "this row has %zu cells, not %" PRIu32 "; was the stream truncated?",
			    cells.length, maze->col_count);
	unsigned found = BEST_KERNEL(copy_row)(maze_add_row(maze), cells);
	parser->document->wave.has_labels |= found & ROW_HAS_DIGITS;
	Span rest = cells;
	if (found & ROW_HAS_OTHERS && span_take_run(&rest, "#." DIGITS).length < cells.length) {
		size_t column = (size_t)(rest.text - parser->line.text) + 1;
		Span cell = utf8_take_character(&rest);
		reader_fail(parser->reader,
			    "column %zu: invalid cell '%.*s'; expected #, . or a digit", column,
			    SPAN_ARGS(cell));
	}
}

static void read_maze_row(Parser *parser)
{
	if (parser->has_terrain)
		reader_fail(parser->reader, "a maze in a document that has terrain");
	read_cell_row(parser, &parser->map->maze);
	map_set_maze(parser->map, parser->map->maze);
}

static void read_barrier(Parser *parser)
{
	read_cell_row(parser, &parser->map->barrier);
}

static void read_notation(Parser *parser)
{
	parser->notation = take_choice(parser, "rooms crossings", "places") == 1
				   ? NOTATION_ROOMS
				   : NOTATION_CROSSINGS;
}

static void read_octile(Parser *parser)
{
	parser->map->is_octile = true;
}

static void read_georef(Parser *parser)
{
	Georef *georef = &parser->map->georef;
	georef->unit = unit_find_by_name(take_word(parser));
	georef->dx = take_real(parser, "the cell width");
	georef->dy = take_real(parser, "the cell height");
	georef->is_georeferenced = parser->rest.length > 0;
	georef->west = georef->is_georeferenced ? take_real(parser, "the west edge") : 0;
	georef->south = georef->is_georeferenced ? take_real(parser, "the south edge") : 0;
	if (georef->unit == UNIT_COUNT || !georef_is_valid(georef))
		reader_fail(parser->reader, "a georef needs a known unit and a positive cell size");
	parser->awaits_projection = georef->unit == UNIT_PROJECTION && !georef->scale.metres;
	if (parser->awaits_projection)
		georef->unit = UNIT_OTHER;
}

/* The georef record's unit stands, since dem2graph -u may have overridden the projection's. */
static void read_projection(Parser *parser)
{
	Map *map = parser->map;
	if (!is_wkt(parser->rest) || has_controls(parser->rest))
		reader_fail(parser->reader, "a projection must be well-known text (WKT)");
	free(map->projection);
	map->projection = copy_text(parser->rest);
	Georef projected = {0};
	wkt_parse_georef(parser->rest, &projected);
	if (parser->awaits_projection && projected.unit == UNIT_PROJECTION) {
		map->georef.unit = UNIT_PROJECTION;
		map->georef.scale = projected.scale;
	}
}

static void read_scale(Parser *parser)
{
	Georef *georef = &parser->map->georef;
	double metres = take_real(parser, "the scale");
	if (metres < 1e-9 || metres > 1e12)
		reader_fail(parser->reader, "invalid scale %g; expected 1e-9 to 1e12 metres",
			    metres);
	if (!parser->awaits_projection)
		return;
	georef->unit = UNIT_PROJECTION;
	georef->scale = (MapScale){SCALE_UNIFORM, .metres = metres};
	parser->awaits_projection = false;
}

static void read_vertical(Parser *parser)
{
	if (span_is(parser->rest, "unknown")) {
		parser->map->georef.vertical_scale = UNKNOWN_VERTICAL_SCALE;
		return;
	}
	double metres = take_real(parser, "the unit of height");
	if (metres < 1e-6 || metres > 1e9)
		reader_fail(parser->reader, "a unit of height is from 1e-6 to 1e9 metres");
	parser->map->georef.vertical_scale = metres;
}

static void read_marks(Parser *parser)
{
	Marks *all = &parser->document->marks;
	StringList *marks = span_equals_nocase(parser->kind, "source") ? &all->source_names
								       : &all->target_names;
	split_line(parser, 2, SIZE_MAX, "source|target VERTEX...");
	for (size_t i = 1; i < parser->table.row.count; i++)
		strings_add(marks, parser->table.row.items[i], parser->reader->line);
}

static void read_curve(Parser *parser)
{
	double slope = take_real(parser, "the slope"), cost = take_real(parser, "the cost");
	curve_add(&parser->map->curve, (CurvePoint){slope, cost}, reader_locate(parser->reader));
}

static void read_cost(Parser *parser)
{
	CostSettings *cost_settings = &parser->document->graph.cost_settings;
	ArcForm form = (ArcForm)span_find_word(parser->kind, "graph rule");
	parser->document->graph.form = form ? form : parser->document->graph.form;
	Span name = take_word(parser);
	if (!(cost_settings->model = model_find_by_name(name)))
		reader_fail(parser->reader, "no cost model '%.*s'", SPAN_ARGS(name));
	cost_settings->neighbour_count = (unsigned)take_uint(parser, 32, "the neighbour count");
	cost_settings->decimals = (int)take_uint(parser, 30, "the number of decimals");
	cost_settings->max_grade =
		parser->rest.length ? take_real(parser, "the grade limit") : INFINITY;
	if (!is_valid_neighbour_count(cost_settings->neighbour_count))
		reader_fail(parser->reader, "a cell has 4, 8, 16 or 32 neighbours");
}

static void read_generator(Parser *parser)
{
	require_printable(parser->line, "record", reader_locate(parser->reader));
	strings_clear(&parser->document->generator);
	document_add_parameters(parser->document, parser->rest);
}

static void read_factors(Parser *parser)
{
	parser->document->factors = span_is(parser->rest, "cover") ? FACTORS_COVER : FACTORS_EDITED;
}

const RecordKind map_records[] = {{"m", read_maze_row},
				  {"h", read_heights},
				  {"terrain", read_terrain},
				  {"source", read_marks},
				  {"target", read_marks},
				  {"georef", read_georef},
				  {"projection", read_projection},
				  {"scale", read_scale},
				  {"vertical", read_vertical},
				  {"places", read_notation},
				  {"octile", read_octile},
				  {"barrier", read_barrier},
				  {"cover", read_cover},
				  {"curve", read_curve},
				  {"cost", read_cost},
				  {"graph", read_cost},
				  {"rule", read_cost},
				  {"generator", read_generator},
				  {"factors", read_factors},
				  {NULL, NULL}};
