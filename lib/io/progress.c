#include "io/progress.h"

#include "base/clock.h"

#include <stdio.h>
#include <unistd.h>

Progress progress_start(const char *tool)
{
	return (Progress){.tool = tool, .next_time = get_time() + 0.5};
}

void progress_show(Progress *progress, double fraction)
{
	if (fraction >= 1) {
		if (progress->is_shown)
			fputs("\r                    \r", stderr);
		progress->is_shown = false;
	} else if (get_time() >= progress->next_time) {
		progress->next_time = get_time() + 0.1;
		progress->is_shown = isatty(STDERR_FILENO);
		if (progress->is_shown)
			fprintf(stderr, "\r%s: %3.0f%%", progress->tool, 100 * fraction);
	}
}
