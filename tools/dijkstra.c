#include "cli/run_solver.h"
#include "cli/solver_options.h"

static const Tool tool = {
	.name = "dijkstra",
	.operands = "[FILE]",
	.description =
		"Finds shortest paths in a stream or a graph file (see graphparse).\n"
		"Arcs may be negative.",
	.example = "demgen 33 | dem2graph -A | dijkstra | pathplot",
	.options = solver_option_table,
};

int main(int argc, char **argv)
{
	return run_solver(options_start(&tool, argc, argv), METHOD_AUTO);
}
