/* Routing profiles: what the tags of OpenStreetMap mean for one mode of transport. */
#ifndef IMPORT_OSM_PROFILES_H
#define IMPORT_OSM_PROFILES_H

#include "import/opl.h"

typedef enum { PROFILE_CAR, PROFILE_BICYCLE, PROFILE_FOOT, PROFILE_COUNT } OsmProfile;
/* Relative to the order of a way's nodes. */
typedef enum { OSM_FORWARD, OSM_BACKWARD, OSM_DIRECTION_COUNT } OsmDirection;
typedef enum { RESTRICTION_NONE, RESTRICTION_PROHIBITORY, RESTRICTION_MANDATORY } RestrictionKind;

/* In km/h; 0 in a direction that is closed. */
typedef struct {
	float by_direction[OSM_DIRECTION_COUNT];
} WaySpeeds;

const char *profile_get_name(OsmProfile profile);
WaySpeeds profile_evaluate_way(OsmProfile profile, const OsmTags *tags);
/* True if a node with these tags cannot be passed. */
bool profile_is_blocked(OsmProfile profile, const OsmTags *tags);
/* RESTRICTION_NONE unless the relation is a turn restriction that applies to `profile`. */
RestrictionKind profile_evaluate_relation(OsmProfile profile, const OsmTags *tags);

#endif
