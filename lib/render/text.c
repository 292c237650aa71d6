/* Text pictures: plain, or coloured and fitted to a terminal. */
#include "export/captions.h"
#include "export/geometry.h"
#include "export/load_surface.h"
#include "render/formats.h"
#include "render/profile.h"
#include "render/relief.h"
#include "render/terminal.h"
#include "render/text_grid.h"

#include <stdlib.h>

enum { DEFAULT_PROFILE_WIDTH = 72 };

/* Sets the grid's size. Returns true if it is drawn in half blocks, with two rows to a line. */
static bool fit_grid(TextGrid *grid, const Terminal *terminal, const RenderOptions *options)
{
	Window window = grid->data->window;
	size_t footer_rows = MIN(MAX(grid->data->route_count, 1), 4) + 1;
	footer_rows += options->show_profile ? PROFILE_ROWS + 1 : 0;
	double width = options->width ? (double)options->width : INFINITY, height = INFINITY;
	if (terminal->is_tty && !options->width) {
		width = (double)terminal->cols;
		height = fmax((double)terminal->rows - (double)footer_rows, 4);
	}
	grid->block_width = grid->has_numbers ? text_grid_get_number_width(grid) + 1 : 2;
	width += grid->data->map->maze.row_count && !grid->has_colour; /* the trimmed final space */
	double scale =
		fmin(floor(width / (double)grid->block_width) / window.cols, height / window.rows);
	bool uses_half_blocks = scale < 1 && terminal->has_half_blocks && !grid->has_numbers;
	if (uses_half_blocks)
		scale = fmin(width / window.cols, 2 * height / window.rows);
	grid->is_downsampled = scale < 1;
	grid->rows = (size_t)fmax(round(window.rows * fmin(scale, 1)), 1);
	grid->cols = (size_t)fmax(round(window.cols * fmin(scale, 1)), 1);
	return uses_half_blocks;
}

static void mark_cells(TextGrid *grid, const Vertices *cells, size_t mark)
{
	Window window = grid->data->window;
	for (size_t i = 0; i < cells->count; i++) {
		RowCol cell = map_get_row_col(grid->data->map, cells->items[i]);
		uint64_t row = cell.row - window.top, col = cell.col - window.left;
		if (row < window.rows && col < window.cols)
			grid->marks[row * grid->rows / window.rows * grid->cols +
				    col * grid->cols / window.cols] = (uint8_t)mark;
	}
}

/* Plain terrain at full size marks only a path's own vertices, and no endpoints. */
static void mark_routes(TextGrid *grid, bool is_tty)
{
	const PlotData *data = grid->data;
	bool is_maze = data->map->maze.row_count,
	     fills_gaps = is_maze || grid->is_downsampled || grid->has_colour;
	Vertices cells = {0};
	for (size_t i = 0; i < data->route_count; i++) {
		const Vertices *path = &data->routes[i].path;
		if (fills_gaps)
			rasterise_path(data, path, &cells);
		mark_cells(grid, fills_gaps ? &cells : path, MARK_ROUTE + i % ROUTE_COLOUR_COUNT);
		grid->has_route |= path->count > 0;
	}
	vertices_free(&cells);
	if (grid->has_numbers && grid->surface && grid->surface->kind != SURFACE_STEPS)
		return;
	if (is_maze || grid->has_colour || (is_tty && grid->is_downsampled)) {
		for (size_t i = 0; i < data->destinations.sites.count; i++)
			mark_cells(grid, &data->destinations.sites.items[i].vertices, MARK_END);
		for (size_t i = 0; i < data->origins.sites.count; i++)
			mark_cells(grid, &data->origins.sites.items[i].vertices, MARK_START);
	}
}

/* Returns the colour of each block. */
static Colour *paint_blocks(const TextGrid *grid)
{
	Bitmap blocks = bitmap_create(grid->cols, grid->rows);
	Relief *relief = relief_create(grid->data, grid->cols, grid->rows, RELIEF_COARSE);
	relief_paint(relief, TIME_END, 0, blocks);
	relief_free(relief);
	for (size_t i = 0; i < grid->rows * grid->cols; i++)
		if (grid->marks[i] >= MARK_ROUTE)
			blocks.pixels[i] = get_route_colour(grid->marks[i] - MARK_ROUTE);
		else if (grid->marks[i])
			blocks.pixels[i] = WHITE;
	return blocks.pixels;
}

static void set_background(Terminal *terminal, Writer *out, Colour background)
{
	terminal_set_colours(terminal, out, get_text_colour(background), background);
}

static void write_plain_row(Writer *out, const TextGrid *grid, size_t row)
{
	size_t length = grid->cols * grid->block_width;
	text_grid_format_row(grid, row, writer_reserve(out, length));
	out->length += grid->data->map->maze.row_count ? length - 1 : length;
}

static void write_coloured_row(Writer *out, Terminal *terminal, const TextGrid *grid,
			       const Colour *colours, size_t row)
{
	char *text = allocate(grid->cols, grid->block_width);
	text_grid_format_row(grid, row, text);
	for (size_t col = 0; col < grid->cols; col++) {
		set_background(terminal, out, colours[row * grid->cols + col]);
		write_bytes(out, text + col * grid->block_width, grid->block_width);
	}
	free(text);
}

static bool is_endpoint(uint8_t mark)
{
	return mark == MARK_START || mark == MARK_END;
}

/* Writes U+2580 (upper half block), with `row` as its foreground and the next as its background. */
static void write_half_blocks(Writer *out, Terminal *terminal, const TextGrid *grid,
			      const Colour *colours, size_t row)
{
	for (size_t upper = row * grid->cols; upper < (row + 1) * grid->cols; upper++) {
		size_t lower = row + 1 < grid->rows ? upper + grid->cols : upper;
		size_t marked = is_endpoint(grid->marks[upper]) ? upper : lower;
		if (is_endpoint(grid->marks[marked])) {
			set_background(terminal, out, colours[marked]);
			write_char(out, grid->marks[marked] == MARK_START ? 'S' : 'T');
		} else {
			terminal_set_colours(terminal, out, colours[upper], colours[lower]);
			write_text(out, "\xe2\x96\x80");
		}
	}
}

/* The line that scripts parse: the exact cost and the step count, or that there is no path. */
static void write_route_summary(Writer *out, Terminal *terminal, const PlotData *data, size_t index)
{
	const Route *route = &data->routes[index];
	const char *from = get_route_site(data, index, ROUTE_START)->name;
	const char *to = get_route_site(data, index, ROUTE_END)->name;
	if (terminal->has_colour && data->route_count > 1) {
		set_background(terminal, out, get_route_colour(index));
		write_text(out, "  ");
		terminal_reset(terminal, out);
		write_char(out, ' ');
	}
	if (from)
		write_format(out, "from %s%s", from, to ? " " : ": ");
	if (to)
		write_format(out, "to %s: ", to);
	char cost[NUMBER_BYTES];
	*put_decimal(cost, route->cost.units, route->cost.decimals) = '\0';
	if (route->exists)
		write_format(out, "cost %s, %zu steps\n", cost, route->path.count - 1);
	else if (route->path.count)
		write_format(out, "negative cycle, %zu steps\n", route->path.count - 1);
	else
		write_text(out, "No path found.\n");
}

void render_text(Writer *out, PlotData *data, const RenderOptions *options)
{
	Terminal terminal = terminal_detect(out);
	TextGrid grid = {.data = data, .has_colour = terminal.has_colour};
	ProfileRange range = options->show_profile ? measure_profiles(data) : (ProfileRange){0};
	if (terminal.has_colour && !data->surface.kind)
		load_surface(data, SURFACE_NONE);
	/* By default, a wave is shown by the digits that are in its maze. */
	SurfaceKind kind = get_output_surface(data)->kind;
	if (kind && (kind != SURFACE_STEPS || options->show_numbers || options->surface))
		grid.surface = get_output_surface(data);
	grid.has_numbers = options->show_numbers && (grid.surface || data->map->heights.count);
	bool uses_half_blocks = fit_grid(&grid, &terminal, options);
	if (grid.is_downsampled && !uses_half_blocks)
		grid.samples = samples_create(data, grid.rows, grid.cols, 0, grid.rows);
	grid.marks = allocate_zeroed(grid.rows * grid.cols, 1);
	if (kind != SURFACE_COUNT)
		mark_routes(&grid, terminal.is_tty);
	Colour *colours = terminal.has_colour ? paint_blocks(&grid) : NULL;
	for (size_t row = 0; row < grid.rows; row += 1 + uses_half_blocks) {
		if (!colours)
			write_plain_row(out, &grid, row);
		else if (uses_half_blocks)
			write_half_blocks(out, &terminal, &grid, colours, row);
		else
			write_coloured_row(out, &terminal, &grid, colours, row);
		terminal_reset(&terminal, out);
		write_char(out, '\n');
	}
	text_grid_write_legend(&grid, out);
	if (kind == SURFACE_COUNT)
		write_format(out, "%s\n", format_title(data).text);
	size_t default_width = terminal.is_tty ? terminal.cols : DEFAULT_PROFILE_WIDTH;
	for (size_t i = 0; kind != SURFACE_COUNT && i < data->route_count; i++) {
		write_route_summary(out, &terminal, data, i);
		if (range.length > 0)
			write_text_profile(out, data, i, range,
					   options->width ? options->width : default_width);
	}
	samples_free(&grid.samples);
	free(colours);
	free(grid.marks);
}
