#include "import/queries.h"

#include "import/lon_lat.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SCENARIO_FIELDS = 9 };

Queries *queries_open(const char *path)
{
	Queries *queries = allocate(1, sizeof *queries);
	*queries = (Queries){table_open(path), .declared_count = UINT64_MAX};
	queries->reader = queries->table.reader;
	queries->is_interactive = queries->table.preview.is_interactive = is_standard_input(path);
	return queries;
}

void queries_close(Queries *queries)
{
	table_close(&queries->table);
	strings_free(&queries->endpoints);
	row_copy_free(&queries->copy);
	free(queries);
}

static size_t count_words(Span line)
{
	size_t count = 0;
	while (span_take_word(&line).length)
		count++;
	return count;
}

/* In a file, a `c` line may be a query from a vertex called c: a `p aux` line must follow. */
static QueryFormat detect_format(Queries *queries, bool has_map)
{
	size_t offset = 0;
	for (Span line; reader_peek_content(queries->reader, "", &offset, &line);) {
		size_t word_count = count_words(line);
		Span first = span_take_word(&line), second = span_take_word(&line);
		if (is_comment(first) || (span_equals_nocase(first, "c") &&
					  (word_count != 2 || !queries->is_interactive)))
			continue;
		if ((span_equals_nocase(first, "p") && span_equals_nocase(second, "aux")) ||
		    (span_equals_nocase(first, "q") && word_count == 3))
			return QUERIES_DIMACS;
		if (has_map && span_equals_nocase(first, "version"))
			return QUERIES_SCENARIO;
		break;
	}
	return QUERIES_TABLE;
}

/* Columns of coordinates take precedence over columns of ids, if the graph has coordinates. */
static void open_table(Queries *queries, bool has_map)
{
	static const RoleSet positional_roles = {.kind = KEY_IDS, .count = 2};
	const GraphPart *graph = queries->graph;
	bool has_coordinates = has_map || !graph || graph->points.ids.count;
	bool is_planar = graph && !graph->points.is_geographic;
	const RoleSet *role_sets[] = {
		&from_to_roles,         is_planar ? &from_to_xy_roles : &from_to_lon_lat_roles,
		&from_to_lon_lat_roles, &from_to_xy_roles,
		&from_to_roles,         NULL};
	queries->table.preview.vertex_ids = graph ? &graph->arcs.names : NULL;
	Header header = header_find(&queries->table.preview, role_sets + has_coordinates);
	header_require_unique_keys(&header);
	if (header.roles)
		row_copy_begin(&queries->copy, header);
	else
		header = (Header){.roles = &positional_roles, .key_columns = {0, 1}};
	table_skip_header(&queries->table, header);
}

static void add_query(Queries *queries, Span from, Span to)
{
	strings_add(&queries->endpoints, from, queries->reader->line);
	strings_add(&queries->endpoints, to, queries->reader->line);
	queries->count++;
}

/* After the message, an invalid line ends a file; a live query is only marked as refused. */
static void refuse_query(Queries *queries, Span line)
{
	if (!queries->is_interactive)
		exit_failure();
	Span first = span_take_word(&line);
	strings_add(&queries->endpoints, first, 0);
	strings_add(&queries->endpoints, span_trim(line), 0);
	queries->count++;
}

#define REFUSE(queries, line, ...)                                                                 \
	(warn_at(reader_locate((queries)->reader), __VA_ARGS__), refuse_query(queries, line))

static void read_dimacs_line(Queries *queries, Span line)
{
	Span rest = line, kind = span_take_word(&rest), first = span_take_word(&rest),
	     second = span_take_word(&rest);
	if (span_equals_nocase(kind, "p") && span_equals_nocase(span_take_word(&rest), "p2p"))
		queries->declared_count = reader_parse_uint(queries->reader, span_take_word(&rest),
							    UINT64_MAX, "the query count");
	else if (span_equals_nocase(kind, "q") && count_words(line) == 3)
		add_query(queries, first, second);
	else if (!span_equals_nocase(kind, "c"))
		REFUSE(queries, line, "expected 'q FROM TO', not '%.*s'", SPAN_ARGS(line));
}

/* After the bucket and the map's name: width, height, x and y twice, and the length. */
static void read_scenario_line(Queries *queries, Span line)
{
	Span rest = line;
	size_t word_count = count_words(line);
	if (span_equals_nocase(span_take_word(&rest), "version"))
		return;
	bool is_valid = word_count >= SCENARIO_FIELDS;
	for (; word_count >= SCENARIO_FIELDS; word_count--)
		span_take_word(&rest);
	uint64_t numbers[6];
	for (size_t i = 0; is_valid && i < COUNT(numbers); i++)
		is_valid = parse_uint(span_take_word(&rest), UINT32_MAX, &numbers[i]);
	if (!is_valid) {
		REFUSE(queries, line,
		       "a scenario's line has %d fields: a bucket, a map, six integers and a "
		       "length",
		       SCENARIO_FIELDS);
		return;
	}
	if (queries->map_rows &&
	    (numbers[0] != queries->map_cols || numbers[1] != queries->map_rows)) {
		REFUSE(queries, line, "this query is for a map of another size than those above");
		return;
	}
	queries->map_cols = numbers[0];
	queries->map_rows = numbers[1];
	char cells[2][NUMBER_BYTES];
	for (size_t i = 0; i < 2; i++)
		snprintf(cells[i], sizeof *cells, "%" PRIu64 ",%" PRIu64, numbers[2 * i + 3] + 1,
			 numbers[2 * i + 2] + 1);
	add_query(queries, span_of(cells[0]), span_of(cells[1]));
}

static void read_table_line(Queries *queries, Span line)
{
	Table *table = &queries->table;
	size_t width = queries->table.header.width;
	if (queries->is_interactive && !width)
		table->separator = 0;
	if (!table_parse_line(table, line))
		return;
	bool is_valid = fields_have_width(&table->row, width ? width : 2);
	if (width && (is_valid || queries->is_interactive))
		row_copy_add(&queries->copy, table);
	if (!is_valid) {
		REFUSE(queries, table->row_text, "expected %zu fields, not '%.*s'%s",
		       width ? width : 2, SPAN_ARGS(table->row_text),
		       width ? "" : "; more than FROM TO need a header");
		return;
	}
	table_add_locations(table, &queries->endpoints);
	queries->count++;
}

bool queries_read(Queries *queries, const Map *map)
{
	bool has_map = map_exists(map);
	Reader *reader = queries->reader;
	uint64_t previous_count = queries->count;
	if (!queries->format &&
	    (queries->format = detect_format(queries, has_map)) == QUERIES_TABLE)
		open_table(queries, has_map);
	if (queries->is_interactive) {
		strings_clear(&queries->endpoints);
		strings_clear(&queries->copy.rows);
	}
	for (Span line; !queries->is_interactive || queries->count == previous_count ||
			reader_is_ready(reader);) {
		if (!reader_read_line(reader, &line))
			break;
		Span trimmed = span_trim(line);
		if (queries->format == QUERIES_TABLE)
			read_table_line(queries, line);
		else if (trimmed.length && !is_comment(trimmed))
			(queries->format == QUERIES_DIMACS ? read_dimacs_line
							   : read_scenario_line)(queries, trimmed);
	}
	bool is_finished = !queries->is_interactive || queries->count == previous_count;
	if (is_finished && queries->declared_count != UINT64_MAX &&
	    queries->declared_count != queries->count)
		reader_fail(reader, "the file declares %" PRIu64 " queries, but has %" PRIu64,
			    queries->declared_count, queries->count);
	if (!queries->count && !queries->is_interactive)
		reader_fail(reader, "the input has no queries");
	const RoleSet *roles = queries->table.header.roles;
	if (queries->count > previous_count && roles && roles->kind == KEY_DEGREES)
		transform_lon_lat_specs(&queries->endpoints, map,
					(SourceLocation){reader->name, 0});
	return queries->count > previous_count;
}
