/*
 * Runs GDAL's programs; nothing else does. No input can make them use the network or open an
 * unrelated file, because:
 * - they see an input only as a link with a fixed name in a private directory, so no path is an
 *   option, a driver prefix or a virtual path, and only the sidecars that we link exist;
 * - every driver that the command does not need is unregistered;
 * - libcurl is given an invalid proxy, so it fails before it opens a socket, and PROJ is offline.
 */
#ifndef IO_GDAL_H
#define IO_GDAL_H

#include "base/span.h"
#include "io/child.h"
#include "io/writer.h"

#define GDAL_WGS84 "EPSG:4326"

typedef enum { GDAL_NONE, GDAL_TIFF, GDAL_GEOJSON, GDAL_GEOPACKAGE, GDAL_SHAPEFILE } GdalFormat;

/* The format of a file that starts with `head`. */
GdalFormat gdal_detect_format(Span head);
/* The same for a regular file; GDAL_NONE for any other path, which it does not open. */
GdalFormat gdal_detect_file_format(const char *path);

/* A temporary directory. Workspaces must be removed in the reverse order of their creation. */
typedef struct {
	char *paths[10]; /* the directory, then its files */
	size_t path_count;
	SourceLocation location; /* of the user's file, for messages */
} GdalWorkspace;

GdalWorkspace gdal_create_workspace(SourceLocation location);
/* Returns the path for a file called `name`, which is removed with the workspace. */
const char *gdal_add_file(GdalWorkspace *workspace, const char *name);
/* Creates the file at a path from gdal_add_file. */
Writer gdal_create_file(const char *path);
/* Links the file at `path` and its sidecars into the workspace. Returns its name for GDAL. */
const char *gdal_link_input(GdalWorkspace *workspace, const char *path, GdalFormat format);
void gdal_remove_workspace(GdalWorkspace *workspace);

typedef struct {
	/* The comma-separated drivers that it may use; NULL if we wrote all its inputs. */
	const char *drivers;
	const char *arguments[48]; /* NULL-terminated, from the program's name */
	size_t argument_count;
	char numbers[8][32]; /* the text of the numeric arguments */
	size_t number_count;
} GdalCommand;

void gdal_add_arguments(GdalCommand *command, const char *const *arguments);
#define GDAL_ADD(command, ...) gdal_add_arguments(command, (const char *const[]){__VA_ARGS__, NULL})
void gdal_add_number(GdalCommand *command, double number);

/* Each fails, naming the package, if GDAL is not installed. */

/* Returns once the program has opened its inputs, so the workspace can then be removed. */
Child gdal_start(const GdalCommand *command, SourceLocation location);
/* Runs the program to completion, and returns its output. The caller frees it. */
char *gdal_run(const GdalCommand *command, SourceLocation location);

typedef struct {
	double x, y;
} GdalPoint;

/*
 * Transforms points in place between two CRSs, each WKT or a constant of ours. x is the easting or
 * longitude. A point outside the domain becomes NAN. If GDAL is not installed or rejects a CRS, it
 * fails at `location` or, if that is NULL, returns false.
 */
bool gdal_transform(const char *source_crs, const char *target_crs, GdalPoint *points, size_t count,
		    const SourceLocation *location);

#endif
