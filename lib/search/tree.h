/* The output of every solver: a tree of shortest paths from the sources, owned by the caller. */
#ifndef SEARCH_TREE_H
#define SEARCH_TREE_H

#include "base/compiler.h"
#include "graph/network.h"

/*
 * A label is a tentative distance plus LABEL_BASE. Every label is therefore negative, and 0 means
 * unreached: zeroed memory is an empty tree, and needs no initialisation.
 */
#define LABEL_BASE (-2 * COST_LIMIT)
#define NO_PREDECESSOR NO_VERTEX

typedef struct {
	Vertex vertex_count;
	Cost *labels;
	/* Optional: each vertex's predecessor, as a vertex or as an index into `offsets`. */
	Vertex *predecessors;
	uint8_t *predecessor_offsets;
	const int64_t *offsets;
	Vertices touched; /* the labelled vertices; incomplete if it is full */
	Vertices cycle;   /* if not empty, a reachable negative cycle; the rest is invalid */
	uint64_t work;    /* the vertices scanned plus the arcs relaxed */
} Tree;

Tree tree_new(const Network *network, bool with_paths);
/* Empties the tree, in time proportional to its size. */
void tree_clear(Tree *tree);
void tree_free(Tree *tree);

/* The costs of `count` vertices from `first` on. */
void tree_copy_costs(const Tree *tree, size_t first, size_t count, Cost *costs);

/* The next three need predecessors. */

/* The predecessor of a reached vertex, or NO_VERTEX at a root. */
Vertex tree_get_predecessor(const Tree *tree, Vertex vertex);
/* Sets `path` to the route from a source to a reached vertex. */
void tree_extract_path(const Tree *tree, Vertex to, Vertices *path);
/* Sets each reached vertex's element of `roots` to its root, which is a source. */
void tree_find_roots(const Tree *tree, Vertex *roots);

/* A view of a superset of the reached vertices. If `items` is NULL, it is all of them. */
static inline Vertices tree_list_touched(const Tree *tree)
{
	return tree->touched.count < tree->touched.capacity
		       ? tree->touched
		       : (Vertices){NULL, tree->vertex_count, 0};
}

static inline Vertex get_touched_vertex(Vertices touched, size_t i)
{
	return touched.items ? touched.items[i] : (Vertex)i;
}

static inline bool tree_has_paths(const Tree *tree)
{
	return tree->predecessors || tree->predecessor_offsets;
}

/* Exits with the error for a cost beyond COST_LIMIT. */
_Noreturn void fail_cost_overflow(void);

static inline Cost cost_to_label(Cost cost)
{
	return cost == NO_COST ? 0 : cost + LABEL_BASE;
}

static inline Cost label_to_cost(Cost label)
{
	return label ? label - LABEL_BASE : NO_COST;
}

/* NO_COST if the vertex is unreached. */
static inline Cost tree_get_cost(const Tree *tree, Vertex vertex)
{
	return label_to_cost(tree->labels[vertex]);
}

/*
 * Relaxes the steps, whose costs are labels. Moves those that improve a label to the front, and
 * returns their count. No branch depends on a label, so cache misses overlap.
 */
static ALWAYS_INLINE size_t tree_relax(Tree *tree, Relaxation *steps, size_t count)
{
	Cost *labels = tree->labels;
	Vertices *touched = &tree->touched;
	if (touched->count + count >= touched->capacity)
		touched->count = touched->capacity;
	for (size_t i = 0; touched->count < touched->capacity && i < count; i++) {
		touched->items[touched->count] = steps[i].to;
		touched->count += !labels[steps[i].to];
	}
	Relaxation *kept = steps;
	uint64_t all_bits = 0;
	for (size_t i = 0; i < count; i++) {
		Relaxation step = steps[i];
		Cost old = labels[step.to];
		labels[step.to] = MIN(old, step.cost);
		all_bits |= (uint64_t)(step.cost - LABEL_BASE + COST_LIMIT);
		*kept = step;
		kept += step.cost < old;
	}
	if (all_bits >= 2 * (uint64_t)COST_LIMIT)
		fail_cost_overflow();
	for (const Relaxation *step = steps; tree->predecessors && step < kept; step++)
		tree->predecessors[step->to] = step->parent;
	for (const Relaxation *step = steps; tree->predecessor_offsets && step < kept; step++)
		tree->predecessor_offsets[step->to] = (uint8_t)step->parent;
	return (size_t)(kept - steps);
}

/* Sets the vertex's cost and predecessor, if `cost` is below its current cost. */
void tree_improve(Tree *tree, Vertex vertex, Cost cost, uint32_t parent);

/* For a solver that writes `labels` directly: makes tree_clear reset all of them. */
static inline void tree_touch_all(Tree *tree)
{
	tree->touched.count = tree->touched.capacity;
}

#endif
