/* A terminal's capabilities, and its ANSI colour sequences. */
#ifndef RENDER_TERMINAL_H
#define RENDER_TERMINAL_H

#include "export/colour.h"
#include "io/writer.h"

typedef struct {
	bool is_tty; /* if false, so are the capabilities, and the size is 0 */
	bool has_colour, has_true_colour, has_half_blocks;
	size_t cols, rows;
	Colour foreground, background; /* as last set */
} Terminal;

Terminal terminal_detect(const Writer *out);
void terminal_set_colours(Terminal *terminal, Writer *out, Colour foreground, Colour background);
/* Restores the default colours. */
void terminal_reset(Terminal *terminal, Writer *out);

#endif
