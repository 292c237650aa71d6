/* The export formats. Each function writes one document. */
#ifndef EXPORT_FORMATS_H
#define EXPORT_FORMATS_H

#include "export/plot_data.h"

void export_asc(Writer *out, PlotData *data);
void export_dot(Writer *out, PlotData *data);
void export_tif(Writer *out, PlotData *data);

/* These collect all documents in one file: the first writes the header, the caller the footer. */
void export_csv(Writer *out, PlotData *data);
void export_geojson(Writer *out, PlotData *data);
void export_gpx(Writer *out, PlotData *data);
#define GEOJSON_FOOTER "\n]}\n"
#define GPX_FOOTER "</gpx>\n"

#endif
