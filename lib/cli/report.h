/* Results in the requested format: the stream, bare records (-q) or CSV (-C and -M). */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/problem.h"
#include "solve/request.h"

/* Writes `begin`, and the map or graph that the results refer to. */
void report_graph(Writer *out, Problem *problem, bool keeps_arcs);
/* Each document's results go between these two. `is_first` is true for the first document. */
void report_begin(Writer *out, Problem *problem, bool is_first);
void report_end(Writer *out, const Problem *problem);

/* Endpoint `index` of `list` at its entry `vertex`; outside a stream, any name of its site. */
Span get_endpoint_text(const Problem *problem, const EndpointList *list, size_t index,
		       Vertex vertex, char *digits);
/* Writes it as a field of the output format. */
void report_endpoint(Writer *out, const Problem *problem, const EndpointList *list, size_t index,
		     Vertex vertex);
void report_route(Writer *out, const Problem *problem, const RouteResult *result);
void report_cycle(Writer *out, const Problem *problem, const Vertices *cycle);

/* The messages on standard error that go with those results. */
void warn_cycle(const Problem *problem);
void warn_no_path(const Problem *problem);

#endif
