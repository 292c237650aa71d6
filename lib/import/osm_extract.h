/* The part of an OpenStreetMap file that one profile uses: ways, their nodes, turn restrictions. */
#ifndef IMPORT_OSM_EXTRACT_H
#define IMPORT_OSM_EXTRACT_H

#include "base/string_list.h"
#include "graph/names.h"
#include "import/osm_profiles.h"

typedef struct {
	OsmLocation location; /* NO_OSM_LOCATION if the file lacks the node */
	bool is_blocked;
} OsmNode;

typedef struct {
	size_t start, end; /* its range in `way_nodes` */
	WaySpeeds speeds;
} OsmWay;

typedef enum { ROLE_FROM, ROLE_TO, ROLE_VIA_NODE, ROLE_VIA_WAY, ROLE_COUNT } MemberRole;

typedef struct {
	OsmId id;
	MemberRole role;
} RestrictionMember;

typedef struct {
	size_t start, end; /* its range in `members` */
	RestrictionKind kind;
} OsmRestriction;

typedef struct {
	Names node_ids, way_ids; /* these number `nodes` and `ways` */
	struct {
		OsmNode *items;
		size_t count, capacity;
	} nodes;
	struct {
		OsmWay *items;
		size_t count, capacity;
	} ways;
	Vertices way_nodes;      /* indexes of `nodes` */
	StringList street_names; /* one for each way */
	struct {
		OsmRestriction *items;
		size_t count, capacity;
	} restrictions;
	struct {
		RestrictionMember *items;
		size_t count, capacity;
	} members;
} OsmExtract;

/* Reads OPL, with its objects in any order. Of two ways with one id, the first is used. */
OsmExtract osm_extract_read(Reader *reader, OsmProfile profile);
void osm_extract_free(OsmExtract *extract);

/* The index of `id` in `node_ids` or `way_ids`, or NO_VERTEX. */
Vertex osm_find_id(const Names *ids, OsmId id);

#endif
