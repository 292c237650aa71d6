/*
 * The tightest limits of the machine and of this process's control groups, from Linux's /proc and
 * /sys; infinity if no file sets one. Paths start with `root`, which is "" except in tests.
 */
#ifndef BASE_RESOURCE_LIMITS_H
#define BASE_RESOURCE_LIMITS_H

/* In bytes. */
double read_available_memory(const char *root);
/* In cores; it may be fractional. */
double read_cpu_quota(const char *root);

#endif
