/*
 * Returns the shortest-path tree or a negative cycle, by Bellman-Ford-Moore with subtree
 * disassembly (Tarjan, 1981). When a label decreases, the vertex's descendants leave the tree, and
 * are not scanned until they are relabelled; this skips most useless scans. Invariant: every label
 * is the cost of a simple path. So a negative cycle is detected as soon as it forms, when an arc
 * improves an ancestor of its tail. Subtrees are traversed breadth first, so cache misses overlap.
 */
#include "search/bellman_ford.h"

#include "base/memory.h"

#include <stdlib.h>

enum { BLOCK = 256, LOOKAHEAD = 8, SORT_RATIO = 32, MAX_BLOCKS = 16, SHORT_ROUND = 8 * BLOCK };

typedef struct {
	Vertex child, next; /* its first child and its next sibling, or NO_VERTEX */
	Vertex previous;    /* the previous sibling or, for a first child, the parent */
	bool in_tree, is_queued;
	bool is_scanned; /* since its label last decreased */
} Node;

typedef struct {
	const Network *network;
	Tree *tree;
	Node *nodes; /* one for each vertex, then the root */
	Vertices next_round, subtree;
	Vertices batch; /* the slice of the current round that is being expanded */
	Relaxations steps[MAX_BLOCKS];
} BellmanFord;

/* Appends `vertex` to the subtree, unless it is NO_VERTEX. */
static inline void append_subtree(BellmanFord *search, Vertex vertex)
{
	Vertices *subtree = &search->subtree;
	PREFETCH(&search->nodes[vertex == NO_VERTEX ? 0 : vertex]);
	subtree->items[subtree->count] = vertex;
	subtree->count += vertex != NO_VERTEX;
}

/* Removes the subtree of `root`. Returns false, leaving it partly removed, if it holds `tail`. */
static bool disassemble_subtree(BellmanFord *search, Vertex root, Vertex tail)
{
	Node *nodes = search->nodes, *previous = &nodes[nodes[root].previous];
	Vertices *subtree = &search->subtree;
	subtree->count = 0;
	append_subtree(search, nodes[root].child);
	for (size_t i = 0; i < subtree->count; i++) {
		Node *node = &nodes[subtree->items[i]];
		LIST_RESERVE(subtree, subtree->count + 2);
		append_subtree(search, node->next);
		append_subtree(search, node->child);
		node->in_tree = false;
	}
	if (root == tail || !nodes[tail].in_tree)
		return false;
	*(previous->child == root ? &previous->child : &previous->next) = nodes[root].next;
	if (nodes[root].next != NO_VERTEX)
		nodes[nodes[root].next].previous = nodes[root].previous;
	return true;
}

static ALWAYS_INLINE void attach_vertex(BellmanFord *search, Vertex parent, Relaxation step)
{
	Node *nodes = search->nodes;
	Vertex next = nodes[parent].child;
	if (!nodes[step.to].is_queued)
		APPEND(&search->next_round, step.to);
	nodes[step.to] = (Node){NO_VERTEX, next, parent, .in_tree = true, .is_queued = true};
	nodes[next == NO_VERTEX ? step.to : next].previous = next == NO_VERTEX ? parent : step.to;
	nodes[parent].child = step.to;
	tree_relax(search->tree, &step, 1);
}

/* Sets `cycle` to the tree path from `root` to its descendant `tail`. */
static void trace_cycle(const Node *nodes, Vertex root, Vertex tail, Vertices *cycle)
{
	cycle->count = 0;
	APPEND(cycle, tail);
	for (Vertex v = tail; v != root; v = nodes[v].previous)
		if (nodes[nodes[v].previous].child == v)
			APPEND(cycle, nodes[v].previous);
	vertices_reverse(cycle);
}

static bool relax_steps(BellmanFord *search, const Relaxations *steps, Vertices *cycle)
{
	const Tree *tree = search->tree;
	Node *nodes = search->nodes;
	for (size_t i = 0; i < steps->count; i++) {
		if (i + (size_t)2 * LOOKAHEAD < steps->count)
			PREFETCH(&nodes[steps->items[i + (size_t)2 * LOOKAHEAD].to]);
		if (i + LOOKAHEAD < steps->count) {
			const Node *upcoming = &nodes[steps->items[i + LOOKAHEAD].to];
			PREFETCH(&nodes[upcoming->previous]);
			PREFETCH(&nodes[upcoming->next == NO_VERTEX ? 0 : upcoming->next]);
			PREFETCH(&nodes[upcoming->child == NO_VERTEX ? 0 : upcoming->child]);
		}
		Relaxation step = steps->items[i];
		Vertex tail = network_get_tail(search->network, step);
		if (step.cost >= tree->labels[step.to] || !nodes[tail].in_tree ||
		    !nodes[tail].is_scanned)
			continue;
		if (nodes[step.to].in_tree && !disassemble_subtree(search, step.to, tail)) {
			trace_cycle(nodes, step.to, tail, cycle);
			return false;
		}
		attach_vertex(search, tail, step);
	}
	return true;
}

static void expand_block(void *context, unsigned worker, size_t index)
{
	BellmanFord *search = context;
	const Tree *tree = search->tree;
	const Vertex *block = search->batch.items + index * BLOCK;
	Relaxation tails[BLOCK];
	size_t count = 0;
	(void)worker;
	for (size_t i = 0, end = MIN(search->batch.count - index * BLOCK, BLOCK); i < end; i++) {
		Node *node = &search->nodes[block[i]];
		node->is_queued = false;
		node->is_scanned = true;
		tails[count] = (Relaxation){.cost = tree->labels[block[i]], .to = block[i]};
		count += node->in_tree;
	}
	Relaxations steps = search->steps[index]; /* a copy, to avoid false sharing */
	network_expand(search->network, tails, count, tree->labels, &steps);
	search->steps[index] = steps;
}

/* Each batch is expanded in parallel, then relaxed in order. False on a negative cycle. */
static bool scan_round(BellmanFord *search, const Vertices *round, Vertices *cycle)
{
	size_t batch_size = BLOCK * MIN(round->count / SHORT_ROUND + 1, MAX_BLOCKS);
	for (size_t first = 0; first < round->count; first += batch_size) {
		search->batch =
			(Vertices){round->items + first, MIN(round->count - first, batch_size), 0};
		size_t block_count = (search->batch.count + BLOCK - 1) / BLOCK;
		parallel_for(count_workers(block_count / 4), block_count, expand_block, search);
		for (size_t i = 0; i < block_count; i++)
			if (!relax_steps(search, &search->steps[i], cycle))
				return false;
	}
	return true;
}

/* Sorts a long queue by vertex id, so that arcs are read sequentially. */
static void sort_long_queue(const BellmanFord *search, Vertices *round)
{
	if (round->count < search->network->vertex_count / SORT_RATIO)
		return;
	for (Vertex v = 0, count = 0; count < round->count; v++) {
		round->items[count] = v;
		count += search->nodes[v].is_queued;
	}
}

void bellman_ford_run(const Network *network, const Query *query, Tree *tree)
{
	Vertex root = network->vertex_count;
	BellmanFord search = {network, tree,
			      .nodes = allocate_zeroed((size_t)root + 1, sizeof(Node))};
	LIST_RESERVE(&search.subtree, 1);
	search.nodes[root].child = NO_VERTEX;

	for (size_t i = 0; i < query->sources.count; i++) {
		Relaxation start = query_get_start(query, i);
		if (tree->labels[start.to])
			tree_relax(tree, &start, 1);
		else
			attach_vertex(&search, root, start);
	}
	Vertices round = {0};
	bool is_cycle_free = true;
	while (is_cycle_free && search.next_round.count) {
		Vertices emptied = {round.items, 0, round.capacity};
		round = search.next_round;
		search.next_round = emptied;
		sort_long_queue(&search, &round);
		is_cycle_free = scan_round(&search, &round, &tree->cycle);
	}
	vertices_free(&round);
	vertices_free(&search.next_round);
	vertices_free(&search.subtree);
	for (size_t i = 0; i < MAX_BLOCKS; i++)
		free(search.steps[i].items);
	free(search.nodes);
}

static void solve_query(const Solver *solver, void *scratch, const Query *query, Tree *tree)
{
	(void)scratch;
	bellman_ford_run(solver->network, query, tree);
}

Solver *bellman_ford_solver_new(const Network *network)
{
	static const SolverType type = {"bellman-ford", solve_query, 1, NULL, NULL};
	return solver_new(&type, network, NULL);
}
