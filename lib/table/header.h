/* Finds the header row of any kind of table, and its columns by role. */
#ifndef TABLE_HEADER_H
#define TABLE_HEADER_H

#include "table/preview.h"
#include "table/roles.h"

typedef struct {
	const Span *names; /* in the preview */
	size_t width;      /* 0 if the table has no header */
	SourceLocation location;
	size_t row_count; /* of the preview rows above the data; 0 if the header is a comment */
	char separator;
	const RoleSet *roles;                /* the set that it matched, if any */
	size_t key_columns[MAX_KEY_COLUMNS]; /* the first column with each of those roles */
	bool may_be_data;                    /* it is a first row such as "start end" */
} Header;

#define ROLE_SETS(...) ((const RoleSet *const[]){__VA_ARGS__, NULL})

/*
 * Finds the first row that names all the roles of a set, or else such a comment above the first
 * row. The sets are in order of precedence. Rows above the header are a title: it fails if one
 * could be data.
 */
Header header_find(Preview *preview, const RoleSet *const *role_sets);
/* The same for two columns of numbers. With other names, or none, they are in the roles' order. */
Header header_find_pair(Preview *preview, const RoleSet *const *role_sets);
/* Takes `row` as the header, whatever its names. */
Header header_from_row(const PreviewRow *row, size_t row_count);

/* The first column with `role`, or NO_COLUMN. */
size_t header_find_column(const Header *header, const ColumnRole *role);
size_t header_find_named_column(const Header *header, const char *names);
/* As header_find_column, but it fails with `advice` if a second column has that role. */
size_t header_find_unique_column(const Header *header, const ColumnRole *role, const char *advice);
/* Fails if two columns have the role of a key column. */
void header_require_unique_keys(const Header *header);
/* The column that the user gave by name, or by number from 1 to `column_count`, or else fails. */
size_t header_resolve_column(const Header *header, Span spec, size_t column_count);

#endif
