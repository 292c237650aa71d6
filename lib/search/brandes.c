/*
 * Brandes's accumulation (2001). An arc is tight if it lies on a shortest path. A vertex's path
 * count is the sum of those at the tails of its tight arcs, and it sends its demand back along them
 * in those proportions. A depth-first search from the targets gives both the counts and a
 * topological order, so nothing is sorted. Of zero-weight arcs only the tree's own are used, which
 * keeps the tight arcs acyclic.
 */
#include "search/brandes.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { RESCALE_BITS = 512 };

struct TightArc {
	Vertex tail;
	uint32_t rank; /* among the arcs that enter its head */
};

InArcs in_arcs_new(const Network *reversed)
{
	InArcs in_arcs = {reversed,
			  allocate_zeroed((size_t)reversed->vertex_count + 1, sizeof(uint64_t)),
			  false};
	for (ArcSweep sweep = {.network = reversed}; sweep_next(&sweep);)
		for (size_t i = 0; i < sweep.arcs.count; i++) {
			Relaxation arc = sweep.arcs.items[i];
			Vertex head = network_get_tail(reversed, arc);
			in_arcs.starts[head + 1]++;
			in_arcs.has_zero_weights |= !arc.cost && arc.to != head;
		}
	for (Vertex v = 0; v < reversed->vertex_count; v++)
		in_arcs.starts[v + 1] += in_arcs.starts[v];
	return in_arcs;
}

PathCount add_path_counts(PathCount a, PathCount b)
{
	PathCount sum = {a.mantissa + b.mantissa, MAX(a.exponent, b.exponent)};
	if (a.exponent != b.exponent)
		sum.mantissa = ldexp(a.mantissa, a.exponent - sum.exponent) +
			       ldexp(b.mantissa, b.exponent - sum.exponent);
	return sum.mantissa < 0x1p512 ? sum
				      : (PathCount){ldexp(sum.mantissa, -RESCALE_BITS),
						    sum.exponent + RESCALE_BITS};
}

double divide_path_counts(PathCount part, PathCount total)
{
	double ratio = part.mantissa / total.mantissa;
	return part.exponent == total.exponent ? ratio
					       : ldexp(ratio, part.exponent - total.exponent);
}

static inline PathCount get_path_count(const FlowVertex *vertex)
{
	return (PathCount){vertex->mantissa, vertex->exponent};
}

/* Lists the tight arcs that enter each of the `heads`. */
static void find_tight_arcs(Accumulation *state, const Tree *tree, const Relaxation *heads,
			    size_t count)
{
	const Cost *labels = tree->labels;
	network_expand(state->in_arcs->reversed, heads, count, NULL, &state->arcs);
	LIST_RESERVE(&state->tight_arcs, state->tight_arcs.count + state->arcs.count + 1);
	TightArc *all = state->tight_arcs.items;
	size_t tight_count = state->tight_arcs.count;
	const Relaxation *arc = state->arcs.items;
	const uint64_t *starts = state->in_arcs->starts;
	for (const Relaxation *head = heads; head < heads + count; head++) {
		size_t first = tight_count;
		Cost label = labels[head->to];
		for (uint32_t rank = 0,
			      degree = (uint32_t)(starts[head->to + 1] - starts[head->to]);
		     rank < degree; rank++, arc++) {
			/* An unreached tail gives 0 or more. */
			bool is_tight = labels[arc->to] + arc->cost == label;
			if (UNLIKELY(!arc->cost))
				is_tight = is_tight && arc->to != head->to &&
					   tree_get_predecessor(tree, head->to) == arc->to;
			all[tight_count] = (TightArc){arc->to, rank};
			tight_count += is_tight;
		}
		state->vertices[head->to] = (FlowVertex){
			.first_arc = (uint32_t)first, (uint32_t)(tight_count - first), 0};
	}
	state->tight_arcs.count = tight_count;
}

static bool is_root_entry(const Query *query, const Tree *tree, size_t index)
{
	return tree_get_cost(tree, query->sources.items[index]) ==
	       get_entry_cost(query->source_costs, index);
}

void brandes_start(Accumulation *state, const InArcs *in_arcs, const Query *query, const Tree *tree)
{
	if (!state->vertices) {
		state->in_arcs = in_arcs;
		state->vertices = allocate_aligned(tree->vertex_count, sizeof *state->vertices);
		state->flows =
			allocate_zeroed(in_arcs->starts[tree->vertex_count], sizeof *state->flows);
		LIST_RESERVE(&state->order, tree->vertex_count);
	}
	state->tight_arcs.count = state->order.count = 0;
	const Vertices touched = tree_list_touched(tree);
	for (size_t i = 0; i < touched.count;) {
		Relaxation heads[SWEEP_SIZE];
		size_t count = 0;
		for (; i < touched.count && count < SWEEP_SIZE; i++) {
			heads[count] = (Relaxation){.to = get_touched_vertex(touched, i)};
			count += tree->labels[heads[count].to] != 0;
		}
		find_tight_arcs(state, tree, heads, count);
	}
	for (size_t i = 0; i < query->sources.count; i++)
		state->vertices[query->sources.items[i]].root_count +=
			is_root_entry(query, tree, i);
}

PathCount brandes_count_paths(Accumulation *state, Vertex vertex)
{
	FlowVertex *vertices = state->vertices;
	Vertices *stack = &state->stack;
	for (Vertex v = vertex; !vertices[vertex].mantissa;) {
		FlowVertex *own = &vertices[v];
		const TightArc *arcs = state->tight_arcs.items + own->first_arc;
		size_t depth = stack->count;
		for (uint32_t i = 0; !own->mantissa && i < own->arc_count; i++)
			if (!vertices[arcs[i].tail].mantissa) {
				if (stack->count == depth)
					APPEND(stack, v);
				APPEND(stack, arcs[i].tail);
			}
		if (stack->count == depth && !own->mantissa) {
			bool is_single = own->arc_count == 1 && !own->root_count;
			PathCount count = is_single ? get_path_count(&vertices[arcs->tail])
						    : (PathCount){own->root_count, 0};
			for (uint32_t i = 0; !is_single && i < own->arc_count; i++)
				count = add_path_counts(count,
							get_path_count(&vertices[arcs[i].tail]));
			own->mantissa = count.mantissa;
			own->exponent = count.exponent;
			state->order.items[state->order.count++] = v;
		}
		if (stack->count)
			v = stack->items[--stack->count];
	}
	return get_path_count(&vertices[vertex]);
}

void brandes_finish(Accumulation *state)
{
	FlowVertex *vertices = state->vertices;
	for (size_t i = state->order.count; i--;) {
		const FlowVertex own = vertices[state->order.items[i]];
		int64_t *flows = state->flows + state->in_arcs->starts[state->order.items[i]];
		const TightArc *arcs = state->tight_arcs.items + own.first_arc;
		for (const TightArc *arc = arcs; arc < arcs + own.arc_count; arc++) {
			double flow = own.demand;
			if (own.arc_count + own.root_count > 1)
				flow *= divide_path_counts(get_path_count(&vertices[arc->tail]),
							   get_path_count(&own));
			vertices[arc->tail].demand += flow;
			flows[arc->rank] += (int64_t)(flow + 0.5);
		}
	}
}

double brandes_get_supply(const Accumulation *state, const Query *query, const Tree *tree,
			  size_t index)
{
	const FlowVertex *vertex = &state->vertices[query->sources.items[index]];
	return is_root_entry(query, tree, index) && vertex->mantissa
		       ? vertex->demand *
				 divide_path_counts((PathCount){1, 0}, get_path_count(vertex))
		       : 0;
}

void brandes_free(Accumulation *state)
{
	free(state->vertices);
	free(state->tight_arcs.items);
	vertices_free(&state->order);
	vertices_free(&state->stack);
	free(state->arcs.items);
	free(state->flows);
	*state = (Accumulation){0};
}
