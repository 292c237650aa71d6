/* The picture formats. Each function draws one document. */
#ifndef RENDER_FORMATS_H
#define RENDER_FORMATS_H

#include "export/plot_data.h"

typedef struct {
	size_t width;        /* in characters or pixels; 0 for the default */
	SurfaceKind surface; /* SURFACE_NONE for the default */
	bool show_numbers, show_profile, profiles_cost, crop, animate;
} RenderOptions;

/* Plain text; or, if `out` is a terminal, in colour and fitted to it. */
void render_text(Writer *out, PlotData *data, const RenderOptions *options);
void render_png(Writer *out, PlotData *data, const RenderOptions *options);
void render_svg(Writer *out, PlotData *data, const RenderOptions *options);

#endif
