#include "import/graph_formats.h"

#include "import/directions.h"
#include "stream/float_digits.h"
#include "stream/stream.h"

/* True for `a FROM TO WEIGHT`. */
static bool is_bare_arc(Span line)
{
	Fields fields = {0};
	bool is_arc = !span_contains_any(line, ",;") && fields_split(&fields, line, ' ') &&
		      fields.count == 4 && span_equals_nocase(span_take_word(&line), "a") &&
		      is_weight_text(fields.items[3], span_of(""));
	fields_free(&fields);
	return is_arc;
}

static bool is_dimacs(Span line)
{
	return span_equals_nocase(span_take_word(&line), "p") &&
	       span_equals_nocase(span_take_word(&line), "sp") && span_take_word(&line).length &&
	       span_take_word(&line).length;
}

bool is_matrix_market_banner(Span line)
{
	return span_take_run(&line, "%").length && span_starts_with_nocase(line, "MatrixMarket");
}

bool is_graph_signature(Span line)
{
	return is_bare_arc(line) || is_dimacs(line) || is_matrix_market_banner(line);
}

/* True for a fraction of 16 or more digits, which only a printed double has. */
static bool has_long_fraction(const DecimalArray *weights)
{
	for (size_t i = 0; i < weights->count; i++) {
		int64_t units = decimals_get(weights, i);
		int decimals = weights->decimals;
		for (; units >= pow10_int(15) && decimals && units % 10 == 0; decimals--)
			units /= 10;
		if (units >= pow10_int(15) && decimals)
			return true;
	}
	return false;
}

/*
 * The last digits of a printed double are noise. Weights that include one keep as many decimals as
 * give the smallest 9 digits, so none moves by more than 5 parts in a billion. With a negative
 * weight all digits stay, since a cycle's sign could depend on them.
 */
static void round_double_noise(DecimalArray *weights)
{
	enum { SIGNIFICANT_DIGITS = 9, MIN_DECIMALS = 6 };
	if (!weights->is_wide || weights->min < 0 || !has_long_fraction(weights))
		return;
	int64_t smallest = find_min_magnitude(weights);
	int decimals = weights->decimals;
	for (; smallest >= pow10_int(SIGNIFICANT_DIGITS) && decimals > MIN_DECIMALS; decimals--)
		smallest /= 10;
	if (decimals < weights->decimals) {
		decimals_round(weights, decimals, true);
		weights->is_rounded = false; /* Only insignificant digits were removed. */
	}
}

static void read_table(ArcLines *lines, const GraphOptions *options, Document *document)
{
	Table *table = lines->table;
	if (!preview_get_row(&table->preview, 0))
		fail_at((SourceLocation){table->reader->name, 0},
			"the input has no arcs; expected at least one");
	if (!options->form)
		reject_unsupported_formats(&table->preview);
	if (!read_line_layer(lines, options, document) && !read_networkx_list(lines, options) &&
	    !read_adjacency_matrix(table, options, lines->arcs))
		read_edge_list(lines, options, document);
}

void read_any_graph(Reader *reader, Span line, const GraphOptions *options, Document *document)
{
	static const GraphOptions defaults;
	options = options ? options : &defaults;
	Arcs *arcs = &document->graph.arcs;
	bool has_columns = options->form || options->from.length || options->weight.length;
	if (has_columns && (is_dimacs(line) || is_matrix_market_banner(line)))
		fail_at(document->location,
			"-f, -c and -w are for tables; DIMACS and Matrix Market have fixed "
			"columns");
	Table table = table_create(reader, 0);
	ArcLines lines = arc_lines_create(arcs, &table, NULL);
	lines.allows_null_weights = true;
	table.preview.no_arc = options->no_arc;
	if (is_bare_arc(line) && !has_columns) {
		if (options->no_arc.length)
			fail_at(document->location, "to use -x on a lines, add -c 2,3 -w 4");
		stream_read_bare(reader, document);
	} else if (is_dimacs(line)) {
		read_dimacs(&lines);
	} else if (is_matrix_market_banner(line)) {
		read_matrix_market(&lines);
	} else {
		read_table(&lines, options, document);
	}
	arc_lines_free(&lines);
	table_close(&table);
	apply_directions(arcs, &NO_DIRECTIONS);
	round_double_noise(&arcs->weights);
	if (!document->graph.form)
		document->graph.form = ARCS_LISTED;
}
