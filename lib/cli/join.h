/* --join: each input row, written back as CSV with its results appended. */
#ifndef CLI_JOIN_H
#define CLI_JOIN_H

#include "cli/links.h"
#include "solve/planner.h"

void join_write_header(Writer *out, const Problem *problem);
/* Writes row `row` of the queries last read. Different threads may call it concurrently. */
void join_write_query(Writer *out, const Problem *problem, size_t row, const RouteResult *result);
/* Solves the rows of -O, and writes them with their header, unless there is a negative cycle. */
void join_write_origins(Writer *out, Problem *problem, Planner *planner);

#endif
