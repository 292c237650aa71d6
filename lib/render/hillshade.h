/* Hillshading, with the light source in the north-west. */
#ifndef RENDER_HILLSHADE_H
#define RENDER_HILLSHADE_H

#include "render/samples.h"

/* The vertical exaggeration that normalises the mean slope, so plains and mountains both show. */
float choose_z_factor(const PlotData *data, size_t rows, size_t cols);
/*
 * The illumination of each sample: 0 on level ground, positive facing the light and negative facing
 * away. It is exact for a row whose neighbours are in `samples` or outside the window.
 */
float *compute_hillshade(const Samples *samples, float z_factor);

#endif
