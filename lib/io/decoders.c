#include "io/decoders.h"

#include "io/gdal.h"

#include <unistd.h>

/* A program that decodes its standard input. */
typedef struct {
	const char *magic; /* the file's first bytes */
	const char *description, *package;
	const char *arguments[3];
} Filter;

static const Filter filters[] = {
	{"\x1f\x8b\x08", "gzipped", "gzip", {"gzip", "-dc"}},
	{"\x89PNG", "a PNG", "netpbm", {"pngtopam", "-alphapam"}},
};

static const Filter *find_filter(Span head)
{
	for (const Filter *filter = filters; filter < filters + COUNT(filters); filter++)
		if (span_starts_with(head, filter->magic))
			return filter;
	return NULL;
}

bool decoder_start(Decoder *decoder, int fd, const char *path)
{
	char bytes[4];
	ssize_t length = pread(fd, bytes, sizeof bytes, 0); /* fails on a pipe, consuming nothing */
	Span head = {bytes, (size_t)MAX(length, 0)};
	SourceLocation location = {path, 0};
	const Filter *filter = find_filter(head);
	if (filter) {
		decoder->child = child_start(filter->arguments, filter->package, fd, location);
	} else if (gdal_detect_format(head) == GDAL_TIFF) {
		decoder->tiff = tiff_describe(path, location);
		decoder->child = tiff_start_decoding(&decoder->tiff, location);
	}
	return filter || decoder->tiff.path;
}

void reject_undecoded_input(Span head, SourceLocation location)
{
	const Filter *filter = find_filter(head);
	if (filter)
		fail_at(location, "this is %s; give the file by name, or pipe it through %s %s",
			filter->description, filter->arguments[0], filter->arguments[1]);
	if (gdal_detect_format(head) == GDAL_TIFF)
		fail_at(location,
			"this is a TIFF, which gdal_translate cannot read from a pipe or "
			"through gzip; give the plain file by name");
}
