/* Detects the format of a tool's input, and reads its documents one at a time. */
#ifndef IMPORT_INPUT_H
#define IMPORT_INPUT_H

#include "grid/raster.h"
#include "import/graph_formats.h"
#include "import/maze_formats.h"
#include "stream/stream.h"

/* The formats that a tool accepts besides the stream. */
typedef enum { INPUT_STREAM = 1, INPUT_MAZE = 2, INPUT_TERRAIN = 4, INPUT_GRAPH = 8 } InputKind;

typedef struct {
	Reader reader;
	InputKind kind;
	const MazeOptions *maze_options; /* NULL for the defaults */
	const GraphOptions *graph_options;
	bool contains_heights; /* terrain holds heights, not costs or classes */
	bool is_stream;
	size_t document_count; /* read so far */
} Input;

Input input_open(const char *path, InputKind kind);
/* False after the last document. Empty input, and input for another tool, are errors. */
bool input_read_document(Input *input, Document *document);
void input_close(Input *input);

/* True for a grid with a header, an image, an .hgt tile or a stream; false for a plain table. */
bool has_raster_signature(Reader *reader);
/* Reads all the input as one grid of numbers, in any raster format, or fails. */
Raster raster_read(Reader *reader);

#endif
