/*
 * OPL, the text format of OpenStreetMap with one object on each line:
 *
 *   n1 Tbarrier=gate x1.52 y42.5
 *   w2 Thighway=primary,name=High%20%Street Nn1,n3
 *   r4 Ttype=restriction,restriction=no_u_turn Mw2@from,n3@via,w2@to
 */
#ifndef IMPORT_OPL_H
#define IMPORT_OPL_H

#include "base/byte_buffer.h"
#include "io/reader.h"

typedef int64_t OsmId;
typedef enum { OSM_NODE = 'n', OSM_WAY = 'w', OSM_RELATION = 'r' } OsmType;

enum { OSM_DECIMALS = 7, OSM_UNITS_PER_DEGREE = 10000000, NO_COORDINATE = INT32_MIN };

/* In units of 10^-OSM_DECIMALS degrees. `x` is NO_COORDINATE if the location is unknown. */
typedef struct {
	int32_t x, y;
} OsmLocation;

#define NO_OSM_LOCATION ((OsmLocation){NO_COORDINATE, NO_COORDINATE})

typedef struct {
	Span key, value;
} OsmTag;

typedef struct {
	OsmTag *items;
	size_t count, capacity;
} OsmTags;

/* A node of a way, which may have a location; or a member of a relation, which has a role. */
typedef struct {
	OsmType type;
	OsmId id;
	OsmLocation location;
	Span role;
} OsmMember;

typedef struct {
	OsmType type;
	OsmId id;
	OsmLocation location;
	OsmTags tags;
	struct {
		OsmMember *items;
		size_t count, capacity;
	} members;
	ByteBuffer unescaped; /* the storage of strings that had escapes */
} OsmObject;

/*
 * Reads the next object that is not deleted into `object`, which is zeroed or was read before.
 * Returns false at the end of the input. Strings are valid until the next call. An escaped control
 * character becomes a blank.
 */
bool opl_read_object(Reader *reader, OsmObject *object);
void osm_object_free(OsmObject *object);

/* The value of the tag KEY:SUBKEY, or of KEY if `subkey` is NULL. Empty if there is no such tag. */
Span osm_find_tag(const OsmTags *tags, const char *key, const char *subkey);

#endif
