/*
 * Nodes usually precede the ways that select them, and most are on no road. They are therefore
 * spooled to a temporary file, and looked up at the end. The input is decoded only once, and memory
 * grows only with the roads.
 */
#include "import/osm_extract.h"

#include "base/digits.h"
#include "import/osm_input.h"

#include <errno.h>
#include <stdio.h>

enum { SPOOL_BLOCK_RECORDS = 1 << 17 };

typedef struct {
	int64_t packed_id; /* twice the id, plus 1 if the node is blocked */
	OsmLocation location;
} NodeRecord;

/* Full blocks are in `file`, which is NULL until there is one. The rest is in `items`. */
typedef struct {
	NodeRecord *items;
	size_t count, capacity;
	FILE *file;
} NodeSpool;

static Span format_id(char *digits, OsmId id)
{
	return (Span){digits, (size_t)(put_decimal(digits, id, 0) - digits)};
}

Vertex osm_find_id(const Names *ids, OsmId id)
{
	char digits[NUMBER_BYTES];
	return names_are_used(ids) ? names_find(ids, format_id(digits, id)) : NO_VERTEX;
}

static Vertex intern_id(Names *ids, OsmId id)
{
	char digits[NUMBER_BYTES];
	return names_add(ids, format_id(digits, id));
}

static void flush_spool(NodeSpool *spool)
{
	if (!spool->file)
		spool->file = fdopen(open_spool_file(), "w+b");
	if (!spool->file ||
	    fwrite(spool->items, sizeof *spool->items, spool->count, spool->file) != spool->count ||
	    fflush(spool->file))
		fail("cannot write to a temporary file: %s; set TMPDIR to another directory",
		     strerror(errno));
	spool->count = 0;
}

static void spool_node(NodeSpool *spool, OsmId id, OsmLocation location, bool is_blocked)
{
	if (spool->count == SPOOL_BLOCK_RECORDS)
		flush_spool(spool);
	APPEND(spool, ((NodeRecord){2 * id + is_blocked, location}));
}

static void resolve_block(OsmExtract *extract, const NodeSpool *spool)
{
	for (size_t i = 0; i < spool->count; i++) {
		NodeRecord record = spool->items[i];
		bool is_blocked = record.packed_id % 2 != 0;
		Vertex index = osm_find_id(&extract->node_ids, (record.packed_id - is_blocked) / 2);
		if (index >= extract->nodes.count)
			continue;
		OsmNode *node = &extract->nodes.items[index];
		node->is_blocked |= is_blocked;
		if (node->location.x == NO_COORDINATE)
			node->location = record.location;
	}
}

/* Gives the ways' nodes their locations, and frees the spool. */
static void resolve_nodes(OsmExtract *extract, NodeSpool *spool)
{
	if (spool->file) {
		flush_spool(spool);
		rewind(spool->file);
		while ((spool->count = fread(spool->items, sizeof *spool->items,
					     SPOOL_BLOCK_RECORDS, spool->file)))
			resolve_block(extract, spool);
		if (ferror(spool->file))
			fail("cannot read a temporary file: %s", strerror(errno));
		fclose(spool->file);
	}
	resolve_block(extract, spool);
	free(spool->items);
}

static void add_way(OsmExtract *extract, const OsmObject *object, OsmProfile profile)
{
	WaySpeeds speeds = profile_evaluate_way(profile, &object->tags);
	if ((speeds.by_direction[OSM_FORWARD] == 0 && speeds.by_direction[OSM_BACKWARD] == 0) ||
	    intern_id(&extract->way_ids, object->id) < extract->ways.count)
		return;
	size_t start = extract->way_nodes.count;
	for (size_t i = 0; i < object->members.count; i++) {
		const OsmMember *member = &object->members.items[i];
		Vertex node = intern_id(&extract->node_ids, member->id);
		if (node == extract->nodes.count)
			APPEND(&extract->nodes, ((OsmNode){.location = member->location}));
		APPEND(&extract->way_nodes, node);
	}
	APPEND(&extract->ways, ((OsmWay){start, extract->way_nodes.count, speeds}));
	Span name = osm_find_tag(&object->tags, "name", NULL);
	strings_add(&extract->street_names,
		    name.length ? name : osm_find_tag(&object->tags, "ref", NULL), 0);
}

/* ROLE_COUNT for a member that does not affect routing, such as a location_hint. */
static MemberRole get_role(const OsmMember *member)
{
	if (member->type == OSM_NODE && span_is(member->role, "via"))
		return ROLE_VIA_NODE;
	return member->type != OSM_WAY         ? ROLE_COUNT
	       : span_is(member->role, "from") ? ROLE_FROM
	       : span_is(member->role, "to")   ? ROLE_TO
	       : span_is(member->role, "via")  ? ROLE_VIA_WAY
					       : ROLE_COUNT;
}

static void add_relation(OsmExtract *extract, const OsmObject *object, OsmProfile profile)
{
	RestrictionKind kind = profile_evaluate_relation(profile, &object->tags);
	if (kind == RESTRICTION_NONE)
		return;
	size_t start = extract->members.count;
	for (size_t i = 0; i < object->members.count; i++) {
		RestrictionMember member = {object->members.items[i].id,
					    get_role(&object->members.items[i])};
		if (member.role != ROLE_COUNT)
			APPEND(&extract->members, member);
	}
	APPEND(&extract->restrictions, ((OsmRestriction){start, extract->members.count, kind}));
}

OsmExtract osm_extract_read(Reader *reader, OsmProfile profile)
{
	OsmExtract extract = {0};
	NodeSpool spool = {0};
	OsmObject object = {0};
	while (opl_read_object(reader, &object)) {
		if (object.type == OSM_NODE)
			spool_node(&spool, object.id, object.location,
				   profile_is_blocked(profile, &object.tags));
		else if (object.type == OSM_WAY)
			add_way(&extract, &object, profile);
		else
			add_relation(&extract, &object, profile);
	}
	osm_object_free(&object);
	resolve_nodes(&extract, &spool);
	return extract;
}

void osm_extract_free(OsmExtract *extract)
{
	names_free(&extract->node_ids);
	names_free(&extract->way_ids);
	free(extract->nodes.items);
	free(extract->ways.items);
	vertices_free(&extract->way_nodes);
	strings_free(&extract->street_names);
	free(extract->restrictions.items);
	free(extract->members.items);
}
