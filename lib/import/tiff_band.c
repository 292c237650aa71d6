#include "import/tiff_band.h"

#include "import/maze_readers.h"
#include "import/sidecars.h"

#include <math.h>
#include <stdlib.h>

double tiff_get_raw_no_data(const TiffInfo *info)
{
	if (!info->is_signed_byte)
		return info->no_data;
	if (info->no_data < INT8_MIN || info->no_data > INT8_MAX)
		return NAN;
	return info->no_data < 0 ? info->no_data + 256 : info->no_data;
}

Georef tiff_get_georef(const TiffInfo *info)
{
	const double *terms = info->transform;
	if (!info->has_transform)
		return (Georef){0};
	return (Georef){.is_georeferenced = true,
			.west = terms[0],
			.south = terms[3] + fmin(terms[5], 0) * info->row_count,
			.dx = terms[1],
			.dy = fabs(terms[5])};
}

static Decimal strip_trailing_zeros(Decimal number)
{
	for (; number.decimals && number.units % 10 == 0; number.decimals--)
		number.units /= 10;
	return number;
}

/* Rounds to 15 digits of the larger term, which removes the error of binary arithmetic. */
static Decimal scale_value(const TiffInfo *info, double raw, SourceLocation location)
{
	double product = raw * info->scale, magnitude = fmax(fabs(product), fabs(info->offset));
	if (!(magnitude < 1e18))
		fail_at(location, "with scale %g and offset %g, a value has more than 18 digits",
			info->scale, info->offset);
	int decimals = magnitude > 0 ? (int)fmin(fmax(14 - floor(log10(magnitude)), 0), 30) : 0;
	return strip_trailing_zeros(
		(Decimal){.units = llround((product + info->offset) * pow10_real(decimals)),
			  .decimals = decimals});
}

static void convert_values(const TiffInfo *info, Raster *raster)
{
	bool is_scaled = info->scale != 1 || info->offset != 0;
	uint8_t *mask = tiff_read_mask(info, raster->location);
	if (!mask && !is_scaled && !info->is_signed_byte)
		return;
	DecimalArray raw = raster->values;
	raster->values = EMPTY_DECIMALS;
	decimals_reserve(&raster->values, raw.count);
	for (size_t i = 0; i < raw.count; i++) {
		Decimal value = mask && !mask[i] ? NULL_DECIMAL : decimals_get_number(&raw, i);
		if (info->is_signed_byte && value.units > INT8_MAX)
			value.units -= 256;
		if (is_scaled && value.units != WIDE_NULL)
			value = scale_value(info, decimal_to_double(value), raster->location);
		decimals_push(&raster->values, value);
	}
	raster->values.is_rounded |= raw.is_rounded;
	decimals_free(&raw);
	free(mask);
}

void tiff_apply_description(TiffInfo *info, Raster *raster)
{
	if (raster->row_count != info->row_count || raster->col_count != info->col_count)
		fail_at(raster->location, "the file changed while it was read");
	if (raster->contains_heights && info->has_colour_palette)
		fail_at(raster->location,
			"this image has a colour palette; expected heights. For land cover, use -f "
			"with --classes");
	convert_values(info, raster);
	raster->georef = tiff_get_georef(info);
	if (info->has_transform && !georef_is_valid(&raster->georef))
		fail_at(raster->location, "invalid geotransform; expected a positive cell size");
	free(raster->projection);
	raster->projection = NULL;
	if (info->crs)
		raster_set_projection(raster, info->crs);
	info->crs = NULL;
}

/* A picture has a grey palette, as every bilevel TIFF does, or bytes that are not digits. */
void tiff_threshold_picture(const TiffInfo *info, DecimalArray *values)
{
	bool has_grey_palette = info->palette_size && !info->has_colour_palette;
	if (!info->is_byte || values->decimals || values->min < 0 || values->max > UINT8_MAX ||
	    (!has_grey_palette && (info->palette_size || values->max <= 9)))
		return;
	values->min = 0;
	for (size_t i = 0; i < values->count; i++) {
		int64_t value = decimals_get(values, i);
		if (decimals_is_null(values, i))
			continue;
		double grey = has_grey_palette ? info->palette_greys[value] : (double)value;
		decimals_set(values, i, 1 - grey / UINT8_MAX >= DEFAULT_FREE_THRESH);
	}
	values->max = 1;
}
