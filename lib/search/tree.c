#include "search/tree.h"

#include "base/fail.h"
#include "base/memory.h"

#include <stdlib.h>

Tree tree_new(const Network *network, bool with_paths)
{
	size_t count = network->vertex_count, capacity = count / 8 + 256;
	Tree tree = {network->vertex_count, allocate_zeroed(count, sizeof(Cost)),
		     .offsets = network->offsets};
	tree.touched = (Vertices){allocate(capacity, sizeof(Vertex)), 0, capacity};
	if (with_paths && network->offsets)
		tree.predecessor_offsets = allocate(count, sizeof *tree.predecessor_offsets);
	else if (with_paths)
		tree.predecessors = allocate(count, sizeof *tree.predecessors);
	return tree;
}

void tree_clear(Tree *tree)
{
	if (tree->touched.count == tree->touched.capacity)
		memset(tree->labels, 0, tree->vertex_count * sizeof *tree->labels);
	else
		for (size_t i = 0; i < tree->touched.count; i++)
			tree->labels[tree->touched.items[i]] = 0;
	tree->touched.count = tree->cycle.count = 0;
	tree->work = 0;
}

void tree_free(Tree *tree)
{
	free(tree->labels);
	free(tree->predecessors);
	free(tree->predecessor_offsets);
	vertices_free(&tree->touched);
	vertices_free(&tree->cycle);
	*tree = (Tree){0};
}

void fail_cost_overflow(void)
{
	fail("route cost exceeds the limit of exact 64-bit sums, 2^61 units; use a larger unit");
}

void tree_improve(Tree *tree, Vertex vertex, Cost cost, uint32_t parent)
{
	if (cost != NO_COST)
		tree_relax(tree, &(Relaxation){cost_to_label(cost), vertex, parent}, 1);
}

void tree_copy_costs(const Tree *tree, size_t first, size_t count, Cost *restrict costs)
{
	const Cost *labels = tree->labels + first;
	for (size_t i = 0; i < count; i++)
		costs[i] = label_to_cost(labels[i]);
}

Vertex tree_get_predecessor(const Tree *tree, Vertex vertex)
{
	if (tree->predecessors)
		return tree->predecessors[vertex];
	uint8_t index = tree->predecessor_offsets[vertex];
	return index == (uint8_t)NO_PREDECESSOR ? NO_VERTEX
						: (Vertex)(vertex - tree->offsets[index]);
}

void tree_extract_path(const Tree *tree, Vertex to, Vertices *path)
{
	path->count = 0;
	for (Vertex node = to; node != NO_VERTEX; node = tree_get_predecessor(tree, node))
		APPEND(path, node);
	vertices_reverse(path);
}

/* Walks up from each vertex to an ancestor with a known root, then sets the root on that path. */
void tree_find_roots(const Tree *tree, Vertex *roots)
{
	Vertices touched = tree_list_touched(tree);
	for (size_t i = 0; i < touched.count; i++)
		roots[get_touched_vertex(touched, i)] = NO_VERTEX;
	for (size_t i = 0; i < touched.count; i++) {
		Vertex vertex = get_touched_vertex(touched, i), ancestor = vertex;
		if (!tree->labels[vertex])
			continue;
		while (roots[ancestor] == NO_VERTEX &&
		       tree_get_predecessor(tree, ancestor) != NO_VERTEX)
			ancestor = tree_get_predecessor(tree, ancestor);
		if (roots[ancestor] == NO_VERTEX)
			roots[ancestor] = ancestor;
		for (; vertex != ancestor; vertex = tree_get_predecessor(tree, vertex))
			roots[vertex] = roots[ancestor];
	}
}
