/* The command line that the solvers share. */
#ifndef CLI_SOLVER_OPTIONS_H
#define CLI_SOLVER_OPTIONS_H

#include "base/string_list.h"
#include "cli/locator.h"
#include "cli/options.h"
#include "solve/request.h"

/* The arguments of -s and -O, or of -t and -D. */
typedef struct {
	StringList specs;
	struct {
		const char **items;
		size_t count, capacity;
	} files;
} EndpointOptions;

typedef enum { QUERY_ROUTES, QUERY_DISTANCES, QUERY_SUMMARY } QueryType;
typedef enum { OUTPUT_STREAM, OUTPUT_RECORDS, OUTPUT_CSV, OUTPUT_MATRIX, OUTPUT_JOIN } OutputFormat;

typedef struct {
	const char *tool, *file;
	Method method;
	EndpointOptions sources, targets;
	StringList stops;
	const char *queries; /* a file, or NULL */
	const char *limit;   /* a number, perhaps with a %; or NULL */
	SnapOptions snap;
	QueryType query_type;
	OutputFormat format;
	bool is_each, is_undirected, keeps_arcs, ignores_marks;
	unsigned textbook_level; /* the number of -T */
	/* For pathflow. */
	const char *demand_column;
	size_t sample_count;
	/* For pathcost. A path is the vertices of one line. */
	const char *paths_file;
	StringList path_vertices;
} SolverOptions;

enum { SNAP_KEY = FIRST_LONG_KEY, MAX_SNAP_KEY, JOIN_KEY, DEMAND_KEY, SAMPLE_KEY };

#define SNAP_OPTIONS                                                                               \
	{SNAP_KEY, "snap", "edge|vertex", "what coordinates are snapped to (default: edge)"},      \
	{                                                                                          \
		MAX_SNAP_KEY, "max-snap", "DISTANCE",                                              \
			"the maximum snapping distance (default: 1000 m)"                          \
	}

extern const Option solver_option_table[];

/* -T and PATHPIPE_SOLVER modify `method`. */
SolverOptions solver_options_parse(Options *options, Method method);
void solver_options_free(SolverOptions *chosen);

static inline bool has_endpoints(const EndpointOptions *given)
{
	return given->specs.count || given->files.count;
}

static inline bool is_corridor(const SolverOptions *chosen)
{
	return chosen->query_type != QUERY_ROUTES && chosen->format != OUTPUT_JOIN &&
	       has_endpoints(&chosen->sources) && has_endpoints(&chosen->targets);
}

#endif
