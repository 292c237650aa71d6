/* The pathpipe stream, as pathpipe(5) describes it. */
#ifndef STREAM_STREAM_H
#define STREAM_STREAM_H

#include "graph/network.h"
#include "io/reader.h"
#include "io/writer.h"
#include "stream/document.h"

/* Consumes the first two words of `line`. True if they begin a document. */
static inline bool take_stream_header(Span *line)
{
	return span_equals_nocase(span_take_word(line), "begin") &&
	       span_equals_nocase(span_take_word(line), "pathpipe");
}

/* Reads from a `begin` line to its `end`, and no further. */
void stream_read(Reader *reader, Document *document);
/* Reads `a` lines that have no `begin` or `end`. */
void stream_read_bare(Reader *reader, Document *document);

/* Writes `begin` and all of the document but its arcs and answers. */
void stream_begin(Writer *out, const Document *document);
/* Writes `end`, and flushes. */
void stream_end(Writer *out);

/* Both of those, for a document that is only freed afterwards: its maze is destroyed. */
void stream_pass_through(Writer *out, Document *document);

/* Parts of stream_begin. On its last use, a maze may be destroyed. */
void stream_write_map(Writer *out, const Map *map, bool last_use);
void stream_write_cost_settings(Writer *out, const Document *document);

/* Writes `a` records. `names` may be NULL. */
void stream_write_network(Writer *out, const Network *network, const Names *names,
			  bool with_checksum);
void stream_write_checksum(Writer *out, ChecksumKind kind, uint64_t checksum);

/* Writes the moves of a priced map as `a` lines. */
void stream_write_moves(Writer *out, const Map *map, const CostSettings *cost_settings);
/* Pass through what was read: points, and arcs as `a` lines or distances as `d` lines. */
void stream_write_points(Writer *out, const Points *points);
void stream_write_arcs(Writer *out, char letter, Arcs *arcs);

/* The fields of an `edge` or `link` record that follow its two vertices. */
void stream_write_shape(Writer *out, Decimal weight, Span name, const Point *points, size_t count);

/* In these, `names` may be NULL. */
void stream_write_vertex(Writer *out, const Names *names, Vertex vertex);
/* A record such as `path`: its kind, then the vertices. */
void stream_write_list(Writer *out, const char *kind, const Names *names, const Vertices *list);
void stream_write_route(Writer *out, Span from, Span to, Cost cost, int decimals);
/* A route on a map, and its path. */
void stream_write_cell_route(Writer *out, const Route *route);
/* A `site` record, up to its vertices. */
void stream_begin_site(Writer *out, bool is_destination, Span number, Span name);
/* The records that say how the results are to be read: stops, unit, limit, every and toward. */
void stream_write_answer_settings(Writer *out, const Answers *answers);
/* Whole lines as they were read. On a terminal, a line with control characters is withheld. */
void stream_write_verbatim(Writer *out, const ByteBuffer *lines);

/* An `a` or a `d` line. */
static inline void stream_write_pair(Writer *out, char letter, const Names *names, Vertex from,
				     Vertex to, Cost cost, int decimals)
{
	char *cursor = writer_reserve(out, (size_t)2 * NUMBER_BYTES);
	*cursor++ = letter;
	*cursor++ = ' ';
	if (names && names_are_used(names)) {
		writer_commit(out, cursor);
		stream_write_vertex(out, names, from);
		write_char(out, ' ');
		stream_write_vertex(out, names, to);
		cursor = writer_reserve(out, (size_t)2 * NUMBER_BYTES);
	} else {
		cursor = put_uint(cursor, from);
		*cursor++ = ' ';
		cursor = put_uint(cursor, to);
	}
	*cursor++ = ' ';
	cursor = put_decimal(cursor, cost, decimals);
	*cursor++ = '\n';
	writer_commit(out, cursor);
}

#endif
