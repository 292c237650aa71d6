/* The records of listed arcs, and of their vertices' coordinates. */
#include "stream/records.h"

#include "base/memory.h"
#include "stream/checksum.h"

static void read_arcs(Parser *parser)
{
	if (map_exists(parser->map))
		memory_set_hint("dem2graph -r needs no list of arcs");
	parser->arcs.allows_null_weights = parser->is_bare && !map_exists(parser->map);
	read_arc_lines(parser, &parser->arcs);
}

static void read_point(Parser *parser)
{
	Points *points = &parser->document->graph.points;
	const Span *fields = split_line(parser, 4, 4, "point VERTEX X Y");
	points_add(points, normalise_id(parser, fields[1]),
		   parse_decimal_field(parser, fields[2], "coordinate"),
		   parse_decimal_field(parser, fields[3], "coordinate"));
	scan_points(parser->reader, "point ", ' ', (PointColumns){1, 2, 3, 4}, points);
}

static void read_coordinates(Parser *parser)
{
	parser->document->graph.points.is_geographic =
		take_choice(parser, "degrees plane", "coordinates") == 1;
}

static void read_checksum(Parser *parser)
{
	parser->document->graph.checksum = take_uint(parser, CHECKSUM_MODULUS - 1, "the checksum");
	parser->document->graph.checksum_kind =
		span_is(take_word(parser), "arcs") ? CHECKSUM_OF_ARCS : CHECKSUM_OF_WEIGHTS;
}

const RecordKind graph_records[] = {
	{"a", read_arcs},
	{"point", read_point},
	{"coordinates", read_coordinates},
	{"checksum", read_checksum},
	{NULL, NULL},
};
