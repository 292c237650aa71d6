/* A vector layer (GeoJSON, GeoPackage or Shapefile), converted to CSV by GDAL. */
#ifndef IO_VECTOR_LAYER_H
#define IO_VECTOR_LAYER_H

#include "io/gdal.h"
#include "io/reader.h"

typedef struct {
	/*
	 * A header on line 0, then a row for each feature. The first column is WKT: 2D, and without
	 * curves.
	 */
	Reader reader;
	char *crs;          /* of those coordinates, as one line of WKT; NULL if it is unknown */
	GdalPoint min, max; /* the extent before any transformation; 0 if it is empty */
} VectorLayer;

/* True if `path` is a regular file in one of those formats. NULL and "-" are not. */
bool is_vector_layer(const char *path);

/*
 * Transforms the coordinates to `target_crs`, unless it is NULL or the layer has no CRS. Fails
 * unless the file has exactly one layer with geometry. `path` must outlive the result.
 */
VectorLayer vector_layer_open(const char *path, const char *target_crs);
void vector_layer_close(VectorLayer *layer);

/* Writes the WKT column alone into `workspace`, and returns its path. The caller frees `*crs`. */
const char *vector_layer_convert(GdalWorkspace *workspace, const char *path, const char *target_crs,
				 char **crs);

#endif
