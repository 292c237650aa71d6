#include "search/subgoal_graph.h"

#include "base/memory.h"
#include "base/threads.h"

enum { PART_SIZE = 256 };

typedef struct {
	SubgoalGraph *graph;
	SubgoalArcs *parts;
	/* By incoming heading, and by corners: bit i is set if direction 2i + 1 is blocked. */
	uint16_t taut_headings[1 << 4][HEADING_COUNT];
} Builder;

/*
 * False if two moves in a row can be replaced by a shorter path: every turn of more than 45 degrees
 * can, except a right angle between straight moves around a blocked cell.
 */
static bool is_taut_turn(unsigned in, unsigned out, unsigned corners)
{
	unsigned turn = (out - in) % DIRECTION_COUNT;
	if (turn <= 1 || turn == 7)
		return true;
	unsigned inside = (in + (turn == 2 ? 3 : 5)) % DIRECTION_COUNT;
	return in % 2 == 0 && (turn == 2 || turn == 6) && corners >> inside / 2 & 1;
}

/* An arc's moves may be made in any order, so each of its directions can be the first or last. */
static uint16_t find_taut_headings(unsigned in, unsigned corners)
{
	unsigned headings = 0;
	for (unsigned out = 0; out < HEADING_COUNT; out++) {
		bool is_taut = true;
		for (unsigned i = 0; i < 4; i++)
			is_taut &= is_taut_turn((in + i / 2) / 2, (out + i % 2) / 2, corners);
		headings |= (unsigned)is_taut << out;
	}
	return (uint16_t)headings;
}

/*
 * Appends the subgoal's arcs clockwise from a blocked corner. The taut continuations of an incoming
 * heading are then nearly always adjacent; if not, the arcs between them are relaxed too.
 */
static void connect_subgoal(const Builder *builder, Subgoal *subgoal, SubgoalArcs *found,
			    SubgoalArcs *arcs)
{
	const CornerMap *map = &builder->graph->corners;
	GridPosition cell = subgoal->position;
	unsigned corners = 0, present = 0, ends[HEADING_COUNT + 1] = {0};
	for (unsigned d = 1; d < DIRECTION_COUNT; d += 2)
		corners |= (unsigned)!bitmap_get(&map->open, cell.row + ROW_STEPS[d],
						 cell.col + COL_STEPS[d])
			   << d / 2;
	unsigned seam = 4 * find_lowest_bit(corners) + 2, starts[HEADING_COUNT + 1];
	size_t split = found->count = 0;
	corner_map_append_arcs(map, cell, found);
	size_t count = found->count;
	while (split < count && found->items[split].heading < seam)
		split++;
	subgoal->first_arc = (uint32_t)arcs->count;
	for (size_t i = 0; i < count; i++) {
		SubgoalArc arc = found->items[i + split - (i + split < count ? 0 : count)];
		unsigned rank = (arc.heading - seam) % HEADING_COUNT;
		starts[rank] = present >> rank & 1 ? starts[rank] : (unsigned)i;
		ends[rank] = (unsigned)i + 1;
		present |= 1U << rank;
		APPEND(arcs, arc);
	}
	for (unsigned in = 0; in < HEADING_COUNT; in++) {
		unsigned taut = builder->taut_headings[corners][in];
		taut = (taut << HEADING_COUNT | taut) >> seam & present;
		size_t before = taut ? starts[find_lowest_bit(taut)] : count,
		       after = taut ? count - ends[find_highest_bit(taut)] : 0;
		subgoal->skipped_arcs[in][0] = (uint8_t)MIN(before, UINT8_MAX);
		subgoal->skipped_arcs[in][1] = (uint8_t)MIN(after, UINT8_MAX);
	}
}

static void connect_part(void *context, unsigned worker, size_t part)
{
	const Builder *builder = context;
	SubgoalArcs found = {0}, arcs = {0};
	size_t end = MIN((part + 1) * PART_SIZE, builder->graph->corners.subgoal_count);
	(void)worker;
	for (size_t v = part * PART_SIZE; v < end; v++)
		connect_subgoal(builder, &builder->graph->subgoals[v], &found, &arcs);
	builder->parts[part] = arcs;
	free(found.items);
}

void subgoal_graph_list_subgoals(SubgoalGraph *graph)
{
	const Bitmap *bitmap = &graph->corners.subgoals;
	Subgoal *next = graph->subgoals =
		allocate((size_t)graph->corners.subgoal_count + 1, sizeof *next);
	for (uint32_t row = 1; row <= graph->corners.rows; row++)
		for (size_t i = 0; i < bitmap->stride; i++)
			for (uint64_t bits = bitmap->words[row * bitmap->stride + i]; bits;
			     bits &= bits - 1)
				*next++ = (Subgoal){
					{(int32_t)row, (int32_t)(64 * i + find_lowest_bit(bits))},
					.component = NO_VERTEX};
}

/* Names each component by its first subgoal. The largest gets the landmarks. */
static void label_components(SubgoalGraph *graph)
{
	Subgoal *subgoals = graph->subgoals;
	uint32_t *queue = allocate((size_t)graph->corners.subgoal_count + 1, sizeof *queue);
	for (uint32_t root = 0, largest = 0; root < graph->corners.subgoal_count; root++) {
		if (subgoals[root].component != NO_VERTEX)
			continue;
		uint32_t count = 1;
		subgoals[root].component = queue[0] = root;
		for (uint32_t i = 0; i < count; i++)
			for (uint32_t arc = subgoals[queue[i]].first_arc;
			     arc < subgoals[queue[i] + 1].first_arc; arc++) {
				uint32_t head = queue[count] = graph->arcs[arc].head;
				count += subgoals[head].component == NO_VERTEX;
				subgoals[head].component = root;
			}
		if (count > largest) {
			largest = count;
			graph->landmark_component = root;
		}
	}
	free(queue);
}

void subgoal_graph_connect(SubgoalGraph *graph)
{
	size_t count = graph->corners.subgoal_count,
	       part_count = (count + PART_SIZE - 1) / PART_SIZE;
	Builder builder = {.graph = graph, .parts = allocate(part_count, sizeof *builder.parts)};
	for (unsigned corners = 0; corners < COUNT(builder.taut_headings); corners++)
		for (unsigned in = 0; in < HEADING_COUNT; in++)
			builder.taut_headings[corners][in] = find_taut_headings(in, corners);
	parallel_for(count_workers(part_count / 2), part_count, connect_part, &builder);
	size_t arc_count = 0;
	for (size_t v = 0; v < count; v++) {
		graph->subgoals[v].first_arc += (uint32_t)arc_count;
		if ((v + 1) % PART_SIZE == 0 || v + 1 == count)
			arc_count += builder.parts[v / PART_SIZE].count;
	}
	graph->subgoals[count].first_arc = (uint32_t)arc_count;
	graph->arcs = allocate(arc_count, sizeof *graph->arcs);
	for (size_t part = 0; part < part_count; part++) {
		SubgoalArcs arcs = builder.parts[part];
		if (arcs.count)
			memcpy(graph->arcs + graph->subgoals[part * PART_SIZE].first_arc,
			       arcs.items, arcs.count * sizeof *arcs.items);
		free(arcs.items);
	}
	label_components(graph);
	free(builder.parts);
}

/* Landmarks are selected two at a time, so that their searches can run in parallel. */
typedef struct {
	SubgoalGraph *graph;
	uint32_t landmarks[2];
	struct {
		SubgoalSearch search;
		char cache_line_padding[64];
	} sides[2];
	Cost *separations; /* each subgoal's distance to its nearest landmark; -1 if there is none
			    */
} LandmarkSelection;

static void search_from_landmark(void *context, unsigned worker, size_t side)
{
	LandmarkSelection *selection = context;
	SubgoalArc loop = {0, selection->landmarks[side], NO_HEADING};
	(void)worker;
	BEST_KERNEL(search_subgoals)
	(&selection->sides[side].search, selection->graph,
	 &(SubgoalEndpoint){.arcs = &loop, .arc_count = 1}, NULL, NO_COST);
}

/* The subgoal farthest from all landmarks and, unless it is NULL, from the position `other`. */
static uint32_t find_farthest(const LandmarkSelection *selection, const GridPosition *other)
{
	const SubgoalGraph *graph = selection->graph;
	uint32_t farthest = 0;
	Cost maximum = -1;
	for (uint32_t v = 0; v < graph->corners.subgoal_count; v++) {
		Cost separation = selection->separations[v];
		if (separation > maximum && other)
			separation =
				MIN(separation, get_octile_distance(&graph->corners, *other,
								    graph->subgoals[v].position));
		if (separation > maximum) {
			maximum = separation;
			farthest = v;
		}
	}
	return farthest;
}

void subgoal_graph_add_landmarks(SubgoalGraph *graph)
{
	uint32_t count = graph->corners.subgoal_count;
	if (!count)
		return;
	LandmarkSelection selection = {.graph = graph,
				       .separations = allocate(count, sizeof(Cost))};
	LandmarkDistances *table = allocate_aligned(count, sizeof *table);
	GridPosition root = graph->subgoals[graph->landmark_component].position;
	for (uint32_t v = 0; v < count; v++)
		selection.separations[v] =
			graph->subgoals[v].component == graph->landmark_component ? NO_COST : -1;
	for (size_t first = 0; first < SUBGOAL_LANDMARK_COUNT; first += 2) {
		selection.landmarks[0] = find_farthest(&selection, first ? NULL : &root);
		selection.landmarks[1] = find_farthest(
			&selection, &graph->subgoals[selection.landmarks[0]].position);
		parallel_for(count_workers(count / PART_SIZE), 2, search_from_landmark, &selection);
		const SubgoalLabel *labels[2] = {selection.sides[0].search.labels,
						 selection.sides[1].search.labels};
		/* No distance exceeds twice the first landmark's greatest, nor any arc the map. */
		Cost maximum =
			(Cost)(graph->corners.rows + graph->corners.cols) * graph->corners.straight;
		for (uint32_t v = 0; !first && v < count; v++)
			maximum = MAX(maximum,
				      selection.separations[v] < 0 ? 0 : labels[0][v].distance);
		while (!first && maximum >> graph->landmark_shift > INT32_MAX / 4)
			graph->landmark_shift++;
		for (uint32_t v = 0; v < count; v++)
			for (size_t side = 0; side < 2 && selection.separations[v] >= 0; side++) {
				Cost distance = labels[side][v].distance;
				table[v].distances[first + side] =
					(int32_t)(distance >> graph->landmark_shift);
				selection.separations[v] = MIN(selection.separations[v], distance);
			}
	}
	graph->landmarks = table;
	subgoal_search_free(&selection.sides[0].search);
	subgoal_search_free(&selection.sides[1].search);
	free(selection.separations);
}

void subgoal_search_free(SubgoalSearch *search)
{
	free(search->labels);
	free(search->heap.items);
	vertices_free(&search->reached);
}

void subgoal_graph_free(SubgoalGraph *graph)
{
	corner_map_free(&graph->corners);
	free(graph->subgoals);
	free(graph->arcs);
	free(graph->landmarks);
}
