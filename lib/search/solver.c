#include "search/solver.h"

#include "base/memory.h"

#include <stdlib.h>

Solver *solver_new(const SolverType *type, const Network *network, void *shared)
{
	Solver *solver = allocate(1, sizeof *solver);
	*solver = (Solver){type, network, shared, {NULL}};
	return solver;
}

void solver_prepare_tree(const Solver *solver, bool with_paths, Tree *tree)
{
	if (tree->labels && tree->offsets == solver->network->offsets &&
	    tree_has_paths(tree) == with_paths)
		return;
	tree_free(tree);
	*tree = tree_new(solver->network, with_paths);
}

void solver_run(Solver *solver, unsigned worker, const Query *query, Tree *tree)
{
	size_t bytes = solver->type->scratch_bytes;
	if (!solver->scratch[worker])
		solver->scratch[worker] = memset(allocate_aligned(1, bytes), 0, bytes);
	tree_clear(tree);
	solver->type->solve_query(solver, solver->scratch[worker], query, tree);
}

bool solver_has_run(const Solver *solver)
{
	for (size_t i = 0; i < MAX_THREADS; i++)
		if (solver->scratch[i])
			return true;
	return false;
}

void solver_free_scratch(Solver *solver)
{
	for (size_t i = 0; i < MAX_THREADS; i++) {
		if (solver->scratch[i] && solver->type->free_scratch)
			solver->type->free_scratch(solver->scratch[i]);
		free(solver->scratch[i]);
	}
}

void solver_free(Solver *solver)
{
	if (!solver)
		return;
	solver_free_scratch(solver);
	if (solver->type->free_shared)
		solver->type->free_shared(solver->shared);
	free(solver);
}
