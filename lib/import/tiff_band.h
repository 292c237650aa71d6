/* Turns the raw values that GDAL decodes from a TIFF into what its description says they mean. */
#ifndef IMPORT_TIFF_BAND_H
#define IMPORT_TIFF_BAND_H

#include "grid/raster.h"
#include "io/geotiff.h"

/* The raw value that marks nodata, as it is decoded; NAN if there is none. */
double tiff_get_raw_no_data(const TiffInfo *info);
/* The origin and cell size. They are unset if there is no geotransform. */
Georef tiff_get_georef(const TiffInfo *info);

/* Applies the mask, sign, scale and offset, and moves the georeferencing to `raster`. */
void tiff_apply_description(TiffInfo *info, Raster *raster);

/* If the TIFF is a picture of a maze, replaces its values with 1 for dark and 0 for light. */
void tiff_threshold_picture(const TiffInfo *info, DecimalArray *values);

#endif
