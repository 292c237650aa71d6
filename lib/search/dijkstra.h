/* Dijkstra's algorithm, on any Network. */
#ifndef SEARCH_DIJKSTRA_H
#define SEARCH_DIJKSTRA_H

#include "search/bucket_queue.h"
#include "search/bucket_width.h"
#include "search/potential.h"
#include "search/solver.h"

/* For any query. `potential` may be NULL if no arc is negative; it is copied. */
Solver *dijkstra_solver_new(const Network *network, const Potential *potential);

/* A reusable search, for the solvers that build on it. Zero it before the first use. */
typedef struct {
	const Network *network;
	const Potential *potential;
	Tree *tree;
	BucketQueue queue;
	Entries round;        /* taken from the current bucket */
	size_t scanned_count; /* of the entries in `round` */
	Relaxations steps;
	uint64_t *scanned_bits; /* a bit for each vertex, to count rescans */
	Vertices scanned_words; /* the indexes of its non-zero words */
	uint64_t horizon;       /* the queue advances only to keys below this */
	uint64_t scan_count, next_review;
	PeriodStats period;
} Dijkstra;

/* Adds the query's sources to an empty tree. The vertex count must not change between searches. */
void dijkstra_start(Dijkstra *search, const Network *network, const Potential *potential,
		    const Query *query, Tree *tree);
/* Runs until the query's stop condition holds. */
void dijkstra_finish(Dijkstra *search, const Query *query);
/* Takes a Dijkstra; the signature is that of SolverType.free_scratch. */
void dijkstra_free(void *scratch);

/*
 * Without a potential: runs for about `work`, until the radius reaches `max_radius`, or up to a
 * vertex of more than `max_degree` arcs. Returns the radius, below which every vertex is settled,
 * or NO_COST if the queue is empty.
 */
Cost dijkstra_continue(Dijkstra *search, uint64_t work, Cost max_radius, uint64_t max_degree);
/*
 * Scans the current bucket and all keys below `horizon`, which narrowing the buckets may lower.
 * Returns a lower bound on the remaining keys, or UINT64_MAX if the queue is empty.
 */
uint64_t dijkstra_scan_below(Dijkstra *search, uint64_t horizon);
/* Requeues every entry in buckets of width 2^shift. */
void dijkstra_set_shift(Dijkstra *search, unsigned shift);
/* Relaxes steps from another search. Returns how many improved a label to a key below `key`. */
size_t dijkstra_receive(Dijkstra *search, const Relaxation *steps, size_t count, uint64_t key);
/* True if no vertex with a key of at least `min_key` can change the query's result. */
bool query_is_answered(const Query *query, const Tree *tree, const Potential *potential,
		       uint64_t min_key);
/* Sets `out` to all unscanned entries, including stale ones. */
void dijkstra_list_frontier(const Dijkstra *search, Entries *out);

#endif
