#include "import/osm_input.h"
#include "base/utf8.h"

#include "base/temporary.h"
#include "io/writer.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { HEAD_BYTES = 64 };

int open_spool_file(void)
{
	const char *directory = getenv("TMPDIR");
	if (!directory || !*directory)
		directory = "/tmp";
	char *pattern = format_text("%s/pathpipe-XXXXXX", directory);
	int fd = temporary_create_file(pattern);
	if (fd < 0)
		fail("cannot create a temporary file in %s: %s; set TMPDIR to a writable directory",
		     directory, strerror(errno));
	temporary_remove_all();
	free(pattern);
	return fd;
}

void reject_osm_data(SourceLocation location)
{
	fail_at(location, "this is OpenStreetMap data; pipe it through osm2graph first");
}

/* osmium's --input-format, or NULL for OPL. Only the name tells what is compressed. */
static const char *detect_format(Span head, const char *path)
{
	const char *slash = strrchr(path, '/');
	bool is_opl = strstr(slash ? slash : path, ".opl.") != NULL;
	if (span_starts_with(head, "\x1f\x8b"))
		return is_opl ? "opl.gz" : "osm.gz";
	if (span_starts_with(head, "BZh"))
		return is_opl ? "opl.bz2" : "osm.bz2";
	if (span_starts_with(head, "\xff\xe0\x04o5m"))
		return "o5m";
	if (is_osm_pbf(head))
		return "pbf";
	return span_starts_with(utf8_skip_space(head), "<") ? "osm" : NULL;
}

/* Returns a new descriptor for all the reader's input. A pipe is copied to a temporary file. */
static int rewind_input(Reader *reader)
{
	Span block = reader_peek(reader, 1);
	if (lseek(reader->fd, -(off_t)block.length, SEEK_CUR) >= 0) {
		reader_skip(reader, block.length);
		return dup(reader->fd);
	}
	int fd = open_spool_file();
	Writer spool = writer_open(dup(fd), "a temporary file");
	reader_copy_rest(reader, &spool);
	writer_close(&spool);
	lseek(fd, 0, SEEK_SET);
	return fd;
}

/* osmium reads its standard input, so no file name can be taken for an option or a URL. */
static void start_osmium(Reader *reader, const char *format)
{
	const char *const command[] = {"osmium", "cat", "--no-progress",          "-F",
				       format,   "-f",  "opl,add_metadata=false", "-",
				       NULL};
	int input = rewind_input(reader);
	reader->decoder.child = child_start(command, "osmium-tool", input, reader_locate(reader));
	close(input);
	if (reader->is_named)
		close(reader->fd);
	reader->fd = reader->decoder.child.output;
	reader->is_decoding = true;
	reader->is_at_end = false;
}

Reader osm_input_open(const char *path)
{
	Reader reader = reader_open_raw(path);
	Span head = reader_peek(&reader, HEAD_BYTES);
	if (!head.length)
		reader_fail(&reader, "the input is empty");
	const char *format = detect_format(head, reader.name);
	if (format)
		start_osmium(&reader, format);
	return reader;
}
