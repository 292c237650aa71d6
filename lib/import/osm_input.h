/* Any OpenStreetMap file as OPL. Other formats are decoded by osmium. */
#ifndef IMPORT_OSM_INPUT_H
#define IMPORT_OSM_INPUT_H

#include "io/reader.h"

static inline bool is_osm_pbf(Span head)
{
	return head.length > 4 && span_starts_with(span_skip(head, 4), "\n\tOSMHeader");
}

/* For a tool that does not read such a file. */
_Noreturn void reject_osm_data(SourceLocation location);
/* As reader_open. The format is detected from the contents. Empty input is an error. */
Reader osm_input_open(const char *path);

/* Opens a new file in $TMPDIR that has no name, so that nothing is left however the tool ends. */
int open_spool_file(void);

#endif
