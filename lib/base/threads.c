#undef _XOPEN_SOURCE /* On macOS and the BSDs, it hides the count of cores. */
#define _GNU_SOURCE  /* sched_getaffinity */
#include "base/threads.h"

#include "base/compiler.h"
#include "base/resource_limits.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { STACK_BYTES = 1 << 20, YIELDS_BEFORE_SLEEP = 200 };

typedef struct {
	Job *job;
	Delivery *deliver;
	void *context;
	size_t count;
	atomic_size_t next, delivered;
	atomic_uint workers;
	atomic_bool is_cancelled;
} JobBatch;

/* Threads outlive a call, since starting a thread can take longer than a round of work. */
static struct {
	pthread_mutex_t lock;
	pthread_cond_t change;
	pthread_t *threads;
	unsigned thread_count;
	JobBatch *batch;
	unsigned open_slots;                  /* for more threads in the batch */
	atomic_size_t generation, busy_count; /* batches so far; threads in this one */
	bool is_closing;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .change = PTHREAD_COND_INITIALIZER};

static unsigned thread_limit;
static _Thread_local bool is_in_batch;

void threads_set_limit(unsigned limit)
{
	thread_limit = limit;
}

static unsigned count_usable_cores(void)
{
#if defined __linux__ && defined CPU_COUNT
	cpu_set_t cores;
	if (!sched_getaffinity(0, sizeof cores, &cores))
		return (unsigned)CPU_COUNT(&cores);
#endif
#ifdef _SC_NPROCESSORS_ONLN
	if (sysconf(_SC_NPROCESSORS_ONLN) > 0)
		return (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
#endif
	return 1;
}

unsigned count_workers(size_t jobs)
{
	if (jobs < 2 || is_in_batch)
		return 1;
	if (!thread_limit)
		thread_limit =
			(unsigned)fmin(count_usable_cores(), fmax(1, ceil(read_cpu_quota(""))));
	return (unsigned)MIN(jobs, MIN(thread_limit, MAX_THREADS));
}

/* Returns, with the pool locked, once `*counter == value` is `is_equal`. */
static void wait_until(const atomic_size_t *counter, size_t value, bool is_equal)
{
	/* The change usually comes within microseconds, and waking a thread takes longer. */
	for (int i = 0; i < YIELDS_BEFORE_SLEEP && (*counter == value) != is_equal; i++)
		sched_yield();
	pthread_mutex_lock(&pool.lock);
	while ((*counter == value) != is_equal)
		pthread_cond_wait(&pool.change, &pool.lock);
}

static void add_and_broadcast(atomic_size_t *counter, size_t change)
{
	pthread_mutex_lock(&pool.lock);
	*counter += change;
	pthread_cond_broadcast(&pool.change);
	pthread_mutex_unlock(&pool.lock);
}

static void run_jobs(JobBatch *batch)
{
	unsigned worker = batch->workers++;
	for (size_t index; !batch->is_cancelled && (index = batch->next++) < batch->count;) {
		batch->job(batch->context, worker, index);
		if (!batch->deliver)
			continue;
		wait_until(&batch->delivered, index, true);
		pthread_mutex_unlock(&pool.lock);
		if (!batch->is_cancelled && !batch->deliver(batch->context, worker, index))
			batch->is_cancelled = true;
		add_and_broadcast(&batch->delivered, 1);
	}
}

static void *run_worker(void *unused)
{
	(void)unused;
	is_in_batch = true;
	for (size_t seen = 0;;) {
		wait_until(&pool.generation, seen, false);
		seen = pool.generation;
		bool is_closing = pool.is_closing;
		JobBatch *batch = pool.open_slots ? pool.batch : NULL;
		pool.open_slots -= batch != NULL;
		pool.busy_count += batch != NULL;
		pthread_mutex_unlock(&pool.lock);
		if (is_closing)
			return NULL;
		if (batch) {
			run_jobs(batch);
			add_and_broadcast(&pool.busy_count, (size_t)-1);
		}
	}
}

static void close_pool(void)
{
	pthread_mutex_lock(&pool.lock);
	pool.is_closing = true;
	pthread_mutex_unlock(&pool.lock);
	add_and_broadcast(&pool.generation, 1);
	while (pool.thread_count)
		pthread_join(pool.threads[--pool.thread_count], NULL);
	free(pool.threads);
}

static void start_threads(unsigned count)
{
	pthread_attr_t attributes;
	if (!pool.threads && (pool.threads = malloc(MAX_THREADS * sizeof *pool.threads)))
		atexit(close_pool);
	if (!pool.threads || pool.thread_count >= count || pthread_attr_init(&attributes))
		return;
	pthread_attr_setstacksize(&attributes, STACK_BYTES);
	while (pool.thread_count < count &&
	       !pthread_create(&pool.threads[pool.thread_count], &attributes, run_worker, NULL))
		pool.thread_count++;
	pthread_attr_destroy(&attributes);
}

void parallel_in_order(unsigned workers, size_t count, Job *job, Delivery *deliver, void *context)
{
	JobBatch batch = {.job = job, .deliver = deliver, .context = context, .count = count};
	if (workers < 2) {
		run_jobs(&batch);
		return;
	}
	start_threads(workers - 1);
	pthread_mutex_lock(&pool.lock);
	pool.batch = &batch;
	pool.open_slots = workers - 1;
	pthread_mutex_unlock(&pool.lock);
	add_and_broadcast(&pool.generation, 1);
	is_in_batch = true;
	run_jobs(&batch);
	is_in_batch = false;
	pthread_mutex_lock(&pool.lock);
	pool.open_slots = 0;
	pthread_mutex_unlock(&pool.lock);
	wait_until(&pool.busy_count, 0, true);
	pthread_mutex_unlock(&pool.lock);
}

void parallel_for(unsigned workers, size_t count, Job *job, void *context)
{
	parallel_in_order(workers, count, job, NULL, context);
}
