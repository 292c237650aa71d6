/* A table of land-cover classes and their cost factors. */
#ifndef IMPORT_CLASSES_H
#define IMPORT_CLASSES_H

#include "grid/raster.h"

typedef struct {
	double code;
	Decimal factor; /* NULL_DECIMAL for a barrier */
	uint64_t line;
} CoverClass;

typedef struct {
	CoverClass *items; /* sorted by code */
	size_t count, capacity;
	const char *file;
} ClassTable;

ClassTable class_table_read(const char *path);
/* The factor for each cell of `codes`; null for a barrier or nodata. Fails on an unlisted code. */
DecimalArray class_table_apply(const ClassTable *classes, const Raster *codes);
void class_table_free(ClassTable *classes);

#endif
