#include "cli/endpoint_list.h"

#include "base/digits.h"

static void set_label(EndpointList *list, Span text)
{
	while (list->labels.count + 1 < endpoints_count(&list->set))
		strings_add(&list->labels, span_of(""), 0);
	strings_add(&list->labels, get_printable_label(text), 0);
}

/* A source has just left the tail of its arc. A target may be approached from any copy of it. */
void endpoint_list_add_position(EndpointList *list, const Locator *locator, EdgePosition position)
{
	const TurnGraph *turns = &locator->turns;
	bool is_inside = is_inside_edge(&position);
	endpoints_add(&list->set);
	if (is_inside || position.distance > 0)
		endpoints_set_position(&list->set, position);
	for (size_t i = 0; i < (is_inside ? 2U : 1U); i++) {
		Vertex tail = position.ends[i], head = position.ends[!i];
		if (is_inside && position.arcs[i] == NO_ARC_ID)
			continue;
		if (is_inside && !list->is_target) {
			Cost weight =
				decimals_get(&locator->geometry.csr->weights, position.arcs[i]);
			endpoints_add_entry(&list->set, turn_graph_advance(turns, tail, head),
					    weight - position.offsets[i]);
			continue;
		}
		for (; tail != NO_VERTEX;
		     tail = list->is_target ? turn_graph_get_next_copy(turns, tail) : NO_VERTEX)
			if (!is_inside || turn_graph_advance(turns, tail, head) != NO_VERTEX)
				endpoints_add_entry(&list->set, tail, position.offsets[i]);
	}
}

void endpoint_list_add_labelled(EndpointList *list, const Locator *locator, EdgePosition position,
				Span text)
{
	endpoint_list_add_position(list, locator, position);
	if (position.ends[0] == NO_VERTEX || is_inside_edge(&position))
		set_label(list, text);
}

bool endpoint_list_add(EndpointList *list, Locator *locator, VertexSpec spec,
		       const EdgePosition *snapped)
{
	EdgePosition position =
		snapped && snapped->ends[0] != NO_VERTEX ? *snapped : locator_find(locator, spec);
	endpoint_list_add_labelled(list, locator, position, spec.text);
	return position.ends[0] != NO_VERTEX;
}

static void name_last_site(EndpointList *list, Span name)
{
	char digits[NUMBER_BYTES];
	strings_add(&list->names, name, 0);
	strings_add(&list->numbers, format_uint(digits, endpoints_count(&list->set)), 0);
}

void endpoint_list_add_all(EndpointList *list, Locator *locator, const StringList *specs,
			   const char *role, bool are_sites)
{
	for (size_t i = 0; i < specs->count; i++) {
		VertexSpec spec = {
			strings_get(specs, i), role,
			.location = {locator->document->location.file, specs->items[i].line}};
		if (!endpoint_list_add(list, locator, spec, NULL))
			exit_failure();
		if (are_sites)
			name_last_site(list, spec.text);
	}
}

/* Consecutive cells with one value. */
typedef struct {
	int64_t value;
	Vertex start, end;
} Run;

typedef struct {
	Run *items;
	size_t count, capacity;
} Runs;

static int compare_runs(const void *left, const void *right)
{
	const Run *a = left, *b = right;
	return a->value != b->value ? COMPARE(a->value, b->value) : COMPARE(a->start, b->start);
}

/* The cells that are in some area, sorted by value. */
static Runs find_runs(const Raster *areas)
{
	const DecimalArray *values = &areas->values;
	Runs runs = {0};
	for (Vertex start = 0, end = 0; start < values->count; start = end) {
		int64_t value = decimals_get(values, start);
		while (end < values->count && decimals_get(values, end) == value)
			end++;
		if (value && !decimals_is_null(values, start))
			APPEND(&runs, ((Run){value, start, end}));
	}
	if (!runs.count)
		fail_at(areas->location, "the grid has no areas: every cell is 0 or no data");
	qsort(runs.items, runs.count, sizeof *runs.items, compare_runs);
	return runs;
}

/* As endpoint_list_add, for the traversable cells of an area whose name is `spec.text`. */
static bool add_area(EndpointList *list, Vertices cells, const Map *map, VertexSpec spec)
{
	size_t entry_count = list->set.vertices.count;
	endpoints_add(&list->set);
	for (size_t i = 0; i < cells.count; i++)
		if (!map_describe_obstacle(map, cells.items[i]))
			endpoints_add_entry(&list->set, cells.items[i], 0);
	if (list->set.vertices.count > entry_count)
		return true;
	reject_spec(spec, "%s",
		    cells.count ? "has no traversable cell" : "contains no cell of the map");
	set_label(list, span_of("?"));
	return false;
}

static void add_areas(EndpointList *list, const Raster *areas, const Map *map,
		      UnmatchedRows *unmatched)
{
	if (!map_exists(map))
		fail_at(areas->location, "a grid of areas needs a map, but the graph has none");
	raster_require_match(map, areas);
	Runs runs = find_runs(areas);
	Vertices cells = {0};
	for (size_t i = 0; i < runs.count;) {
		char digits[NUMBER_BYTES];
		int64_t value = runs.items[i].value;
		Span name = {digits,
			     (size_t)(put_decimal(digits, value, areas->values.decimals) - digits)};
		for (cells.count = 0; i < runs.count && runs.items[i].value == value; i++)
			for (Vertex cell = runs.items[i].start;
			     cell < MIN(runs.items[i].end, map_count_cells(map)); cell++)
				APPEND(&cells, cell);
		VertexSpec spec = {name, "the area", areas->location,
				   unmatched->count >= MAX_REPORTED_ROWS};
		unmatched->count += !add_area(list, cells, map, spec);
		strings_add(&list->names, name, 0);
		strings_add(&list->numbers, name, 0);
	}
	vertices_free(&cells);
	free(runs.items);
}

void endpoint_list_add_file(EndpointList *list, Locator *locator, const SiteFile *file,
			    bool is_repeat)
{
	UnmatchedRows unmatched = {file->name, is_repeat ? MAX_REPORTED_ROWS : 0};
	size_t first = endpoints_count(&list->set);
	if (file->areas.row_count)
		add_areas(list, &file->areas, &locator->document->map, &unmatched);
	EdgePosition *positions = locator_snap_all(locator, &file->specs);
	for (size_t i = 0; i < file->specs.count; i++) {
		VertexSpec spec = {strings_get(&file->specs, i),
				   list->is_target ? "the destination" : "the origin",
				   {file->name, file->specs.items[i].line},
				   unmatched.count >= MAX_REPORTED_ROWS};
		if (file->features.ends.count && !spec.text.length) {
			const Map *map = &locator->document->map;
			spec.text = strings_get(&file->names, i);
			unmatched.count += !add_area(
				list, feature_areas_get_cells(&file->features, i, map), map, spec);
		} else {
			unmatched.count += !endpoint_list_add(list, locator, spec,
							      positions ? positions + i : NULL);
		}
		name_last_site(list, strings_get(&file->names, i));
	}
	free(positions);
	if (!is_repeat)
		locator_finish_file(locator, unmatched, endpoints_count(&list->set) - first);
}

void locator_finish_file(Locator *locator, UnmatchedRows rows, size_t row_count)
{
	SourceLocation location = {rows.file, 0};
	if (rows.count && rows.count == row_count)
		fail_at(location, "no row matches the graph");
	if (rows.count > MAX_REPORTED_ROWS)
		warn_at(location, "%zu of %zu rows are unmatched, and have infinite costs",
			rows.count, row_count);
	locator->unmatched_count += rows.count;
}

void endpoint_list_clear(EndpointList *list)
{
	endpoints_clear(&list->set);
	strings_clear(&list->labels);
}

void endpoint_list_free(EndpointList *list)
{
	endpoints_free(&list->set);
	strings_free(&list->labels);
	strings_free(&list->names);
	strings_free(&list->numbers);
}
