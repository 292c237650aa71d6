/* Writes a graph's points and arcs as they were read. */
#include "stream/stream.h"

#include "base/threads.h"
#include "table/fields.h"

#include <math.h>

void stream_write_points(Writer *out, const Points *points)
{
	const NameList *ids = &points->ids;
	if (ids->count)
		write_text(out,
			   points->is_geographic ? "coordinates degrees\n" : "coordinates plane\n");
	for (size_t i = 0, offset = 0; i < ids->count; i++) {
		write_bytes(out, "point ", strlen("point "));
		if (ids->items[i] < TEXT_KEY)
			write_uint(out, ids->items[i]);
		else
			write_field(out, name_list_next(ids, ids->items[i], &offset));
		write_char(out, ' ');
		write_decimal(out, decimals_get(&points->x, i), points->x.decimals);
		write_char(out, ' ');
		write_decimal(out, decimals_get(&points->y, i), points->y.decimals);
		write_char(out, '\n');
	}
}

static void write_position(Writer *out, double value)
{
	Decimal number = round_coordinate(value);
	write_char(out, ' ');
	write_decimal(out, number.units, number.decimals);
}

void stream_write_shape(Writer *out, Decimal weight, Span name, const Point *points, size_t count)
{
	write_char(out, ' ');
	write_decimal(out, weight.units, weight.decimals);
	write_text(out, name.length ? " " : " \"\"");
	write_field(out, name);
	for (size_t i = 0; i < count; i++) {
		write_position(out, points[i].x);
		write_position(out, points[i].y);
	}
	write_char(out, '\n');
}

enum { ARCS_PER_PART = 1 << 14 };

typedef struct {
	const Arcs *arcs;
	char letter;
} ArcText;

static void write_arc_part(void *context, unsigned worker, size_t part, Writer *out)
{
	const Arcs *arcs = ((const ArcText *)context)->arcs;
	char letter = ((const ArcText *)context)->letter;
	const Names *names = &arcs->names;
	int decimals = arcs->weights.decimals;
	size_t end = MIN((part + 1) * ARCS_PER_PART, arcs->weights.count);
	(void)worker;
	for (size_t i = part * ARCS_PER_PART; i < end; i++) {
		names_prefetch(names, arcs->tails.items, i, end);
		names_prefetch(names, arcs->heads.items, i, end);
		Vertex tail = arcs->tails.items[i], head = arcs->heads.items[i];
		Cost weight = decimals_get(&arcs->weights, i);
		stream_write_pair(out, letter, names, tail, head, weight, decimals);
		if (arcs->is_undirected && tail != head)
			stream_write_pair(out, letter, names, head, tail, weight, decimals);
	}
}

void stream_write_arcs(Writer *out, char letter, Arcs *arcs)
{
	size_t parts = (arcs->weights.count + ARCS_PER_PART - 1) / ARCS_PER_PART;
	arcs_expand_tails(arcs);
	write_parts(out, writer_count_workers(out, parts), parts, write_arc_part,
		    &(ArcText){arcs, letter});
}
