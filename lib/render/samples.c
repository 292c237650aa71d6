#include "render/samples.h"

#include "base/threads.h"

#include <stdlib.h>

typedef struct {
	const PlotData *data;
	Samples *samples;
	size_t *col_starts; /* the first column of each block, and then the window's width */
} Sampler;

/* The first cell of block `index`, when `cell_count` cells are divided into `block_count`. */
static size_t get_block_start(size_t index, size_t cell_count, size_t block_count)
{
	return (size_t)(((uint64_t)index * cell_count + block_count - 1) / block_count);
}

/* Reads a row of the window at full resolution. */
static void read_row(const PlotData *data, Layer layer, size_t row, float *restrict out)
{
	const Map *map = data->map;
	size_t count = data->window.cols, map_row = data->window.top + row;
	size_t start = map_row * map->col_count + data->window.left;
	if (layer == LAYER_HEIGHT && !map->heights.has_nulls && !map->heights.is_wide) {
		const int32_t *units = decimals_get_address(&map->heights, start);
		double unit = 1 / pow10_real(map->heights.decimals);
		for (size_t i = 0; i < count; i++)
			out[i] = (float)(units[i] * unit);
	} else if (layer == LAYER_HEIGHT) {
		const DecimalArray heights = map->heights;
		double unit = 1 / pow10_real(heights.decimals);
		for (size_t i = 0, cell = start; i < count; i++, cell++)
			out[i] = decimals_is_null(&heights, cell)
					 ? NAN
					 : (float)((double)decimals_get(&heights, cell) * unit);
	} else if (layer == LAYER_SURFACE || layer == LAYER_SITE) {
		Surface site_indexes = {.entries = data->nearest.entries};
		Surface surface = layer == LAYER_SITE ? site_indexes : data->surface;
		double unit = 1 / pow10_real(surface_get_decimals(&surface));
		for (size_t i = 0; i < count; i++) {
			uint32_t entry = surface_get_entry(&surface, start + i);
			out[i] = entry ? (float)((double)surface_get_units(&surface, entry) * unit)
				       : NAN;
		}
	} else if (layer == LAYER_AREA) {
		for (size_t i = 0; i < count; i++)
			out[i] = data->areas[start + i];
	} else {
		const Maze *maze = layer == LAYER_WALL ? &map->maze : &map->barrier;
		const char *cells = maze_get_row(maze, map_row) + data->window.left;
		for (size_t i = 0; i < count; i++)
			out[i] = (float)(int32_t)(cells[i] == WALL);
	}
}

/* Accumulates `values` into `totals`, as sums or maxima, and counts the NANs in `missing`. */
static void accumulate_row(const float *restrict values, size_t count, bool is_max,
			   float *restrict totals, float *restrict missing)
{
	for (size_t i = 0; i < count; i++)
		if (isnan(values[i]))
			missing[i]++;
		else
			totals[i] = is_max ? MAX(totals[i], values[i]) : totals[i] + values[i];
}

/* Reduces the rows from `top` to `bottom` to one, and then each block's columns. */
static void downsample_rows(const Sampler *sampler, Layer layer, size_t top, size_t bottom,
			    float *out)
{
	const PlotData *data = sampler->data;
	size_t cols = data->window.cols;
	bool is_max = layer >= LAYER_SITE ||
		      (layer == LAYER_SURFACE && data->surface.kind == SURFACE_COUNT);
	/* The mean of a layer with no NANs is a plain sum, which the compiler vectorises. */
	bool is_dense = layer == LAYER_WALL || layer == LAYER_BARRIER ||
			(layer == LAYER_HEIGHT && !data->map->heights.has_nulls);
	float *cells = allocate_zeroed(3 * cols, sizeof *cells);
	float *totals = cells + cols, *missing = totals + cols;
	for (size_t row = top; row < bottom; row++) {
		read_row(data, layer, row, cells);
		if (is_dense)
			for (size_t col = 0; col < cols; col++)
				totals[col] += cells[col];
		else
			accumulate_row(cells, cols, is_max, totals, missing);
	}
	for (size_t i = 0; i < sampler->samples->cols; i++) {
		size_t start = sampler->col_starts[i], end = sampler->col_starts[i + 1];
		float total = 0, area = (float)((bottom - top) * (end - start)), count = area;
		for (size_t col = start; col < end; col++) {
			total = is_max ? MAX(total, totals[col]) : total + totals[col];
			count -= missing[col];
		}
		float min_count = layer == LAYER_HEIGHT ? area / 2 : 1;
		out[i] = count < min_count ? NAN : is_max ? total : total / count;
	}
	free(cells);
}

static void sample_row(void *context, unsigned worker, size_t index)
{
	const Sampler *sampler = context;
	const Samples *samples = sampler->samples;
	Window window = sampler->data->window;
	size_t row = samples->first + index, top = get_block_start(row, window.rows, samples->rows);
	size_t bottom = get_block_start(row + 1, window.rows, samples->rows);
	(void)worker;
	for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
		float *out = samples_get_row(samples, layer, row);
		if (out && bottom - top == 1 && samples->cols == window.cols)
			read_row(sampler->data, layer, top, out);
		else if (out)
			downsample_rows(sampler, layer, top, bottom, out);
	}
}

Samples samples_create(const PlotData *data, size_t rows, size_t cols, size_t first, size_t end)
{
	const Map *map = data->map;
	const bool has_layer[LAYER_COUNT] = {map->heights.count,  data->surface.kind,
					     map->maze.row_count, map->barrier.row_count,
					     data->nearest.kind,  data->areas};
	Samples samples = {rows, cols, first, end, {0}};
	Sampler sampler = {data, &samples, allocate(cols + 1, sizeof(size_t))};
	for (size_t i = 0; i <= cols; i++)
		sampler.col_starts[i] = get_block_start(i, data->window.cols, cols);
	for (Layer layer = 0; layer < LAYER_COUNT; layer++)
		if (has_layer[layer])
			samples.layers[layer] = allocate((end - first) * cols, sizeof(float));
	size_t cell_count = (end - first) * (data->window.rows / rows) * data->window.cols;
	parallel_for(count_workers(cell_count >> 18), end - first, sample_row, &sampler);
	free(sampler.col_starts);
	return samples;
}

Samples samples_slice(const Samples *samples, size_t first, size_t end)
{
	Samples slice = {samples->rows, samples->cols, first, end, {0}};
	for (Layer layer = 0; layer < LAYER_COUNT; layer++)
		slice.layers[layer] = samples_get_row(samples, layer, first);
	return slice;
}

void samples_free(Samples *samples)
{
	for (Layer layer = 0; layer < LAYER_COUNT; layer++)
		free(samples->layers[layer]);
}
