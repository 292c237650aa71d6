/* Text in the viewport: values in cells, site names and contour labels. */
#ifndef RENDER_LABELS_H
#define RENDER_LABELS_H

#include "export/captions.h"
#include "render/layout.h"

/* The largest font size at which every value fits in its cell. */
float get_cell_font_size(const Layout *layout);
/* The site's name, truncated if long; or its number, if it has no name that the font can show. */
Caption format_site_label(const Layout *layout, const Site *site);
void add_labels(Layout *layout);

#endif
