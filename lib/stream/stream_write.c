/* A document's begin and end, and the order of its parts. */
#include "stream/stream.h"

#include <unistd.h>

static void write_marks(Writer *out, const char *kind, const Vertices *cells)
{
	for (size_t i = 0; i < cells->count; i++)
		stream_write_list(out, kind, NULL, &(Vertices){cells->items + i, 1, 1});
}

void stream_write_verbatim(Writer *out, const ByteBuffer *lines)
{
	bool is_terminal = lines->length && out->name && isatty(out->fd);
	for (Span rest = byte_buffer_get_span(lines); rest.length;) {
		Span line = span_take_until(&rest, '\n');
		if (is_terminal && has_controls(line))
			line = span_of("# a line with control characters is not shown");
		write_span(out, line);
		write_char(out, '\n');
	}
}

static void write_beginning(Writer *out, const Document *document, bool is_last_use)
{
	static const char *const waves[] = {"", "wave full", "wave quick", "wave stopped"};
	write_text(out, "begin pathpipe 1\n");
	stream_write_verbatim(out, &document->unknown_lines);
	for (size_t i = 0; i < document->generator.count; i++) {
		Span word = strings_get(&document->generator, i);
		write_format(out, "%s %.*s%s", i ? "" : "generator", (int)word.length, word.text,
			     i + 1 < document->generator.count ? "" : "\n");
	}
	if (document->factors)
		write_text(out, document->factors == FACTORS_COVER ? "factors cover\n"
								   : "factors edited\n");
	stream_write_map(out, &document->map, is_last_use);
	write_span(out, byte_buffer_get_span(&document->graph.edge_lines));
	write_marks(out, "source", &document->marks.sources);
	write_marks(out, "target", &document->marks.targets);
	if (document->graph.cost_settings.model)
		stream_write_cost_settings(out, document);
	if (document->wave.kind)
		stream_write_list(out, waves[document->wave.kind], NULL, &document->wave.nearest);
}

void stream_begin(Writer *out, const Document *document)
{
	write_beginning(out, document, false);
}

void stream_pass_through(Writer *out, Document *document)
{
	write_beginning(out, document, true);
	stream_end(out);
}

void stream_end(Writer *out)
{
	write_text(out, "end\n");
	writer_flush(out);
}
