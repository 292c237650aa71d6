#include "cli/solver_options.h"
#include "io/reader.h"

#include "base/decimal.h"

#include <math.h>
#include <stdlib.h>

const Option solver_option_table[] = {
	{'s', "source", "LOCATION",
	 "a source: a vertex, ROW,COL or @X,Y; of several,\n"
	 "the nearest counts"},
	{'t', "target", "LOCATION", "a target; of several, each gets a route"},
	{'O', "origins", "FILE", "add each site or area in FILE as a source"},
	{'D', "destinations", "FILE", "add each site or area in FILE as a target"},
	{'v', "via", "LOCATION", "an intermediate stop; several are visited in order"},
	{'e', "each", NULL, "write a route for every source and target pair"},
	{'M', "matrix", NULL, "write the costs of -e as a CSV matrix"},
	{'Q', "queries", "FILE",
	 "write a route for each row of a table, .p2p or\n"
	 ".scen file; - is standard input"},
	{'a', "all", NULL,
	 "write each vertex's cost: from the nearest source,\n"
	 "to the nearest target or, with both, of the best\n"
	 "route through it (the corridor)"},
	{'S', "summary", NULL, "write only the count, sum and maximum of -a"},
	{'l', "limit", "COST",
	 "treat a greater cost as unreachable, as for an\n"
	 "isochrone; a corridor also takes a percentage"},
	{'q', "quiet", NULL, "write only the result records"},
	{'C', "csv", NULL, "write CSV"},
	{JOIN_KEY, "join", NULL, "write each row of -Q or -O back with its results"},
	{'k', "keep-arcs", NULL, "keep the arcs in the output"},
	{'u', "undirected", NULL, "add the opposite of every arc"},
	{'T', "textbook", NULL, "use the textbook algorithm; -TT prints its tables"},
	SNAP_OPTIONS,
	{0},
};

static void set_limit(SolverOptions *chosen, const Options *options)
{
	const char *text = options->value;
	Span number = span_of(text);
	bool is_percent = number.length && text[number.length - 1] == '%';
	double value;
	number.length -= is_percent;
	if (span_contains(number, ',') || !parse_real(number, &value) || (is_percent && value < 0))
		options_reject(options, "a number or, for a corridor, a percentage such as 5%");
	chosen->limit = text;
}

static void set_format(SolverOptions *chosen, OutputFormat format)
{
	if (chosen->format != format && MIN(chosen->format, format) >= OUTPUT_CSV)
		fail("-C, -M and --join are mutually exclusive");
	chosen->format = MAX(chosen->format, format);
}

static void apply_option(SolverOptions *chosen, const Options *options)
{
	int key = options->key;
	EndpointOptions *given = key == 's' || key == 'O' ? &chosen->sources : &chosen->targets;
	switch (key) {
	case 's':
	case 't':
	case 'v':
		strings_add(key == 'v' ? &chosen->stops : &given->specs,
			    span_trim(span_of(options->value)), 0);
		break;
	case 'O':
	case 'D':
		APPEND(&given->files, options->value);
		break;
	case 'a':
	case 'S':
		chosen->query_type =
			MAX(chosen->query_type, key == 'a' ? QUERY_DISTANCES : QUERY_SUMMARY);
		break;
	case 'q':
	case 'C':
	case 'M':
		set_format(chosen, key == 'q'   ? OUTPUT_RECORDS
				   : key == 'C' ? OUTPUT_CSV
						: OUTPUT_MATRIX);
		break;
	case JOIN_KEY:
		set_format(chosen, OUTPUT_JOIN);
		break;
	case 'l':
		set_limit(chosen, options);
		break;
	case SNAP_KEY:
		chosen->snap.to_vertices = options_parse_choice(options, "vertex edge") == 1;
		break;
	case MAX_SNAP_KEY:
		chosen->snap.max_distance = fmax(options_parse_real(options, 0, 1e30), 1e-30);
		break;
	case DEMAND_KEY:
		chosen->demand_column = options->value;
		break;
	case SAMPLE_KEY:
		chosen->sample_count = (size_t)options_parse_uint(options, 1, UINT32_MAX);
		break;
	case 'Q':
		chosen->queries = options->value;
		break;
	default:
		chosen->is_each |= key == 'e';
		chosen->keeps_arcs |= key == 'k';
		chosen->is_undirected |= key == 'u';
		chosen->textbook_level += key == 'T';
	}
}

static size_t count_standard_inputs(const SolverOptions *chosen)
{
	const EndpointOptions given[] = {chosen->sources, chosen->targets};
	size_t count = is_standard_input(chosen->file);
	for (size_t kind = 0; kind < COUNT(given); kind++)
		for (size_t i = 0; i < given[kind].files.count; i++)
			count += !strcmp(given[kind].files.items[i], "-");
	return count + (chosen->queries && !strcmp(chosen->queries, "-"));
}

static void reject_join_conflicts(const SolverOptions *chosen)
{
	if (chosen->query_type == QUERY_DISTANCES || chosen->is_each || chosen->stops.count ||
	    chosen->sources.specs.count)
		fail("--join cannot be combined with -a, -e, -s or -v");
	if (!chosen->queries &&
	    (chosen->sources.files.count != 1 ||
	     (!has_endpoints(&chosen->targets) && chosen->query_type != QUERY_SUMMARY)))
		fail("--join requires -Q FILE, or one -O FILE with -D, -t or -S");
}

static void reject_conflicts(const SolverOptions *chosen)
{
	bool has_any = has_endpoints(&chosen->sources) || has_endpoints(&chosen->targets);
	if (chosen->query_type != QUERY_ROUTES &&
	    (chosen->stops.count || chosen->queries || chosen->format == OUTPUT_MATRIX))
		fail("-a and -S cannot be combined with -v, -Q or -M");
	if (chosen->query_type == QUERY_SUMMARY && chosen->format == OUTPUT_CSV)
		fail("-S cannot be combined with -C");
	if (chosen->queries && (has_any || chosen->stops.count || chosen->is_each))
		fail("-Q cannot be combined with -s, -t, -O, -D, -v, -e or -M");
	if (chosen->is_each && (chosen->stops.count || is_corridor(chosen)))
		fail("-e and -M cannot be combined with -v or a corridor");
	if (chosen->limit && strchr(chosen->limit, '%') && !is_corridor(chosen))
		fail("-l %s is for a corridor, which dijkstra -a gives with both a source and a "
		     "target",
		     chosen->limit);
	if (chosen->keeps_arcs && chosen->format != OUTPUT_STREAM)
		fail("-k cannot be combined with -q, -C, -M, -S or --join");
	if (chosen->textbook_level > 1 && chosen->format >= OUTPUT_CSV)
		fail("-TT writes comments, which CSV cannot hold; omit -C, -M or --join");
	if (count_standard_inputs(chosen) > 1)
		fail("only one input can be standard input; give the graph as a file");
}

static Method read_forced_method(void)
{
	static const char *const names[METHOD_COUNT] = {[METHOD_AUTO] = "",
							[METHOD_DIJKSTRA] = "dijkstra",
							[METHOD_PARALLEL_DIJKSTRA] = "parallel",
							[METHOD_BELLMAN_FORD] = "bellman-ford",
							[METHOD_BIDIRECTIONAL] = "bidirectional",
							[METHOD_LANDMARKS] = "landmarks",
							[METHOD_HIERARCHY] = "hierarchy",
							[METHOD_SUBGOAL] = "subgoal"};
	const char *name = getenv("PATHPIPE_SOLVER");
	for (Method method = 0; method < METHOD_COUNT; method++)
		if (names[method] && !strcmp(name ? name : "", names[method]))
			return method;
	fail("invalid PATHPIPE_SOLVER '%s'; expected dijkstra, parallel, bellman-ford, "
	     "bidirectional, landmarks, hierarchy or subgoal",
	     name);
}

SolverOptions solver_options_parse(Options *options, Method method)
{
	SolverOptions chosen = {options->tool->name,
				.method = method ? method : read_forced_method()};
	while (options_next(options))
		apply_option(&chosen, options);
	if (chosen.textbook_level)
		chosen.method = method ? METHOD_TEXTBOOK_FLOYD : METHOD_TEXTBOOK_DIJKSTRA;
	chosen.file = options->operands[0];
	chosen.is_each |= chosen.ignores_marks = chosen.format == OUTPUT_MATRIX;
	if (chosen.query_type == QUERY_SUMMARY)
		set_format(&chosen, OUTPUT_RECORDS);
	if (chosen.format == OUTPUT_JOIN)
		reject_join_conflicts(&chosen);
	reject_conflicts(&chosen);
	return chosen;
}

void solver_options_free(SolverOptions *chosen)
{
	strings_free(&chosen->sources.specs);
	strings_free(&chosen->targets.specs);
	free(chosen->sources.files.items);
	free(chosen->targets.files.items);
	strings_free(&chosen->stops);
	strings_free(&chosen->path_vertices);
}
