#include "cli/options.h"
#include "import/tour.h"
#include "stream/stream.h"

static const Tool tool = {
	.name = "stations2grid",
	.operands = "[FILE]",
	.description =
		"Reads a count of blocked roads, that many roads as I J DIR, and two or more\n"
		"stops. Writes the robot's field as a stream, with a document for each leg.\n"
		"DIR is n, e, s or w from crossing cIJ. A stop is a station from 1 to 12, or a\n"
		"crossing from c00 to c44.",
	.example = "echo '2  2 0 s  2 3 e  10 12' | stations2grid | leewave | leetrace",
};

int main(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	options_next(&options);
	Reader reader = reader_open(options.operands[0]);
	Document document = document_new(NO_LOCATION);
	Vertices stops = {0};
	map_set_maze(&document.map, read_tour(&reader, &stops));
	reader_close(&reader);

	Writer out = writer_open_stdout();
	for (size_t leg = 0; leg + 1 < stops.count; leg++) {
		vertices_copy(&document.marks.sources, &(Vertices){stops.items + leg, 1, 1});
		vertices_copy(&document.marks.targets, &(Vertices){stops.items + leg + 1, 1, 1});
		stream_begin(&out, &document);
		stream_end(&out);
	}
	writer_close(&out);
	vertices_free(&stops);
	document_free(&document);
	return EXIT_OK;
}
