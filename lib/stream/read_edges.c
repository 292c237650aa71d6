/* The records that describe edges: their shapes and names, turn restrictions, and links. */
#include "stream/records.h"

enum { FIRST_COORDINATE = 5 };

static double parse_real_field(const Parser *parser, size_t index, const char *description)
{
	return decimal_to_double(
		parse_decimal_field(parser, parser->table.row.items[index], description));
}

static void read_shape(Parser *parser, EdgeShapes *shapes, size_t min_points, const char *form)
{
	const Span *fields = split_line(parser, FIRST_COORDINATE + 2 * min_points, SIZE_MAX, form);
	size_t count = parser->table.row.count;
	if ((count - FIRST_COORDINATE) % 2)
		reader_fail(parser->reader, "expected '%s'", form);
	require_printable(parser->line, "record", reader_locate(parser->reader));
	APPEND(shapes, ((EdgeShape){shapes->points.count, (count - FIRST_COORDINATE) / 2,
				    parse_real_field(parser, 3, "weight")}));
	name_list_add(&shapes->ids, normalise_id(parser, fields[1]));
	name_list_add(&shapes->ids, normalise_id(parser, fields[2]));
	strings_add(&shapes->names, fields[4], 0);
	for (size_t i = FIRST_COORDINATE; i < count; i += 2)
		APPEND(&shapes->points, ((Point){parse_real_field(parser, i, "coordinate"),
						 parse_real_field(parser, i + 1, "coordinate")}));
}

static void read_edge(Parser *parser)
{
	read_shape(parser, &parser->document->graph.shapes, 0, "edge FROM TO WEIGHT NAME X Y...");
	copy_line(parser, &parser->document->graph.edge_lines);
}

static void read_link(Parser *parser)
{
	Answers *answers = &parser->document->answers;
	read_shape(parser, &answers->links, 2, "link FROM TO WEIGHT NAME X Y...");
	decimals_push(&answers->link_costs,
		      parse_decimal_field(parser, parser->table.row.items[3], "cost"));
}

static void read_restriction(Parser *parser)
{
	Restrictions *restrictions = &parser->document->graph.restrictions;
	const Span *fields = split_line(parser, 4, SIZE_MAX, "restriction FROM VIA... TO");
	for (size_t i = 1; i < parser->table.row.count; i++)
		name_list_add(&restrictions->ids, normalise_id(parser, fields[i]));
	APPEND(&restrictions->ends, (uint32_t)restrictions->ids.count);
	copy_line(parser, &parser->document->graph.edge_lines);
}

static void read_turn(Parser *parser)
{
	Answers *answers = &parser->document->answers;
	const Span *fields = split_line(parser, 4, 4, "turn NEAR FAR COST");
	for (size_t i = 1; i < 3; i++)
		name_list_add(&answers->turn_ids, normalise_id(parser, fields[i]));
	decimals_push(&answers->turn_costs,
		      span_is(fields[3], "+inf") ? NULL_DECIMAL
						 : parse_decimal_field(parser, fields[3], "cost"));
}

const RecordKind edge_records[] = {
	{"edge", read_edge}, {"link", read_link}, {"restriction", read_restriction},
	{"turn", read_turn}, {NULL, NULL},
};
