/* Turns a table's rows, each read as one arc, into the arcs that they stand for. */
#ifndef IMPORT_DIRECTIONS_H
#define IMPORT_DIRECTIONS_H

#include "stream/arc_lines.h"

/*
 * True if every two-way row has an opposite two-way row, and the least weight between some pair of
 * vertices depends on the direction. The rows could then be either arcs or edges.
 */
bool are_directions_ambiguous(Arcs *arcs, const Directions *directions);
/* The weights of a row's forward and backward arcs; NULL_DECIMAL for one that does not exist. */
typedef struct {
	Decimal by_direction[2];
} RowWeights;

RowWeights get_row_weights(const Directions *directions, const DecimalArray *weights, size_t row);
/* Replaces each row by those arcs. A vertex that loses all its arcs is kept by a loop. */
void apply_directions(Arcs *arcs, const Directions *directions);

#endif
