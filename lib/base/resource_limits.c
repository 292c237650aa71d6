#include "base/resource_limits.h"

#include "base/span.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { PATH_BYTES = 4096 };

static FILE *open_file(const char *directory, const char *name)
{
	char path[PATH_BYTES];
	int length = snprintf(path, sizeof path, "%s/%s", directory, name);
	return length < PATH_BYTES ? fopen(path, "r") : NULL;
}

/* Number `index`, from 0, after `key` at the start of a line; `fallback` if absent or negative. */
static double read_number(const char *directory, const char *name, const char *key, int index,
			  double fallback)
{
	FILE *file = open_file(directory, name);
	if (!file)
		return fallback;
	double number = -1;
	for (char line[128]; index >= 0 && fgets(line, sizeof line, file);)
		for (char *start = line + strlen(key), *end;
		     index >= 0 && span_starts_with(span_of(line), key); index--, start = end) {
			number = strtod(start, &end);
			number = end == start ? -1 : number;
		}
	fclose(file);
	return number < 0 ? fallback : number;
}

/* The page cache is reclaimable, except for shared memory and tmpfs. */
static double read_group_memory(const char *directory, bool is_v2)
{
	double limit = read_number(directory, is_v2 ? "memory.max" : "memory.limit_in_bytes", "", 0,
				   INFINITY);
	return fmax(0, limit -
			       read_number(directory, "memory.stat", is_v2 ? "anon " : "total_rss ",
					   0, 0) -
			       read_number(directory, "memory.stat",
					   is_v2 ? "shmem " : "total_shmem ", 0, 0));
}

static double read_group_cpu(const char *directory, bool is_v2)
{
	return read_number(directory, is_v2 ? "cpu.max" : "cpu.cfs_quota_us", "", 0, INFINITY) /
	       read_number(directory, is_v2 ? "cpu.max" : "cpu.cfs_period_us", "", is_v2, 1);
}

/*
 * The minimum over this process's groups and their ancestors. A line of /proc/self/cgroup is
 * ID:CONTROLLERS:GROUP, with no controllers in version 2. A container may see only its own group,
 * as the top directory, so missing directories are skipped.
 */
static double read_group_minimum(const char *root, const char *controller,
				 double (*read_limit)(const char *directory, bool is_v2))
{
	double limit = INFINITY;
	FILE *file = open_file(root, "proc/self/cgroup");
	for (char line[PATH_BYTES], path[PATH_BYTES]; file && fgets(line, sizeof line, file);) {
		Span group = {line, strcspn(line, "\n")};
		span_take_until(&group, ':');
		Span controllers = span_take_until(&group, ':'), unread = controllers;
		bool is_v2 = !controllers.length, applies = is_v2;
		while (unread.length)
			applies |= span_is(span_take_until(&unread, ','), controller);
		int length = snprintf(path, sizeof path, "%s/sys/fs/cgroup/%.*s%.*s", root,
				      SPAN_ARGS(controllers), (int)group.length, group.text);
		if (!applies || !group.length || length >= PATH_BYTES)
			continue;
		char *top = path + length - group.length;
		for (char *end = path + length; end; end = strrchr(top, '/')) {
			*end = '\0';
			limit = fmin(limit, read_limit(path, is_v2));
		}
	}
	if (file)
		fclose(file);
	return limit;
}

double read_available_memory(const char *root)
{
	double kilobytes = read_number(root, "proc/meminfo", "MemAvailable:", 0, INFINITY) +
			   read_number(root, "proc/meminfo", "SwapFree:", 0, 0);
	return fmin(1024 * kilobytes, read_group_minimum(root, "memory", read_group_memory));
}

double read_cpu_quota(const char *root)
{
	return read_group_minimum(root, "cpu", read_group_cpu);
}
