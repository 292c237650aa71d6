/* Turn restrictions, converted from relations to the vertex sequences that they forbid. */
#ifndef IMPORT_OSM_RESTRICTIONS_H
#define IMPORT_OSM_RESTRICTIONS_H

#include "import/osm_graph.h"

/* Writes the `restriction` records. A relation that describes no single path is ignored. */
void osm_write_restrictions(Writer *out, const OsmGraph *graph);

#endif
