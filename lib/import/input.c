#include "import/input.h"

#include "import/netpbm.h"
#include "import/osm_input.h"
#include "import/raster_readers.h"
#include "import/sidecars.h"
#include "import/vector_graph.h"
#include "io/vector_layer.h"
#include "stream/stream.h"
#include "table/table.h"

static void read_terrain(Input *input, void (*read_raster)(Reader *, Raster *), Document *document)
{
	Raster raster = raster_create(document->location);
	raster.contains_heights = input->contains_heights;
	read_raster(&input->reader, &raster);
	read_sidecars(&input->reader, &raster);
	map_set_terrain(&document->map, raster);
}

static _Noreturn void reject_input_kind(const Input *input, InputKind kind)
{
	const char *advice = kind == INPUT_MAZE ? "a maze file; pipe it through mazeparse first"
			     : kind == INPUT_TERRAIN
				     ? "a terrain file; it is for dem2graph, then dijkstra"
				     : "a graph, with no map; it is for dijkstra or floyd";
	if (kind == INPUT_MAZE && input->kind == INPUT_GRAPH)
		advice = "a maze file; pipe it through mazeparse and dem2graph first";
	fail_at((SourceLocation){input->reader.name, 0}, "this is %s", advice);
}

/* Returns false, and consumes nothing, unless the input is an image or an .hgt tile. */
static bool read_binary(Input *input, Document *document)
{
	Reader *reader = &input->reader;
	Span head = reader_peek(reader, 4);
	if (!head.length)
		return false;
	if (!memcmp(head.text, "\0\0\0", MIN(head.length, 3)) &&
	    is_osm_pbf(reader_peek(reader, 16)))
		reject_osm_data(document->location);
	bool is_hgt = has_extension(reader->name, ".hgt"), is_netpbm = is_image(reader);
	if (input->kind == INPUT_GRAPH && is_netpbm) /* P1 and P2 may just be vertices */
		is_netpbm = !is_blank(head.text[2]);
	if (is_hgt && input->kind == INPUT_TERRAIN)
		read_terrain(input, read_hgt, document);
	else if (is_netpbm && input->kind == INPUT_TERRAIN)
		read_terrain(input, read_height_image, document);
	else if (is_netpbm && input->kind == INPUT_MAZE)
		read_image_maze(reader, input->maze_options, document);
	else if (is_hgt || is_netpbm)
		reject_input_kind(input, is_hgt || input->kind == INPUT_GRAPH ? INPUT_TERRAIN
									      : INPUT_MAZE);
	return is_hgt || is_netpbm;
}

/* Returns false, and consumes nothing, unless the input is a vector layer. */
static bool read_vector_input(Input *input, Document *document)
{
	Reader *reader = &input->reader;
	GdalFormat format = gdal_detect_format(reader_peek(reader, 16));
	bool is_file = reader->is_named && is_vector_layer(reader->name);
	if (!is_file && (format == GDAL_NONE || format == GDAL_TIFF))
		return false;
	if (input->kind != INPUT_GRAPH)
		fail_at(document->location,
			"this is a vector layer; it is for graphparse, "
			"dem2graph -x, or dijkstra -O and -D");
	if (!is_file)
		fail_at(document->location,
			"a vector layer must be an uncompressed file, given by name");
	read_vector_graph(reader->name, input->graph_options, document);
	return true;
}

/* Returns the first line that is not a comment, or an empty span. */
static Span peek_first_record(Input *input, bool *is_maze_like)
{
	size_t offset = 0;
	*is_maze_like = true;
	for (Span line; reader_peek_content(&input->reader, "", &offset, &line);) {
		*is_maze_like = *is_maze_like && is_maze_row(line);
		Span rest = line;
		bool is_comment_line =
			*line.text == '#' ? !(input->kind == INPUT_MAZE && *is_maze_like)
					  : (*line.text == '%' && !is_matrix_market_banner(line)) ||
						    span_equals_nocase(span_take_word(&rest), "c");
		if (!is_comment_line)
			return line;
	}
	if (!reader_peek_content(&input->reader, "", &(size_t){0}, &(Span){0}))
		fail_at((SourceLocation){input->reader.name, 0}, "the input is empty");
	return span_of("");
}

static void read_first_document(Input *input, Document *document)
{
	Reader *reader = &input->reader;
	if (read_vector_input(input, document) || read_binary(input, document))
		return;
	bool is_maze_like;
	Span line = peek_first_record(input, &is_maze_like);
	is_maze_like = is_maze_like && (!line.length || span_contains_any(line, "#."));
	bool is_truncated = line.length && !strncmp(line.text, "begin pathpipe", line.length);
	input->is_stream = is_truncated || take_stream_header(&(Span){line.text, line.length});
	if (input->is_stream)
		stream_read(reader, document);
	else if (input->kind != INPUT_GRAPH && is_graph_signature(line) &&
		 !(input->kind == INPUT_MAZE && *line.text == 'A')) /* a maze's source */
		reject_input_kind(input, INPUT_GRAPH);
	else if (input->kind == INPUT_MAZE)
		read_any_maze(reader, line, input->maze_options, document);
	else if (is_maze_like || is_maze_signature(line))
		reject_input_kind(input, INPUT_MAZE);
	else if (input->kind == INPUT_TERRAIN)
		read_terrain(input, is_grid_keyword(line) ? read_ascii_grid : read_plain_raster,
			     document);
	else if (input->kind == INPUT_GRAPH)
		read_any_graph(reader, line, input->graph_options, document);
	else
		fail_at(document->location,
			"this is not a pathpipe stream; a maze goes through mazeparse "
			"first, and roads and stations through stations2grid");
}

Input input_open(const char *path, InputKind kind)
{
	return (Input){.reader = reader_open(path), .kind = kind};
}

bool input_read_document(Input *input, Document *document)
{
	Span line;
	*document = document_new((SourceLocation){input->reader.name, 0});

	if (!input->document_count) {
		read_first_document(input, document);
	} else if (input->is_stream && reader_read_content(&input->reader, "#", &line)) {
		reader_unread(&input->reader);
		stream_read(&input->reader, document);
	} else {
		return false;
	}
	input->document_count++;
	return true;
}

void input_close(Input *input)
{
	reader_close(&input->reader);
}

bool has_raster_signature(Reader *reader)
{
	Span line;
	return is_image(reader) || has_extension(reader->name, ".hgt") ||
	       (reader_peek_content(reader, "#", &(size_t){0}, &line) &&
		(is_grid_keyword(line) || take_stream_header(&line)));
}

Raster raster_read(Reader *reader)
{
	Input input = {.reader = *reader, .kind = INPUT_TERRAIN};
	Document document, extra;
	input_read_document(&input, &document);
	if (!document.map.heights.count || input_read_document(&input, &extra))
		fail_at(document.location, "expected exactly one grid of numbers");
	*reader = input.reader;
	Raster raster = map_take_terrain(&document.map, document.location);
	document_free(&document);
	return raster;
}
