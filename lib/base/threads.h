/* All threads start here. If one cannot be created, the others run its jobs. */
#ifndef BASE_THREADS_H
#define BASE_THREADS_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_THREADS = 256 };

void threads_set_limit(unsigned limit);

/* How many workers to use: at most the limit or the usable cores, and 1 inside a parallel job. */
unsigned count_workers(size_t jobs);

/* Job number `index`, on the thread numbered `worker`, which is below `workers`. */
typedef void Job(void *context, unsigned worker, size_t index);
/* Delivers that job's result, on the same thread. False cancels the jobs that follow. */
typedef bool Delivery(void *context, unsigned worker, size_t index);

void parallel_for(unsigned workers, size_t count, Job *job, void *context);

/* As parallel_for, with a delivery after each job: one at a time, in the order of the indexes. */
void parallel_in_order(unsigned workers, size_t count, Job *job, Delivery *deliver, void *context);

#endif
