/* The shortest-path files of the 9th DIMACS Implementation Challenge. */
#include "import/graph_readers.h"

void read_dimacs(ArcLines *lines)
{
	Reader *reader = lines->table->reader;
	lines->table->separator = ' ';
	lines->kind = "a ";
	uint64_t arc_count = 0, problem_line = 0;
	for (Span line; reader_read_content(reader, "cC#%", &line);) {
		Span rest = line, kind = span_take_word(&rest);
		if (span_equals_nocase(kind, "p") && !problem_line) {
			span_take_word(&rest);
			problem_line = reader->line;
			uint64_t count = reader_parse_uint(reader, span_take_word(&rest),
							   MAX_VERTICES, "the vertex count");
			arc_lines_declare_vertices(lines, 1, (Vertex)count);
			arc_count = reader_parse_uint(reader, span_take_word(&rest), MAX_ARCS,
						      "the arc count");
		} else if (span_equals_nocase(kind, "a") &&
			   fields_split(&lines->table->row, line, ' ')) {
			arc_lines_read(lines);
		} else {
			reader_fail(reader, "expected 'a FROM TO WEIGHT' or a comment, not '%.*s'",
				    SPAN_ARGS(line));
		}
	}
	arc_lines_require_count(lines, arc_count, problem_line);
}
