#include "render/text_grid.h"

#include "export/captions.h"

#include <stdlib.h>

static const char shades[] = " .-:=+*#%@";
/* For sites and counts. S, T and X are reserved for endpoints and barriers. */
static const char symbols[] = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRUVWYZ";
enum { SHADE_COUNT = sizeof shades - 1, SYMBOL_COUNT = sizeof symbols - 1 };

/* The contents of each block of one row. Layers that the map lacks are NULL. */
typedef struct {
	const uint8_t *marks;
	double *heights; /* NAN for no data */
	double *values;  /* the surface's or, for nearest sites, their indexes; NAN for none */
	char *cells, *barriers; /* as in a maze */
} BlockRow;

/* At full size the values come from the data, since a sample's float would round them. */
static double *read_values(const TextGrid *grid, Layer layer, size_t row)
{
	const PlotData *data = grid->data;
	size_t cols = grid->cols,
	       start = (data->window.top + row) * data->map->col_count + data->window.left;
	double *values = allocate(cols, sizeof *values);
	if (grid->is_downsampled) {
		for (size_t col = 0; col < cols; col++)
			values[col] = samples_get_row(&grid->samples, layer, row)[col];
	} else if (layer == LAYER_HEIGHT) {
		const DecimalArray heights = data->map->heights;
		double scale = pow10_real(heights.decimals);
		for (size_t col = 0, cell = start; col < cols; col++, cell++)
			values[col] = decimals_is_null(&heights, cell)
					      ? NAN
					      : (double)decimals_get(&heights, cell) / scale;
	} else {
		Surface indexes = {SURFACE_NEAREST, .entries = grid->surface->entries};
		const Surface *surface = layer == LAYER_SITE ? &indexes : grid->surface;
		for (size_t col = 0; col < cols; col++)
			values[col] = surface_get_value(surface, start + col);
	}
	return values;
}

static char *read_walls(const TextGrid *grid, const Maze *maze, Layer layer, size_t row)
{
	Window window = grid->data->window;
	if (!maze->row_count)
		return NULL;
	char *cells = allocate(grid->cols, 1);
	if (!grid->is_downsampled)
		return memcpy(cells, maze_get_row(maze, window.top + row) + window.left,
			      grid->cols);
	for (size_t col = 0; col < grid->cols; col++)
		cells[col] = samples_get_row(&grid->samples, layer, row)[col] > 0.5F ? WALL : OPEN;
	return cells;
}

/* True if each block shows the last digit of its value. */
static bool shows_last_digits(const TextGrid *grid)
{
	return grid->data->map->maze.row_count && !grid->is_downsampled &&
	       !surface_get_decimals(grid->surface) && !has_flows(grid->data);
}

/* Flows are not counts: they can be fractions, and are shaded as costs are. */
static bool shows_route_counts(const TextGrid *grid)
{
	return grid->surface->kind == SURFACE_COUNT && !has_flows(grid->data);
}

/* In a maze, costs are digits, since shades would look like walls and routes. */
static char get_value_symbol(const TextGrid *grid, double value)
{
	const Surface *surface = grid->surface;
	double range = surface->max - surface->min;
	double fraction = range > 0 ? (value - surface->min) / range : 0;
	fraction = MIN(MAX(fraction, 0), 0.999);
	if (surface->kind == SURFACE_NEAREST)
		return symbols[(size_t)value % SYMBOL_COUNT];
	if (shows_route_counts(grid))
		return (char)(value > 9 ? '+' : symbols[(size_t)value - 1]);
	if (!grid->data->map->maze.row_count)
		return shades[1 + (int)(fraction * (SHADE_COUNT - 1))];
	return (char)('0' + (int)(shows_last_digits(grid) ? fmod(fabs(value), 10) : fraction * 10));
}

/* The symbol that replaces a terrain block's height or value, or NULL. */
static const char *get_terrain_symbol(const BlockRow *blocks, size_t col)
{
	static const char mark_symbols[][3] = {"", "S ", "T ", "()"};
	if (blocks->marks[col])
		return mark_symbols[MIN(blocks->marks[col], MARK_ROUTE)];
	if (isnan(blocks->heights[col]))
		return "//";
	return blocks->barriers && blocks->barriers[col] == WALL ? "XX" : NULL;
}

/* The same for a maze. In colour, a wall is blank. */
static const char *get_maze_symbol(const BlockRow *blocks, size_t col, bool has_colour)
{
	static const char mark_symbols[][2] = {"", "S", "T", "*"};
	if (blocks->marks[col])
		return mark_symbols[MIN(blocks->marks[col], MARK_ROUTE)];
	if (blocks->cells[col] == WALL || (blocks->barriers && blocks->barriers[col] == WALL))
		return has_colour ? " " : "#";
	return NULL;
}

static void format_terrain(const TextGrid *grid, const BlockRow *blocks, char *restrict out)
{
	Surface heights = surface_wrap(SURFACE_COST, NULL, &grid->data->map->heights);
	bool is_by_tens = heights.min >= 0 && heights.max <= 99;
	double min = is_by_tens ? 0 : heights.min, range = is_by_tens ? 100 : heights.max - min;
	for (size_t col = 0; col < grid->cols; col++, out += 2) {
		const char *symbol = get_terrain_symbol(blocks, col);
		double shade = range > 0 ? SHADE_COUNT * (blocks->heights[col] - min) / range : 5;
		if (symbol)
			memcpy(out, symbol, 2);
		else if (grid->has_colour || (blocks->values && isnan(blocks->values[col])))
			out[0] = out[1] = ' ';
		else if (blocks->values)
			out[0] = out[1] = get_value_symbol(grid, blocks->values[col]);
		else
			out[0] = out[1] = shades[(int)MIN(MAX(shade, 0), SHADE_COUNT - 1)];
	}
}

static void format_maze(const TextGrid *grid, const BlockRow *blocks, char *restrict out)
{
	bool has_colour = grid->has_colour, shows_wave = !grid->has_route && !blocks->values;
	bool shows_values = blocks->values && !(has_colour && grid->is_downsampled);
	for (size_t col = 0; col < grid->cols; col++, out += 2) {
		const char *symbol = get_maze_symbol(blocks, col, has_colour);
		if (symbol)
			out[0] = *symbol;
		else if (shows_values && !isnan(blocks->values[col]))
			out[0] = get_value_symbol(grid, blocks->values[col]);
		else if (shows_wave && is_digit(blocks->cells[col]))
			out[0] = blocks->cells[col];
		else
			out[0] = has_colour ? ' ' : OPEN;
		out[1] = ' ';
	}
}

/* The result may point into `buffer`. */
static const char *format_number(const TextGrid *grid, double value, Caption *buffer)
{
	const Surface *surface = grid->surface;
	if (isnan(value))
		return grid->has_colour ? " " : ".";
	if (surface && surface->kind == SURFACE_NEAREST)
		value = decimals_get_real(surface->values, (size_t)value);
	if (surface)
		*buffer = format_cell_value(surface, value);
	else
		*put_decimal(buffer->text, llround(value), 0) = '\0';
	return buffer->text;
}

static void format_numbers(const TextGrid *grid, const BlockRow *blocks, char *out)
{
	const double *values = grid->surface ? blocks->values : blocks->heights;
	memset(out, ' ', grid->cols * grid->block_width);
	for (size_t col = 0; col < grid->cols; col++, out += grid->block_width) {
		Caption buffer;
		const char *text = blocks->cells ? get_maze_symbol(blocks, col, grid->has_colour)
						 : get_terrain_symbol(blocks, col);
		text = text ? text : format_number(grid, values ? values[col] : NAN, &buffer);
		size_t length = strnlen(text, grid->block_width - 1);
		memcpy(out + grid->block_width - 1 - length, text, length);
	}
}

void text_grid_format_row(const TextGrid *grid, size_t row, char *out)
{
	const Map *map = grid->data->map;
	Layer layer = grid->data->nearest.kind ? LAYER_SITE : LAYER_SURFACE;
	char *cells = read_walls(grid, &map->maze, LAYER_WALL, row);
	BlockRow blocks = {grid->marks + row * grid->cols,
			   cells ? NULL : read_values(grid, LAYER_HEIGHT, row),
			   grid->surface ? read_values(grid, layer, row) : NULL, cells,
			   read_walls(grid, &map->barrier, LAYER_BARRIER, row)};
	if (grid->has_numbers)
		format_numbers(grid, &blocks, out);
	else if (cells)
		format_maze(grid, &blocks, out);
	else
		format_terrain(grid, &blocks, out);
	free(blocks.heights);
	free(blocks.values);
	free(blocks.cells);
	free(blocks.barriers);
}

size_t text_grid_get_number_width(const TextGrid *grid)
{
	Surface heights = surface_wrap(SURFACE_COST, NULL, &grid->data->map->heights);
	size_t symbol_width = grid->data->map->maze.row_count ? 1 : 2;
	if (grid->surface)
		return MAX(get_cell_value_width(grid->surface), symbol_width);
	if (heights.min > heights.max)
		return symbol_width;
	size_t min_width = strlen(format_caption("%.0f", round(heights.min)).text);
	size_t max_width = strlen(format_caption("%.0f", round(heights.max)).text);
	return MAX(MAX(min_width, max_width), symbol_width);
}

void text_grid_write_legend(const TextGrid *grid, Writer *out)
{
	const Surface *surface = grid->surface;
	const SiteIndex *index = get_surface_sites(grid->data);
	const char *unit = get_surface_unit(grid->data);
	if (!surface || grid->has_numbers || shows_route_counts(grid))
		return;
	if (surface->kind == SURFACE_NEAREST)
		for (size_t i = 0; i < MIN(index->named_count, SYMBOL_COUNT) && !grid->has_colour;
		     i++)
			write_format(out, "%c %s\n", symbols[i], index->sites.items[i].name);
	else if (!shows_last_digits(grid))
		write_format(out, "%s: %s to %s\n", describe_surface(grid->data).text,
			     format_quantity(surface->min, unit).text,
			     format_quantity(surface->max, unit).text);
}
