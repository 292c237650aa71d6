/* Formats that child processes decode: gzip, PNG and TIFF. */
#ifndef IO_DECODERS_H
#define IO_DECODERS_H

#include "base/span.h"
#include "io/geotiff.h"

typedef struct {
	Child child;
	TiffInfo tiff; /* metadata that the decoded ESRI grid lacks */
} Decoder;

/* If the open file is in such a format, starts the zeroed `decoder` and returns true. */
bool decoder_start(Decoder *decoder, int fd, const char *path);

/* Fails if input that was not decoded starts with the magic number of such a format. */
void reject_undecoded_input(Span head, SourceLocation location);

#endif
