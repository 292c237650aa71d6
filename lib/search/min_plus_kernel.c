#include "search/min_plus.h"

#include "base/compiler.h"

/* Half the maximum of TILE_COST. */
#define TILE_INFINITY (INT64_MAX >> (65 - 8 * sizeof(TILE_COST)))

#define TILE_COST int16_t
#define TILE_NAME(name) name##_16
#include "search/min_plus_kernel.inc"

#define TILE_COST int32_t
#define TILE_NAME(name) name##_32
#include "search/min_plus_kernel.inc"

#define TILE_COST int64_t
#define TILE_NAME(name) name##_64
#include "search/min_plus_kernel.inc"

const TileKernels KERNEL(tile_kernels) = {
	{sizeof(int16_t), INT16_MAX / 2, fill_16, relax_16, find_finite_16, load_16, lower_16},
	{sizeof(int32_t), INT32_MAX / 2, fill_32, relax_32, find_finite_32, load_32, lower_32},
	{sizeof(int64_t), INT64_MAX / 2, fill_64, relax_64, find_finite_64, load_64, lower_64},
};
