#include "render/scene.h"

#include <stdlib.h>

Shape *scene_add(Scene *scene, Shape shape)
{
	APPEND(scene, shape);
	return &scene->items[scene->count - 1];
}

void scene_add_rect(Scene *scene, Rect rect, Colour colour)
{
	scene_add(scene, (Shape){SHAPE_RECT, colour, .rect = rect});
}

Shape *scene_add_line(Scene *scene, const Vec2 *points, size_t count, float width, Colour colour)
{
	Shape *line = scene_add(scene, (Shape){SHAPE_LINE, colour, .size = width});
	for (size_t i = 0; i < MAX(count, 2); i++)
		APPEND(&line->points, points[MIN(i, count - 1)]);
	return line;
}

void scene_add_segment(Scene *scene, Vec2 from, Vec2 to, float width, Colour colour)
{
	scene_add_line(scene, (Vec2[]){from, to}, 2, width, colour);
}

Shape *scene_add_text(Scene *scene, Vec2 anchor, float size, Align align, const char *text)
{
	return scene_add(scene, (Shape){SHAPE_TEXT, DARK_GREY, .anchor = anchor, .size = size,
					.text = copy_text(span_of(text)), .align = align});
}

void scene_free(Scene *scene)
{
	for (size_t i = 0; i < scene->count; i++) {
		free(scene->items[i].points.items);
		free(scene->items[i].strokes.items);
		free(scene->items[i].text);
		relief_free(scene->items[i].relief);
	}
	free(scene->items);
}
