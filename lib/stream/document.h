/* The typed contents of one document of the stream. */
#ifndef STREAM_DOCUMENT_H
#define STREAM_DOCUMENT_H

#include "base/string_list.h"
#include "graph/geometry.h"
#include "graph/turn_graph.h"
#include "grid/cost_settings.h"
#include "stream/answers.h"

/* The `source` and `target` records: cells on a map, and otherwise names. */
typedef struct {
	Vertices sources, targets;
	StringList source_names, target_names;
} Marks;

typedef enum { ARCS_NONE, ARCS_LISTED, ARCS_BY_RULE } ArcForm;

/* Release 0.2 wrote the plain sum of the weights. */
typedef enum { CHECKSUM_NONE, CHECKSUM_OF_WEIGHTS, CHECKSUM_OF_ARCS } ChecksumKind;

typedef struct {
	ArcForm form;
	CostSettings cost_settings; /* how the map was priced */
	Arcs arcs;
	Points points;
	EdgeShapes shapes;
	Restrictions restrictions;
	ByteBuffer edge_lines; /* the records of those two, which are written as they were read */
	ChecksumKind checksum_kind;
	uint64_t checksum;
} GraphPart;

/* A quick wave may label just one route. A stopped one was ended by its step limit. */
typedef enum { WAVE_NONE, WAVE_FULL, WAVE_QUICK, WAVE_STOPPED } WaveKind;

typedef struct {
	WaveKind kind;
	bool has_labels;  /* the maze has digits in it */
	Vertices nearest; /* the targets that it reached first */
} WavePart;

/* What, besides length, determines a maze's weights. Such routes cannot be smoothed. */
typedef enum { FACTORS_NONE, FACTORS_COVER, FACTORS_EDITED } Factors;

typedef struct {
	SourceLocation location; /* its first line */
	Map map;                 /* see map_exists */
	Marks marks;
	GraphPart graph;
	WavePart wave;
	Answers answers;
	StringList generator; /* the tool that made the map, then its parameters and values */
	Factors factors;
	ByteBuffer unknown_lines; /* comments and records of unknown kinds, which pass through */
} Document;

Document document_new(SourceLocation location);
void document_free(Document *document);

/* For a graph with points: the metres in a unit of measure_distance, or 0 if that is unknown. */
double document_get_metres_per_unit(const Document *document);
/* Appends the words of `text` to the `generator` record. */
void document_add_parameters(Document *document, Span text);
/* A number from the `generator` record, such as "seed". Empty if there is none. */
Span document_get_parameter(const Document *document, const char *name);

#endif
