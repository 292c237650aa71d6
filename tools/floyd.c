#include "cli/run_solver.h"
#include "cli/solver_options.h"

static const Tool tool = {
	.name = "floyd",
	.operands = "[FILE]",
	.description =
		"Finds the shortest paths between all pairs, by Floyd-Warshall. It reads what\n"
		"dijkstra reads. With no endpoints, -a and -S cover every pair.",
	.example = "demgen 33 | dem2graph -B | floyd | pathplot",
	.options = solver_option_table,
};

int main(int argc, char **argv)
{
	return run_solver(options_start(&tool, argc, argv), METHOD_FLOYD_WARSHALL);
}
