/* Builds a surface from a document's routes, corridor, `d` records or wave. */
#ifndef EXPORT_LOAD_SURFACE_H
#define EXPORT_LOAD_SURFACE_H

#include "export/plot_data.h"

/* Sets data->surface and data->nearest. SURFACE_NONE selects whichever the document has, if any. */
void load_surface(PlotData *data, SurfaceKind requested);

#endif
