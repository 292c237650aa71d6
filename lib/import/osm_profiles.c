/* The tables come first. osm2graph(1) documents them. */
#include "import/osm_profiles.h"

#include "base/decimal.h"

#include <math.h>

static const struct {
	const char *name;
	const char
		*modes[4]; /* the access keys below `access`, most specific first; ended by NULL */
} profiles[PROFILE_COUNT] = {
	[PROFILE_CAR] = {"car", {"motorcar", "motor_vehicle", "vehicle"}},
	[PROFILE_BICYCLE] = {"bicycle", {"bicycle", "vehicle"}},
	[PROFILE_FOOT] = {"foot", {"foot"}},
};

/* Who may use a class of way. */
typedef enum {
	NEVER,
	IF_MODE,   /* the class excludes the mode, so only a mode's own key opens it */
	IF_TAGGED, /* the general `access` key opens it too */
	OPEN,      /* unless a tag closes it */
} DefaultAccess;

typedef struct {
	const char *key, *value; /* a NULL value matches any */
	struct {
		DefaultAccess access;
		float speed; /* km/h */
	} by_profile[PROFILE_COUNT];
} WayClass;

enum { WALKING_SPEED = 5, MAX_SPEED_FACTOR = 2 };

/* clang-format off */
/* The first row that matches applies. */
static const WayClass way_classes[] = {
	/*                              car               bicycle          foot */
	{"highway", "motorway",       {{OPEN,      110}, {IF_MODE,   18}, {IF_MODE,   5}}},
	{"highway", "motorway_link",  {{OPEN,       60}, {IF_MODE,   18}, {IF_MODE,   5}}},
	{"highway", "trunk",          {{OPEN,       90}, {OPEN,      18}, {OPEN,      5}}},
	{"highway", "trunk_link",     {{OPEN,       50}, {OPEN,      18}, {OPEN,      5}}},
	{"highway", "primary",        {{OPEN,       70}, {OPEN,      18}, {OPEN,      5}}},
	{"highway", "primary_link",   {{OPEN,       40}, {OPEN,      18}, {OPEN,      5}}},
	{"highway", "secondary",      {{OPEN,       60}, {OPEN,      18}, {OPEN,      5}}},
	{"highway", "secondary_link", {{OPEN,       40}, {OPEN,      18}, {OPEN,      5}}},
	{"highway", "tertiary",       {{OPEN,       50}, {OPEN,      18}, {OPEN,      5}}},
	{"highway", "tertiary_link",  {{OPEN,       30}, {OPEN,      18}, {OPEN,      5}}},
	{"highway", "unclassified",   {{OPEN,       40}, {OPEN,      16}, {OPEN,      5}}},
	{"highway", "residential",    {{OPEN,       30}, {OPEN,      16}, {OPEN,      5}}},
	{"highway", "road",           {{OPEN,       30}, {OPEN,      16}, {OPEN,      5}}},
	{"highway", "service",        {{OPEN,       15}, {OPEN,      14}, {OPEN,      5}}},
	{"highway", "living_street",  {{OPEN,       10}, {OPEN,      10}, {OPEN,      5}}},
	{"highway", "track",          {{IF_TAGGED,  15}, {OPEN,      12}, {OPEN,      5}}},
	{"highway", "path",           {{IF_MODE,    10}, {OPEN,      12}, {OPEN,      5}}},
	{"highway", "cycleway",       {{IF_MODE,    10}, {OPEN,      18}, {IF_MODE,   5}}},
	{"highway", "bridleway",      {{IF_MODE,    10}, {IF_MODE,   10}, {IF_MODE,   5}}},
	{"highway", "footway",        {{IF_MODE,    10}, {IF_MODE,   10}, {OPEN,      5}}},
	{"highway", "pedestrian",     {{IF_MODE,    10}, {IF_MODE,   10}, {OPEN,      5}}},
	{"highway", "platform",       {{NEVER,       0}, {IF_MODE,   10}, {OPEN,      5}}},
	{"highway", "corridor",       {{NEVER,       0}, {IF_MODE,   10}, {OPEN,      5}}},
	{"highway", "steps",          {{NEVER,       0}, {IF_MODE,    2}, {OPEN,      3}}},
	{"highway", "elevator",       {{NEVER,       0}, {IF_MODE,    2}, {OPEN,      3}}},
	{"highway", "busway",         {{IF_MODE,    30}, {IF_MODE,   16}, {IF_MODE,   5}}},
	{"highway", "bus_guideway",   {{NEVER,       0}, {IF_MODE,   16}, {IF_MODE,   5}}},
	{"highway", "raceway",        {{NEVER,       0}, {IF_MODE,   16}, {IF_MODE,   5}}},
	{"highway", "escape",         {{NEVER,       0}, {IF_MODE,   10}, {IF_MODE,   5}}},
	{"highway", "via_ferrata",    {{NEVER,       0}, {NEVER,      0}, {IF_MODE,   1}}},
	{"route",   "ferry",          {{IF_TAGGED,  15}, {IF_TAGGED, 15}, {OPEN,     15}}},
	{"route",   "shuttle_train",  {{IF_TAGGED,  50}, {IF_MODE,   50}, {IF_MODE,  50}}},
	{"highway", "construction",   {{NEVER,       0}}},
	{"highway", "proposed",       {{NEVER,       0}}},
	{"highway", "planned",        {{NEVER,       0}}},
	{"highway", "disused",        {{NEVER,       0}}},
	{"highway", "abandoned",      {{NEVER,       0}}},
	{"highway", "razed",          {{NEVER,       0}}},
	{"highway", "no",             {{NEVER,       0}}},
	{"highway", "services",       {{NEVER,       0}}},
	{"highway", "rest_area",      {{NEVER,       0}}},
	{"highway", NULL,             {{IF_TAGGED,  10}, {IF_TAGGED, 10}, {IF_TAGGED, 5}}},
	{"man_made", "pier",          {{IF_MODE,    10}, {IF_MODE,   10}, {OPEN,      5}}},
	{"railway", "platform",       {{NEVER,       0}, {IF_MODE,   10}, {OPEN,      5}}},
};

/* The barriers that each profile can pass if no access tag applies. Any other barrier blocks. */
static const char *const passable_barriers[PROFILE_COUNT] = {
	[PROFILE_CAR] =
		"no;entrance;arch;gate;lift_gate;swing_gate;sliding_gate;bump_gate;hampshire_gate;sally_port;cattle_grid;toll_booth;border_control;checkpoint;height_restrictor;kerb",
	/* Those of a car, and: */
	[PROFILE_BICYCLE] =
		"bollard;block;planter;chain;cycle_barrier;motorcycle_barrier;wicket_gate;bus_trap;sump_buster;jersey_barrier",
	/* Those of a bicycle, and: */
	[PROFILE_FOOT] =
		"stile;horse_stile;kissing_gate;turnstile;full-height_turnstile;log;rope",
};

/* The access values that permit travel. Any other value prohibits it. */
static const char permitting_values[] = "yes;designated;official;permissive;destination;discouraged";

/* The values of maxspeed that are words, with or without a prefix such as DE:, in km/h. */
static const struct {
	const char *word;
	double speed;
} implicit_limits[] = {
	{"walk",          5}, {"living_street", 10}, {"bicycle_road",   30}, {"urban",  50},
	{"rural",        80}, {"trunk",        100}, {"motorway",      120}, {"none",  130},
	{"nsl_single", 96.6}, {"nsl_dual",   112.7}, {"nsl_restricted", 48.3},
};

static const struct {
	const char *name;
	double speed; /* of one unit, in km/h */
} speed_units[] = {{"", 1}, {"km/h", 1}, {"kmh", 1}, {"kph", 1}, {"mph", 1.609344}, {"knots", 1.852}};
/* clang-format on */

static const char *const direction_keys[OSM_DIRECTION_COUNT] = {"forward", "backward"};
static const char *const cycleway_keys[] = {"cycleway", "cycleway:left", "cycleway:right",
					    "cycleway:both"};

const char *profile_get_name(OsmProfile profile)
{
	return profiles[profile].name;
}

/* True if two lists, each separated by semicolons, have an item in common. */
static bool lists_intersect(Span values, const char *words)
{
	while (values.length) {
		Span value = span_trim(span_take_until(&values, ';'));
		for (Span rest = span_of(words); rest.length;)
			if (span_equals(value, span_take_until(&rest, ';')))
				return true;
	}
	return false;
}

static bool has_tag(const OsmTags *tags, const char *key, const char *values)
{
	return lists_intersect(osm_find_tag(tags, key, NULL), values);
}

/* The value of KEY:DIRECTION, or else of KEY. `direction` may be NULL. */
static Span find_directed_tag(const OsmTags *tags, const char *key, const char *direction)
{
	Span value = osm_find_tag(tags, key, direction);
	return value.length || !direction ? value : osm_find_tag(tags, key, NULL);
}

/* The value of KEY:MODE for the most specific mode, or else of KEY, which is for vehicles only. */
static Span find_mode_tag(OsmProfile profile, const OsmTags *tags, const char *key)
{
	for (const char *const *mode = profiles[profile].modes; *mode; mode++) {
		Span value = osm_find_tag(tags, key, *mode);
		if (value.length)
			return value;
	}
	return profile == PROFILE_FOOT ? span_of("") : osm_find_tag(tags, key, NULL);
}

static bool includes_mode(OsmProfile profile, Span values)
{
	for (const char *const *mode = profiles[profile].modes; *mode; mode++)
		if (lists_intersect(values, *mode))
			return true;
	return false;
}

typedef enum { ACCESS_DENIED, ACCESS_DISMOUNT, ACCESS_GRANTED } Access;

static Access parse_access(OsmProfile profile, Span value)
{
	if (lists_intersect(value, permitting_values) || includes_mode(profile, value))
		return ACCESS_GRANTED;
	return profile == PROFILE_BICYCLE && span_is(value, "dismount") ? ACCESS_DISMOUNT
									: ACCESS_DENIED;
}

/* The most specific tag of the access hierarchy decides. `direction` is NULL for a node. */
static Access evaluate_access(OsmProfile profile, const OsmTags *tags, DefaultAccess fallback,
			      const char *direction)
{
	for (const char *const *mode = profiles[profile].modes; *mode; mode++) {
		Span value = find_directed_tag(tags, *mode, direction);
		if (!value.length)
			value = osm_find_tag(tags, "access", *mode);
		if (value.length)
			return parse_access(profile, value);
	}
	Span value = find_directed_tag(tags, "access", direction);
	if (value.length && (fallback != IF_MODE || includes_mode(profile, value)))
		return parse_access(profile, value);
	return fallback == OPEN ? ACCESS_GRANTED : ACCESS_DENIED;
}

static const WayClass *find_way_class(const OsmTags *tags)
{
	const char *key = NULL;
	Span value = {0};
	for (const WayClass *row = way_classes; row < way_classes + COUNT(way_classes); row++) {
		if (row->key != key) /* Equal literals that the compiler merged need one lookup. */
			value = osm_find_tag(tags, key = row->key, NULL);
		if (value.length && (!row->value || span_is(value, row->value)))
			return row;
	}
	return NULL;
}

static DefaultAccess get_default_access(OsmProfile profile, const OsmTags *tags,
					const WayClass *way_class)
{
	DefaultAccess access = way_class->by_profile[profile].access;
	if (access == NEVER || has_tag(tags, "impassable", "yes") ||
	    has_tag(tags, "smoothness", profile == PROFILE_FOOT ? "" : "impassable"))
		return NEVER;
	if (profile == PROFILE_CAR)
		return has_tag(tags, "area", "yes")                   ? NEVER
		       : has_tag(tags, "service", "emergency_access") ? IF_MODE
								      : access;
	for (size_t i = 0; profile == PROFILE_BICYCLE && i < COUNT(cycleway_keys); i++)
		if (has_tag(tags, cycleway_keys[i], "lane;track;shared;shared_lane;share_busway"))
			return OPEN;
	return has_tag(tags, "motorroad", "yes") ? IF_MODE : access;
}

/* True if a one-way street has a provision for cycling in `direction`, against the traffic. */
static bool has_contraflow(const OsmTags *tags, OsmDirection direction)
{
	for (size_t i = 0; i < COUNT(cycleway_keys); i++) {
		Span oneway = osm_find_tag(tags, cycleway_keys[i], "oneway");
		if (span_starts_with(osm_find_tag(tags, cycleway_keys[i], NULL), "opposite") ||
		    lists_intersect(oneway, direction == OSM_FORWARD ? "no;yes" : "no;-1"))
			return true;
	}
	return lists_intersect(osm_find_tag(tags, "bicycle", direction_keys[direction]),
			       permitting_values);
}

static bool violates_oneway(OsmProfile profile, const OsmTags *tags, OsmDirection direction)
{
	if (profile == PROFILE_BICYCLE && !osm_find_tag(tags, "oneway", "bicycle").length &&
	    has_contraflow(tags, direction))
		return false;
	Span oneway = find_mode_tag(profile, tags, "oneway");
	if (lists_intersect(oneway, "no;false;0;alternating"))
		return false;
	if (span_is(oneway, "reversible"))
		return true;
	if (lists_intersect(oneway, "-1;reverse"))
		return direction == OSM_FORWARD;
	return direction == OSM_BACKWARD &&
	       (lists_intersect(oneway, "yes;true;1") ||
		(profile != PROFILE_FOOT && (has_tag(tags, "junction", "roundabout;circular") ||
					     has_tag(tags, "highway", "motorway"))));
}

/* One value of maxspeed in km/h, or INFINITY if it states no limit of 1 km/h or more. */
static double parse_speed_limit(Span text)
{
	while (span_contains(text, ':'))
		span_take_until(&text, ':');
	for (size_t i = 0; i < COUNT(implicit_limits); i++)
		if (span_is(text, implicit_limits[i].word))
			return implicit_limits[i].speed;
	if (span_starts_with(text, "zone"))
		text = span_skip(text, strlen("zone"));
	size_t length = 0;
	while (length < text.length && (is_digit(text.text[length]) || text.text[length] == '.'))
		length++;
	double number;
	if (!parse_real((Span){text.text, length}, &number) || number < 1)
		return INFINITY;
	for (size_t i = 0; i < COUNT(speed_units); i++)
		if (span_equals_nocase(span_trim(span_skip(text, length)), speed_units[i].name))
			return number * speed_units[i].speed;
	return INFINITY;
}

static float apply_speed_limit(OsmProfile profile, const OsmTags *tags, OsmDirection direction,
			       float class_speed)
{
	if (profile == PROFILE_FOOT)
		return class_speed;
	Span values = osm_find_tag(tags, "maxspeed", direction_keys[direction]);
	if (!values.length)
		values = find_mode_tag(profile, tags, "maxspeed");
	double limit = INFINITY;
	while (values.length)
		limit = fmin(limit, parse_speed_limit(span_trim(span_take_until(&values, ';'))));
	if (isinf(limit))
		return class_speed;
	return (float)fmin(limit, class_speed * (profile == PROFILE_CAR ? MAX_SPEED_FACTOR : 1.0));
}

WaySpeeds profile_evaluate_way(OsmProfile profile, const OsmTags *tags)
{
	WaySpeeds speeds = {0};
	const WayClass *way_class = find_way_class(tags);
	DefaultAccess fallback = way_class ? get_default_access(profile, tags, way_class) : NEVER;
	if (fallback == NEVER)
		return speeds;
	for (OsmDirection direction = 0; direction < OSM_DIRECTION_COUNT; direction++) {
		Access access = evaluate_access(profile, tags, fallback, direction_keys[direction]);
		if (access == ACCESS_DENIED || violates_oneway(profile, tags, direction))
			continue;
		float speed = way_class->by_profile[profile].speed;
		if (access == ACCESS_DISMOUNT && strcmp(way_class->key, "route") != 0)
			speed = fminf(speed, WALKING_SPEED);
		speeds.by_direction[direction] = apply_speed_limit(profile, tags, direction, speed);
	}
	return speeds;
}

bool profile_is_blocked(OsmProfile profile, const OsmTags *tags)
{
	if (!tags->count)
		return false;
	Span barrier = osm_find_tag(tags, "barrier", NULL);
	bool is_passable = !barrier.length;
	for (OsmProfile row = PROFILE_CAR; row < PROFILE_COUNT; row++)
		is_passable |= row <= profile && lists_intersect(barrier, passable_barriers[row]);
	if (barrier.length && (has_tag(tags, "locked", "yes") ||
			       (profile == PROFILE_CAR && has_tag(tags, "kerb", "raised"))))
		is_passable = false;
	return evaluate_access(profile, tags, is_passable ? OPEN : IF_TAGGED, NULL) ==
	       ACCESS_DENIED;
}

RestrictionKind profile_evaluate_relation(OsmProfile profile, const OsmTags *tags)
{
	Span mode = osm_find_tag(tags, "type", NULL), type = span_take_until(&mode, ':');
	if (!span_is(type, "restriction") || (mode.length && !includes_mode(profile, mode)) ||
	    includes_mode(profile, osm_find_tag(tags, "except", NULL)))
		return RESTRICTION_NONE;
	Span value = find_mode_tag(profile, tags, "restriction");
	if (!value.length && mode.length)
		value = osm_find_tag(tags, "restriction", NULL);
	if (lists_intersect(value, "no_right_turn_on_red;no_left_turn_on_red"))
		return RESTRICTION_NONE;
	return span_starts_with(value, "no_")     ? RESTRICTION_PROHIBITORY
	       : span_starts_with(value, "only_") ? RESTRICTION_MANDATORY
						  : RESTRICTION_NONE;
}
