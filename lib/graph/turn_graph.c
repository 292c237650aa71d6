/* The vertices are the states of an Aho-Corasick automaton (1975) that matches all sequences. */
#include "graph/turn_graph.h"

#include "graph/points.h"

static Vertex find_child(const TurnGraph *graph, Vertex state, Vertex head)
{
	Vertex child = graph->items[state].first_child;
	while (child != NO_VERTEX && graph->items[child].original != head)
		child = graph->items[child].next_sibling;
	return child;
}

static Vertex find_next_state(const TurnGraph *graph, Vertex state, Vertex head)
{
	for (; state != NO_VERTEX; state = graph->items[state].suffix) {
		Vertex child = find_child(graph, state, head);
		if (child != NO_VERTEX)
			return child;
	}
	return head;
}

Vertex turn_graph_advance(const TurnGraph *graph, Vertex from, Vertex head)
{
	if (!graph->count)
		return head;
	Vertex next = find_next_state(graph, from, head);
	return graph->items[next].is_forbidden ? NO_VERTEX : next;
}

static Vertex add_child(TurnGraph *graph, Vertex state, Vertex head)
{
	Vertex child = find_child(graph, state, head);
	if (child != NO_VERTEX)
		return child;
	Vertex suffix = find_next_state(graph, graph->items[state].suffix, head);
	bool is_forbidden = graph->items[suffix].is_forbidden || graph->items[state].is_forbidden;
	TurnState added = {head,
			   NO_VERTEX,
			   NO_VERTEX,
			   graph->items[state].first_child,
			   .suffix = suffix,
			   is_forbidden};
	APPEND(graph, added);
	return graph->items[state].first_child = (Vertex)graph->count - 1;
}

/* Level by level, so that each state's suffix exists before it. */
static void build_trie(TurnGraph *graph, const Vertex *vertices, const Vertices *ends)
{
	struct {
		uint32_t next, end;
		Vertex state;
	} *cursors = allocate(ends->count, sizeof *cursors);
	size_t count = 0;
	for (uint32_t i = 0, start = 0; i < ends->count; start = ends->items[i++]) {
		cursors[count].state = vertices[start];
		cursors[count].end = ends->items[i];
		cursors[count].next = start + 1;
		while (start < ends->items[i] && vertices[start] != NO_VERTEX)
			start++;
		count += start == ends->items[i];
	}
	for (size_t kept = 0; count; count = kept, kept = 0)
		for (size_t i = 0; i < count; i++) {
			cursors[i].state =
				add_child(graph, cursors[i].state, vertices[cursors[i].next++]);
			if (cursors[i].next == cursors[i].end)
				graph->items[cursors[i].state].is_forbidden = true;
			else
				cursors[kept++] = cursors[i];
		}
	free(cursors);
}

TurnGraph turn_graph_new(const Csr *csr, const Names *names, const Restrictions *restrictions)
{
	TurnGraph graph = {.original_count = csr->network.vertex_count};
	LIST_RESERVE(&graph, (size_t)graph.original_count + 1);
	for (Vertex v = 0; v < graph.original_count; v++)
		APPEND(&graph, ((TurnState){v, NO_VERTEX, NO_VERTEX, NO_VERTEX, NO_VERTEX, false}));
	Vertex *vertices = resolve_ids(&restrictions->ids, names, graph.original_count);
	build_trie(&graph, vertices, &restrictions->ends);
	free(vertices);
	Arcs arcs = EMPTY_ARCS;
	uint8_t *absent = allocate(graph.count, 1);
	for (Vertex v = 0; v < graph.count; v++) {
		TurnState *state = &graph.items[v], *original = &graph.items[state->original];
		absent[v] =
			state->is_forbidden || !network_has_vertex(&csr->network, state->original);
		if (state != original && !absent[v]) {
			state->next_copy = original->next_copy;
			original->next_copy = v;
		}
		for (ArcId arc = csr->starts[state->original];
		     !absent[v] && arc < csr->starts[state->original + 1]; arc++) {
			Vertex head = turn_graph_advance(&graph, v, csr->heads[arc]);
			if (head != NO_VERTEX)
				arcs_add(&arcs, v, head,
					 (Decimal){.units = decimals_get(&csr->weights, arc)});
		}
	}
	graph.csr = csr_new(&arcs, (Vertex)graph.count, absent);
	graph.csr->network.decimals = csr->network.decimals;
	graph.csr->network.has_negative_arcs = csr->network.has_negative_arcs;
	arcs_free(&arcs);
	return graph;
}

void turn_graph_free(TurnGraph *graph)
{
	network_free(graph->csr ? &graph->csr->network : NULL);
	free(graph->items);
}
