#include "import/sidecars.h"

#include "base/byte_buffer.h"
#include "import/projection_scale.h"
#include "stream/wkt.h"

#include <stdlib.h>
#include <unistd.h>

static bool has_suffix(Span name, const char *suffix)
{
	return name.length > strlen(suffix) &&
	       span_equals_nocase(span_skip(name, name.length - strlen(suffix)), suffix);
}

static Span strip_gz_suffix(const char *path)
{
	Span name = span_of(path);
	name.length -= has_suffix(name, ".gz") ? strlen(".gz") : 0;
	return name;
}

bool has_extension(const char *path, const char *suffix)
{
	return has_suffix(strip_gz_suffix(path), suffix);
}

/* The path of a file that differs by one of the blank-separated extensions, or NULL. */
static char *find_sidecar(const char *path, const char *extensions)
{
	Span stem = strip_gz_suffix(path), list = span_of(extensions);
	size_t end = stem.length;
	while (end && stem.text[end - 1] != '.' && stem.text[end - 1] != '/')
		end--;
	if (end && stem.text[end - 1] == '.')
		stem.length = end - 1;
	for (Span extension; (extension = span_take_word(&list)).length;) {
		char *name =
			format_text("%.*s%.*s", (int)stem.length, stem.text, SPAN_ARGS(extension));
		if (strcmp(name, path) != 0 && !access(name, F_OK))
			return name;
		free(name);
	}
	return NULL;
}

/* Metres per unit, or 0 if `name` is unknown. */
static double get_unit_metres(Span name)
{
	static const struct {
		const char *names;
		double metres;
	} units[] = {{"m metre metres meter meters", 1},
		     {"ft foot feet", METRES_PER_FOOT},
		     {"ftUS us-ft Foot_US", 1200.0 / 3937},
		     {"mm", 0.001},
		     {"cm", 0.01},
		     {"dm", 0.1},
		     {"km", 1000}};
	for (size_t i = 0; i < COUNT(units); i++)
		if (span_find_word(name, units[i].names))
			return units[i].metres;
	return span_equals_nocase(name, "US survey foot") ? 1200.0 / 3937 : 0;
}

static Unit parse_arcinfo_unit(Span name)
{
	if (span_equals_nocase(name, "dd"))
		return UNIT_EARTH;
	if (get_unit_metres(name) == METRES_PER_FOOT)
		return UNIT_FEET;
	return get_unit_metres(name) == 1 ? UNIT_METRES : UNIT_OTHER;
}

/* GDAL cannot measure these without WKT, so only zones that are defined as true to scale pass. */
static Unit get_arcinfo_default_unit(Span projection)
{
	if (span_find_word(projection, "utm stateplane"))
		return UNIT_METRES;
	return span_equals_nocase(projection, "geographic") ? UNIT_EARTH : UNIT_OTHER;
}

/* Before WKT, ArcInfo wrote lines such as `Projection UTM`, `Units METERS` and `Zunits FEET`. */
static void read_arcinfo_projection(Reader *reader, Georef *georef)
{
	Unit default_unit = UNIT_OTHER, declared_unit = UNIT_UNKNOWN;
	for (Span line; reader_read_content(reader, "#", &line);) {
		Span key = span_take_word(&line), value = span_take_word(&line);
		if (span_equals_nocase(key, "projection"))
			default_unit = get_arcinfo_default_unit(value);
		else if (span_equals_nocase(key, "units"))
			declared_unit = parse_arcinfo_unit(value);
		else if (span_equals_nocase(key, "zunits"))
			georef->vertical_scale = get_unit_metres(value);
	}
	georef->unit = default_unit == UNIT_OTHER || declared_unit == UNIT_UNKNOWN ? default_unit
										   : declared_unit;
}

void raster_set_projection(Raster *raster, char *wkt)
{
	raster->projection = wkt;
	wkt_parse_georef(span_of(wkt), &raster->georef);
}

void read_projection(Reader *reader, Raster *raster)
{
	Span line;
	if (!reader_read_content(reader, "#", &line))
		return;
	reader_unread(reader);
	if (!is_wkt(line)) {
		read_arcinfo_projection(reader, &raster->georef);
		return;
	}
	ByteBuffer wkt = {0};
	for (bool is_past_wkt = false; reader_read_content(reader, "#", &line);) {
		/* In a pipe, the .aux.xml file may follow the WKT on the same line. */
		Span text = is_past_wkt ? span_of("") : span_take_until(&line, '<');
		is_past_wkt = is_past_wkt || line.length;
		byte_buffer_append(&wkt,
				   require_printable(text, "projection", reader_locate(reader)));
	}
	byte_buffer_append_byte(&wkt, '\0');
	raster_set_projection(raster, wkt.bytes);
}

/* Six numbers: a cell's width, two rotation terms, its height, and the first centre. */
static void read_world_file(Reader *reader, Raster *raster)
{
	double terms[6];
	for (size_t i = 0; i < COUNT(terms); i++) {
		Span line;
		if (!reader_read_content(reader, "#", &line) || !parse_real(line, &terms[i]))
			reader_fail(reader,
				    "invalid world file; expected six lines, each a number");
	}
	Georef *georef = &raster->georef;
	georef->is_georeferenced = true;
	georef->dx = terms[0];
	georef->dy = -terms[3];
	georef->west = terms[4] - georef->dx / 2;
	georef->south = terms[5] - georef->dy * (raster->row_count - 0.5);
	if (terms[1] != 0 || terms[2] != 0 || !georef_is_valid(georef))
		fail_at(raster->location,
			"its world file does not have north up; run gdalwarp "
			"-ot Float32 -dstnodata nan FILE new.tif");
}

static void read_sidecar(const char *path, const char *extensions, void (*read)(Reader *, Raster *),
			 Raster *raster)
{
	char *name = find_sidecar(path, extensions);
	if (!name)
		return;
	Reader reader = reader_open(name);
	read(&reader, raster);
	reader_close(&reader);
	free(name);
}

/* Another image's world file may be for cells of another size. */
static const char *get_world_extensions(const Reader *reader)
{
	if (reader->decoder.tiff.path)
		return ".tfw .TFW .tifw .wld";
	return has_extension(reader->name, ".png") ? ".pgw .PGW .pngw .wld" : ".wld";
}

void read_sidecars(const Reader *reader, Raster *raster)
{
	Georef *georef = &raster->georef;
	if (reader->is_named && !georef->is_georeferenced)
		read_sidecar(reader->name, get_world_extensions(reader), read_world_file, raster);
	if (reader->is_named && georef->is_georeferenced && georef->unit == UNIT_UNKNOWN)
		read_sidecar(reader->name, ".prj .PRJ", read_projection, raster);
	if (!georef->is_georeferenced) {
		free(raster->projection);
		raster->projection = NULL;
		*georef = (Georef){.vertical_scale = georef->vertical_scale};
	}
	Span band_unit = span_of(reader->decoder.tiff.unit);
	if (georef->vertical_scale == 0 && band_unit.length) {
		double metres = get_unit_metres(band_unit);
		georef->vertical_scale = metres > 0 ? metres : UNKNOWN_VERTICAL_SCALE;
	}
	measure_projection_scale(raster);
}
