#include "stream/document.h"

#include "stream/wkt.h"

#include <stdlib.h>

Document document_new(SourceLocation location)
{
	return (Document){.location = location,
			  .map = EMPTY_MAP,
			  .graph = {.arcs = EMPTY_ARCS, .points = EMPTY_POINTS},
			  .answers = EMPTY_ANSWERS};
}

void document_free(Document *document)
{
	map_free(&document->map);
	vertices_free(&document->marks.sources);
	vertices_free(&document->marks.targets);
	strings_free(&document->marks.source_names);
	strings_free(&document->marks.target_names);
	arcs_free(&document->graph.arcs);
	points_free(&document->graph.points);
	edge_shapes_free(&document->graph.shapes);
	name_list_free(&document->graph.restrictions.ids);
	vertices_free(&document->graph.restrictions.ends);
	byte_buffer_free(&document->graph.edge_lines);
	vertices_free(&document->wave.nearest);
	answers_free(&document->answers);
	strings_free(&document->generator);
	byte_buffer_free(&document->unknown_lines);
}

double document_get_metres_per_unit(const Document *document)
{
	Georef georef = {0};
	if (document->graph.points.is_geographic)
		return 1;
	WktProjection projection;
	if (document->map.projection &&
	    wkt_parse_projection(span_of(document->map.projection), &projection))
		wkt_parse_georef(span_of(document->map.projection), &georef);
	return georef.unit >= UNIT_METRES && georef_get_scale(&georef).kind == SCALE_UNIFORM
		       ? georef_get_scale(&georef).metres
		       : 0;
}

void document_add_parameters(Document *document, Span text)
{
	for (Span word; (word = span_take_word(&text)).length;)
		strings_add(&document->generator, word, 0);
}

Span document_get_parameter(const Document *document, const char *name)
{
	for (size_t i = 1; i < document->generator.count; i++) {
		Span value = strings_get(&document->generator, i);
		if (span_is(strings_get(&document->generator, i - 1), name) && is_number(value) &&
		    !span_contains(value, ','))
			return value;
	}
	return span_of("");
}
