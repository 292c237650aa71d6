#include "export/load_surface.h"

#include "export/geometry.h"
#include "maze/wave.h"

#include <stdlib.h>

/* For `entries` that are 1 plus the values themselves. */
static void set_integer_surface(PlotData *data, SurfaceKind kind, uint32_t *entries, double min)
{
	uint32_t max_entry = 1;
	for (size_t v = 0; v < data->vertex_count; v++)
		max_entry = MAX(max_entry, entries[v]);
	data->surface = (Surface){kind, .min = min, .max = fmax(max_entry - 1, min)};
	data->surface.entries = entries;
}

/* Returns NULL if `list` has every vertex in order, as a solver writes it when it reaches all. */
static uint32_t *index_vertices(const PlotData *data, const Vertices *list)
{
	Vertex mismatch = list->count != data->vertex_count;
	for (size_t i = 0, count = mismatch ? 0 : list->count; i < count; i++)
		mismatch |= list->items[i] ^ (Vertex)i;
	if (!mismatch)
		return NULL;
	uint32_t *entries = allocate_zeroed(data->vertex_count, sizeof *entries);
	for (size_t i = 0; i < list->count; i++) {
		char digits[NUMBER_BYTES];
		if (entries[list->items[i]])
			fail_at(data->location,
				"vertex %.*s has several distances; give floyd a source with -s, "
				"or remove them with grep -v '^d'",
				SPAN_ARGS(get_vertex_name(data, list->items[i], digits)));
		entries[list->items[i]] = (uint32_t)i + 1;
	}
	return entries;
}

/* `roots` has the nearest source or target by surface entry if `by_entry`, or else by vertex. */
static void load_nearest(PlotData *data, SiteIndex *index, const Vertex *roots, bool by_entry)
{
	uint32_t *entries = allocate_zeroed(data->vertex_count, sizeof *entries);
	Vertex last_root = NO_VERTEX;
	for (size_t v = 0, site = 0; v < data->vertex_count; v++) {
		uint32_t entry = surface_get_entry(&data->surface, v);
		if (!entry)
			continue;
		Vertex root = roots[by_entry ? entry - 1 : v];
		if (root != last_root)
			site = site_index_add(index, last_root = root);
		entries[v] = (uint32_t)site + 1;
	}
	for (size_t i = 0; i < index->sites.count; i++) {
		Decimal number;
		if (decimal_parse(span_of(index->sites.items[i].number), &number) != DECIMAL_OK)
			fail_at(data->location, "the number of site %zu is too large", i + 1);
		decimals_push(&data->site_numbers, number);
	}
	data->nearest = surface_wrap(SURFACE_NEAREST, entries, &data->site_numbers);
}

/* A snapped endpoint has no `d` record of its own. */
static void add_snapped_roots(const PlotData *data, Arcs *records, bool is_reverse)
{
	bool *is_root = allocate_zeroed(data->graph ? data->vertex_count : 0, sizeof *is_root);
	for (Vertex v = 0;
	     data->graph && data->document->answers.links.count && v < data->vertex_count; v++)
		for (ArcId arc = data->graph->starts[v]; arc < data->graph->starts[v + 1]; arc++) {
			Vertex root = is_reverse ? data->graph->heads[arc] : v;
			if (is_snapped_vertex(data, root) && !is_root[root])
				arcs_add(records, root, root, (Decimal){0});
			is_root[root] = true;
		}
	free(is_root);
}

/* True if an arc leaves the reached vertices, so that an isochrone ends inside it. */
static bool has_cut_arc(const PlotData *data, bool is_reverse)
{
	const Csr *graph = data->graph;
	for (Vertex v = 0; v < data->first_snapped; v++)
		for (ArcId arc = graph->starts[v]; arc < graph->starts[v + 1]; arc++)
			if (surface_get_entry(&data->surface, is_reverse ? graph->heads[arc] : v) &&
			    !surface_get_entry(&data->surface, is_reverse ? v : graph->heads[arc]))
				return true;
	return false;
}

static void load_distances(PlotData *data, bool with_nearest)
{
	Arcs *records = &data->document->answers.distances;
	bool is_reverse = data->document->answers.is_toward_targets;
	SiteIndex *index = is_reverse ? &data->destinations : &data->origins;
	bool lacks_sites = !index->sites.count;
	add_snapped_roots(data, records, is_reverse);
	if (is_reverse || with_nearest || lacks_sites)
		arcs_expand_tails(records);
	const Vertices *roots = is_reverse ? &records->heads : &records->tails;
	uint32_t *entries = index_vertices(data, is_reverse ? &records->tails : &records->heads);
	SurfaceKind kind = data->document->wave.kind ? SURFACE_STEPS : SURFACE_COST;
	data->surface = surface_wrap(kind, entries, &records->weights);
	if (data->graph && data->points && data->document->answers.has_limit &&
	    has_cut_arc(data, is_reverse))
		data->surface.max =
			fmax(data->surface.max, decimal_to_double(data->document->answers.limit));
	for (size_t i = 0; lacks_sites && i < roots->count; i++)
		if (!i || roots->items[i] != roots->items[i - 1])
			site_index_add(index, roots->items[i]);
	if (with_nearest)
		load_nearest(data, index, roots->items, true);
}

/* A maze stores one digit of each label, so the wave is run again over the labelled cells. */
static void load_wave(PlotData *data, bool with_nearest)
{
	const Maze *maze = &data->map->maze;
	Maze copy = maze_create_filled(maze->row_count, maze->col_count, WALL);
	for (size_t row = 0; row < maze->row_count; row++) {
		const char *from = maze_get_row(maze, row);
		char *to = maze_get_row(&copy, row);
		for (size_t col = 0, cols = maze->col_count; col < cols; col++)
			to[col] = is_digit(from[col]) ? OPEN : WALL;
	}
	uint32_t *steps = allocate_zeroed(data->vertex_count, sizeof *steps);
	Vertex *roots = with_nearest ? allocate_zeroed(data->vertex_count, sizeof *roots) : NULL;
	Vertices none = {0};
	WaveLog log = {.distances = steps, .origins = roots};
	wave_run(&copy, &(Wave){&data->document->marks.sources, &none, true, NO_STEP_LIMIT, &log},
		 &none);
	for (size_t row = 0, cell = 0; row < maze->row_count; row++) {
		const char *labels = maze_get_row(&copy, row);
		for (size_t col = 0, cols = maze->col_count; col < cols; col++, cell++)
			steps[cell] = is_digit(labels[col]) ? steps[cell] + 1 : 0;
	}
	set_integer_surface(data, SURFACE_STEPS, steps, 0);
	if (with_nearest)
		load_nearest(data, &data->origins, roots, false);
	free(roots);
	maze_free(&copy);
}

static void load_route_counts(PlotData *data)
{
	if (!data->route_count)
		fail_at(data->location, "-k count needs routes; run dijkstra without -a");
	uint32_t *entries = allocate_zeroed(data->vertex_count, sizeof *entries);
	uint32_t *last_route = allocate_zeroed(data->vertex_count, sizeof *last_route);
	Vertices cells = {0};
	for (size_t i = 0; i < data->route_count; i++) {
		rasterise_path(data, &data->routes[i].path, &cells);
		for (size_t j = 0; j < cells.count; j++) {
			Vertex v = cells.items[j];
			entries[v] = MAX(entries[v], 1) + (last_route[v] != i + 1);
			last_route[v] = (uint32_t)i + 1;
		}
	}
	set_integer_surface(data, SURFACE_COUNT, entries, 1);
	vertices_free(&cells);
	free(last_route);
}

/* A vertex's value is the flow that enters it. A long move enters each cell that it crosses. */
static void load_flows(PlotData *data)
{
	Arcs *flows = &data->document->answers.flows;
	uint32_t *entries = allocate_zeroed(data->vertex_count, sizeof *entries);
	double *totals = allocate_zeroed(data->vertex_count, sizeof *totals), max = 0;
	arcs_expand_tails(flows);
	Vertices cells = {0};
	for (size_t i = 0; i < flows->heads.count; i++) {
		Vertex ends[] = {flows->tails.items[i], flows->heads.items[i]};
		rasterise_path(data, &(Vertices){.items = ends, .count = COUNT(ends)}, &cells);
		for (size_t j = 1; j < cells.count; j++)
			max = fmax(max,
				   totals[cells.items[j]] += decimals_get_real(&flows->weights, i));
	}
	vertices_free(&cells);
	int decimals = flows->weights.decimals;
	while (decimals && max * pow10_real(decimals) > 1e15)
		decimals--;
	for (size_t v = 0; v < data->vertex_count; v++) {
		int64_t units = llround(fmin(totals[v] * pow10_real(decimals), 1e18));
		if (units)
			decimals_push(&data->flow_totals, (Decimal){units, decimals, false});
		entries[v] = units ? (uint32_t)data->flow_totals.count : 0;
	}
	free(totals);
	data->surface = surface_wrap(SURFACE_COUNT, entries, &data->flow_totals);
	if (!data->flow_totals.count)
		data->surface.min = data->surface.max = 0;
}

/* Under a route, a partial wave or a wave over the station field is shown only on request. */
static bool shows_wave(const PlotData *data, bool is_requested)
{
	WaveKind kind = data->document->wave.kind;
	bool has_path = data->route_count && data->routes[0].path.count;
	if (!kind || !data->map || !data->map->maze.row_count)
		return false;
	return is_requested || !has_path ||
	       (kind != WAVE_QUICK && data->map->maze.notation != NOTATION_CROSSINGS);
}

void load_surface(PlotData *data, SurfaceKind requested)
{
	const Answers *answers = &data->document->answers;
	const Corridor *corridor = &answers->corridor;
	bool with_nearest = requested == SURFACE_NEAREST;
	if (has_flows(data))
		load_flows(data);
	else if (requested == SURFACE_COUNT)
		load_route_counts(data);
	else if (corridor->vertices.count && !with_nearest)
		data->surface =
			surface_wrap(SURFACE_CORRIDOR, index_vertices(data, &corridor->vertices),
				     &corridor->costs);
	else if (answers->distances.heads.count || answers->has_limit)
		load_distances(data, with_nearest);
	else if (shows_wave(data, requested != SURFACE_NONE))
		load_wave(data, with_nearest);
	else if (with_nearest)
		fail_at(data->location,
			"-k nearest needs distances; run dijkstra -a with sources or with targets, "
			"not both");
}
