#include "render/hillshade.h"

#include "render/vec2.h"

enum { MAX_SURVEY_ROWS = 24 };

/* The central difference at `sample`; or a one-sided one, if a neighbour is missing. */
static float get_difference(const float *sample, size_t stride, bool is_first, bool is_last)
{
	float before = is_first ? NAN : *(sample - stride), after = is_last ? NAN : sample[stride];
	float rise = isnan(before)  ? after - *sample
		     : isnan(after) ? *sample - before
				    : (after - before) / 2;
	return isnan(rise) ? 0 : rise;
}

static Vec2 get_gradient(const Samples *samples, size_t row, size_t col)
{
	const float *sample = samples_get_row(samples, LAYER_HEIGHT, row) + col;
	return (Vec2){get_difference(sample, 1, !col, col + 1 == samples->cols),
		      get_difference(sample, samples->cols, row == samples->first,
				     row + 1 == samples->end)};
}

float choose_z_factor(const PlotData *data, size_t rows, size_t cols)
{
	double slope_sum = 0, slope_count = 0;
	for (size_t i = 0, count = MIN(rows, MAX_SURVEY_ROWS); i < count; i++) {
		size_t row = (2 * i + 1) * rows / (2 * count);
		Samples strip =
			samples_create(data, rows, cols, row ? row - 1 : 0, MIN(row + 2, rows));
		for (size_t col = 0; col < cols; col++) {
			Vec2 gradient = get_gradient(&strip, row, col);
			slope_sum += fabsf(gradient.x) + fabsf(gradient.y);
			slope_count += gradient.x != 0 || gradient.y != 0;
		}
		samples_free(&strip);
	}
	return slope_sum > 1e-20 ? (float)(0.55 * slope_count / slope_sum) : 0;
}

float *compute_hillshade(const Samples *samples, float z_factor)
{
	float *light = allocate((samples->end - samples->first) * samples->cols, sizeof *light);
	for (size_t row = samples->first, i = 0; row < samples->end; row++)
		for (size_t col = 0; col < samples->cols; col++, i++) {
			Vec2 gradient = get_gradient(samples, row, col);
			float dx = gradient.x * z_factor, dy = gradient.y * z_factor;
			light[i] = (1 + 0.707F * (dx + dy)) / sqrtf(1 + dx * dx + dy * dy) - 1;
		}
	return light;
}
