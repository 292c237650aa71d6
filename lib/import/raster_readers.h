/* The reader of each raster format. Each reads its whole input into one raster, or fails. */
#ifndef IMPORT_RASTER_READERS_H
#define IMPORT_RASTER_READERS_H

#include "grid/raster.h"
#include "io/reader.h"
#include "stream/document.h"

void read_ascii_grid(Reader *reader, Raster *raster); /* ESRI and GRASS */
void read_height_image(Reader *reader, Raster *raster);
void read_hgt(Reader *reader, Raster *raster);

/* True for a line of an ESRI or GRASS header. */
bool is_grid_keyword(Span line);

/* Also reads an ESRI or GRASS grid. Returns true if a header row names coordinates. */
bool read_value_matrix(Reader *reader, Raster *raster);
/* As read_value_matrix, but fails for other data that parses as a matrix, such as a point list. */
void read_plain_raster(Reader *reader, Raster *raster);

#endif
