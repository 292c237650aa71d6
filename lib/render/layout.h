/* A scene being built: the page's metrics, and the projection of vertices into its viewport. */
#ifndef RENDER_LAYOUT_H
#define RENDER_LAYOUT_H

#include "render/scene.h"

/* FONT_VIEWER leaves glyphs to the program that shows the file, so any text can be used. */
typedef enum { FONT_BUILT_IN, FONT_VIEWER } FontKind;

typedef struct {
	Scene *scene;
	const PlotData *data;
	FontKind font;
	bool is_animated;
	float em;          /* the size of body text; all other sizes are relative to it */
	float left, right; /* the inner edges of the margins */
	float x, y;        /* the cursor: where the next legend entry and the next section start */

	Rect viewport;
	Point origin, scale;  /* the view coordinates of its top left, and its pixels per unit */
	const Relief *relief; /* NULL for a graph */
	bool has_cell_values; /* the cells are flat, with their values in them */
	struct {
		Rect *items;
		size_t count, capacity;
	} occupied; /* by markers and labels, which later labels avoid */
} Layout;

Vec2 project_point(const Layout *layout, Point view_point);
Vec2 project_vertex(const Layout *layout, Vertex vertex);
/* As project_vertex of `to`, but outside the viewport if the step wraps round a global map. */
Vec2 project_step_end(const Layout *layout, Vertex from, Vertex to);
bool is_in_viewport(const Layout *layout, Vec2 point);

#endif
