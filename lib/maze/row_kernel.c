#include "maze/row.h"

#include "maze/maze.h"

unsigned KERNEL(copy_row)(char *restrict to, Span cells)
{
	const char *restrict from = cells.text;
	unsigned char digits = 0, valid = UINT8_MAX;
	for (size_t i = 0; i < cells.length; i++) { /* No early exit, so that it is vectorized. */
		char cell = to[i] = from[i];
		unsigned char digit = (unsigned char)-((unsigned char)(cell - '0') < 10);
		digits |= digit;
		valid &= (unsigned char)(digit | -(cell == WALL) | -(cell == OPEN));
	}
	return (digits ? ROW_HAS_DIGITS : 0U) | (valid ? 0U : ROW_HAS_OTHERS);
}
