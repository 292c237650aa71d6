#include "cli/series.h"

#include "base/random.h"
#include "stream/stream.h"

#include <time.h>
#include <unistd.h>

#define MAX_SEED UINT64_C(1000000000000000000)

static uint64_t generate_seed(void)
{
	struct timespec now;
	clock_gettime(CLOCK_REALTIME, &now);
	Random random = {(uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec};
	random.state = random_next(&random) + (uint64_t)getpid();
	return random_next(&random) >> 24; /* short enough for awk to hold exactly */
}

Series series_new(void)
{
	return (Series){.first_seed = generate_seed(), .count = 1};
}

void series_apply_option(Series *series, const Options *options)
{
	if (options->key == 's')
		series->first_seed = options_parse_uint(options, 0, MAX_SEED);
	else
		series->count = options_parse_uint(options, 1, MAX_SEED);
}

void series_write(Series series, Generator *generate, const void *settings)
{
	Writer out = writer_open_stdout();
	for (uint64_t i = 0; i < series.count; i++) {
		Document document = document_new(NO_LOCATION);
		generate(&document, settings, series.first_seed + i);
		stream_pass_through(&out, &document);
		document_free(&document);
	}
	writer_close(&out);
}
