/* Detects the format of a maze file, and reads it into one document. */
#ifndef IMPORT_MAZE_FORMATS_H
#define IMPORT_MAZE_FORMATS_H

#include "import/maze_legend.h"
#include "io/reader.h"

/* `line` is the first line that is not a comment, still unread; it is empty if there is none. */
void read_any_maze(Reader *reader, Span line, const MazeOptions *options, Document *document);
void read_image_maze(Reader *reader, const MazeOptions *options, Document *document);
/* True if `line` can only begin a maze, so that other tools can reject the file early. */
bool is_maze_signature(Span line);
bool is_maze_row(Span line);

#endif
