/* A graph from a vector layer of lines: GeoJSON, GeoPackage or Shapefile. */
#ifndef IMPORT_VECTOR_GRAPH_H
#define IMPORT_VECTOR_GRAPH_H

#include "import/graph_readers.h"

/*
 * A projected CRS that is true to scale over the layer becomes the document's projection. A layer
 * in any other CRS is transformed to WGS 84. `options` may be NULL.
 */
void read_vector_graph(const char *path, const GraphOptions *options, Document *document);

#endif
