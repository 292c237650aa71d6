/* Copies and validates a row of cells in one pass. */
#ifndef MAZE_ROW_H
#define MAZE_ROW_H

#include "base/cpu.h"
#include "base/span.h"

enum { ROW_HAS_DIGITS = 1, ROW_HAS_OTHERS = 2 };

/* Copies `cells`, and returns ROW_HAS_ flags for characters other than WALL and OPEN. */
typedef unsigned RowScanner(char *to, Span cells);
DECLARE_KERNEL(RowScanner, copy_row);

#endif
