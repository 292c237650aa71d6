/* A maze from an image, with one cell per pixel. */
#include "import/maze_readers.h"

#include "base/byte_buffer.h"
#include "import/netpbm.h"

enum { UNKNOWN_GREY = 205 }; /* of 255 */

static char classify_grey(uint32_t grey, uint32_t maxval, const Thresholds *thresholds)
{
	double darkness = (double)(thresholds->negate ? grey : maxval - grey) / maxval;
	bool is_unknown = thresholds->is_trinary && grey * UINT8_MAX == UNKNOWN_GREY * maxval;
	bool is_free =
		darkness < thresholds->free_thresh && darkness <= thresholds->occupied_thresh;
	return is_free && !is_unknown ? OPEN : WALL;
}

Maze convert_image_to_maze(Reader *reader, Thresholds thresholds)
{
	Image image = image_open(reader);
	if (thresholds.transparent == WALL) /* As in nav2, any transparency is unknown space. */
		image.min_alpha = image.maxval;
	char *table = allocate((size_t)image.maxval + 2, 1), *cell_table = table - TRANSPARENT;
	cell_table[TRANSPARENT] = thresholds.transparent;
	for (uint32_t grey = 0; grey <= image.maxval; grey++)
		cell_table[grey] = classify_grey(grey, image.maxval, &thresholds);
	Maze maze = maze_create(image.col_count);
	ByteBuffer row = {0}; /* grows incrementally, since the header is untrusted */
	int32_t greys[IMAGE_BLOCK];
	for (size_t count; (count = image_read(&image, greys));) {
		char *cells = byte_buffer_reserve(&row, count);
		for (size_t i = 0; i < count; i++)
			cells[i] = cell_table[greys[i]];
		row.length += count;
		if (row.length == image.col_count) {
			memcpy(maze_add_row(&maze), row.bytes, row.length);
			row.length = 0;
		}
	}
	maze_write_sentinels(&maze);
	byte_buffer_free(&row);
	free(table);
	return maze;
}
