/* The legend under the viewport: the colour bar, the scale bar and an entry for each symbol. */
#ifndef RENDER_LEGEND_H
#define RENDER_LEGEND_H

#include "render/layout.h"

/* Adds the legend at layout->y, and advances that. */
void add_legend(Layout *layout);

#endif
