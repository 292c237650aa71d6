/* A contraction hierarchy, for long batches and matrices on road-like graphs. */
#ifndef SEARCH_CONTRACTION_HIERARCHY_H
#define SEARCH_CONTRACTION_HIERARCHY_H

#include "search/observer.h"
#include "search/solver.h"

/*
 * For queries with targets, and no negative arc. Of tied target entries, any one may be returned.
 * NULL if the graph does not contract within `budget`, in the units of Tree.work.
 */
Solver *hierarchy_solver_new(const Network *network, const Network *reversed, double budget,
			     const Observer *observer);

/* A second value of each arc, such as its length. Any thread may call `measure`. */
typedef struct {
	double (*measure)(const void *context, Vertex tail, Vertex head);
	const void *context;
} ArcMetric;

/* Sums `metric` over each shortcut. From then on, paths keep their shortcuts packed. */
void hierarchy_add_metric(Solver *solver, ArcMetric metric);
/* That sum, for consecutive vertices of a shortest path. */
double hierarchy_measure_step(const Solver *solver, Vertex tail, Vertex head);

#endif
