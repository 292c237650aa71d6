/* Files of sites: a location on each line, a table, a grid of areas or a vector layer. */
#ifndef IMPORT_SITES_H
#define IMPORT_SITES_H

#include "base/string_list.h"
#include "import/vector_sites.h"
#include "table/row_copy.h"

typedef struct {
	const char *name; /* of the file, for messages; NULL until it is read */
	StringList specs; /* each as -s would take it, with its line */
	StringList names;
	FeatureAreas features; /* of a vector layer, for the sites whose location is "" */
	/* If it has rows, it replaces `specs` and `names`. More values may follow its cells. */
	Raster areas;
	RowCopy copy;
} SiteFile;

/* `map` need not exist. If a table has both kinds of coordinates, `is_geographic` selects. */
SiteFile site_file_read(const char *path, const Map *map, bool is_geographic, RowCopy copy);
void site_file_free(SiteFile *file);

#endif
