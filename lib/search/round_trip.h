/* The shortest paths from one hub vertex to all others, and from all others to it. */
#ifndef SEARCH_ROUND_TRIP_H
#define SEARCH_ROUND_TRIP_H

#include "search/potential.h"

typedef struct {
	const Network *networks[2]; /* forward, and reversed */
	const Potential *potential; /* for the forward network; NULL if no arc is negative */
	Vertex hub;
	Tree trees[2]; /* initially zeroed; the caller frees them */
} RoundTrip;

/* Fills the first `direction_count` trees. */
void round_trip_search(RoundTrip *trip, size_t direction_count, unsigned thread_count);

#endif
