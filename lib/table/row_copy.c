#include "table/row_copy.h"

static void append_field(Writer *out, bool is_first, Span text, SourceLocation location)
{
	write_text(out, is_first ? "" : ",");
	write_csv_field(out, require_printable(text, "field", location));
}

void row_copy_begin(RowCopy *copy, Header header)
{
	header.names += copy->first_column;
	header.width -= copy->first_column;
	if (copy->demand_column)
		copy->demand_index =
			copy->first_column +
			header_resolve_column(&header, span_of(copy->demand_column), header.width);
	for (size_t i = 0; copy->keeps_rows && i < header.width; i++)
		append_field(&copy->header, !i, header.names[i], header.location);
}

void row_copy_add(RowCopy *copy, Table *table)
{
	if (copy->demand_column) {
		Decimal demand = table_require_number(table, copy->demand_index, "demand");
		if (demand.units < 0)
			reader_fail(table->reader, "invalid demand '%.*s'; expected 0 or more",
				    SPAN_ARGS(table->row.items[copy->demand_index]));
		APPEND(&copy->demands, decimal_to_double(demand));
	}
	if (!copy->header.length)
		return;
	copy->scratch.length = 0;
	for (size_t i = copy->first_column; i < table->header.width; i++)
		append_field(&copy->scratch, i == copy->first_column, fields_get(&table->row, i),
			     reader_locate(table->reader));
	strings_add(&copy->rows, writer_get_span(&copy->scratch), 0);
}

void row_copy_free(RowCopy *copy)
{
	writer_close(&copy->header);
	strings_free(&copy->rows);
	free(copy->demands.items);
	writer_close(&copy->scratch);
}
