/*
 * A relation is resolved to a path: the last edge of the `from` way, the via node or ways, and the
 * first edge of the `to` way. A prohibitory restriction forbids that path. A mandatory one forbids
 * every deviation from it after its first edge.
 */
#include "import/osm_restrictions.h"

enum { MAX_MEMBERS = 64 };
#define NO_ARC SIZE_MAX

/* A relation's members by role, as indexes of ways or nodes; NO_VERTEX if not in the graph. */
typedef struct {
	Vertex indexes[ROLE_COUNT][MAX_MEMBERS];
	size_t counts[ROLE_COUNT];
} Members;

typedef struct {
	Writer *out;
	const OsmGraph *graph;
	/* Adjacency lists. An arc is twice its edge's index, plus its direction. */
	size_t *first_arcs, *next_arcs;
	Vertices path;  /* the vertex before the via members, then their vertices */
	Vertices exits; /* the vertex after them, on each `to` way */
} Resolver;

static void link_arcs(Resolver *resolver)
{
	const OsmGraph *graph = resolver->graph;
	resolver->first_arcs = allocate(graph->extract.nodes.count, sizeof *resolver->first_arcs);
	resolver->next_arcs = allocate(2 * graph->edges.count, sizeof *resolver->next_arcs);
	for (size_t node = 0; node < graph->extract.nodes.count; node++)
		resolver->first_arcs[node] = NO_ARC;
	for (size_t arc = 2 * graph->edges.count; arc--;) {
		const OsmEdge *edge = &graph->edges.items[arc / 2];
		if (edge->weights[arc % 2] == NO_COST)
			continue;
		Vertex tail = osm_graph_get_tail(graph, edge, (OsmDirection)(arc % 2));
		resolver->next_arcs[arc] = resolver->first_arcs[tail];
		resolver->first_arcs[tail] = arc;
	}
}

/* The index in `way_nodes` of the next vertex of `way` in `direction`, or else `index`. */
static size_t find_next_vertex(const OsmGraph *graph, const OsmWay *way, size_t index,
			       OsmDirection direction)
{
	for (size_t i = index; direction == OSM_FORWARD || i > way->start;) {
		i = direction == OSM_FORWARD ? i + 1 : i - 1;
		Vertex node = graph->extract.way_nodes.items[i];
		if (node == NO_VERTEX)
			break;
		if (graph->is_vertex[node])
			return i;
	}
	return index;
}

/*
 * The vertex of a way from which one can reach `via`, for ROLE_FROM, or to which one can leave it,
 * for ROLE_TO. NO_VERTEX unless there is exactly one.
 */
static Vertex find_neighbour(const OsmGraph *graph, Vertex way_index, Vertex via, MemberRole role)
{
	if (way_index == NO_VERTEX)
		return NO_VERTEX;
	const OsmWay *way = &graph->extract.ways.items[way_index];
	const Vertex *nodes = graph->extract.way_nodes.items;
	Vertex neighbour = NO_VERTEX;
	for (size_t i = way->start; i < way->end; i++) {
		for (OsmDirection side = 0; nodes[i] == via && side < OSM_DIRECTION_COUNT; side++) {
			size_t next = find_next_vertex(graph, way, i, side);
			if (next == i || way->speeds.by_direction[side ^ (role == ROLE_FROM)] == 0)
				continue;
			if (neighbour != NO_VERTEX)
				return NO_VERTEX;
			neighbour = nodes[next];
		}
	}
	return neighbour;
}

/* The index in `way_nodes` at which a way starts in `direction`. The way must not be empty. */
static size_t get_start_index(const OsmWay *way, OsmDirection direction)
{
	return direction == OSM_FORWARD ? way->start : way->end - 2;
}

/* Extends the path by a whole way, if that starts at the path's end, and is open and not cut. */
static bool append_via_way(Resolver *resolver, Vertex way_index)
{
	const OsmGraph *graph = resolver->graph;
	const OsmWay *way = &graph->extract.ways.items[way_index];
	const Vertex *nodes = graph->extract.way_nodes.items;
	size_t old_count = resolver->path.count;
	for (OsmDirection direction = 0; direction < OSM_DIRECTION_COUNT; direction++) {
		size_t index = get_start_index(way, direction), next;
		if (nodes[index] != resolver->path.items[old_count - 1] ||
		    way->speeds.by_direction[direction] == 0)
			continue;
		for (; (next = find_next_vertex(graph, way, index, direction)) != index;
		     index = next)
			APPEND(&resolver->path, nodes[next]);
		if (index == get_start_index(way, (OsmDirection)!direction))
			return true;
		resolver->path.count = old_count;
	}
	return false;
}

/* Extends the path by all the via ways, in whichever order they connect. */
static bool append_via_ways(Resolver *resolver, const Members *members)
{
	bool is_used[MAX_MEMBERS] = {false};
	size_t count = members->counts[ROLE_VIA_WAY];
	for (size_t used_count = 0; used_count < count; used_count++) {
		size_t i = 0;
		while (i < count &&
		       (is_used[i] || !append_via_way(resolver, members->indexes[ROLE_VIA_WAY][i])))
			i++;
		if (i == count)
			return false;
		is_used[i] = true;
	}
	return true;
}

/* Sets `path` and `exits`. Returns false if the members do not connect through `start`. */
static bool resolve_path(Resolver *resolver, const Members *members, Vertex from_way, Vertex start)
{
	Vertex entry = find_neighbour(resolver->graph, from_way, start, ROLE_FROM);
	if (entry == NO_VERTEX)
		return false;
	resolver->path.count = resolver->exits.count = 0;
	APPEND(&resolver->path, entry);
	APPEND(&resolver->path, start);
	if (!append_via_ways(resolver, members))
		return false;
	Vertex end = resolver->path.items[resolver->path.count - 1];
	for (size_t i = 0; i < members->counts[ROLE_TO]; i++) {
		Vertex next =
			find_neighbour(resolver->graph, members->indexes[ROLE_TO][i], end, ROLE_TO);
		if (next != NO_VERTEX)
			APPEND(&resolver->exits, next);
	}
	vertices_sort(&resolver->exits);
	return resolver->exits.count > 0;
}

/* Forbids the first `length` vertices of the path, followed by `last`. */
static void write_sequence(const Resolver *resolver, size_t length, Vertex last)
{
	write_text(resolver->out, "restriction");
	for (size_t i = 0; i < length; i++)
		osm_graph_write_vertex(resolver->out, resolver->graph, resolver->path.items[i]);
	osm_graph_write_vertex(resolver->out, resolver->graph, last);
	write_char(resolver->out, '\n');
}

static void write_deviations(const Resolver *resolver)
{
	const Vertices *path = &resolver->path;
	for (size_t length = 2; length <= path->count; length++) {
		for (size_t arc = resolver->first_arcs[path->items[length - 1]]; arc != NO_ARC;
		     arc = resolver->next_arcs[arc]) {
			Vertex head = osm_graph_get_head(resolver->graph,
							 &resolver->graph->edges.items[arc / 2],
							 (OsmDirection)(arc % 2));
			if (length < path->count ? head != path->items[length]
						 : !vertices_contain(&resolver->exits, head))
				write_sequence(resolver, length, head);
		}
	}
}

/* Returns false unless the relation has either one via node or some via ways, all in the graph. */
static bool find_members(const OsmExtract *extract, const OsmRestriction *restriction,
			 Members *members)
{
	if (restriction->end - restriction->start > MAX_MEMBERS)
		return false;
	for (size_t i = restriction->start; i < restriction->end; i++) {
		RestrictionMember member = extract->members.items[i];
		Vertex index = osm_find_id(member.role == ROLE_VIA_NODE ? &extract->node_ids
									: &extract->way_ids,
					   member.id);
		if (member.role == ROLE_VIA_NODE && index == NO_VERTEX)
			return false;
		if (member.role == ROLE_VIA_WAY &&
		    (index == NO_VERTEX ||
		     extract->ways.items[index].end - extract->ways.items[index].start < 2))
			return false;
		members->indexes[member.role][members->counts[member.role]++] = index;
	}
	return members->counts[ROLE_VIA_NODE] == (members->counts[ROLE_VIA_WAY] ? 0U : 1U);
}

/* As resolve_path, from the via node, or from the first endpoint of a via way that connects. */
static bool find_path(Resolver *resolver, const Members *members, Vertex from_way)
{
	if (members->counts[ROLE_VIA_NODE])
		return resolve_path(resolver, members, from_way,
				    members->indexes[ROLE_VIA_NODE][0]);
	const OsmExtract *extract = &resolver->graph->extract;
	for (size_t i = 0; i < members->counts[ROLE_VIA_WAY]; i++) {
		const OsmWay *way = &extract->ways.items[members->indexes[ROLE_VIA_WAY][i]];
		for (OsmDirection direction = 0; direction < OSM_DIRECTION_COUNT; direction++)
			if (resolve_path(resolver, members, from_way,
					 extract->way_nodes.items[get_start_index(way, direction)]))
				return true;
	}
	return false;
}

static void write_restriction(Resolver *resolver, const OsmRestriction *restriction)
{
	Members members = {0};
	if (!find_members(&resolver->graph->extract, restriction, &members))
		return;
	for (size_t from = 0; from < members.counts[ROLE_FROM]; from++) {
		if (!find_path(resolver, &members, members.indexes[ROLE_FROM][from]))
			continue;
		if (restriction->kind == RESTRICTION_MANDATORY)
			write_deviations(resolver);
		else
			for (size_t i = 0; i < resolver->exits.count; i++)
				write_sequence(resolver, resolver->path.count,
					       resolver->exits.items[i]);
	}
}

void osm_write_restrictions(Writer *out, const OsmGraph *graph)
{
	if (!graph->extract.restrictions.count)
		return;
	Resolver resolver = {.out = out, .graph = graph};
	link_arcs(&resolver);
	for (size_t i = 0; i < graph->extract.restrictions.count; i++)
		write_restriction(&resolver, &graph->extract.restrictions.items[i]);
	free(resolver.first_arcs);
	free(resolver.next_arcs);
	vertices_free(&resolver.path);
	vertices_free(&resolver.exits);
}
