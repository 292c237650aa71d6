/* A cost curve as a table: a slope and a cost in each row, perhaps under a title and a header. */
#ifndef IMPORT_CURVE_TABLE_H
#define IMPORT_CURVE_TABLE_H

#include "grid/curve.h"

Curve curve_read(const char *path);

#endif
