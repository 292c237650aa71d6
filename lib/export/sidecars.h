/* The sidecar files of a raster that has just been written. */
#ifndef EXPORT_SIDECARS_H
#define EXPORT_SIDECARS_H

/*
 * Writes NAME.prj for NAME.asc, or removes it if `wkt` is NULL. Removes the sidecars in which GDAL
 * described the previous contents of `path`, as GDAL does when it overwrites a raster.
 */
void update_sidecars(const char *path, const char *wkt);

#endif
