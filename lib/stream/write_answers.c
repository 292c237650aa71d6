/* Writes routes, sites and lists of vertices. */
#include "stream/stream.h"

#include "table/fields.h"

void stream_write_vertex(Writer *out, const Names *names, Vertex vertex)
{
	char digits[NUMBER_BYTES];
	uint64_t number = names ? names_get_number(names, vertex) : vertex;
	if (number < TEXT_KEY)
		write_uint(out, number);
	else
		write_field(out, names_get_text(names, vertex, digits));
}

void stream_write_list(Writer *out, const char *kind, const Names *names, const Vertices *list)
{
	write_text(out, kind);
	for (size_t i = 0; i < list->count; i++) {
		write_char(out, ' ');
		stream_write_vertex(out, names, list->items[i]);
	}
	write_char(out, '\n');
}

void stream_write_route(Writer *out, Span from, Span to, Cost cost, int decimals)
{
	write_text(out, "route ");
	write_field(out, from);
	write_char(out, ' ');
	write_field(out, to);
	write_char(out, ' ');
	write_cost(out, cost, decimals, "+inf");
	write_char(out, '\n');
}

void stream_write_cell_route(Writer *out, const Route *route)
{
	char digits[2][NUMBER_BYTES];
	stream_write_route(out, format_uint(digits[0], route->from),
			   format_uint(digits[1], route->to),
			   route->exists ? route->cost.units : NO_COST, route->cost.decimals);
	if (route->path.count)
		stream_write_list(out, "path", NULL, &route->path);
}

void stream_begin_site(Writer *out, bool is_destination, Span number, Span name)
{
	write_format(out, "site %s %.*s ", is_destination ? "destination" : "origin",
		     (int)number.length, number.text);
	write_field(out, name);
}

void stream_write_answer_settings(Writer *out, const Answers *answers)
{
	if (answers->stops.count)
		stream_write_list(out, "stops", NULL, &answers->stops);
	if (*answers->unit)
		write_format(out, "unit %s\n", answers->unit);
	if (answers->has_limit) {
		write_text(out, "limit ");
		write_decimal(out, answers->limit.units, answers->limit.decimals);
		write_char(out, '\n');
	}
	write_text(out, answers->is_every_pair ? "every pair\n" : "");
	write_text(out, answers->is_toward_targets ? "toward targets\n" : "");
}
