/* Tarjan's algorithm (1972), with an explicit stack. */
#include "graph/components.h"

typedef struct {
	Vertex vertex, index;
	ArcId next_arc;
} Frame;

Vertex *find_strong_components(const Csr *csr)
{
	Vertex count = csr->network.vertex_count, next_index = 0;
	Vertex *components = allocate(count, sizeof *components);
	/* 0 before the visit, and NO_VERTEX once the component is known. */
	Vertex *low_links = allocate_zeroed(count, sizeof *low_links);
	Vertices pending = {0};
	struct {
		Frame *items;
		size_t count, capacity;
	} stack = {0};
	for (Vertex root = 0; root < count; root++)
		for (Vertex next = root; stack.count || !low_links[root];) {
			if (!low_links[next]) {
				low_links[next] = ++next_index;
				APPEND(&stack, ((Frame){next, next_index, csr->starts[next]}));
				APPEND(&pending, next);
			}
			Frame *top = &stack.items[stack.count - 1];
			Vertex v = top->vertex;
			if (top->next_arc < csr->starts[v + 1]) {
				next = csr->heads[top->next_arc];
				if (low_links[next]) { /* Or else the arc is retried later. */
					low_links[v] = MIN(low_links[v], low_links[next]);
					top->next_arc++;
				}
				continue;
			}
			while (low_links[v] == top->index) {
				Vertex member = pending.items[--pending.count];
				components[member] = v;
				low_links[member] = NO_VERTEX;
			}
			stack.count--;
		}
	free(low_links);
	free(stack.items);
	vertices_free(&pending);
	return components;
}
