/* The overlay graph during contraction: arcs and shortcuts between uncontracted vertices. */
#ifndef SEARCH_OVERLAY_H
#define SEARCH_OVERLAY_H

#include "graph/network.h"

/* The weight of a missing arc. The sum of two does not overflow. */
#define NO_ARC (2 * COST_LIMIT - 1)

enum { OUT, IN };

/* The arcs in both directions between a vertex and one neighbour. */
typedef struct {
	Cost weights[2];   /* OUT to the neighbour, and IN from it */
	Vertex middles[2]; /* for a shortcut, the bypassed vertex; else NO_VERTEX */
	Vertex neighbour;
} Link;

typedef struct {
	Link *links; /* frozen once the vertex is contracted */
	uint32_t degree, capacity;
	uint64_t priority; /* unique; the lowest is contracted first */
	uint32_t level;    /* 1 above the highest of its contracted neighbours */
	bool is_stale;     /* the priority must be recomputed */
	bool selected;     /* for contraction, in this round or an earlier one */
} OverlayVertex;

/* An arena for links. Zero it before the first use. */
typedef struct {
	void **items; /* its blocks */
	size_t count, capacity;
	size_t free_count; /* in the last block */
} LinkPool;

void link_pool_free(LinkPool *pool);

/* Adds the link or, if the neighbour has one, keeps the lighter arc in each direction. */
void overlay_add_link(OverlayVertex *vertex, Link link, LinkPool *pool);
void overlay_remove_link(OverlayVertex *vertex, Vertex neighbour);

/* Loads the links of up to SWEEP_SIZE vertices from `first` on.  */
void overlay_load(OverlayVertex *overlay, const Network *const networks[2], uint64_t first,
		  LinkPool *pool);

#endif
