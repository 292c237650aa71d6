/* The interface of every shortest-path algorithm: it takes a Query, and fills a Tree. */
#ifndef SEARCH_SOLVER_H
#define SEARCH_SOLVER_H

#include "base/threads.h"
#include "search/query.h"

typedef struct Solver Solver;

typedef struct {
	const char *name;
	/* Fills an empty tree. `scratch` is per worker, and is initially zeroed. */
	void (*solve_query)(const Solver *solver, void *scratch, const Query *query, Tree *tree);
	size_t scratch_bytes;
	/* Each may be NULL. The first frees only what the scratch points to. */
	void (*free_scratch)(void *scratch);
	void (*free_shared)(void *shared);
} SolverType;

struct Solver {
	const SolverType *type;
	const Network *network; /* the network that its trees are allocated for */
	void *shared;           /* preprocessed data, read-only during queries */
	void *scratch[MAX_THREADS];
};

Solver *solver_new(const SolverType *type, const Network *network, void *shared);
/* Reallocates `tree`, which may be zeroed, unless its layout already suits the solver. */
void solver_prepare_tree(const Solver *solver, bool with_paths, Tree *tree);
/* Different workers may run concurrently. The tree depends only on the query. */
void solver_run(Solver *solver, unsigned worker, const Query *query, Tree *tree);
bool solver_has_run(const Solver *solver);
/* Frees only the workers' scratch. `solver` may be zeroed. */
void solver_free_scratch(Solver *solver);
/* `solver` may be NULL. */
void solver_free(Solver *solver);

#endif
