/* Lines that are arcs, in any format. */
#ifndef STREAM_ARC_LINES_H
#define STREAM_ARC_LINES_H

#include "base/threads.h"
#include "graph/arcs.h"
#include "stream/rows.h"
#include "table/table.h"

typedef struct {
	size_t from, to, weight; /* `weight` may be NO_COLUMN; so may both others, for vertex 0 */
	size_t count;
} Columns;

/* The columns that state each row's directions, and their values. */
typedef struct {
	DirectionColumns columns;
	ByteBuffer by_row; /* a Direction for each row */
	DecimalArray costs, reverse_costs;
	bool is_weight_cost; /* the weights are the `costs` */
	bool is_directed;    /* no row is mirrored */
} Directions;

#define NO_DIRECTIONS ((Directions){NO_DIRECTION_COLUMNS, .costs = EMPTY_DECIMALS, EMPTY_DECIMALS})

void directions_free(Directions *directions);

typedef struct ArcWorker ArcWorker;

typedef struct {
	Arcs *arcs;
	Table *table;     /* the reader, the separator, and the decimal marks seen */
	const char *kind; /* if not NULL, the letter and the blank that start each line */
	Columns columns;
	bool is_bounded; /* the vertices must be numbers from `lowest` to `highest` */
	Vertex lowest, highest;
	bool has_names; /* a copy of names_are_used, which changes while a worker delivers */
	bool allows_null_weights; /* inf, and the preview's `no_arc`, are kept as nulls */
	Directions directions;
	ArcWorker *workers[MAX_THREADS];
} ArcLines;

/* For lines of `KIND FROM TO WEIGHT`. */
#define LETTERED_COLUMNS ((Columns){1, 2, 3, 4})

ArcLines arc_lines_create(Arcs *arcs, Table *table, const char *kind);

/* Takes the table's latest row as an arc, or fails. */
void arc_lines_add_row(ArcLines *lines);
/* Does that, and then takes the arcs that follow, in bulk. */
void arc_lines_read(ArcLines *lines);
/* Restricts the arcs to the `count` vertices from `first` on that their file declares. */
void arc_lines_declare_vertices(ArcLines *lines, Vertex first, Vertex count);
/* Fails unless as many arcs were read as the file declared on `line`. */
void arc_lines_require_count(const ArcLines *lines, uint64_t count, uint64_t line);
void arc_lines_free(ArcLines *lines);

/* The key of a vertex as a file writes it, so that 7.0 is 7. */
NameKey get_vertex_key(Span text);

#endif
