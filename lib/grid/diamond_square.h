/* Seeded terrain by the diamond-square method (Fournier, Fussell and Carpenter, 1982). */
#ifndef GRID_DIAMOND_H
#define GRID_DIAMOND_H

#include "base/decimal_array.h"

enum { MAX_GENERATED_HEIGHT = 1000000 };

/* Returns integer heights from 0 to `max_height`, in row-major order. */
DecimalArray diamond_square_generate(uint32_t row_count, uint32_t col_count, double roughness,
				     uint32_t max_height, uint64_t seed);

#endif
