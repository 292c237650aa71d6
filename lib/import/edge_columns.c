#include "import/edge_columns.h"

#include <stdio.h>

bool has_edge_header(Preview *preview)
{
	Header header = header_find(preview, ROLE_SETS(&from_to_roles));
	return header.roles && !header.may_be_data;
}

/* Finds the header by those of the user's two column specs that are names, not numbers. */
static Header find_header_by_specs(Preview *preview, Span first, Span second)
{
	RoleSet roles = {.kind = KEY_OTHER};
	if (first.length && !is_number(first))
		roles.roles[roles.count++].literal = first;
	if (second.length && !is_number(second))
		roles.roles[roles.count++].literal = second;
	Header header = roles.count ? header_find(preview, ROLE_SETS(&roles)) : (Header){0};
	header.roles = NULL;
	return header;
}

/* True if the first row is text above numbers, or is like town,distance or from_city,to_city. */
static bool has_unknown_header(Preview *preview)
{
	const PreviewRow *row = preview_get_row(preview, 0), *next = preview_get_row(preview, 1);
	if (!next || row->width < 2 || next->separator != row->separator ||
	    next->width > row->width)
		return false;
	size_t number_count = 0;
	for (size_t i = 0; i < row->width; i++) {
		if (is_weight_text(row_get_field(row, i), preview->no_arc))
			return false;
		number_count += is_weight_text(row_get_field(next, i), preview->no_arc);
	}
	Span from = row_get_field(row, 0), to = row_get_field(row, 1);
	/* The weight name w is also a common vertex id. */
	bool has_weight_name = to.length > 1 && column_has_role(to, &weight_role);
	return number_count > (row->width == 2 && !has_weight_name) ||
	       (span_contains(from, '_') && span_contains(to, '_') &&
		column_has_role(span_take_until(&from, '_'), &from_to_roles.roles[0]) &&
		column_has_role(span_take_until(&to, '_'), &from_to_roles.roles[1]));
}

/* R's write.table starts each row with a quoted number, for which the header has no name. */
static void add_row_number_column(Preview *preview, Header *header)
{
	const PreviewRow *row = preview_get_row(preview, header->row_count);
	if (!header->row_count || !row || row->width != header->width + 1 ||
	    !span_starts_with(row_get_text(row), "\"") || !is_number(row_get_field(row, 0)))
		return;
	Fields *names = &preview->rows[header->row_count - 1].fields;
	APPEND(names, span_of(""));
	memmove(names->items + 1, names->items, header->width++ * sizeof *names->items);
	names->items[0] = span_of("");
	header->names = names->items;
}

Header find_edge_header(Preview *preview, const GraphOptions *options)
{
	const PreviewRow *first = preview_get_row(preview, 0), *next = preview_get_row(preview, 1);
	bool is_pair_list = options->form == FORM_EDGES && first->width == 2;
	Header header = find_header_by_specs(preview, options->from, options->to);
	if (!header.width)
		header = header_find(preview, ROLE_SETS(&from_to_roles));
	if (header.may_be_data && next && next->number_count < 2) {
		if (!is_pair_list)
			fail_at(first->location,
				"this row could be a header or an arc; name the columns "
				"from and to, or for an arc use graphparse -f edges");
		return (Header){0};
	}
	if (!header.width)
		header = find_header_by_specs(preview, options->weight, span_of(""));
	if (!header.width && (!is_pair_list || options->from.length) && has_unknown_header(preview))
		header = header_from_row(first, 1);
	add_row_number_column(preview, &header);
	return header;
}

static void select_endpoints(const Header *header, const GraphOptions *options, Columns *columns)
{
	static const char advice[] = "select the endpoints with graphparse -c FROM,TO";
	columns->from = 0;
	columns->to = 1;
	if (options->from.length) {
		columns->from = header_resolve_column(header, options->from, columns->count);
		columns->to = header_resolve_column(header, options->to, columns->count);
		if (columns->from == columns->to)
			fail("-c gives column %zu twice; expected two columns", columns->to + 1);
	} else if (header->width) {
		columns->from = header_find_unique_column(header, &from_to_roles.roles[0], advice);
		columns->to = header_find_unique_column(header, &from_to_roles.roles[1], advice);
		if (columns->from == NO_COLUMN || columns->to == NO_COLUMN)
			fail_at(header->location,
				"this header has no from and to columns; %s. If it %s", advice,
				columns->count == 2 ? "is an arc, use graphparse -f edges"
						    : "heads a matrix, use graphparse -f matrix");
	} else if (columns->count > 3) {
		fail_at(header->location,
			"%zu columns need a header, or graphparse -c FROM,TO -w WEIGHT with their "
			"numbers; a map goes through dem2graph first",
			columns->count);
	}
}

/* The column that is to `column` as pgRouting's reverse_cost is to cost, or NO_COLUMN. */
static size_t find_reverse_column(const Header *header, size_t column)
{
	if (column >= header->width)
		return NO_COLUMN;
	char buffer[MAX_NAME_BYTES], names[3 * MAX_NAME_BYTES];
	Span stem = normalise_column_name(header->names[column], buffer);
	snprintf(names, sizeof names, "reverse%.*s rev%.*s", SPAN_ARGS(stem), SPAN_ARGS(stem));
	return stem.length ? header_find_named_column(header, names) : NO_COLUMN;
}

/* True if one of the first values in `column` is a weight. It reads past any missing values. */
static bool column_has_weights(Table *table, size_t column)
{
	for (size_t offset = 0, count = 0;
	     count < MAX_PREVIEW_ROWS && table_peek_row(table, &offset);) {
		if (is_weight_text(fields_get(&table->row, column), table->preview.no_arc))
			return true;
		count += !is_missing_value(fields_get(&table->row, column));
	}
	return false;
}

/*
 * Fails if another column of numbers could be the weight: one with a name such as drive_time or, if
 * there is no weight column, any but an id.
 */
static void reject_other_weights(Table *table, const Columns *columns)
{
	const Header *header = &table->header;
	static const char other_names[] =
		"id index key fid gid osmid edgeid linkid unnamed0 name label oneway directed";
	ColumnRole similar_role = {"d cost time duration", weight_role.suffixes, .prefixes = "*"};
	for (size_t i = 0; i < columns->count; i++) {
		char digits[NUMBER_BYTES];
		Span name = header->width ? header->names[i] : format_uint(digits, i + 1);
		if (i == columns->from || i == columns->to || i == columns->weight ||
		    !name.length || i == find_reverse_column(header, columns->weight) ||
		    (columns->weight == NO_COLUMN ? column_is_named(name, other_names)
						  : !column_has_role(name, &similar_role)))
			continue;
		if (column_has_weights(table, i))
			fail_at(header->location,
				"column '%.*s' could be the weight; select it with graphparse -w "
				"%zu, another with -w COLUMN, or none with -w 0",
				SPAN_ARGS(name), i + 1);
	}
}

static size_t select_weight(const Header *header, Span spec, const Columns *columns)
{
	static const char advice[] = "select the weight with graphparse -w COLUMN";
	if (spec.length)
		return span_is(spec, "0") ? NO_COLUMN
					  : header_resolve_column(header, spec, columns->count);
	if (!header->width)
		return columns->count == 3 && columns->from + columns->to == 1 ? 2 : NO_COLUMN;
	size_t column = header_find_unique_column(header, &(ColumnRole){.names = "weight"}, advice);
	return column != NO_COLUMN ? column
				   : header_find_unique_column(header, &weight_role, advice);
}

static bool has_column(const Header *header, const char *names)
{
	return header_find_named_column(header, names) != NO_COLUMN;
}

bool has_row_per_arc(const Header *header, const GraphOptions *options)
{
	return !options->is_mirrored && has_column(header, "u") && has_column(header, "v") &&
	       has_column(header, "key");
}

static void select_directions(ArcLines *lines, const GraphOptions *options)
{
	const Header *header = &lines->table->header;
	const Columns *columns = &lines->columns;
	DirectionColumns *directions = &lines->directions.columns;
	lines->directions.is_directed = options->is_directed;
	size_t cost = find_reverse_column(header, columns->weight) != NO_COLUMN
			      ? columns->weight
			      : header_find_named_column(header, "cost");
	directions->reverse_cost = find_reverse_column(header, cost);
	if (directions->reverse_cost != NO_COLUMN) {
		directions->cost = cost;
		lines->directions.is_weight_cost = cost == columns->weight;
		return;
	}
	if (options->is_undirected || has_row_per_arc(header, options))
		return;
	static const char *const names[] = {
		[STYLE_ONEWAY] = "oneway", [STYLE_DIRECTED] = "directed", [STYLE_TYPE] = "type"};
	for (DirectionStyle style = STYLE_ONEWAY; style <= STYLE_TYPE; style++) {
		size_t column = header_find_named_column(header, names[style]);
		if (column == NO_COLUMN || column == columns->from || column == columns->to ||
		    column == columns->weight)
			continue;
		directions->oneway = column;
		directions->style = style;
		directions->junction = header_find_named_column(header, "junction");
		return;
	}
}

void select_edge_columns(ArcLines *lines, const GraphOptions *options)
{
	Header *header = &lines->table->header;
	Columns *columns = &lines->columns;
	select_endpoints(header, options, columns);
	header->key_columns[0] = columns->from;
	header->key_columns[1] = columns->to;
	columns->weight = select_weight(header, options->weight, columns);
	if (columns->weight == columns->from || columns->weight == columns->to)
		fail_at(header->location,
			"column %zu cannot be both an endpoint and the weight; select another with "
			"graphparse -w, or none with -w 0",
			columns->weight + 1);
	if (!options->weight.length && !has_column(header, "weight"))
		reject_other_weights(lines->table, columns);
	select_directions(lines, options);
}

static const RoleSet line_roles = {KEY_OTHER, 1, {{.names = "geometry wkt geom thegeom geomway"}}};

LineColumns find_line_columns(const Header *header)
{
	return (LineColumns){header_find_column(header, line_roles.roles),
			     header_find_named_column(header, "name")};
}

Header find_line_header(Preview *preview, const GraphOptions *options)
{
	bool is_forced = options->form == FORM_LINES;
	if (!is_forced && (options->form || options->from.length || has_edge_header(preview)))
		return (Header){0};
	Header header = header_find(preview, ROLE_SETS(&line_roles));
	const PreviewRow *next = preview_get_row(preview, header.row_count);
	if (!is_forced && next && next->width <= 3 && next->number_count + 2 >= next->width &&
	    next->width == header.width && !span_contains(row_get_text(next), '('))
		return (Header){0}; /* an arc from a vertex that is called geometry */
	if (is_forced && !header.roles)
		fail_at(preview_get_row(preview, 0)->location,
			"-f lines requires a column named geometry, WKT or geom");
	if (header.roles && options->points_file)
		fail_at(header.location,
			"-p requires from and to columns; this table's points are in its lines");
	return header;
}

void select_line_columns(ArcLines *lines, const GraphOptions *options)
{
	const Header *header = &lines->table->header;
	Columns *columns = &lines->columns;
	*columns = (Columns){NO_COLUMN, NO_COLUMN, NO_COLUMN, header->width};
	if (options->weight.length)
		columns->weight = select_weight(header, options->weight, columns);
	select_directions(lines, options);
}
