/* The roles that columns can have, and the column names by which each is recognised. */
#ifndef TABLE_ROLES_H
#define TABLE_ROLES_H

#include "base/span.h"

/*
 * Each list is of lower-case words, separated by blanks. A column name is compared without its
 * letter case, its punctuation and any unit in brackets.
 */
typedef struct {
	const char *names;
	const char *suffixes; /* that may follow a name, as in length_m */
	const char *prefixes; /* one must be the first word, as in from_stop_lon; "*" allows any */
	Span literal;         /* in place of those lists, a name that the user gave */
} ColumnRole;

typedef enum { KEY_IDS, KEY_DEGREES, KEY_XY, KEY_ROW_COL, KEY_NUMBERS, KEY_OTHER } KeyKind;
enum { MAX_KEY_COLUMNS = 4, MAX_NAME_BYTES = 64 };

/* The key columns of a kind of table. A row that names them all is its header. */
typedef struct {
	KeyKind kind;
	size_t count;
	ColumnRole roles[MAX_KEY_COLUMNS];
} RoleSet;

extern const ColumnRole weight_role;
/* One location in each row. */
extern const RoleSet vertex_roles, lon_lat_roles, prefixed_lon_lat_roles, xy_roles,
	prefixed_xy_roles, row_col_roles;
/* Two locations in each row. */
extern const RoleSet from_to_roles, from_to_lon_lat_roles, from_to_xy_roles;

/* The letters and digits of `name` in lower case, up to any bracket. Empty if they do not fit. */
Span normalise_column_name(Span name, char buffer[MAX_NAME_BYTES]);
bool column_has_role(Span name, const ColumnRole *role);
/* The same for a role that has only `names`. */
bool column_is_named(Span name, const char *names);

#endif
