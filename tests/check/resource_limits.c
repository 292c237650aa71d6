/*
 * Prints the limit that the tools would use, if ROOT held /proc and /sys.
 * usage: resource_limits memory|cpu ROOT
 */
#include "base/resource_limits.h"

#include <stdio.h>

int main(int argc, char **argv)
{
	return argc != 3 || printf("%.15g\n", (*argv[1] == 'm' ? read_available_memory
							       : read_cpu_quota)(argv[2])) < 0;
}
