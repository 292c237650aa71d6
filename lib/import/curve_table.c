#include "import/curve_table.h"

#include "table/table.h"

/* True if one of the blank-separated `words` is in `text`, in either letter case. */
static bool contains_word(Span text, const char *words)
{
	for (size_t start = 0; start < text.length; start++)
		for (size_t end = start + 1; end <= MIN(text.length, start + strlen(words)); end++)
			if (span_find_word((Span){text.text + start, end - start}, words))
				return true;
	return false;
}

/* Fails if the names of the slope and cost columns show other units, or another order. */
static void check_column_names(Span slope, Span cost, SourceLocation location)
{
	if (contains_word(slope, "deg ° % percent pct"))
		fail_at(location,
			"'%.*s': give slopes as rise over run, so 8%% is 0.08 and 45 degrees is 1",
			SPAN_ARGS(slope));
	if (contains_word(cost, "speed velocity"))
		fail_at(location,
			"'%.*s': give the cost of a metre; for a time, that is 1 over the speed",
			SPAN_ARGS(cost));
	if (contains_word(cost, "slope") && !contains_word(slope, "slope"))
		fail_at(location, "the slope must be the first column, and the cost the second");
}

Curve curve_read(const char *path)
{
	static const RoleSet roles = {KEY_NUMBERS, 2, {{.names = "slope"}, {.names = "cost"}}};
	Table table = table_open(path);
	Header header = header_find_pair(&table.preview, ROLE_SETS(&roles));
	const size_t *columns = header.key_columns;
	if (header.width)
		check_column_names(header.names[columns[0]], header.names[columns[1]],
				   header.location);
	table_skip_header(&table, header);
	Curve curve = {0};
	while (table_read_row(&table)) {
		table_require_width(&table, MAX(header.width, 2));
		double slope = decimal_to_double(table_require_number(&table, columns[0], "slope"));
		double cost = decimal_to_double(table_require_number(&table, columns[1], "cost"));
		curve_add(&curve, (CurvePoint){slope, cost}, reader_locate(table.reader));
	}
	if (curve.count < 2)
		fail_at((SourceLocation){table.reader->name, 0},
			"a curve needs two rows or more, each a slope and a cost");
	table_close(&table);
	return curve;
}
