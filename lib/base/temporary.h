/* Temporary paths, which are removed if the tool fails or gets SIGINT, SIGTERM or SIGHUP. */
#ifndef BASE_TEMPORARY_H
#define BASE_TEMPORARY_H

#include <stddef.h>

/* As mkstemp. `pattern` must stay valid while it is registered. */
int temporary_create_file(char *pattern);
/* Registers a file or directory. Paths are removed newest first, and at most 16 are held. */
void temporary_register(const char *path);
/* Unregisters the newest path, and leaves it in place. */
void temporary_unregister(void);
/* Removes all registered paths. It is async-signal-safe. */
void temporary_remove_all(void);

#endif
