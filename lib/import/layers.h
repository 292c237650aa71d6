/* Layers of a map: barriers, land cover and areas, aligned to its grid. */
#ifndef IMPORT_LAYERS_H
#define IMPORT_LAYERS_H

#include "import/classes.h"
#include "io/geotiff.h"

/* A zeroed one is absent. */
typedef struct {
	const char *path;
	bool is_vector;
	TiffInfo tiff;  /* if it is a GeoTIFF, which may be far larger than the map */
	Raster raster;  /* with no rows until the whole file is read */
	Raster aligned; /* to the latest map that needed it */
} Layer;

/* Opens a raster in any terrain format, or a vector layer. `path` must outlive it. */
Layer layer_open(const char *path);
/* The layer on the map's grid, valid until the next call. Fails if it cannot be aligned. */
Raster *layer_align(Layer *layer, const Map *map);
void layer_close(Layer *layer);

/* Cells with a value other than 0 become barriers. */
void layer_add_barrier(Map *map, Layer *layer);
/* The values are cost factors, or codes if there are `classes`. Nodata is a barrier. */
void layer_add_cover(Map *map, Layer *layer, const ClassTable *classes);

#endif
