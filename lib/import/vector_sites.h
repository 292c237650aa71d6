/* Sites from a vector layer: each feature is a point, or an area of cells. Areas may overlap. */
#ifndef IMPORT_VECTOR_SITES_H
#define IMPORT_VECTOR_SITES_H

#include "base/string_list.h"
#include "grid/raster.h"
#include "table/row_copy.h"

/* A zeroed one is empty. */
typedef struct {
	Vertices cells; /* of all areas, in order */
	struct {
		size_t *items, count, capacity;
	} ends;      /* for each feature, the index after its last cell */
	Raster grid; /* with no values: the size and extent of the map that the cells are on */
} FeatureAreas;

/*
 * Appends each feature's name, and its location: @X,Y in `crs`, or "" for an area. Their line
 * numbers count the features from 1. Without a map, only points are valid. `copy` gets the
 * attribute columns. A NULL `crs` leaves the coordinates as they are.
 */
void read_vector_sites(const char *path, const Map *map, const char *crs, StringList *locations,
		       StringList *names, FeatureAreas *areas, RowCopy *copy);
/* A view of the cells of feature `index`. Fails if they are not on this map's grid. */
Vertices feature_areas_get_cells(const FeatureAreas *areas, size_t index, const Map *map);
void feature_areas_free(FeatureAreas *areas);

#endif
