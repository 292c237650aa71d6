/* The stream's records, one at a time. stream_read.c puts them together into a document. */
#ifndef STREAM_RECORDS_H
#define STREAM_RECORDS_H

#include "stream/arc_lines.h"
#include "stream/stream.h"

typedef struct {
	Reader *reader;
	Document *document;
	Map *map;
	Span line, kind, rest; /* the latest line, its first word, and what follows that */
	Table table;
	ArcLines arcs, distances;
	bool has_terrain, is_bare, has_mapless_answers;
	bool awaits_projection; /* the unit of the georef record is defined by a later record */
	Notation notation;
	StringList stops;
	char digits[NUMBER_BYTES]; /* for normalise_id */
} Parser;

/* Reads the latest line, and any following run of its kind. */
void read_record(Parser *parser);

/* Each part of a document has a file, with a table of its records that ends in a NULL name. */
typedef struct {
	const char *name;
	void (*read)(Parser *parser);
} RecordKind;

extern const RecordKind map_records[], graph_records[], edge_records[], answer_records[];

/* What those files share. Each fails, naming the line, if it does not find what it expects. */

/* Splits the line into table.row, which needs `min_count` to `max_count` fields, as in `form`. */
const Span *split_line(Parser *parser, size_t min_count, size_t max_count, const char *form);
/* These take the next word off `rest`. */
Span take_word(Parser *parser);
uint64_t take_uint(Parser *parser, uint64_t max, const char *description);
/* Returns its position from 1 in the blank-separated `choices`. */
unsigned take_choice(Parser *parser, const char *choices, const char *description);
double take_real(Parser *parser, const char *description);
void require_map(const Parser *parser);
/* An id in canonical form, so 7.0 is 7. It lasts until the next call. */
Span normalise_id(Parser *parser, Span word);
/* Appends the latest line to `lines`. */
void copy_line(const Parser *parser, ByteBuffer *lines);
Decimal parse_decimal_field(const Parser *parser, Span word, const char *description);
/* Reads a run of `LETTER FROM TO COST` lines. */
void read_arc_lines(Parser *parser, ArcLines *lines);

#endif
