/* Builds the scene of a document: title, map or graph, overlays, legend and profile. */
#ifndef RENDER_COMPOSE_H
#define RENDER_COMPOSE_H

#include "render/formats.h"
#include "render/layout.h"

Scene compose_scene(PlotData *data, const RenderOptions *options, FontKind font);

#endif
