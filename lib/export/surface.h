/* A surface: a value for each vertex that a result covers, such as its cost from the source. */
#ifndef EXPORT_SURFACE_H
#define EXPORT_SURFACE_H

#include "base/decimal_array.h"

#include <math.h>

typedef enum {
	SURFACE_NONE,
	SURFACE_COST,     /* the `d` records */
	SURFACE_STEPS,    /* a wave */
	SURFACE_CORRIDOR, /* the `via` records */
	SURFACE_NEAREST,  /* the number of the nearest site; an entry is 1 plus the site's index */
	SURFACE_COUNT     /* the number of routes through the vertex */
} SurfaceKind;

/*
 * A vertex's entry is 1 plus an index into `values`, or 0 if it has no value. If `values` is NULL,
 * the index is the value. If `entries` is NULL, the index is the vertex.
 */
typedef struct {
	SurfaceKind kind;
	uint32_t *entries;
	const DecimalArray *values;
	double min, max;
} Surface;

static inline Surface surface_wrap(SurfaceKind kind, uint32_t *entries, const DecimalArray *values)
{
	double scale = pow10_real(values->decimals);
	return (Surface){kind, entries, values, (double)values->min / scale,
			 (double)values->max / scale};
}

static inline uint32_t surface_get_entry(const Surface *surface, size_t vertex)
{
	return surface->entries ? surface->entries[vertex] : (uint32_t)vertex + 1;
}

static inline int surface_get_decimals(const Surface *surface)
{
	return surface->values ? surface->values->decimals : 0;
}

/* The value of a nonzero `entry`, in units of 10^-decimals. */
static inline int64_t surface_get_units(const Surface *surface, uint32_t entry)
{
	return surface->values ? decimals_get(surface->values, entry - 1) : (int64_t)entry - 1;
}

/* Returns NAN if `vertex` has no value. */
static inline double surface_get_value(const Surface *surface, size_t vertex)
{
	uint32_t entry = surface->kind ? surface_get_entry(surface, vertex) : 0;
	double scale = pow10_real(surface_get_decimals(surface));
	return entry ? (double)surface_get_units(surface, entry) / scale : NAN;
}

#endif
