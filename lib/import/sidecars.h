/* The sidecar files that georeference a raster: its projection and its world file. */
#ifndef IMPORT_SIDECARS_H
#define IMPORT_SIDECARS_H

#include "grid/raster.h"
#include "io/reader.h"

/* Adds the georeferencing that the raster lacks from its sidecars, and measures its scale. */
void read_sidecars(const Reader *reader, Raster *raster);

/* Reads the rest of the input as the raster's projection. */
void read_projection(Reader *reader, Raster *raster);

/* Takes ownership of `wkt`, and sets the raster's units from it. */
void raster_set_projection(Raster *raster, char *wkt);

/* True if a file's name ends in `suffix`, such as ".hgt", in either case and before any .gz. */
bool has_extension(const char *path, const char *suffix);

#endif
