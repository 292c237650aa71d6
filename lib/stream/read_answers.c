/* The records that a wave or a solver leaves. */
#include "stream/records.h"

#include "base/memory.h"
#include "stream/rows.h"

/* A cell of the map or, if there is none, an index into the answers' own names. */
static Vertex parse_vertex(Parser *parser, Span word)
{
	if (map_exists(parser->map))
		return (Vertex)reader_parse_uint(parser->reader, word,
						 map_count_cells(parser->map) - 1,
						 "a vertex of this map");
	parser->has_mapless_answers = parser->distances.has_names = true;
	return arcs_intern(&parser->document->answers.distances, normalise_id(parser, word));
}

static void read_vertices(Parser *parser, size_t first_field, Vertices *list)
{
	list->count = 0;
	for (size_t i = first_field; i < parser->table.row.count; i++)
		APPEND(list, parse_vertex(parser, parser->table.row.items[i]));
}

static void read_wave(Parser *parser)
{
	require_map(parser);
	parser->document->wave.kind = (WaveKind)take_choice(parser, "full quick stopped", "wave");
	split_line(parser, 2, SIZE_MAX, "wave KIND TARGET...");
	read_vertices(parser, 2, &parser->document->wave.nearest);
}

static void read_distances(Parser *parser)
{
	parser->has_mapless_answers |= !map_exists(parser->map);
	read_arc_lines(parser, &parser->distances);
}

static void read_toward(Parser *parser)
{
	parser->document->answers.is_toward_targets = true;
}

static void read_every(Parser *parser)
{
	parser->document->answers.is_every_pair = true;
}

/* The fast path for the via records that follow one. */
static void scan_vias(Parser *parser)
{
	Answers *answers = &parser->document->answers;
	Vertices *vertices = &answers->corridor.vertices;
	bool has_map = map_exists(parser->map);
	NameList names = {0};
	RowOutput output = {.vertices = &names, .numbers = {&answers->corridor.costs}};
	RowSyntax syntax = row_syntax_create("via ", ' ', 3, 1, 2);
	if (has_map)
		syntax.highest = map_count_cells(parser->map) - 1;
	for (bool more = true; more; name_list_clear(&names)) {
		more = read_buffered_rows(parser->reader, &syntax, &output);
		LIST_RESERVE(vertices, vertices->count + names.count);
		Vertex *added = vertices->items + vertices->count;
		if (!has_map)
			names_add_all(&answers->distances.names, &names, added);
		for (size_t i = 0; has_map && i < names.count; i++)
			added[i] = (Vertex)names.items[i];
		vertices->count += names.count;
	}
	name_list_free(&names);
}

static void read_via(Parser *parser)
{
	Corridor *corridor = &parser->document->answers.corridor;
	const Span *fields = split_line(parser, 3, SIZE_MAX, "via VERTEX COST");
	APPEND(&corridor->vertices, parse_vertex(parser, fields[1]));
	decimals_push(&corridor->costs, parse_decimal_field(parser, fields[2], "cost"));
	scan_vias(parser);
}

static bool is_cell_index(const Parser *parser, Span word)
{
	return parse_uint(word, map_count_cells(parser->map) - 1, &(uint64_t){0});
}

static void read_route(Parser *parser)
{
	const Span *fields = split_line(parser, 4, SIZE_MAX, "route FROM TO COST");
	Route route = {.exists = !span_is(fields[3], "+inf")};
	/* An unmatched endpoint is written as it was given, and is not a cell. */
	if (!route.exists && map_exists(parser->map) &&
	    !(is_cell_index(parser, fields[1]) && is_cell_index(parser, fields[2])))
		return;
	route.from = parse_vertex(parser, fields[1]);
	route.to = parse_vertex(parser, fields[2]);
	if (route.exists)
		route.cost = parse_decimal_field(parser, fields[3], "cost");
	APPEND(&parser->document->answers.routes, route);
}

static Route *require_route(const Parser *parser, const char *kind)
{
	const Routes *routes = &parser->document->answers.routes;
	if (!routes->count)
		reader_fail(parser->reader, "a %s record with no route record before it", kind);
	return &routes->items[routes->count - 1];
}

static void read_path(Parser *parser)
{
	split_line(parser, 1, SIZE_MAX, "path VERTEX...");
	read_vertices(parser, 1, &require_route(parser, "path")->path);
}

static void read_weights(Parser *parser)
{
	DecimalArray *weights = &require_route(parser, "weights")->weights;
	decimals_free(weights);
	while (parser->rest.length)
		decimals_push(weights, parse_decimal_field(parser, take_word(parser), "weight"));
}

static void read_cycle(Parser *parser)
{
	split_line(parser, 1, SIZE_MAX, "cycle VERTEX...");
	read_vertices(parser, 1, &parser->document->answers.cycle);
}

static void read_site(Parser *parser)
{
	Answers *answers = &parser->document->answers;
	const Span *fields =
		split_line(parser, 5, SIZE_MAX, "site origin|destination NUMBER NAME VERTEX...");
	Sites *sites = take_choice(parser, "origin destination", "site") == 1
			       ? &answers->origins
			       : &answers->destinations;
	require_printable(fields[3], "name", reader_locate(parser->reader));
	if (!is_plain_decimal(fields[2]))
		reader_fail(parser->reader, "invalid site number '%.*s'; expected a plain decimal",
			    SPAN_ARGS(fields[2]));
	Site site = {copy_text(fields[3]), .number = copy_text(fields[2])};
	read_vertices(parser, 4, &site.vertices);
	APPEND(sites, site);
}

static void read_unit(Parser *parser)
{
	parser->document->answers.unit = take_choice(parser, "s m", "unit") == 1 ? "s" : "m";
}

/* Release 0.2 wrote it before its map, so it is resolved at the end of the document. */
static void read_stops(Parser *parser)
{
	const Span *fields = split_line(parser, 1, SIZE_MAX, "stops VERTEX...");
	for (size_t i = 1; i < parser->table.row.count; i++)
		strings_add(&parser->stops, normalise_id(parser, fields[i]), parser->reader->line);
}

static void read_limit(Parser *parser)
{
	parser->document->answers.limit = parse_decimal_field(parser, take_word(parser), "limit");
	parser->document->answers.has_limit = true;
}

static void read_flow(Parser *parser)
{
	const Span *fields = split_line(parser, 4, SIZE_MAX, "flow FROM TO VALUE");
	Vertex tail = parse_vertex(parser, fields[1]), head = parse_vertex(parser, fields[2]);
	Decimal value = parse_decimal_field(parser, fields[3], "flow");
	if (value.units < 0)
		reader_fail(parser->reader, "invalid flow '%.*s'; expected 0 or more",
			    SPAN_ARGS(fields[3]));
	arcs_add(&parser->document->answers.flows, tail, head, value);
}

static void read_remark(Parser *parser)
{
	copy_line(parser, &parser->document->answers.remarks);
}

const RecordKind answer_records[] = {
	{"d", read_distances},
	{"via", read_via},
	{"route", read_route},
	{"path", read_path},
	{"cycle", read_cycle},
	{"wave", read_wave},
	{"site", read_site},
	{"toward", read_toward},
	{"unit", read_unit},
	{"every", read_every},
	{"stops", read_stops},
	{"limit", read_limit},
	{"weights", read_weights},
	{"flow", read_flow},
	{"refused", read_remark},
	{"summary", read_remark},
	{NULL, NULL},
};
