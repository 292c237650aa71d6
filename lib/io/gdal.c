#include "io/gdal.h"
#include "base/byte_buffer.h"
#include "base/utf8.h"

#include "base/byte_buffer.h"
#include "base/temporary.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

static const char package[] = "gdal-bin or gdal";

static bool has_magic(Span head, const char *magic, size_t length)
{
	return head.length >= length && !memcmp(head.text, magic, length);
}

GdalFormat gdal_detect_format(Span head)
{
	if (has_magic(head, "II*\0", 4) || has_magic(head, "MM\0*", 4) ||
	    has_magic(head, "II+\0", 4) || has_magic(head, "MM\0+", 4))
		return GDAL_TIFF;
	if (has_magic(head, "SQLite format 3\0", 16))
		return GDAL_GEOPACKAGE;
	if (has_magic(head, "\0\0\x27\x0a\0\0\0\0", 8))
		return GDAL_SHAPEFILE;
	head = utf8_skip_space(head);
	return span_take_prefix(&head, "{") && span_starts_with(utf8_skip_space(head), "\"")
		       ? GDAL_GEOJSON
		       : GDAL_NONE;
}

static bool is_regular_file(const char *path)
{
	struct stat status;
	return !stat(path, &status) && S_ISREG(status.st_mode);
}

GdalFormat gdal_detect_file_format(const char *path)
{
	char head[256];
	int fd =
		path && strcmp(path, "-") != 0 && is_regular_file(path) ? open(path, O_RDONLY) : -1;
	if (fd < 0)
		return GDAL_NONE;
	ssize_t length = pread(fd, head, sizeof head, 0);
	close(fd);
	return gdal_detect_format((Span){head, (size_t)MAX(length, 0)});
}

GdalWorkspace gdal_create_workspace(SourceLocation location)
{
	const char *parent = getenv("TMPDIR");
	if (!parent || *parent != '/' || !strncmp(parent, "/vsi", 4))
		parent = "/tmp";
	char *directory = format_text("%s/pathpipe-XXXXXX", parent);
	temporary_register(directory);
	if (!mkdtemp(directory)) {
		temporary_unregister();
		fail_at(location, "cannot create a directory in %s: %s", parent, strerror(errno));
	}
	return (GdalWorkspace){{directory}, 1, location};
}

const char *gdal_add_file(GdalWorkspace *workspace, const char *name)
{
	char *path = format_text("%s/%s", workspace->paths[0], name);
	temporary_register(path);
	return workspace->paths[workspace->path_count++] = path;
}

Writer gdal_create_file(const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
	if (fd < 0)
		fail("cannot create %s: %s", path, strerror(errno));
	return writer_open(fd, path);
}

void gdal_remove_workspace(GdalWorkspace *workspace)
{
	while (workspace->path_count) {
		char *path = workspace->paths[--workspace->path_count];
		remove(path);
		temporary_unregister();
		free(path);
	}
}

static const char *link_file(GdalWorkspace *workspace, const char *path, const char *name)
{
	const char *link = gdal_add_file(workspace, name);
	char *target = realpath(path, NULL); /* In a child, /dev/stdin would be another file. */
	if (!target || symlink(target, link))
		fail_at(workspace->location, "cannot create %s: %s", link, strerror(errno));
	free(target);
	return link;
}

/* Links the regular file `stem`.`extension`, in either letter case. Returns its link, or NULL. */
static const char *link_sidecar(GdalWorkspace *workspace, Span stem, const char *extension,
				const char *name)
{
	char *path = format_text("%.*s.%s", (int)stem.length, stem.text, extension);
	if (!is_regular_file(path))
		for (char *letter = path + stem.length; *letter; letter++)
			*letter = (char)toupper((unsigned char)*letter);
	const char *link = is_regular_file(path) ? link_file(workspace, path, name) : NULL;
	free(path);
	return link;
}

/*
 * Without an .ovr file, GDAL opens whatever path the OVERVIEW_FILE metadata item names, even if no
 * overview is read. This TIFF of one pixel takes precedence over that item.
 */
static void write_stub_overview(GdalWorkspace *workspace, const char *name)
{
	static const char tiff[] =
		"II*\0\x08\0\0\0\x04\0"
		"\x00\x01\x03\0\1\0\0\0\1\0\0\0" /* ImageWidth */
		"\x01\x01\x03\0\1\0\0\0\1\0\0\0" /* ImageLength */
		"\x11\x01\x04\0\1\0\0\0\1\0\0\0" /* StripOffsets */
		"\x17\x01\x04\0\1\0\0\0\1\0\0\0" /* StripByteCounts */
		"\0\0\0";
	Writer out = gdal_create_file(gdal_add_file(workspace, name));
	write_bytes(&out, tiff, sizeof tiff);
	writer_close(&out);
}

static const char *link_tiff(GdalWorkspace *workspace, const char *path)
{
	link_sidecar(workspace, span_of(path), "aux.xml", "input.tif.aux.xml");
	const char *mask = link_sidecar(workspace, span_of(path), "msk", "input.tif.msk");
	if (mask && gdal_detect_file_format(mask) != GDAL_TIFF)
		fail_at(workspace->location, "its mask, %s.msk, is not a TIFF", path);
	if (mask)
		write_stub_overview(workspace, "input.tif.msk.ovr");
	write_stub_overview(workspace, "input.tif.ovr");
	return link_file(workspace, path, "input.tif");
}

static const char *link_shapefile(GdalWorkspace *workspace, const char *path)
{
	const char *dot = strrchr(path, '.');
	Span stem = {path, dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path)};
	if (!link_sidecar(workspace, stem, "shx", "input.shx"))
		fail_at(workspace->location, "the Shapefile's .shx file is missing");
	link_sidecar(workspace, stem, "dbf", "input.dbf");
	link_sidecar(workspace, stem, "prj", "input.prj");
	link_sidecar(workspace, stem, "cpg", "input.cpg");
	return link_file(workspace, path, "input.shp");
}

const char *gdal_link_input(GdalWorkspace *workspace, const char *path, GdalFormat format)
{
	if (format == GDAL_TIFF)
		return link_tiff(workspace, path);
	if (format == GDAL_SHAPEFILE)
		return link_shapefile(workspace, path);
	return link_file(workspace, path, format == GDAL_GEOJSON ? "input.geojson" : "input.gpkg");
}

void gdal_add_arguments(GdalCommand *command, const char *const *arguments)
{
	while (*arguments)
		command->arguments[command->argument_count++] = *arguments++;
}

void gdal_add_number(GdalCommand *command, double number)
{
	char *text = command->numbers[command->number_count++];
	snprintf(text, sizeof *command->numbers, "%.17g", number);
	GDAL_ADD(command, text);
}

static void set_variable(const char *name, const char *value)
{
	if (value ? setenv(name, value, 1) : unsetenv(name))
		fail("cannot set %s: %s", name, strerror(errno));
}

static void restrict_environment(void)
{
	static const char *const variables[][2] = {
		{"PROJ_NETWORK", "OFF"},
		{"GDAL_HTTP_PROXY", "offline://["},
		{"GDAL_HTTPS_PROXY", "offline://["},
		{"no_proxy", NULL},
		{"NO_PROXY", NULL},
		{"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
		{"GDAL_DRIVER_PATH", "disable"}, /* plugins */
		{"GDAL_SKIP", NULL},
		{"GDAL_DISABLE_READDIR_ON_OPEN", NULL}, /* which would hide the sidecars */
		{"GDAL_PAM_ENABLED", NULL},
		{"CPL_DEBUG", NULL}, /* which would precede the error message */
	};
	for (size_t i = 0; i < COUNT(variables); i++)
		set_variable(variables[i][0], variables[i][1]);
}

static Child start_program(const char *const *arguments, SourceLocation location)
{
	int input_fd = open("/dev/null", O_RDONLY);
	Child child = child_start(arguments, package, input_fd, location);
	close(input_fd);
	return child;
}

/* The drivers that `program` could open a file with, separated by commas. */
static const char *list_drivers(const char *program, SourceLocation location)
{
	static char lists[2][8192]; /* a cache, for rasters and for vectors */
	char *list = lists[!strncmp(program, "ogr", 3)];
	if (*list)
		return list;
	char *output = child_collect_output(
		start_program((const char *[]){program, "--formats", NULL}, location));
	size_t length = 0;
	for (Span rest = span_of(output); rest.length && length < sizeof *lists;) {
		/* Each line is like "  ESRI Shapefile -vector- (rw+v): ESRI Shapefile". */
		Span line = span_take_until(&rest, '\n');
		const char *end = strstr(line.text, " -");
		if (span_starts_with(line, " ") && end && end < line.text + line.length) {
			Span name = span_trim((Span){line.text, (size_t)(end - line.text)});
			length += (size_t)snprintf(list + length, sizeof *lists - length, "%.*s,",
						   SPAN_ARGS(name));
		}
	}
	free(output);
	if (!length || length >= sizeof *lists)
		fail_at(location, "cannot parse the output of %s --formats", program);
	return list;
}

static bool list_contains(const char *list, Span item)
{
	for (Span rest = span_of(list); rest.length;)
		if (span_equals(span_take_until(&rest, ','), item))
			return true;
	return false;
}

/* GDAL has only a deny list, so it is computed from the drivers of the installed version. */
static void restrict_drivers(const GdalCommand *command, SourceLocation location)
{
	ByteBuffer skipped = {0};
	for (Span rest = span_of(list_drivers(command->arguments[0], location)); rest.length;) {
		Span name = span_take_until(&rest, ',');
		if (!list_contains(command->drivers, name))
			byte_buffer_append(&skipped, (Span){name.text, name.length + 1});
	}
	byte_buffer_append_byte(&skipped, '\0');
	set_variable("GDAL_SKIP", skipped.bytes);
	byte_buffer_free(&skipped);
}

Child gdal_start(const GdalCommand *command, SourceLocation location)
{
	restrict_environment();
	if (command->drivers)
		restrict_drivers(command, location);
	Child child = start_program(command->arguments, location);
	child_await_output(&child);
	return child;
}

char *gdal_run(const GdalCommand *command, SourceLocation location)
{
	return child_collect_output(gdal_start(command, location));
}

static FILE *write_points(const GdalPoint *points, size_t count)
{
	FILE *file = tmpfile();
	for (size_t i = 0; file && i < count; i++)
		fprintf(file, "%.17g %.17g\n", points[i].x, points[i].y);
	if (!file || fflush(file) || ferror(file) || lseek(fileno(file), 0, SEEK_SET))
		fail("cannot write a temporary file: %s", strerror(errno));
	return file;
}

bool gdal_transform(const char *source_crs, const char *target_crs, GdalPoint *points, size_t count,
		    const SourceLocation *location)
{
	const char *arguments[] = {"gdaltransform", "-output_xy", "-s_srs", source_crs,
				   "-t_srs",        target_crs,   NULL};
	restrict_environment();
	FILE *input = write_points(points, count);
	char *output = child_collect_output(child_start(arguments, location ? package : NULL,
							fileno(input),
							location ? *location : NO_LOCATION));
	fclose(input);
	if (!output)
		return false;
	Span rest = span_of(output); /* Each line is "X Y" or "transformation failed." */
	for (GdalPoint *point = points; point < points + count; point++) {
		Span line = span_take_until(&rest, '\n');
		if (!parse_real(span_take_word(&line), &point->x) ||
		    !parse_real(span_take_word(&line), &point->y))
			*point = (GdalPoint){NAN, NAN};
	}
	free(output);
	return true;
}
