#include "render/layout.h"

#include "export/geometry.h"
#include "render/extent.h"

Vec2 project_point(const Layout *layout, Point view_point)
{
	return (Vec2){
		layout->viewport.x + (float)((view_point.x - layout->origin.x) * layout->scale.x),
		layout->viewport.y + (float)((view_point.y - layout->origin.y) * layout->scale.y)};
}

Vec2 project_vertex(const Layout *layout, Vertex vertex)
{
	return project_point(layout, get_view_point(layout->data, vertex));
}

Vec2 project_step_end(const Layout *layout, Vertex from, Vertex to)
{
	const PlotData *data = layout->data;
	Vec2 end = project_vertex(layout, to);
	if (data->map) {
		double direct = get_view_point(data, to).x - get_view_point(data, from).x;
		end.x += (float)(((double)get_column_offset(data, from, to) - direct) *
				 layout->scale.x);
	}
	return end;
}

bool is_in_viewport(const Layout *layout, Vec2 point)
{
	Rect view = layout->viewport;
	return point.x >= view.x && point.x <= view.x + view.width && point.y >= view.y &&
	       point.y <= view.y + view.height;
}
