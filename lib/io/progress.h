/* A percentage on standard error, shown only on a terminal and only once a job has run a while. */
#ifndef IO_PROGRESS_H
#define IO_PROGRESS_H

#include <stdbool.h>

typedef struct {
	const char *tool;
	double next_time;
	bool is_shown;
} Progress;

Progress progress_start(const char *tool);
/* `fraction` is from 0 to 1. At 1, the line is erased. */
void progress_show(Progress *progress, double fraction);

#endif
