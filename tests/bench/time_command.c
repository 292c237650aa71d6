/*
 * Runs a shell command. Prints its seconds, and its largest process's megabytes, on
 * standard error.
 */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

int main(int argc, char **argv)
{
	struct timespec start, end;
	struct rusage usage;
	clock_gettime(CLOCK_MONOTONIC, &start);
	int status = argc == 2 ? system(argv[1]) : 1;
	clock_gettime(CLOCK_MONOTONIC, &end);
	getrusage(RUSAGE_CHILDREN, &usage);
	fprintf(stderr, "%.3f %ld\n",
		(double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9,
		usage.ru_maxrss / 1024);
	return status != 0;
}
