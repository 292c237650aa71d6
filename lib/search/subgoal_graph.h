/* The graph of a CornerMap's subgoals, its landmarks, and the search on it. */
#ifndef SEARCH_SUBGOAL_GRAPH_H
#define SEARCH_SUBGOAL_GRAPH_H

#include "base/cpu.h"
#include "search/corner_map.h"

enum { SUBGOAL_LANDMARK_COUNT = 16 };

typedef struct {
	GridPosition position;
	uint32_t first_arc;
	uint32_t component;
	/* By incoming heading: how many of its first and last arcs no shortest path continues on.
	 */
	uint8_t skipped_arcs[HEADING_COUNT + 1][2];
} Subgoal;

/* A subgoal's distance to each landmark, shifted right by `landmark_shift`: one cache line. */
typedef struct {
	int32_t distances[SUBGOAL_LANDMARK_COUNT];
} LandmarkDistances;

typedef struct {
	CornerMap corners;
	Subgoal *subgoals; /* with one more, whose first_arc is the arc count */
	SubgoalArc *arcs;
	LandmarkDistances *landmarks; /* NULL until they are added */
	uint32_t landmark_component;
	unsigned landmark_shift;
} SubgoalGraph;

typedef struct {
	Cost distance; /* NO_COST if the search has not reached it */
	Cost heuristic;
	Cost target_cost; /* NO_COST unless it has an arc to the target */
	uint32_t predecessor;
	uint32_t heading; /* of the arc from the predecessor */
} SubgoalLabel;

typedef struct {
	Cost key;
	uint32_t subgoal;
} SubgoalEntry;

typedef struct {
	SubgoalEntry *items;
	size_t count, capacity;
} SubgoalHeap;

/* One thread's search. It starts zeroed. */
typedef struct {
	SubgoalLabel *labels;
	Vertices reached;
	SubgoalHeap heap;
	Cost best;     /* the least cost to the target */
	uint64_t work; /* the labels lowered and the subgoals scanned */
} SubgoalSearch;

/* A cell, and its arcs to the subgoals. A subgoal has just one arc, of weight 0, to itself. */
typedef struct {
	GridPosition position;
	const SubgoalArc *arcs;
	size_t arc_count;
} SubgoalEndpoint;

/*
 * With a `target`, runs A* until a shortest path to it is labelled, if one costs less than `bound`.
 * With NULL, labels every subgoal whose distance is less than `bound`.
 */
typedef void SubgoalSearcher(SubgoalSearch *search, const SubgoalGraph *graph,
			     const SubgoalEndpoint *source, const SubgoalEndpoint *target,
			     Cost bound);
DECLARE_KERNEL(SubgoalSearcher, search_subgoals);
void subgoal_search_free(SubgoalSearch *search);

/* Lists the subgoals of `graph->corners`. */
void subgoal_graph_list_subgoals(SubgoalGraph *graph);
/* Then finds their arcs. */
void subgoal_graph_connect(SubgoalGraph *graph);
void subgoal_graph_add_landmarks(SubgoalGraph *graph);
void subgoal_graph_free(SubgoalGraph *graph);

#endif
