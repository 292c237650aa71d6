#include "render/plot.h"

#include "export/colour.h"
#include "export/formats.h"
#include "export/geometry.h"
#include "export/load_surface.h"
#include "export/sidecars.h"
#include "io/replace.h"
#include "render/extent.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MIN_IMAGE_WIDTH = 16, MAX_IMAGE_WIDTH = 10000, MAX_ANIMATION_WIDTH = 2000 };

/* A format's capabilities. */
enum { MAPS = 1, GRAPHS = 2, SURFACES = 4, IMAGE = 8, ONE_DOCUMENT = 16 };

typedef struct {
	const char *name, *extension;
	unsigned flags;
	/* A picture has `render`, and an export has `export`. */
	void (*render)(Writer *out, PlotData *data, const RenderOptions *options);
	void (*export)(Writer *out, PlotData *data);
	const char *footer;
} Format;

static const Format formats[] = {
	{"text", "txt", MAPS | SURFACES, .render = render_text},
	{"png", "png", MAPS | GRAPHS | SURFACES | IMAGE | ONE_DOCUMENT, .render = render_png},
	{"svg", "svg", MAPS | GRAPHS | SURFACES | IMAGE | ONE_DOCUMENT, .render = render_svg},
	{"geojson", "json", MAPS | GRAPHS, .export = export_geojson, GEOJSON_FOOTER},
	{"gpx", "gpx", MAPS | GRAPHS, .export = export_gpx, GPX_FOOTER},
	{"csv", "csv", MAPS | GRAPHS, .export = export_csv},
	{"asc", "asc", MAPS | SURFACES | ONE_DOCUMENT, .export = export_asc},
	{"tif", "tiff", MAPS | SURFACES | ONE_DOCUMENT, .export = export_tif},
	{"dot", "gv", GRAPHS | SURFACES, .export = export_dot},
};

/* Returns what follows the last dot of the base name, or NULL. */
static char *find_extension(const char *path)
{
	char *dot = path ? strrchr(path, '.') : NULL;
	return dot && !strchr(dot, '/') ? dot + 1 : NULL;
}

static const Format *choose_format(const PlotOptions *options)
{
	const char *name = options->format ? options->format : find_extension(options->output_path);
	if (!name)
		name = options->render.animate ? "png" : "text";
	for (size_t i = 0; i < COUNT(formats); i++)
		if (span_equals_nocase(span_of(name), formats[i].name) ||
		    span_equals_nocase(span_of(name), formats[i].extension))
			return &formats[i];
	fail("invalid format '%s'; expected -f text, png, svg, geojson, gpx, csv, asc, tif or dot",
	     name);
}

static bool is_raster(const Format *format)
{
	return format->export == export_asc || format->export == export_tif;
}

/* A NULL `path` is standard output. */
static bool is_terminal(const char *path)
{
	struct stat file;
	if (!path)
		return isatty(STDOUT_FILENO);
	int fd = !stat(path, &file) && S_ISCHR(file.st_mode) ? open(path, O_WRONLY | O_NOCTTY) : -1;
	bool is_tty = fd >= 0 && isatty(fd);
	if (fd >= 0)
		close(fd);
	return is_tty;
}

static void check_options(const RenderOptions *options, const Format *format, const char *path)
{
	size_t width = options->width;
	int max_width = options->animate ? MAX_ANIMATION_WIDTH : MAX_IMAGE_WIDTH;
	bool has_profile = options->show_profile && format->export != export_csv;
	if ((format->flags & IMAGE || format->export == export_tif) && is_terminal(path))
		fail("cannot write an image to a terminal; use -o FILE.%s", format->extension);
	if (options->animate && format->render != render_png)
		fail("-A makes an animated PNG, but the format is %s", format->name);
	if (format->flags & IMAGE && width &&
	    (width < MIN_IMAGE_WIDTH || width > (size_t)max_width))
		fail("invalid -w value %zu; expected %d to %d pixels for an %s", width,
		     MIN_IMAGE_WIDTH, max_width, options->animate ? "animation" : "image");
	if (!format->render && (options->show_numbers || width || has_profile))
		fail("-n, -p and -w apply only to text, png and svg, not to %s", format->name);
	if (!format->render && options->crop && !is_raster(format))
		fail("-z applies only to text, png, svg, asc and tif, not to %s", format->name);
	if (options->surface && !(format->flags & SURFACES))
		fail("-k applies only to text, png, svg, asc, tif and dot, not to %s",
		     format->name);
}

static void check_document(const PlotData *data, const Format *format)
{
	if (data->map && !(format->flags & MAPS))
		fail_at(data->location,
			"-f dot needs a graph, but the input is a map; keep only its arcs with "
			"grep '^a'");
	if (!data->map && !(format->flags & GRAPHS))
		fail_at(data->location,
			"-f %s needs a map, but the input has no map; for this graph, use %s",
			format->name,
			data->points ? "-o FILE.png, or -f geojson, csv or dot" : "-f dot");
	if (format->flags & IMAGE)
		require_positions(data);
}

static void write_document(Writer *out, PlotData *data, const Format *format,
			   const RenderOptions *options)
{
	const Document *document = data->document;
	/* In an image, more routes than there are colours are shown as traffic. */
	bool is_traffic = format->flags & IMAGE && data->route_count > ROUTE_COLOUR_COUNT &&
			  !options->animate && !options->surface &&
			  !document->answers.distances.heads.count && !document->wave.kind;
	/* Plain text reads a wave from the maze's digits, and needs no surface for it. */
	bool is_plain_wave = format->render == render_text && document->wave.kind &&
			     !options->surface && !options->show_numbers && !options->crop;
	if (options->show_profile)
		resolve_map_unit(data);
	if ((data->profiles_cost = options->profiles_cost))
		load_move_weights(data);
	if (format->flags & SURFACES && !is_plain_wave)
		load_surface(data, is_traffic ? SURFACE_COUNT : options->surface);
	if (options->crop && data->map)
		crop_window(data, format->render != NULL);
	if (format->render)
		format->render(out, data, options);
	else
		format->export(out, data);
	data->file->has_header = true;
	writer_flush(out);
}

/* Returns a copy of `pattern`, with `number` in place of its first %d. */
static char *expand_path(const char *pattern, uint64_t number)
{
	const char *marker = strstr(pattern, "%d");
	if (!marker)
		return copy_text(span_of(pattern));
	size_t size = strlen(pattern) + NUMBER_BYTES;
	char *path = allocate(size, 1);
	snprintf(path, size, "%.*s%" PRIu64 "%s", (int)(marker - pattern), pattern, number,
		 marker + 2);
	return path;
}

/* Writes the footer and, if there is a `pattern`, moves the contents of `out` to that file. */
static void finish_file(Writer *out, OutputFile *file, const Format *format, const char *pattern,
			uint64_t number)
{
	write_text(out, format->footer ? format->footer : "");
	free(file->crs_name);
	*file = (OutputFile){0};
	if (!pattern)
		return;
	char *path = expand_path(pattern, number);
	replace_file(path, out->bytes, out->length);
	free(path);
	out->length = 0;
}

int plot_documents(const PlotOptions *options, Input *input)
{
	const Format *format = choose_format(options);
	const char *path = options->output_path;
	bool is_numbered = path && strstr(path, "%d");
	bool is_file_per_document = is_numbered || format->flags & ONE_DOCUMENT;
	Writer out = path ? (Writer){0} : writer_open_stdout();
	OutputFile file = {0};
	int status = EXIT_OK;
	check_options(&options->render, format, path);
	for (Document document, second; input_read_document(input, &document);
	     document_free(&document)) {
		PlotData data;
		plot_data_init(&data, &document, input->document_count, &file);
		check_document(&data, format);
		if (is_file_per_document && !is_numbered && input_read_document(input, &second))
			fail_at(second.location,
				"the input has a second document, but one %s file holds only one; "
				"use -o NAME%%d.%s to write a file for each",
				format->name, format->extension);
		write_document(&out, &data, format, &options->render);
		if (is_file_per_document)
			finish_file(&out, &file, format, path, data.document_number);
		if (path && is_raster(format)) {
			char *raster_path = expand_path(path, data.document_number);
			update_sidecars(raster_path, map_get_wkt(data.map));
			free(raster_path);
		}
		status = MAX(status, get_plot_status(&data));
		plot_data_free(&data);
	}
	if (!is_file_per_document)
		finish_file(&out, &file, format, path, 0);
	writer_close(&out);
	return status;
}
