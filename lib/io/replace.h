/* Writing a named file without losing what it held to a failure. */
#ifndef IO_REPLACE_H
#define IO_REPLACE_H

#include <stddef.h>

/*
 * Makes `bytes` the file's contents, keeping its mode, owner and links; symbolic links are
 * followed. What cannot be replaced is written to instead: a pipe, a device, or a stream that is
 * open already.
 */
void replace_file(const char *path, const char *bytes, size_t count);

#endif
