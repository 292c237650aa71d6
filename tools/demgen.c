#include "cli/options.h"
#include "cli/series.h"
#include "grid/diamond_square.h"
#include "io/writer.h"

#include <inttypes.h>

static const Option option_table[] = {
	{'s', "seed", "SEED", "the same seed gives the same map (default: random)"},
	{'n', "count", "COUNT", "write COUNT maps, with seeds SEED, SEED+1, ..."},
	{'r', "roughness", "AMOUNT", "larger is steeper (default: 4 times the size)"},
	{'z', "max-height", "HEIGHT", "heights are from 0 to HEIGHT (default: 99)"},
	{0},
};

static const Tool tool = {
	.name = "demgen",
	.operands = "SIZE",
	.description = "Writes diamond-square terrain as a stream. SIZE is N or ROWSxCOLS.",
	.example = "demgen 33 | dem2graph -A | dijkstra | pathplot",
	.options = option_table,
};

typedef struct {
	Series series;
	uint32_t rows, cols, top;
	double roughness;
} Settings;

static Settings parse_options(int argc, char **argv)
{
	Options options = options_start(&tool, argc, argv);
	Settings settings = {.series = series_new(), .top = 99, .roughness = -1};
	for (int letter; (letter = options_next(&options));) {
		if (letter == 's' || letter == 'n')
			series_apply_option(&settings.series, &options);
		else if (letter == 'r')
			settings.roughness = options_parse_real(&options, 0, 1e15);
		else
			settings.top =
				(uint32_t)options_parse_uint(&options, 0, MAX_GENERATED_HEIGHT);
	}
	options_parse_size(&options, &settings.rows, &settings.cols);
	if (settings.roughness < 0)
		settings.roughness = 4.0 * MAX(settings.rows, settings.cols);
	return settings;
}

static void make_terrain(Document *document, const void *context, uint64_t seed)
{
	const Settings *settings = context;
	document->map.row_count = settings->rows;
	document->map.col_count = settings->cols;
	document->map.heights = diamond_square_generate(settings->rows, settings->cols,
							settings->roughness, settings->top, seed);
	Writer text = {0};
	write_format(&text, "demgen seed %" PRIu64 " roughness ", seed);
	write_real(&text, settings->roughness);
	write_format(&text, " top %" PRIu32, settings->top);
	document_add_parameters(document, (Span){text.bytes, text.length});
	writer_close(&text);
}

int main(int argc, char **argv)
{
	Settings settings = parse_options(argc, argv);
	series_write(settings.series, make_terrain, &settings);
	return EXIT_OK;
}
