/* Recognises unsupported graph formats, so that none is misread as an edge list. */
#include "import/graph_readers.h"
#include "import/osm_input.h"

static bool is_dot_header(Span line, Span next_line)
{
	Span rest = line, head = span_take_until(&rest, '{'), keyword = span_take_word(&head);
	if (span_equals_nocase(keyword, "strict"))
		keyword = span_take_word(&head);
	return span_find_word(keyword, "digraph graph") &&
	       (span_contains(line, '{') || span_starts_with(next_line, "{"));
}

/* A node such as "n1 x1.5 y42", with any other fields between those. */
static bool is_opl_object(Span line)
{
	static const char prefixes[] = "nxy";
	size_t count = 0;
	for (Span word; count < 3 && (word = span_take_word(&line)).length;) {
		bool is_match = *word.text == prefixes[count] && is_number(span_skip(word, 1));
		if (!is_match && !count)
			return false;
		count += is_match;
	}
	return count == 3;
}

/* Returns the name of the format that `line` begins, or NULL. */
static const char *detect_format(Span line, Span next_line)
{
	static const struct {
		const char *prefix, *name;
	} formats[] = {
		{"<graphml", "GraphML"}, {"<gexf", "GEXF"},       {"graph [", "GML"},
		{"*vertices ", "Pajek"}, {"<number of ", "TNTP"}, {"<osm", "OSM"},
	};
	if (span_starts_with_nocase(line,
				    "<?xml")) { /* The root element may follow on the same line. */
		span_take_until(&line, '>');
		line = span_trim(line);
	}
	for (size_t i = 0; i < COUNT(formats); i++)
		if (span_starts_with_nocase(line, formats[i].prefix))
			return formats[i].name;
	if (span_equals_nocase(line, "graph") && span_is(next_line, "["))
		return "GML";
	if (is_opl_object(line))
		return "OSM";
	return is_dot_header(line, next_line) ? "DOT" : NULL;
}

void reject_unsupported_formats(Preview *preview)
{
	const PreviewRow *row;
	for (size_t i = 0; i < MAX_TITLE_ROWS && (row = preview_get_row(preview, i)); i++) {
		const PreviewRow *next = preview_get_row(preview, i + 1);
		const char *format =
			detect_format(row_get_text(row), next ? row_get_text(next) : span_of(""));
		if (!format)
			continue;
		if (!strcmp(format, "OSM"))
			reject_osm_data(row->location);
		const char *zone_advice =
			". Routes must not pass through a node below <FIRST THRU NODE>, so give "
			"each such node separate source and target vertices";
		fail_at(row->location,
			"%s is not supported; export the arcs as CSV with the columns from, to and "
			"weight%s",
			format, strcmp(format, "TNTP") != 0 ? "" : zone_advice);
	}
}
