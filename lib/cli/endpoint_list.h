/* From endpoints as the user gives them, on a map or in a graph, to sets of vertices. */
#ifndef CLI_ENDPOINT_LIST_H
#define CLI_ENDPOINT_LIST_H

#include "cli/locator.h"
#include "import/sites.h"
#include "solve/endpoints.h"

/* A zeroed one is empty. */
typedef struct {
	EndpointSet set;
	bool is_target;
	/* The text of each endpoint that is not a vertex, and "" for others; it may be short. */
	StringList labels;
	/* If any came from a file: each site's name, and its index from 1 or its area's value. */
	StringList names, numbers;
} EndpointList;

/* The rows of one file that match nothing. */
typedef struct {
	const char *file;
	size_t count;
} UnmatchedRows;

enum { MAX_REPORTED_ROWS = 10 };

/* Appends an endpoint at a vertex, or inside an edge. */
void endpoint_list_add_position(EndpointList *list, const Locator *locator, EdgePosition position);
/* The same, with `text` as its label unless it is a vertex. */
void endpoint_list_add_labelled(EndpointList *list, const Locator *locator, EdgePosition position,
				Span text);
/*
 * Appends an endpoint. If `spec` matches nothing, it has no entry, and this returns false.
 * `snapped` is its element of the result of locator_snap_all, or NULL.
 */
bool endpoint_list_add(EndpointList *list, Locator *locator, VertexSpec spec,
		       const EdgePosition *snapped);
/* Appends an endpoint for each, or exits with an error. They are named if `are_sites`. */
void endpoint_list_add_all(EndpointList *list, Locator *locator, const StringList *specs,
			   const char *role, bool are_sites);
/* Appends the file's sites. If `is_repeat`, its unmatched rows have already been reported. */
void endpoint_list_add_file(EndpointList *list, Locator *locator, const SiteFile *file,
			    bool is_repeat);
void endpoint_list_clear(EndpointList *list);
void endpoint_list_free(EndpointList *list);

/* Reports the rows beyond MAX_REPORTED_ROWS. Exits with an error if all rows are unmatched. */
void locator_finish_file(Locator *locator, UnmatchedRows rows, size_t row_count);

/* `text`, or else "?" if it is empty or has a control character. */
static inline Span get_printable_label(Span text)
{
	return text.length && !has_controls(text) ? text : span_of("?");
}

static inline Span endpoint_list_get_label(const EndpointList *list, size_t index)
{
	return index < list->labels.count ? strings_get(&list->labels, index) : span_of("");
}

#endif
