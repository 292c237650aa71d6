#include "import/classes.h"

#include "table/table.h"

#include <inttypes.h>

#define FACTOR_NAMES "factor cost friction resistance multiplier weight"

/* If a table has both a code and a class, the class is its label. */
static const RoleSet code_roles = {
	KEY_NUMBERS, 2, {{.names = "code value gridcode"}, {.names = FACTOR_NAMES}}};
static const RoleSet class_roles = {
	KEY_NUMBERS, 2, {{.names = "class id classid"}, {.names = FACTOR_NAMES}}};

static CoverClass parse_class(Table *table, const size_t *columns)
{
	CoverClass entry = {decimal_to_double(table_require_number(table, columns[0], "class")),
			    NULL_DECIMAL, table->reader->line};
	Span factor = table->row.items[columns[1]];
	if (is_no_arc_text(factor, span_of("")))
		return entry;
	entry.factor = table_require_number(table, columns[1], "factor");
	if (entry.factor.units <= 0)
		reader_fail(
			table->reader,
			"invalid factor '%.*s'; expected a positive number, or inf for a barrier",
			SPAN_ARGS(factor));
	return entry;
}

static int compare_codes(const void *left, const void *right)
{
	const CoverClass *a = left, *b = right;
	return COMPARE(a->code, b->code);
}

static void sort_classes(ClassTable *classes)
{
	if (!classes->count)
		fail_at((SourceLocation){classes->file, 0},
			"the table is empty; expected rows of a class and a factor");
	qsort(classes->items, classes->count, sizeof *classes->items, compare_codes);
	for (const CoverClass *entry = classes->items + 1; entry < classes->items + classes->count;
	     entry++)
		if (entry[-1].code == entry->code)
			fail_at((SourceLocation){classes->file, MAX(entry[-1].line, entry->line)},
				"class %.15g is already on line %" PRIu64, entry->code,
				MIN(entry[-1].line, entry->line));
}

ClassTable class_table_read(const char *path)
{
	Table table = table_open(path);
	ClassTable classes = {.file = table.reader->name};
	table_skip_header(&table,
			  header_find_pair(&table.preview, ROLE_SETS(&code_roles, &class_roles)));
	while (table_read_row(&table)) {
		table_require_width(&table, MAX(table.header.width, 2));
		APPEND(&classes, parse_class(&table, table.header.key_columns));
	}
	table_close(&table);
	sort_classes(&classes);
	return classes;
}

DecimalArray class_table_apply(const ClassTable *classes, const Raster *codes)
{
	const DecimalArray *values = &codes->values;
	DecimalArray factors = EMPTY_DECIMALS;
	const CoverClass *entry = NULL;
	decimals_reserve(&factors, values->count);
	for (size_t i = 0; i < values->count; i++) {
		if (decimals_is_null(values, i)) {
			decimals_push(&factors, NULL_DECIMAL);
			continue;
		}
		CoverClass key = {.code = decimals_get_real(values, i)};
		if (!entry || entry->code != key.code)
			entry = bsearch(&key, classes->items, classes->count, sizeof key,
					compare_codes);
		if (!entry)
			fail_at((SourceLocation){classes->file, 0},
				"no factor for class %.15g, which %s has at the map's cell %zu,%zu",
				key.code, codes->location.file, i / codes->col_count + 1,
				i % codes->col_count + 1);
		decimals_push(&factors, entry->factor);
	}
	return factors;
}

void class_table_free(ClassTable *classes)
{
	free(classes->items);
	*classes = (ClassTable){0};
}
