/*
 * Narrow buckets hold one or two vertices, so cache misses do not overlap. Wide buckets hold
 * vertices that still improve each other, and are rescanned. No fixed width suits weights of mixed
 * magnitudes, so a search starts at width 1, which rescans nothing, and reviews it periodically: it
 * widens while rounds are small, and narrows when rescans are frequent. Only the explored region
 * counts, so a short query is not slowed by weights that it never meets.
 */
#include "search/bucket_width.h"

#include "base/compiler.h"

enum {
	MIN_PERIOD = 64,
	MAX_PERIOD = 1 << 15,
	FULL_ROUND = 512, /* larger rounds gain nothing */
	NARROW_RATIO = 6, /* scans per rescan */
	WIDEN_RATIO = 24,
};

/* A new width requeues every entry, so a period must be long enough to amortise that. */
uint64_t get_period_length(uint64_t scan_count, uint64_t queue_size)
{
	return MAX(MIN_PERIOD, MIN(scan_count / 2, MAX(MAX_PERIOD, queue_size / 2)));
}

unsigned choose_shift(unsigned shift, PeriodStats period, uint64_t key, uint64_t scan_count)
{
	uint64_t advance = key > period.first_key ? key - period.first_key : 0;
	/* One bucket lasted a whole long period, so the local weights are far below its width. */
	if (!advance && period.scan_count > (uint64_t)2 * FULL_ROUND)
		return shift - MIN(shift, MAX(2, shift / 3));
	if (period.rescan_count * NARROW_RATIO > period.scan_count)
		return shift - MIN(shift, 1);
	/* A round that is small relative to the search so far cannot overshoot a target by much. */
	uint64_t round_size = MIN(FULL_ROUND, scan_count / 8);
	if (period.rescan_count * WIDEN_RATIO > period.scan_count ||
	    period.scan_count * 2 > period.round_count * round_size)
		return shift;
	unsigned ideal_shift = find_highest_bit(advance / (period.scan_count / round_size + 1) + 1);
	unsigned max_shift = find_highest_bit(advance / 4 + 1);
	return MAX(shift, MIN(MAX(shift + 1, ideal_shift), max_shift));
}
