/* The preamble of a character maze: titles, comments and size lines. */
#ifndef IMPORT_MAZE_PREAMBLE_H
#define IMPORT_MAZE_PREAMBLE_H

#include "import/maze_legend.h"
#include "io/reader.h"

/* Separators of cells in a spreadsheet, or in a list printed by a program. */
#define CELL_SEPARATORS " \t,;\"[]{}()"

bool is_cell_separator(const Legend *legend, char code);
/* Looks ahead from `*offset` to the next line that is not just separators; empty at EOF. */
Span peek_cell_line(Reader *reader, size_t *offset);
/* True if the first field is empty, as in a header above named rows. */
bool has_empty_corner(Span line);

/* Statistics of an encoded line, split at CELL_SEPARATORS. */
typedef struct {
	size_t field_count, number_count;
	size_t character_count, max_field_length;
	size_t digit_count, wall_count, invalid_count;
} LineShape;

LineShape measure_line(const Legend *legend, Span codes);

/* True if the non-empty encoded line resembles a title or a size line. */
bool is_preamble_text(const Legend *legend, Span codes);

enum { MAX_SIZES = 16 };

/* The integers in the size lines, which may include others, such as a maze count. */
typedef struct {
	uint64_t numbers[MAX_SIZES];
	size_t count;
	SourceLocation location;
} DeclaredSizes;

/* Consumes the preamble. If `has_hash_comments`, no row of the maze starts with #. */
DeclaredSizes skip_maze_preamble(Reader *reader, const MazeOptions *options,
				 bool has_hash_comments);
/* Fails if sizes were declared and do not match the maze. */
void require_declared_size(const DeclaredSizes *sizes, const Maze *maze);

#endif
