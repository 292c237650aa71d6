#include "export/sidecars.h"

#include "base/fail.h"
#include "base/memory.h"
#include "io/replace.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static void remove_sidecar(Span stem, const char *suffix)
{
	char *path = format_text("%.*s%s", (int)stem.length, stem.text, suffix);
	if (!access(path, F_OK) && unlink(path))
		fail("cannot remove the stale %s: %s", path, strerror(errno));
	free(path);
}

static void update_prj_file(Span stem, const char *wkt)
{
	char *path = format_text("%.*s.prj", (int)stem.length, stem.text);
	char *shapefile = format_text("%.*s.shp", (int)stem.length, stem.text);
	if (!access(shapefile, F_OK) && !access(path, F_OK)) {
		warn_at(NO_LOCATION,
			"%s belongs to %s and is unchanged, but a GIS will apply it to this grid",
			path, shapefile);
	} else if (wkt) {
		replace_file(path, wkt, strlen(wkt));
	} else {
		remove_sidecar(stem, ".prj");
		remove_sidecar(stem, ".PRJ");
	}
	free(path);
	free(shapefile);
}

void update_sidecars(const char *path, const char *wkt)
{
	const char *extension = strrchr(path, '.');
	if (!extension || strchr(extension, '/'))
		return;
	if (span_equals_nocase(span_of(extension), ".asc"))
		update_prj_file((Span){path, (size_t)(extension - path)}, wkt);
	remove_sidecar(span_of(path), ".aux.xml");
	remove_sidecar(span_of(path), ".ovr");
	remove_sidecar(span_of(path), ".msk");
}
