/* What the generators share: -s SEED and -n COUNT ask for a document from each of COUNT seeds. */
#ifndef CLI_SERIES_H
#define CLI_SERIES_H

#include "cli/options.h"
#include "stream/document.h"

typedef struct {
	uint64_t first_seed, count;
} Series;

/* One document, from a seed that differs on each run. */
Series series_new(void);

/* Takes the latest option, which is -s or -n. */
void series_apply_option(Series *series, const Options *options);

/* Fills an empty document. */
typedef void Generator(Document *document, const void *settings, uint64_t seed);

/* Writes the documents to standard output. */
void series_write(Series series, Generator *generate, const void *settings);

#endif
