/* The bulk parsers' inner loops: whole lines of plain numbers. */
#ifndef IO_SCAN_H
#define IO_SCAN_H

#include "base/cpu.h"
#include "graph/arcs.h"

/* Lines of `[LETTER ]FROM TO[ WEIGHT]`, with one separator between the fields. */
typedef struct {
	char letter; /* 0 for none */
	char separator;
	bool is_weighted;
	Vertex min_vertex, max_vertex;
} ArcSyntax;

/* Lines of `[LETTER ]VALUE VALUE ...`. */
typedef struct {
	char letter;
	char separator; /* a blank stands for any run of blanks and tabs */
	size_t width;   /* values per line, or 0 for any number */
	float no_data;  /* NAN for none */
} GridSyntax;

/* Each stops at the first mismatched line, adds to `*line_count`, and returns the bytes parsed. */
typedef size_t ArcScan(const ArcSyntax *syntax, Span text, ArcBatch *batch, uint64_t *line_count);
typedef size_t GridScan(const GridSyntax *syntax, Span text, DecimalArray *values,
			uint64_t *line_count);

DECLARE_KERNEL(ArcScan, scan_arcs);
DECLARE_KERNEL(GridScan, scan_grid);

#endif
