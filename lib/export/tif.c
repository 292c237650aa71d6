/* A surface as a GeoTIFF, which GDAL converts from our ESRI grid. */
#include "export/formats.h"
#include "io/gdal.h"
#include "io/reader.h"

void export_tif(Writer *out, PlotData *data)
{
	GdalWorkspace workspace = gdal_create_workspace(NO_LOCATION);
	const char *grid_path = gdal_add_file(&workspace, "surface.asc");
	const char *tiff_path = gdal_add_file(&workspace, "surface.tif");
	gdal_add_file(&workspace, "surface.tif.aux.xml");
	Writer grid = gdal_create_file(grid_path);
	export_asc(&grid, data);
	writer_close(&grid);

	GdalCommand command = {0};
	GDAL_ADD(&command, "gdal_translate", "-q", "-of", "GTiff", "-co", "COMPRESS=DEFLATE", "-co",
		 "BIGTIFF=IF_SAFER", grid_path, tiff_path);
	if (surface_get_decimals(get_output_surface(data))) /* The default would be Float32. */
		GDAL_ADD(&command, "-oo", "DATATYPE=Float64");
	if (map_get_wkt(data->map))
		GDAL_ADD(&command, "-a_srs", map_get_wkt(data->map));
	free(gdal_run(&command, NO_LOCATION));
	Reader tiff = reader_open_raw(tiff_path);
	reader_copy_rest(&tiff, out);
	reader_close(&tiff);
	gdal_remove_workspace(&workspace);
}
