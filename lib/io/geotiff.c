/* The description is the XML that gdal_translate writes for a VRT. No VRT is ever read. */
#include "io/geotiff.h"

#include "io/gdal.h"

#include <math.h>
#include <stdlib.h>

/* Completes a gdal_translate command with the TIFF as input and a pipe as output. */
static Child start_translation(GdalCommand *command, const char *path, SourceLocation location)
{
	GdalWorkspace workspace = gdal_create_workspace(location);
	GDAL_ADD(command, "-q", "-if", "GTiff", "-oo", "OVERVIEW_LEVEL=NONE",
		 gdal_link_input(&workspace, path, GDAL_TIFF), "/vsistdout/");
	Child child = gdal_start(command, location);
	gdal_remove_workspace(&workspace);
	return child;
}

static char *read_description(const char *path, bool as_float, SourceLocation location)
{
	GdalCommand command = {.drivers = "GTiff,VRT"};
	GDAL_ADD(&command, "gdal_translate", "-of", "VRT");
	if (as_float)
		GDAL_ADD(&command, "-ot", "Float64");
	return child_collect_output(start_translation(&command, path, location));
}

/* The text after the first `marker`, up to `terminator`; empty if there is no such marker. */
static Span find_text(const char *xml, const char *marker, char terminator)
{
	const char *found = strstr(xml, marker);
	Span rest = span_of(found ? found + strlen(marker) : "");
	return span_take_until(&rest, terminator);
}

static double find_number(const char *xml, const char *marker, char terminator, double fallback)
{
	double number;
	return parse_real(find_text(xml, marker, terminator), &number) ? number : fallback;
}

static char *unescape_xml(Span text)
{
	static const char *const entities[] = {"&&amp;", "<&lt;", ">&gt;", "\"&quot;"};
	char *copy = copy_text(text), *end = copy;
	while (text.length) {
		size_t i = 0;
		while (i < COUNT(entities) && !span_starts_with(text, entities[i] + 1))
			i++;
		*end++ = *(i < COUNT(entities) ? entities[i] : text.text);
		text = span_skip(text, i < COUNT(entities) ? strlen(entities[i] + 1) : 1);
	}
	*end = '\0';
	return copy;
}

static void parse_georeferencing(TiffInfo *info, const char *xml, SourceLocation location)
{
	info->col_count = (uint32_t)find_number(xml, "rasterXSize=\"", '"', 0);
	info->row_count = (uint32_t)find_number(xml, "rasterYSize=\"", '"', 0);
	Span terms = find_text(xml, "<GeoTransform>", '<'), crs = find_text(xml, "<SRS", '<');
	info->has_transform = terms.length;
	for (size_t i = 0; info->has_transform && i < COUNT(info->transform); i++)
		if (!parse_real(span_trim(span_take_until(&terms, ',')), &info->transform[i]))
			fail_at(location, "invalid geotransform; expected six finite numbers");
	span_take_until(&crs, '>');
	require_printable(crs, "projection", location);
	info->crs = crs.length ? unescape_xml(crs) : NULL;
}

static void find_mask_band(TiffInfo *info, const char *xml)
{
	const char *alpha = strstr(xml, "<ColorInterp>Alpha");
	unsigned band = 0;
	for (const char *tag = xml; alpha && (tag = strstr(tag, "<VRTRasterBand")) && tag < alpha;
	     tag++)
		band++;
	if (strstr(xml, "<MaskBand>"))
		strcpy(info->mask_band, "mask");
	else if (band > 1)
		snprintf(info->mask_band, sizeof info->mask_band, "%u", band);
}

static void parse_palette(TiffInfo *info, const char *band)
{
	for (; info->palette_size < MAX_PALETTE_SIZE && (band = strstr(band, "<Entry ")); band++) {
		double red = find_number(band, "c1=\"", '"', 0),
		       green = find_number(band, "c2=\"", '"', 0),
		       blue = find_number(band, "c3=\"", '"', 0);
		info->has_colour_palette |= red != green || green != blue;
		info->palette_greys[info->palette_size++] =
			(uint8_t)fmax(0, fmin((red + green + blue + 1) / 3, UINT8_MAX));
	}
}

static void parse_band(TiffInfo *info, const char *band)
{
	info->no_data = find_number(band, "<NoDataValue>", '<', NAN);
	info->scale = find_number(band, "<Scale>", '<', 1);
	info->offset = find_number(band, "<Offset>", '<', 0);
	snprintf(info->unit, sizeof info->unit, "%.*s",
		 SPAN_ARGS(span_trim(find_text(band, "<UnitType>", '<'))));
	info->is_byte = strstr(band, " DataType=\"Byte\"");
	parse_palette(info, band);
}

TiffInfo tiff_describe(const char *path, SourceLocation location)
{
	/* Float64 keeps a nodata value that is out of the band's range, but hides signedness. */
	char *xml = read_description(path, true, location);
	TiffInfo info = {.path = path};
	if (strstr(xml, "<ColorInterp>Green") || strstr(xml, "<ColorInterp>Magenta"))
		fail_at(location,
			"this is a colour image; expected one band of values. If band 1 "
			"holds them, extract it: gdal_translate -b 1 FILE new.tif");
	parse_georeferencing(&info, xml, location);
	find_mask_band(&info, xml);
	char *band_end = strstr(xml, "</VRTRasterBand>");
	if (band_end)
		*band_end = '\0';
	parse_band(&info, xml);
	free(xml);
	if (info.is_byte) {
		xml = read_description(path, false, location);
		info.is_signed_byte = strstr(xml, "<MDI key=\"PIXELTYPE\">SIGNEDBYTE");
		free(xml);
	}
	return info;
}

static Child start_band(const TiffInfo *info, const char *band, SourceLocation location)
{
	GdalCommand command = {.drivers = "GTiff,AAIGrid"};
	GDAL_ADD(&command, "gdal_translate", "-of", "AAIGrid", "-b", band, "-mask", "none",
		 "-a_nodata", "none");
	/* GDAL reverses the rows if dy is positive, as it is in the default geotransform. */
	if (!info->has_transform)
		GDAL_ADD(&command, "-a_ullr", "0", "1", "1", "0");
	return start_translation(&command, info->path, location);
}

Child tiff_start_decoding(const TiffInfo *info, SourceLocation location)
{
	if (info->transform[2] != 0 || info->transform[4] != 0 || info->transform[1] < 0)
		fail_at(location,
			"rotated geotransform is not supported; run gdalwarp -ot Float32 "
			"-dstnodata nan FILE new.tif");
	return start_band(info, "1", location);
}

uint8_t *tiff_read_mask(const TiffInfo *info, SourceLocation location)
{
	if (!*info->mask_band)
		return NULL;
	/* The mask overwrites the text that it is parsed from. */
	char *text = child_collect_output(start_band(info, info->mask_band, location));
	size_t count = 0, cell_count = (size_t)info->row_count * info->col_count;
	for (Span rest = span_of(text); rest.length && count < cell_count;) {
		Span line = span_trim(span_take_until(&rest, '\n'));
		bool is_header = !count && line.length && *line.text > '9';
		for (Span word; !is_header && (word = span_take_word(&line)).length;)
			text[count++] = (char)!(span_is(word, "0") || span_is(word, "0.0"));
	}
	if (count != cell_count)
		fail_at(location, "the mask has %zu cells; expected %zu", count, cell_count);
	return (uint8_t *)text;
}
