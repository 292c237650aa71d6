/* A document of the stream: its begin and end, and the checks that need all its records. */
#include "stream/stream.h"

#include "base/memory.h"
#include "maze/stations.h"
#include "stream/locate.h"
#include "stream/records.h"

#include <inttypes.h>

static void resolve_marks(const Parser *parser, StringList *names, const char *role,
			  Vertices *cells)
{
	require_cells(parser->map, names,
		      (VertexSpec){.role = role, .location = reader_locate(parser->reader)}, 1,
		      cells);
	strings_clear(names);
}

static void check_layers(const Parser *parser)
{
	const Map *map = parser->map;
	if (parser->has_terrain && map->heights.count != map_count_cells(map))
		reader_fail(parser->reader, "the terrain has %zu of its %" PRIu32 " rows",
			    map->heights.count / map->col_count, map->row_count);
	if ((map->barrier.row_count && (map->barrier.row_count != map->row_count ||
					map->barrier.col_count != map->col_count)) ||
	    (map->cover.count &&
	     (map->cover.count != map_count_cells(map) || map->cover.has_nulls)))
		reader_fail(parser->reader, "the barrier or cover rows do not match the map");
	if ((parser->notation == NOTATION_ROOMS &&
	     !(map->maze.row_count % 2 && map->maze.col_count % 2)) ||
	    (parser->notation == NOTATION_CROSSINGS &&
	     (map->maze.row_count != FIELD_SIDE || map->maze.col_count != FIELD_SIDE)))
		reader_fail(parser->reader, "the places record does not fit the map's shape");
}

static void check_arcs(const Parser *parser)
{
	Document *document = parser->document;
	const Arcs *arcs = &document->graph.arcs;
	if (document->graph.form == ARCS_BY_RULE && arcs->heads.count)
		reader_fail(parser->reader,
			    "this document has both a rule and a lines; to edit arcs, omit "
			    "dem2graph's -r");
	if (document->graph.cost_settings.model && !map_exists(parser->map) && !arcs->heads.count)
		reader_fail(parser->reader, "this document has a cost model, but no map");
	if (document->graph.form == ARCS_BY_RULE)
		cost_settings_check(&document->graph.cost_settings, parser->map,
				    document->location);
	if (arcs->heads.count && parser->map->row_count &&
	    (names_are_used(&arcs->names) || arcs->max_vertex >= map_count_cells(parser->map)))
		reader_fail(parser->reader, "an arc of this document leads off its map");
	if (arcs->heads.count)
		document->graph.form = ARCS_LISTED;
}

static void finish_document(Parser *parser)
{
	Document *document = parser->document;
	Map *map = parser->map;
	if (parser->has_mapless_answers && map_exists(map))
		reader_fail(parser->reader, "this document has answers that come before their map");
	check_layers(parser);
	check_arcs(parser);
	map->maze.notation = parser->notation;
	if (map->maze.row_count)
		maze_write_sentinels(&map->maze);
	if (map_exists(map)) {
		resolve_marks(parser, &document->marks.source_names, "the source",
			      &document->marks.sources);
		resolve_marks(parser, &document->marks.target_names, "the target",
			      &document->marks.targets);
		resolve_marks(parser, &parser->stops, "the stop", &document->answers.stops);
	}
	for (size_t i = 0; i < parser->stops.count; i++)
		APPEND(&document->answers.stops,
		       arcs_intern(&document->answers.distances, strings_get(&parser->stops, i)));
	strings_free(&parser->stops);
	if (map_exists(map) && document->graph.restrictions.ends.count)
		reader_fail(parser->reader,
			    "restriction records are for graphs, but this document has a map");
	arc_lines_free(&parser->arcs);
	arc_lines_free(&parser->distances);
	table_close(&parser->table);
}

static void read_records(Reader *reader, Document *document, bool is_bare)
{
	Parser parser = {reader, document, &document->map, .table = table_create(reader, ' '),
			 .is_bare = is_bare};
	parser.arcs = arc_lines_create(&document->graph.arcs, &parser.table, "a ");
	parser.distances = arc_lines_create(&document->answers.distances, &parser.table, "d ");
	bool has_ended = false;
	while (!has_ended && reader_read_content(reader, "", &parser.line)) {
		parser.rest = parser.line;
		parser.kind = span_take_word(&parser.rest);
		parser.rest = span_trim(parser.rest);
		has_ended = span_equals_nocase(parser.kind, "end");
		if (!has_ended)
			read_record(&parser);
	}
	if (has_ended == is_bare)
		reader_fail(reader,
			    is_bare ? "an end line with no begin line: the stream's start is lost"
				    : "the stream was truncated: its end line is missing");
	finish_document(&parser);
}

void stream_read(Reader *reader, Document *document)
{
	Span line;
	reader_read_content(reader, "#", &line);
	document->location = reader_locate(reader);
	Span whole = line;
	bool has_begin = take_stream_header(&line);
	Span version = span_take_word(&line);
	if (!has_begin || !version.length)
		reader_fail(reader,
			    "expected 'begin pathpipe 1', not '%.*s'; is the stream truncated?",
			    SPAN_ARGS(whole));
	if (!span_is(version, "1"))
		reader_fail(reader, "this stream is of version %.*s; this pathpipe reads version 1",
			    SPAN_ARGS(version));
	read_records(reader, document, false);
}

void stream_read_bare(Reader *reader, Document *document)
{
	read_records(reader, document, true);
}
