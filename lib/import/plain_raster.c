/* A raster without a header. Rejects other data that also parses as a matrix of numbers. */
#include "import/raster_readers.h"

#include "table/table.h"

/* In rows such as 1163, each digit may be a cell. */
static void reject_packed_digits(Reader *reader)
{
	enum { MIN_DIGITS = 3, MAX_NUMBER_DIGITS = 18 };
	size_t offset = 0, row_count = 0, width = 0;
	for (Span line;
	     row_count < MAX_TITLE_ROWS && reader_peek_content(reader, "#%", &offset, &line);) {
		if (!span_consists_of(line, DIGITS) || (row_count++ && line.length != width))
			return;
		width = line.length;
	}
	if (width > (row_count > 1 ? MIN_DIGITS - 1 : MAX_NUMBER_DIGITS))
		fail_at((SourceLocation){reader->name, 0},
			"rows of undelimited digits are ambiguous. If each digit is a cell, pipe "
			"the file through sed 's/[0-9]/& /g'. If it is a raster of one column, "
			"append .0 to a value");
}

/* Row counts from which a matrix of three columns may be, and must be, a point list. */
enum { MIN_SCATTERED_POINTS = 16, MAX_NARROW_RASTER_ROWS = 1024 };

/* Counts the distinct tuples in columns `first` to `last` of a three-column matrix. */
static size_t count_distinct(const DecimalArray *values, size_t row_count, size_t first,
			     size_t last)
{
	size_t count = 0;
	for (size_t row = 0; row < row_count; row++) {
		size_t other = 0;
		while (decimals_get(values, 3 * other + first) !=
			       decimals_get(values, 3 * row + first) ||
		       decimals_get(values, 3 * other + last) !=
			       decimals_get(values, 3 * row + last))
			other++;
		count += other == row;
	}
	return count;
}

/* True if the first two columns could be x and y, whatever the order of the rows. */
static bool is_point_list(const Raster *raster)
{
	const DecimalArray *values = &raster->values;
	size_t row_count = raster->row_count;
	if (raster->col_count != 3 || row_count < 4)
		return false;
	if (row_count > MAX_NARROW_RASTER_ROWS)
		return true;
	size_t point_count = count_distinct(values, row_count, 0, 1);
	if (row_count >= MIN_SCATTERED_POINTS)
		return 2 * point_count >= row_count;
	size_t x_count = count_distinct(values, row_count, 0, 0);
	size_t y_count = count_distinct(values, row_count, 1, 1);
	return point_count == row_count && MIN(x_count, y_count) > 1 &&
	       x_count * y_count < 2 * row_count;
}

/* A distance matrix is square, 0 on its diagonal and positive elsewhere. */
static void reject_distance_matrix(const Raster *raster)
{
	const DecimalArray *values = &raster->values;
	if (!raster->contains_heights || raster->row_count != raster->col_count ||
	    raster->row_count < 4)
		return;
	for (size_t i = 0; i < values->count; i++) {
		bool on_diagonal = i % (raster->col_count + 1) == 0;
		if (on_diagonal ? decimals_get(values, i) != 0
				: decimals_get(values, i) <= 0 && !decimals_is_null(values, i))
			return;
	}
	fail_at(raster->location,
		"this is a matrix of distances; pass it directly to dijkstra or floyd. If it is a "
		"raster, add an ESRI header");
}

void read_plain_raster(Reader *reader, Raster *raster)
{
	reject_packed_digits(reader);
	bool has_coordinate_header = read_value_matrix(reader, raster);
	if (raster->georef.is_georeferenced)
		return;
	if (has_coordinate_header || is_point_list(raster))
		fail_at(raster->location,
			"this is a list of x, y and z; expected a raster. If the points lie on a "
			"grid, sort them by y and then x, and run: gdal_translate FILE new.tif. "
			"Interpolate scattered points with gdal_grid. If it is a raster, add an "
			"ESRI header");
	reject_distance_matrix(raster);
}
