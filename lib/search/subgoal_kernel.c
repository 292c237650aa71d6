/* A* on a subgoal graph, under the greater of the octile distance and the landmark bounds. */
#include "search/subgoal_graph.h"

#include "base/memory.h"
#include "search/binary_heap.h"

#define HAS_LOWER_KEY(a, b) ((a).key < (b).key)
DEFINE_BINARY_HEAP(SubgoalHeap, SubgoalEntry, HAS_LOWER_KEY)

typedef struct {
	const SubgoalEndpoint *endpoint; /* NULL if there is no target */
	bool has_landmarks;
	LandmarkDistances landmarks;
} Target;

static ALWAYS_INLINE Cost estimate_cost(const SubgoalGraph *graph, const Target *target,
					uint32_t subgoal)
{
	if (!target->endpoint)
		return 0;
	Cost octile = get_octile_distance(&graph->corners, graph->subgoals[subgoal].position,
					  target->endpoint->position);
	if (!target->has_landmarks)
		return octile;
	const int32_t *distances = graph->landmarks[subgoal].distances;
	int32_t bound = 0;
	KEEP_LOOP
	for (size_t i = 0; i < SUBGOAL_LANDMARK_COUNT; i++)
		bound = MAX(bound, abs(distances[i] - target->landmarks.distances[i]));
	/* The shift drops less than 1 from the subgoal's distance, and 2 from the target's. */
	return MAX(octile, (bound - 2) * (INT64_C(1) << graph->landmark_shift));
}

/* The arcs on which a shortest path can continue. */
typedef struct {
	const SubgoalArc *first, *end;
} ArcRange;

static ALWAYS_INLINE ArcRange get_taut_arcs(const SubgoalGraph *graph, uint32_t index,
					    unsigned heading)
{
	const Subgoal *subgoal = &graph->subgoals[index];
	return (ArcRange){graph->arcs + subgoal->first_arc + subgoal->skipped_arcs[heading][0],
			  graph->arcs + subgoal[1].first_arc - subgoal->skipped_arcs[heading][1]};
}

/* Lowers the label of the arc's head. Returns its key, or NO_COST if it need not be scanned. */
static ALWAYS_INLINE Cost relax_arc(SubgoalSearch *search, const SubgoalGraph *graph,
				    const Target *target, const SubgoalArc *arc, uint32_t tail,
				    Cost distance)
{
	SubgoalLabel *label = &search->labels[arc->head];
	if (label->distance == NO_COST) {
		label->heuristic = estimate_cost(graph, target, arc->head);
		search->reached.items[search->reached.count++] = arc->head;
	}
	label->distance = distance;
	label->predecessor = tail;
	label->heading = arc->heading;
	if (UNLIKELY(label->target_cost < search->best - distance))
		search->best = distance + label->target_cost;
	ArcRange next = get_taut_arcs(graph, arc->head, arc->heading);
	return next.first < next.end ? distance + label->heuristic : NO_COST;
}

/* Queues the subgoals whose labels the arcs lower, except the one with the least key: it returns
 * that. */
static ALWAYS_INLINE SubgoalEntry relax_arcs(SubgoalSearch *search, const SubgoalGraph *graph,
					     const Target *target, ArcRange arcs, uint32_t tail,
					     Cost distance)
{
	enum { BLOCK_SIZE = 64 };
	const SubgoalLabel *labels = search->labels;
	SubgoalEntry least = {NO_COST, 0};
	LIST_RESERVE(&search->heap, search->heap.count + (size_t)(arcs.end - arcs.first) + 1);
	for (const SubgoalArc *arc = arcs.first; arc < arcs.end;) {
		const SubgoalArc *selected[BLOCK_SIZE],
			*stop = arc + MIN(arcs.end - arc, BLOCK_SIZE);
		size_t selected_count = 0;
		for (; arc < stop; arc++) { /* with no branch that depends on a label */
			selected[selected_count] = arc;
			selected_count += distance + arc->weight < labels[arc->head].distance;
		}
		/* NOLINTBEGIN(clang-analyzer-core.*): it cannot follow how `selected` is filled */
		for (size_t i = 0; i < selected_count; i++) {
			SubgoalEntry entry = {relax_arc(search, graph, target, selected[i], tail,
							distance + selected[i]->weight),
					      selected[i]->head};
			SubgoalEntry greater = entry.key < least.key ? least : entry;
			least = entry.key < least.key ? entry : least;
			if (greater.key < search->best)
				heap_push(&search->heap, greater);
		}
		/* NOLINTEND(clang-analyzer-core.*) */
		search->work += selected_count;
	}
	search->work++;
	return least;
}

static void reset_search(SubgoalSearch *search, uint32_t subgoal_count)
{
	if (!search->labels) {
		search->labels = allocate_aligned(subgoal_count, sizeof *search->labels);
		for (uint32_t i = 0; i < subgoal_count; i++)
			search->labels[i] = (SubgoalLabel){NO_COST, .target_cost = NO_COST};
		LIST_RESERVE(&search->reached, subgoal_count);
	}
	for (size_t i = 0; i < search->reached.count; i++)
		search->labels[search->reached.items[i]].distance = NO_COST;
	search->reached.count = search->heap.count = 0;
}

static void attach_target(SubgoalSearch *search, const SubgoalGraph *graph, Target *target)
{
	const SubgoalArc *arcs = target->endpoint->arcs, *end = arcs + target->endpoint->arc_count;
	int32_t *least = target->landmarks.distances;
	target->has_landmarks = graph->landmarks && arcs < end &&
				graph->subgoals[arcs->head].component == graph->landmark_component;
	for (size_t i = 0; i < SUBGOAL_LANDMARK_COUNT; i++)
		least[i] = INT32_MAX;
	for (const SubgoalArc *arc = arcs; arc < end; arc++) {
		search->labels[arc->head].target_cost = arc->weight;
		if (!target->has_landmarks)
			continue;
		const int32_t *distances = graph->landmarks[arc->head].distances;
		int32_t weight = (int32_t)(arc->weight >> graph->landmark_shift);
		KEEP_LOOP
		for (size_t i = 0; i < SUBGOAL_LANDMARK_COUNT; i++)
			least[i] = MIN(least[i], distances[i] + weight);
	}
}

void KERNEL(search_subgoals)(SubgoalSearch *search, const SubgoalGraph *graph,
			     const SubgoalEndpoint *source, const SubgoalEndpoint *endpoint,
			     Cost bound)
{
	Target target = {.endpoint = endpoint};
	reset_search(search, graph->corners.subgoal_count);
	search->best = bound;
	if (endpoint)
		attach_target(search, graph, &target);
	SubgoalEntry entry = relax_arcs(search, graph, &target,
					(ArcRange){source->arcs, source->arcs + source->arc_count},
					NO_VERTEX, 0);
	for (;;) {
		if (search->heap.count && search->heap.items->key < entry.key)
			entry = entry.key < search->best ? heap_replace_top(&search->heap, entry)
							 : heap_pop(&search->heap);
		if (entry.key >= search->best)
			break;
		const SubgoalLabel *label = &search->labels[entry.subgoal];
		if (entry.key == label->distance + label->heuristic)
			entry = relax_arcs(search, graph, &target,
					   get_taut_arcs(graph, entry.subgoal, label->heading),
					   entry.subgoal, label->distance);
		else
			entry.key = NO_COST;
	}
	for (size_t i = 0; endpoint && i < endpoint->arc_count; i++)
		search->labels[endpoint->arcs[i].head].target_cost = NO_COST;
}
