#include "import/layers.h"

#include "import/align.h"
#include "import/input.h"
#include "io/vector_layer.h"

#include <stdlib.h>

static void load_raster(Layer *layer)
{
	Reader reader = reader_open(layer->path);
	layer->raster = raster_read(&reader);
	reader_close(&reader);
}

Layer layer_open(const char *path)
{
	Layer layer = {.path = path, .is_vector = is_vector_layer(path)};
	if (gdal_detect_file_format(path) == GDAL_TIFF)
		layer.tiff = tiff_describe(path, (SourceLocation){path, 0});
	else if (!layer.is_vector)
		load_raster(&layer);
	return layer;
}

Raster *layer_align(Layer *layer, const Map *map)
{
	raster_free(&layer->aligned);
	if (layer->is_vector) {
		layer->aligned = rasterise_vector_layer(layer->path, map);
		return &layer->aligned;
	}
	/* A TIFF without a CRS may have one in a .prj file, which GDAL would not read. */
	if (layer->tiff.crs && tiff_needs_warp(&layer->tiff, map)) {
		layer->aligned = warp_tiff(&layer->tiff, map);
		return &layer->aligned;
	}
	if (!layer->raster.row_count)
		load_raster(layer);
	if (raster_needs_warp(&layer->raster, map)) {
		layer->aligned = warp_raster(&layer->raster, map);
		return &layer->aligned;
	}
	raster_require_match(map, &layer->raster);
	return &layer->raster;
}

void layer_close(Layer *layer)
{
	free(layer->tiff.crs);
	raster_free(&layer->raster);
	raster_free(&layer->aligned);
}

/* Blocks the cells with a value other than 0 if it `is_mask`, and otherwise those with no data. */
static void block_cells(Map *map, const DecimalArray *values, bool is_mask)
{
	if (!map->barrier.row_count)
		map->barrier = maze_create_filled(map->row_count, map->col_count, OPEN);
	for (size_t row = 0, i = 0; row < map->row_count; row++) {
		char *cells = maze_get_row(&map->barrier, row);
		for (size_t col = 0; col < map->col_count; col++, i++)
			if (decimals_is_null(values, i) ? !is_mask
							: is_mask && decimals_get(values, i))
				cells[col] = WALL;
	}
}

void layer_add_barrier(Map *map, Layer *layer)
{
	block_cells(map, &layer_align(layer, map)->values, true);
}

static void set_cover(Map *map, const DecimalArray *factors, SourceLocation location)
{
	if (factors->has_nulls)
		block_cells(map, factors, false);
	decimals_free(&map->cover);
	for (size_t i = 0; i < factors->count; i++) {
		Decimal factor = {.units = decimals_get(factors, i), .decimals = factors->decimals};
		if (!decimals_is_null(factors, i) && factor.units <= 0)
			fail_at(location,
				"cell %zu,%zu is %g, but a factor must be positive; use no data "
				"for a barrier, or --classes for codes",
				i / map->col_count + 1, i % map->col_count + 1,
				decimal_to_double(factor));
		decimals_push(&map->cover,
			      decimals_is_null(factors, i) ? (Decimal){.units = 1} : factor);
	}
}

void layer_add_cover(Map *map, Layer *layer, const ClassTable *classes)
{
	if (layer->is_vector)
		fail_at((SourceLocation){layer->path, 0},
			"-f takes a raster, not a vector layer; convert it: gdal_rasterize -a "
			"FIELD -tr SIZE SIZE FILE new.tif");
	const Raster *raster = layer_align(layer, map);
	DecimalArray factors = classes->count ? class_table_apply(classes, raster) : EMPTY_DECIMALS;
	set_cover(map, classes->count ? &factors : &raster->values, raster->location);
	decimals_free(&factors);
}
