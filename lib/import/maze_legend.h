/* The legend of a character maze: which characters are walls, open cells and marks. */
#ifndef IMPORT_MAZE_LEGEND_H
#define IMPORT_MAZE_LEGEND_H

#include "base/byte_buffer.h"
#include "base/utf8.h"
#include "stream/document.h"

typedef struct MazeOptions {
	const char *walls;           /* mazeparse -w, or NULL */
	const char *marks;           /* -m, or NULL */
	bool has_source, has_target; /* -s and -t, which replace the file's marks */
} MazeOptions;

typedef enum { CHAR_INVALID, CHAR_OPEN, CHAR_WALL, CHAR_SOURCE, CHAR_TARGET } Meaning;

/*
 * Each character is encoded as one byte. An ASCII character is its own code; others are numbered
 * from 128 in order of appearance.
 */
enum { ASCII_CODES = 128, CODE_COUNT = 256 };

typedef struct {
	SourceLocation location;
	size_t column; /* one-based; 0 if there is none */
	uint8_t code;
} InvalidCharacter;

typedef struct {
	MazeOptions options;
	Document *document;
	uint8_t meanings[CODE_COUNT];
	bool seen[CODE_COUNT]; /* as a cell */
	char cached_cells[CODE_COUNT];
	char spellings[CODE_COUNT][MAX_UTF8_BYTES + 1];
	unsigned code_count;
	ByteBuffer encoded;
	bool follows_box_row, has_adjacent_box_rows; /* rows with horizontal box-drawing lines */
	InvalidCharacter first_invalid;
} Legend;

/* `options` may be NULL. Fails if they conflict. */
Legend legend_create(const MazeOptions *options, Document *document);
void legend_free(Legend *legend);
/* Fails if -w or -m was given, since they do not apply to this `format`. */
void reject_legend_options(const MazeOptions *options, const char *format, SourceLocation location);

/* Makes 1 the only wall and 0 the only open cell, unless -w or -m overrides them. */
void legend_use_digits(Legend *legend);

/* Returns the codes of `line`, valid until the next call. */
Span legend_encode(Legend *legend, Span line);

static inline Meaning legend_get_meaning(const Legend *legend, char code)
{
	return legend->meanings[(unsigned char)code];
}

typedef struct {
	SourceLocation location;
	size_t first_cell; /* the vertex of the row's first cell */
} RowLocation;

/* The slow path of legend_read_cell. */
char legend_classify_cell(Legend *legend, char code, const RowLocation *row, size_t column,
			  size_t col);

/*
 * Returns WALL or OPEN for the character at the zero-based `column`. If it is a mark, adds the
 * cell `col` of `row` to the document. Records the first invalid character.
 */
static inline char legend_read_cell(Legend *legend, char code, const RowLocation *row,
				    size_t column, size_t col)
{
	char cached = legend->cached_cells[(unsigned char)code];
	return UNLIKELY(!cached) ? legend_classify_cell(legend, code, row, column, col) : cached;
}

/* True if `codes` has an open cell other than a blank. */
bool legend_has_visible_open(const Legend *legend, Span codes);

/* Fails if a character so far was invalid, or the walls are thin lines. */
void legend_check_characters(const Legend *legend);
/* The same after the last row; also fails if the walls or marks are ambiguous. */
void legend_check(const Legend *legend);

#endif
