/*
 * parse_row defines what a row means. In bulk, a line first tries the SIMD scanners: scan_arcs for
 * plain FROM TO WEIGHT numbers, and scan_rows for other columns, string ids and quotes.
 */
#include "stream/arc_lines.h"

#include "io/bulk.h"
#include "io/scan.h"
#include "stream/locate.h"

#include <inttypes.h>
#include <stdlib.h>

struct ArcWorker {
	ArcBatch batch;
	NameList endpoints; /* two for each arc after those whose endpoints are in the batch */
	Directions directions;
	Fields fields;
	char cache_line_padding[64];
};

/* In bulk, an invalid row only ends the run; the caller then parses it again to report it. */
#define REJECT(...) (report_errors ? reader_fail(lines->table->reader, __VA_ARGS__), false : false)

ArcLines arc_lines_create(Arcs *arcs, Table *table, const char *kind)
{
	return (ArcLines){arcs, table, kind, LETTERED_COLUMNS, .directions = NO_DIRECTIONS};
}

static ArcWorker *get_worker(ArcLines *lines, unsigned index)
{
	if (!lines->workers[index]) {
		lines->workers[index] = allocate(1, sizeof(ArcWorker));
		*lines->workers[index] =
			(ArcWorker){.batch = EMPTY_BATCH, .directions = NO_DIRECTIONS};
	}
	return lines->workers[index];
}

static RowSyntax get_row_syntax(const ArcLines *lines)
{
	const Columns *columns = &lines->columns;
	const Header *header = &lines->table->header;
	RowSyntax syntax = row_syntax_create(lines->kind, lines->table->separator, columns->count,
					     columns->from, columns->weight);
	syntax.vertex_columns[syntax.vertex_count++] = columns->to;
	syntax.directions = lines->directions.columns;
	if (syntax.directions.cost != NO_COLUMN) {
		syntax.number_columns[syntax.number_count++] = syntax.directions.cost;
		syntax.number_columns[syntax.number_count++] = syntax.directions.reverse_cost;
	}
	if (lines->is_bounded) {
		syntax.lowest = lines->lowest;
		syntax.highest = lines->highest;
	}
	for (size_t i = 0; header->row_count && columns->from < header->width && i < 2; i++)
		syntax.header_keys[i] = get_name_key(header->names[syntax.vertex_columns[i]]);
	return syntax;
}

static RowOutput get_row_output(ArcWorker *worker)
{
	Directions *directions = &worker->directions;
	return (RowOutput){&worker->endpoints,
			   {&worker->batch.weights, &directions->costs, &directions->reverse_costs},
			   &directions->by_row};
}

NameKey get_vertex_key(Span text)
{
	uint64_t number;
	return parse_vertex_number(text, &number) ? number : get_name_key(text);
}

static bool parse_weight(ArcLines *lines, Span text, bool report_errors, Decimal *weight)
{
	Table *table = lines->table;
	if (lines->allows_null_weights && is_no_arc_text(text, table->preview.no_arc)) {
		*weight = NULL_DECIMAL;
		return true;
	}
	if (!report_errors && ((!table->decimal_comma_line && span_contains(text, ',')) ||
			       (!table->decimal_point_line && span_contains(text, '.'))))
		return false;
	DecimalStatus status = report_errors ? table_parse_number(table, text, weight)
					     : decimal_parse(text, weight);
	if (status == DECIMAL_OVERFLOW)
		return REJECT("weight %.*s is too large for exact 64-bit sums", SPAN_ARGS(text));
	return status == DECIMAL_OK ||
	       REJECT("invalid weight '%.*s'; expected a number", SPAN_ARGS(text));
}

static bool parse_endpoint(const ArcLines *lines, Span text, bool report_errors, NameKey *key)
{
	if (!lines->is_bounded)
		*key = get_vertex_key(text);
	else if (!parse_uint(text, lines->highest, key) || *key < lines->lowest)
		return REJECT("'%.*s' is not a vertex; expected %" PRIu32 " to %" PRIu32,
			      SPAN_ARGS(text), lines->lowest, lines->highest);
	if (*key >= TEXT_KEY && has_controls(text))
		return REJECT("id '%.*s' contains a control character", SPAN_ARGS(text));
	return text.length || REJECT("a vertex id is empty");
}

static bool parse_row(ArcLines *lines, const RowSyntax *syntax, ArcWorker *worker,
		      const Fields *row, bool report_errors)
{
	if (report_errors)
		table_require_width(lines->table, syntax->column_count);
	else if (!fields_have_width(row, syntax->column_count))
		return false;
	bool has_ids = lines->columns.from != NO_COLUMN;
	Span from = has_ids ? row->items[lines->columns.from] : span_of("0"),
	     to = has_ids ? row->items[lines->columns.to] : from;
	NameKey tail, head;
	if (!parse_endpoint(lines, from, report_errors, &tail) ||
	    !parse_endpoint(lines, to, report_errors, &head) ||
	    (!report_errors && (tail == syntax->header_keys[0] || tail == syntax->header_keys[1])))
		return false;
	Decimal numbers[MAX_NUMBER_COLUMNS] = {{.units = 1}};
	for (size_t i = 0; i < syntax->number_count; i++)
		if (syntax->number_columns[i] != NO_COLUMN &&
		    !parse_weight(lines, row->items[syntax->number_columns[i]], report_errors,
				  &numbers[i]))
			return false;
	RowOutput output = get_row_output(worker);
	const DirectionColumns *columns = &syntax->directions;
	if (columns->oneway != NO_COLUMN) {
		Span text = row->items[columns->oneway];
		Direction direction =
			parse_oneway(text, fields_get(row, columns->junction), columns->style);
		if (direction == DIRECTION_NONE)
			return REJECT(
				"invalid oneway value '%.*s'; expected yes, no or -1, or use "
				"graphparse -u to ignore the column",
				SPAN_ARGS(text));
		byte_buffer_append_byte(output.directions, (char)direction);
	}
	name_list_add_keyed(output.vertices, tail, from);
	name_list_add_keyed(output.vertices, head, to);
	for (size_t i = 0; i < syntax->number_count; i++)
		decimals_push(output.numbers[i], numbers[i]);
	return true;
}

static bool parse_bulk_line(ArcLines *lines, const RowSyntax *syntax, ArcWorker *worker, Span line)
{
	Span trimmed = span_trim(line);
	if (!trimmed.length)
		return true;
	if (is_comment(trimmed) ||
	    (lines->kind && (*trimmed.text != *lines->kind || !is_blank(trimmed.text[1]))))
		return false;
	return fields_split(&worker->fields, line, syntax->separator) &&
	       parse_row(lines, syntax, worker, &worker->fields, false);
}

/* True if the rows have nothing but FROM TO [WEIGHT], in that order. */
static bool has_plain_columns(const ArcLines *lines)
{
	const Columns *columns = &lines->columns;
	size_t first = lines->kind != NULL;
	return columns->from == first && columns->to == first + 1 &&
	       (columns->weight == NO_COLUMN
			? columns->count == first + 2
			: columns->count == first + 3 && columns->weight == first + 2);
}

static size_t parse_lines(void *context, unsigned index, Span text, uint64_t *count)
{
	ArcLines *lines = context;
	ArcWorker *worker = get_worker(lines, index);
	RowSyntax syntax = get_row_syntax(lines);
	RowOutput output = get_row_output(worker);
	ArcSyntax plain = {*(lines->kind ? lines->kind : ""), syntax.separator,
			   lines->columns.weight != NO_COLUMN, lines->lowest,
			   lines->is_bounded ? lines->highest : MAX_VERTICES - 1};
	bool can_scan = !table_has_commas(lines->table) && !lines->table->preview.no_arc.length;
	ArcScan *scan_arcs = BEST_KERNEL(scan_arcs);
	RowScan *scan_rows = BEST_KERNEL(scan_rows);
	Span rest = text;
	while (rest.length) {
		if (can_scan && has_plain_columns(lines) && !lines->has_names &&
		    !worker->endpoints.count)
			rest = span_skip(rest, scan_arcs(&plain, rest, &worker->batch, count));
		if (can_scan)
			rest = span_skip(rest, scan_rows(&syntax, rest, &output, count));
		Span after = rest;
		if (!rest.length ||
		    !parse_bulk_line(lines, &syntax, worker, span_take_until(&after, '\n')))
			break;
		rest = after;
		++*count;
	}
	return text.length - rest.length;
}

void directions_free(Directions *directions)
{
	byte_buffer_free(&directions->by_row);
	decimals_free(&directions->costs);
	decimals_free(&directions->reverse_costs);
	*directions = NO_DIRECTIONS;
}

static void drop_rows(ArcWorker *worker)
{
	batch_free(&worker->batch);
	name_list_free(&worker->endpoints);
	directions_free(&worker->directions);
}

static bool deliver_rows(void *context, unsigned index, bool keep)
{
	ArcLines *lines = context;
	ArcWorker *worker = get_worker(lines, index);
	if (!keep) {
		drop_rows(worker);
		return true;
	}
	arcs_take_named(lines->arcs, &worker->batch, &worker->endpoints);
	Directions *all = &lines->directions, *pending = &worker->directions;
	byte_buffer_append(&all->by_row, byte_buffer_get_span(&pending->by_row));
	pending->by_row.length = 0;
	decimals_move(&all->costs, &pending->costs);
	decimals_move(&all->reverse_costs, &pending->reverse_costs);
	return true;
}

void arc_lines_add_row(ArcLines *lines)
{
	RowSyntax syntax = get_row_syntax(lines);
	parse_row(lines, &syntax, get_worker(lines, 0), &lines->table->row, true);
	deliver_rows(lines, 0, true);
}

void arc_lines_read(ArcLines *lines)
{
	Table *table = lines->table;
	arc_lines_add_row(lines);
	lines->has_names = names_are_used(&lines->arcs->names);
	bulk_read(table->reader, &(BulkParser){lines, parse_lines, deliver_rows});
	if (lines->arcs->weights.decimals && !table->decimal_point_line && !table_has_commas(table))
		table->decimal_point_line = table->reader->line;
}

void arc_lines_declare_vertices(ArcLines *lines, Vertex first, Vertex count)
{
	if (!count)
		reader_fail(lines->table->reader, "a graph needs at least one vertex");
	lines->arcs->first_declared = lines->lowest = first;
	lines->arcs->declared_count = count;
	lines->highest = first + count - 1;
	lines->is_bounded = true;
}

void arc_lines_require_count(const ArcLines *lines, uint64_t count, uint64_t line)
{
	size_t actual_count = lines->arcs->heads.count;
	if (actual_count != count)
		fail_at((SourceLocation){lines->table->reader->name, line},
			"this line declares %" PRIu64 " arcs, but the file has %zu%s", count,
			actual_count, actual_count < count ? "; it may have been truncated" : "");
}

void arc_lines_free(ArcLines *lines)
{
	directions_free(&lines->directions);
	for (size_t i = 0; i < MAX_THREADS; i++) {
		if (!lines->workers[i])
			continue;
		drop_rows(lines->workers[i]);
		fields_free(&lines->workers[i]->fields);
		free(lines->workers[i]);
	}
}
