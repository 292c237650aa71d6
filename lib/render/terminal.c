#define _DEFAULT_SOURCE /* TIOCGWINSZ */
#include "render/terminal.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define UNSET UINT32_MAX

static Span get_env(const char *name)
{
	const char *value = getenv(name);
	return span_of(value ? value : "");
}

static size_t get_env_size(const char *name, size_t fallback)
{
	uint64_t size;
	return parse_uint(get_env(name), 10000, &size) && size ? (size_t)size : fallback;
}

static bool is_utf8_locale(void)
{
	bool is_utf8 = setlocale(LC_CTYPE, "") && !strcmp(nl_langinfo(CODESET), "UTF-8");
	setlocale(LC_CTYPE, "C");
	return is_utf8;
}

Terminal terminal_detect(const Writer *out)
{
	Terminal terminal = {
		.is_tty = out->name && isatty(out->fd), .foreground = UNSET, .background = UNSET};
	if (!terminal.is_tty)
		return terminal;
	terminal.has_colour = !get_env("NO_COLOR").length && !span_is(get_env("TERM"), "dumb");
	terminal.has_true_colour = span_is(get_env("COLORTERM"), "truecolor") ||
				   span_is(get_env("COLORTERM"), "24bit");
	terminal.has_half_blocks = terminal.has_colour && is_utf8_locale();
	terminal.cols = get_env_size("COLUMNS", 80);
	terminal.rows = get_env_size("LINES", 24);
#ifdef TIOCGWINSZ
	struct winsize window;
	if (!ioctl(out->fd, TIOCGWINSZ, &window) && window.ws_col && window.ws_row) {
		terminal.cols = window.ws_col;
		terminal.rows = window.ws_row;
	}
#endif
	return terminal;
}

/* The nearest of the 256 standard colours: a cube of six levels, and 24 greys. */
static int find_palette_index(const int *channels)
{
	int cube = 0, cube_error = 0, grey_error = 0;
	int grey = MIN(MAX((channels[0] + channels[1] + channels[2]) / 3 - 3, 0) / 10, 23);
	for (int i = 0; i < 3; i++) {
		int level = channels[i] < 48 ? 0 : MAX((channels[i] - 35) / 40, 1);
		cube = cube * 6 + level;
		cube_error += abs(channels[i] - (level ? 55 + 40 * level : 0));
		grey_error += abs(channels[i] - (8 + 10 * grey));
	}
	return 2 * grey_error < cube_error ? 232 + grey : 16 + cube;
}

static void set_colour(const Terminal *terminal, Writer *out, int code, Colour *current,
		       Colour colour)
{
	const int channels[] = {(int)(colour >> 16), (int)(colour >> 8 & 0xff),
				(int)(colour & 0xff)};
	if (colour != *current && terminal->has_true_colour)
		write_format(out, "\033[%d;2;%d;%d;%dm", code, channels[0], channels[1],
			     channels[2]);
	else if (colour != *current)
		write_format(out, "\033[%d;5;%dm", code, find_palette_index(channels));
	*current = colour;
}

void terminal_set_colours(Terminal *terminal, Writer *out, Colour foreground, Colour background)
{
	set_colour(terminal, out, 38, &terminal->foreground, foreground);
	set_colour(terminal, out, 48, &terminal->background, background);
}

void terminal_reset(Terminal *terminal, Writer *out)
{
	if (terminal->background != UNSET)
		write_text(out, "\033[0m");
	terminal->foreground = terminal->background = UNSET;
}
