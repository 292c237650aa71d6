#include "table/roles.h"

#include <ctype.h>

#define ID_SUFFIXES "node id nodeid vertex name"
#define FROM "from source src origin orig start tail init u v1 node1 vertex1 id1"
#define TO "to target dst dest destination end head term v v2 node2 vertex2 id2"
#define FROM_PREFIXES "from source src origin orig o start pickup"
#define TO_PREFIXES "to target dst dest destination d end dropoff"

#define UNITS "coord coordinate deg degrees dd wgs84 m metres meters km ft"
#define LON "lon lng long longitude", UNITS
#define LAT "lat latitude", UNITS
#define X "x easting", UNITS
#define Y "y northing", UNITS

const ColumnRole weight_role = {
	"weight edgeweight w cost length distance dist time traveltime duration km miles minutes",
	.suffixes = "m km mi ft metres meters miles s sec seconds min minutes h hours weighted"};

const RoleSet vertex_roles = {KEY_IDS, 1, {{"vertex node", .suffixes = "id"}}};
const RoleSet lon_lat_roles = {KEY_DEGREES, 2, {{LON, .prefixes = NULL}, {LAT, .prefixes = NULL}}};
const RoleSet prefixed_lon_lat_roles = {
	KEY_DEGREES, 2, {{LON, .prefixes = "*"}, {LAT, .prefixes = "*"}}};
const RoleSet xy_roles = {KEY_XY, 2, {{X, .prefixes = NULL}, {Y, .prefixes = NULL}}};
const RoleSet prefixed_xy_roles = {KEY_XY, 2, {{X, .prefixes = "*"}, {Y, .prefixes = "*"}}};
const RoleSet row_col_roles = {KEY_ROW_COL, 2, {{.names = "row"}, {.names = "col column"}}};
const RoleSet from_to_roles = {
	KEY_IDS, 2, {{FROM, .suffixes = ID_SUFFIXES}, {TO, .suffixes = ID_SUFFIXES}}};
const RoleSet from_to_lon_lat_roles = {KEY_DEGREES,
				       4,
				       {{LON, .prefixes = FROM_PREFIXES},
					{LAT, .prefixes = FROM_PREFIXES},
					{LON, .prefixes = TO_PREFIXES},
					{LAT, .prefixes = TO_PREFIXES}}};
const RoleSet from_to_xy_roles = {KEY_XY,
				  4,
				  {{X, .prefixes = FROM_PREFIXES},
				   {Y, .prefixes = FROM_PREFIXES},
				   {X, .prefixes = TO_PREFIXES},
				   {Y, .prefixes = TO_PREFIXES}}};

Span normalise_column_name(Span name, char buffer[MAX_NAME_BYTES])
{
	size_t length = 0;
	for (size_t i = 0; i < name.length && name.text[i] != '(' && name.text[i] != '['; i++) {
		unsigned char byte = (unsigned char)name.text[i];
		if (length == MAX_NAME_BYTES)
			return span_of("");
		if (isalnum(byte) || byte >= 0x80)
			buffer[length++] = (char)tolower(byte);
	}
	return (Span){buffer, length};
}

/* True if `name` is one of `names`, perhaps with one of `suffixes`. But uid is not u and id. */
static bool matches_spelling(Span name, const char *names, const char *suffixes)
{
	char buffer[MAX_NAME_BYTES];
	name = normalise_column_name(name, buffer);
	for (size_t length = 1; suffixes && length < name.length; length++) {
		Span stem = {name.text, length};
		if (span_find_word(span_skip(name, length), suffixes) &&
		    span_find_word(stem, names) && !span_find_word(stem, "u v w"))
			return true;
	}
	return span_find_word(name, names);
}

bool column_is_named(Span name, const char *names)
{
	return matches_spelling(name, names, NULL);
}

/* True if a word starts at `index`, after punctuation or at a capital in camel case. */
static bool is_word_start(Span name, size_t index)
{
	unsigned char byte = (unsigned char)name.text[index];
	unsigned char previous = (unsigned char)name.text[index - 1];
	return isalnum(byte) &&
	       (previous < 0x80 && (!isalnum(previous) || (islower(previous) && isupper(byte))));
}

bool column_has_role(Span name, const ColumnRole *role)
{
	if (role->literal.length)
		return span_equals_span_nocase(name, role->literal);
	bool allows_any = role->prefixes && *role->prefixes == '*', has_prefix = allows_any;
	if ((!role->prefixes || allows_any) && matches_spelling(name, role->names, role->suffixes))
		return true;
	for (size_t i = 1; role->prefixes && i < name.length && i < MAX_NAME_BYTES; i++) {
		if (!is_word_start(name, i))
			continue;
		has_prefix = has_prefix || column_is_named((Span){name.text, i}, role->prefixes);
		if (has_prefix && matches_spelling(span_skip(name, i), role->names, role->suffixes))
			return true;
	}
	return false;
}
