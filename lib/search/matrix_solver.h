/* Answers queries by lookups in an all-pairs distance matrix. */
#ifndef SEARCH_MATRIX_SOLVER_H
#define SEARCH_MATRIX_SOLVER_H

#include "search/solver.h"

enum { MATRIX_BLOCK = 4096 };

/* The base struct of the tiled matrix and the textbook matrix. */
typedef struct DistanceMatrix DistanceMatrix;
struct DistanceMatrix {
	const char *name;
	const Network *network;
	Cost (*get_cost)(const DistanceMatrix *matrix, Vertex from, Vertex to);
	/* Optional: sets the label (see tree.h) of every vertex that is not absent. */
	void (*load_row)(const DistanceMatrix *matrix, Vertex from, Cost *labels);
	/* For a pair that has a route.  */
	void (*find_path)(const DistanceMatrix *matrix, Vertex from, Vertex to, Vertices *path);
	void (*free)(DistanceMatrix *matrix);
	/* Optional: all costs in unspecified order, in blocks of at most MATRIX_BLOCK. */
	size_t block_count;
	size_t (*load_block)(const DistanceMatrix *matrix, size_t index, Cost *costs);
};

/*
 * For any query; `matrix` must outlive it. In an ALL_VERTICES tree, each predecessor is the
 * vertex's source. If `backward`, it solves the reversed network, and supports only ALL_VERTICES.
 */
Solver *matrix_solver_new(const DistanceMatrix *matrix, bool backward);

#endif
