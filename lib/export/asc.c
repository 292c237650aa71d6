/* A surface as an ESRI ASCII grid. */
#include "export/formats.h"

#include <inttypes.h>

enum { CELLS_PER_PART = 1 << 14, NO_DATA_BYTES = 32 };

typedef struct {
	const PlotData *data;
	char no_data[NO_DATA_BYTES];
	size_t rows_per_part;
} AscEncoder;

/*
 * GDAL reads a grid in 32 bits unless its nodata value needs 64. So that value is outside the range
 * of a float where integers would overflow, and otherwise well below the surface's minimum.
 */
static void choose_no_data(const Surface *surface, char *text)
{
	if (!surface_get_decimals(surface) && (surface->max > INT32_MAX || surface->min < -4e8)) {
		strcpy(text, "-1.0e+39");
		return;
	}
	int64_t no_data = -9999;
	while (surface->min < (double)no_data / 2 && no_data > -MAX_UNITS / 10)
		no_data = no_data * 10 - 9;
	*put_decimal(text, no_data, 0) = '\0';
}

static void write_rows(void *context, unsigned worker, size_t part, Writer *out)
{
	const AscEncoder *encoder = context;
	const Map *map = encoder->data->map;
	const Window window = encoder->data->window;
	/* Local copies, which the stores to `out` cannot alias. */
	Surface surface = *get_output_surface(encoder->data);
	DecimalArray values = EMPTY_DECIMALS;
	if (surface.values) {
		values = *surface.values;
		surface.values = &values;
	}
	size_t first = part * encoder->rows_per_part, no_data_length = strlen(encoder->no_data);
	(void)worker;
	for (size_t row = first; row < MIN(first + encoder->rows_per_part, window.rows); row++) {
		size_t start = (window.top + row) * map->col_count + window.left;
		for (size_t cell = start; cell < start + window.cols; cell++) {
			char *end = writer_reserve(out, NUMBER_BYTES);
			uint32_t entry = surface_get_entry(&surface, cell);
			if (entry)
				end = put_decimal(end, surface_get_units(&surface, entry),
						  values.decimals);
			else if (surface.kind == SURFACE_COUNT &&
				 !map_describe_obstacle(map, (Vertex)cell))
				*end++ = '0';
			else
				end = (char *)memcpy(end, encoder->no_data, NO_DATA_BYTES) +
				      no_data_length;
			*end++ = ' ';
			writer_commit(out, end);
		}
		out->bytes[out->length - 1] = '\n';
	}
}

static void write_header_line(Writer *out, const char *key, double value)
{
	write_format(out, "%s ", key);
	write_real(out, value);
	write_char(out, '\n');
}

static void write_header(Writer *out, const Map *map, Window window, const char *no_data)
{
	double dx = map->georef.dx > 0 ? map->georef.dx : 1;
	double dy = map->georef.dy > 0 ? map->georef.dy : 1;
	write_format(out, "ncols %" PRIu32 "\nnrows %" PRIu32 "\n", window.cols, window.rows);
	write_header_line(out, "xllcorner", map->georef.west + window.left * dx);
	write_header_line(out, "yllcorner",
			  map->georef.south + (map->row_count - window.top - window.rows) * dy);
	write_header_line(out, dx == dy ? "cellsize" : "dx", dx);
	if (dx != dy)
		write_header_line(out, "dy", dy);
	write_format(out, "NODATA_value %s\n", no_data);
}

void export_asc(Writer *out, PlotData *data)
{
	AscEncoder encoder = {data, .rows_per_part = CELLS_PER_PART / data->window.cols + 1};
	size_t part_count = (data->window.rows - 1) / encoder.rows_per_part + 1;
	if (!data->surface.kind)
		fail_at(data->location,
			"the input has no d records to export; run dijkstra -a or "
			"leewave -d first, or count the routes with -k count");
	choose_no_data(get_output_surface(data), encoder.no_data);
	write_header(out, data->map, data->window, encoder.no_data);
	write_parts(out, writer_count_workers(out, part_count / 4), part_count, write_rows,
		    &encoder);
}
