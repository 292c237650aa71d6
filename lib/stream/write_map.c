/* Writes a map, and the way that it is priced. */
#include "stream/stream.h"

#include "base/threads.h"

#include <inttypes.h>
#include <math.h>

enum { PART_VALUES = 1 << 15, MIN_PARTS_PER_THREAD = 8, BLOCK = 64 };

typedef struct {
	const char *kind;
	const DecimalArray *values;
	size_t cols;
} Rows;

static void write_values(void *context, unsigned worker, size_t part, Writer *out)
{
	const Rows *rows = context;
	const DecimalArray values = *rows->values;
	size_t i = part * PART_VALUES, end = MIN(i + PART_VALUES, values.count);
	(void)worker;
	while (i < end) {
		size_t col = i % rows->cols,
		       run = MIN(MIN(end - i, rows->cols - col), (size_t)4 * BLOCK);
		if (!col)
			write_text(out, rows->kind);
		char *cursor = writer_reserve(out, run * NUMBER_BYTES);
		for (size_t last = i + run; i < last; i++) {
			*cursor++ = ' ';
			if (UNLIKELY(decimals_is_null(&values, i)))
				*cursor++ = '*';
			else
				cursor = put_decimal(cursor, decimals_get(&values, i),
						     values.decimals);
		}
		*cursor = '\n';
		writer_commit(out, cursor + (col + run == rows->cols));
	}
}

static void write_rows(Writer *out, const char *kind, const DecimalArray *values, size_t cols)
{
	size_t parts = (values->count + PART_VALUES - 1) / PART_VALUES;
	write_parts(out, writer_count_workers(out, parts / MIN_PARTS_PER_THREAD), parts,
		    write_values, &(Rows){kind, values, cols});
}

/* Writes the numbers, each after a blank, and ends the line. */
static void write_reals(Writer *out, const char *kind, const double *numbers, size_t count)
{
	write_text(out, kind);
	for (size_t i = 0; i < count; i++) {
		write_char(out, ' ');
		write_real(out, numbers[i]);
	}
	write_char(out, '\n');
}

void stream_write_map(Writer *out, const Map *map, bool is_last_use)
{
	const Georef *georef = &map->georef;
	if (georef->dx > 0) {
		write_text(out, "georef ");
		write_reals(out, unit_get_name(georef->unit),
			    (double[]){georef->dx, georef->dy, georef->west, georef->south},
			    georef->is_georeferenced ? 4 : 2);
	}
	if (map->projection)
		write_format(out, "projection %s\n", map->projection);
	if (georef->unit == UNIT_PROJECTION && georef->scale.kind == SCALE_UNIFORM)
		write_reals(out, "scale", &georef->scale.metres, 1);
	if (georef->vertical_scale > 0)
		write_reals(out, "vertical", &georef->vertical_scale, 1);
	else if (georef->vertical_scale == UNKNOWN_VERTICAL_SCALE)
		write_text(out, "vertical unknown\n");
	if (map->heights.count) {
		write_format(out, "terrain %" PRIu32 " %" PRIu32 "\n", map->row_count,
			     map->col_count);
		write_rows(out, "h", &map->heights, map->col_count);
	}
	if (map->maze.notation != NOTATION_CELLS)
		write_text(out, map->maze.notation == NOTATION_ROOMS ? "places rooms\n"
								     : "places crossings\n");
	if (map->is_octile)
		write_text(out, "octile\n");
	if (map->maze.row_count && is_last_use)
		write_donating(out, map->maze.text + map->maze.stride,
			       map->row_count * map->maze.stride);
	else if (map->maze.row_count)
		write_bytes(out, map->maze.text + map->maze.stride,
			    map->row_count * map->maze.stride);
	for (size_t row = 0; row < map->barrier.row_count; row++) {
		write_text(out, "barrier ");
		write_bytes(out, maze_get_row(&map->barrier, row), (size_t)map->col_count + 1);
	}
}

void stream_write_cost_settings(Writer *out, const Document *document)
{
	const CostSettings *cost_settings = &document->graph.cost_settings;
	static const char *const kinds[] = {"cost", "graph", "rule"}; /* by ArcForm */
	if (document->graph.form == ARCS_BY_RULE)
		write_rows(out, "cover", &document->map.cover, document->map.col_count);
	const Curve *curve = &document->map.curve;
	for (size_t i = 0; i < curve->count; i++)
		write_reals(out, "curve", (double[]){curve->items[i].slope, curve->items[i].cost},
			    2);
	write_format(out, "%s %s %u %d", kinds[document->graph.form], cost_settings->model->name,
		     cost_settings->neighbour_count, cost_settings->decimals);
	write_reals(out, "", &cost_settings->max_grade, isfinite(cost_settings->max_grade) ? 1 : 0);
}
