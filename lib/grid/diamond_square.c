/*
 * All arithmetic is fixed-point, so a seed gives the same map on every platform. The lattice is the
 * smallest square of side 2^k + 1 that covers the map. Only its points on the map are computed, so
 * time and memory are linear in the cell count.
 */
#include "grid/diamond_square.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "base/random.h"

#include <math.h>

typedef struct {
	int32_t *heights;
	size_t row_count, col_count;
	int64_t max_height; /* fixed-point, like `amplitude` */
	int64_t amplitude;  /* the maximum displacement at this level */
	Random random;
} Terrain;

/* Adds a random displacement, reflected at the bounds because clamping would create plateaus. */
static inline int32_t displace_height(Terrain *terrain, int64_t height)
{
	height += (int64_t)random_below(&terrain->random, (uint32_t)(2 * terrain->amplitude + 1)) -
		  terrain->amplitude;
	height = height < 0 ? -height : height;
	return (int32_t)(height > terrain->max_height ? 2 * terrain->max_height - height : height);
}

/* The next lattice index, or the previous one if the next is outside the map. */
static size_t get_next_index(size_t index, size_t half, size_t limit)
{
	return index + half < limit ? index + half : index - half;
}

static void set_centres(Terrain *terrain, size_t half)
{
	for (size_t row = half; row < terrain->row_count; row += 2 * half) {
		const int32_t *above = terrain->heights + (row - half) * terrain->col_count;
		const int32_t *below =
			terrain->heights +
			get_next_index(row, half, terrain->row_count) * terrain->col_count;
		for (size_t col = half; col < terrain->col_count; col += 2 * half) {
			size_t left = col - half,
			       right = get_next_index(col, half, terrain->col_count);
			int64_t sum =
				(int64_t)above[left] + above[right] + below[left] + below[right];
			terrain->heights[row * terrain->col_count + col] =
				displace_height(terrain, sum / 4);
		}
	}
}

/* On the map's border, a midpoint averages only the two endpoints of the edge that it bisects. */
static void set_midpoints(Terrain *terrain, size_t half)
{
	size_t col_count = terrain->col_count, row_offset = half * col_count;
	for (size_t row = 0; row < terrain->row_count; row += half) {
		bool is_vertical = row / half % 2,
		     is_interior_row = row && row + half < terrain->row_count;
		int32_t *cells = terrain->heights + row * col_count;
		for (size_t col = is_vertical ? 0 : half; col < col_count; col += 2 * half) {
			const int32_t *point = cells + col;
			int64_t sum;
			if (is_interior_row && col && col + half < col_count)
				sum = (int64_t) * (point - row_offset) + point[row_offset] +
				      *(point - half) + point[half];
			else if (is_vertical)
				sum = 2 * ((int64_t) * (point - row_offset) +
					   (is_interior_row ? point[row_offset]
							    : *(point - row_offset)));
			else
				sum = 2 * ((int64_t) * (point - half) +
					   cells[get_next_index(col, half, col_count)]);
			cells[col] = displace_height(terrain, sum / 4);
		}
	}
}

enum { FRACTION_BITS = 10 };

static void set_amplitude(Terrain *terrain, double heights)
{
	terrain->amplitude =
		(int64_t)fmin(heights * (1 << FRACTION_BITS), (double)terrain->max_height / 2);
}

DecimalArray diamond_square_generate(uint32_t row_count, uint32_t col_count, double roughness,
				     uint32_t max_height, uint64_t seed)
{
	DecimalArray heights = decimals_new_like(&(DecimalArray){.max = max_height},
						 (size_t)row_count * col_count);
	Terrain terrain = {heights.entries,
			   row_count,
			   col_count,
			   (((int64_t)max_height + 1) << FRACTION_BITS) - 1,
			   0,
			   {seed}};
	size_t span = MAX(MAX(row_count, col_count), 2) - 1, side = 1;
	while (side < span)
		side *= 2;
	set_amplitude(&terrain, roughness / 2);
	for (size_t row = 0; row < row_count; row += side)
		for (size_t col = 0; col < col_count; col += side)
			terrain.heights[row * col_count + col] =
				displace_height(&terrain, terrain.max_height / 2);
	for (size_t half = side / 2; half; half /= 2) {
		set_amplitude(&terrain, roughness / 2 * (double)half / (double)span);
		set_centres(&terrain, half);
		set_midpoints(&terrain, half);
	}
	for (size_t i = 0; i < heights.count; i++)
		terrain.heights[i] >>= FRACTION_BITS;
	return heights;
}
