/* One document, made into a network and the endpoints that the options ask for. */
#ifndef CLI_PROBLEM_H
#define CLI_PROBLEM_H

#include "cli/endpoint_list.h"
#include "cli/solver_options.h"
#include "import/queries.h"
#include "io/writer.h"

/* The files that are read once, for all documents. */
typedef struct {
	SiteFile *site_files; /* those of -O, then those of -D */
	size_t site_file_count;
	Queries *queries; /* NULL without -Q */
} SideInputs;

typedef struct {
	const SolverOptions *options;
	const SideInputs *inputs;
	Document *document;
	const Network *network;
	Vertex vertex_count; /* without the copies that turn restrictions add to `network` */
	const Names *names;
	Locator locator;
	EndpointList sources, targets, stop_targets, stop_sources;
	bool is_each;   /* each source, or if there is none each target, is solved by itself */
	bool has_marks; /* the targets are the stream's, of which only the nearest counts */
	Cost limit;     /* NO_COST if there is none, or it is a percentage */
	/* On terrain whose weights may not be the cost model's: that model's network, or NULL. */
	Network *model_network;
	Vertex *id_order; /* see problem_get_id_order */
} Problem;

/* Returns the tool's exit status for the document. `is_first` is true for the first one. */
typedef int ProblemSolver(Problem *problem, Writer *out, bool is_first);
/* Reads each document of the input, and solves it. Returns the highest status. */
int solve_documents(const SolverOptions *options, ProblemSolver *solve);

Request problem_make_request(const Problem *problem, RequestType type, const Observer *observer);
/* The vertices in ascending order of their ids; NULL if that is the order of their indexes. */
const Vertex *problem_get_id_order(Problem *problem);
/* The limit for a corridor whose best route costs `best`. */
Cost problem_get_corridor_limit(const Problem *problem, Cost best);

static inline bool problem_has_points(const Problem *problem)
{
	return problem->document->graph.points.ids.count && !map_exists(&problem->document->map);
}

/* The rows of -Q, or else of the first -O. */
static inline const RowCopy *problem_get_rows(const Problem *problem)
{
	const SideInputs *inputs = problem->inputs;
	return inputs->queries ? &inputs->queries->copy : &inputs->site_files->copy;
}

#endif
