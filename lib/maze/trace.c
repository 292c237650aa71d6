#include "maze/trace.h"

#include "base/memory.h"

#include <stdlib.h>

/* A bit mask of the headings from a labelled cell to its predecessors in the wave. */
static inline unsigned get_predecessor_mask(const Maze *maze, Vertex vertex)
{
	const char *cell = maze->text + vertex_to_offset(maze, vertex);
	char label = get_previous_label(*cell);
	return (unsigned)((*(cell - maze->stride) == label) << NORTH | (cell[1] == label) << EAST |
			  (cell[maze->stride] == label) << SOUTH | (cell[-1] == label) << WEST);
}

/*
 * Lists the cells from `target` back to a source. Edited labels can form a cycle, so the length is
 * bounded by the maze's cell count.
 */
static bool trace_predecessors(const Trace *trace, Vertex target, Vertices *stack)
{
	const Maze maze = *trace->maze;
	size_t cell_count = (size_t)maze.row_count * maze.col_count;
	CellOffset offset = vertex_to_offset(&maze, target);
	size_t count = 0;
	char label = maze.text[offset];
	for (Vertex cell = target; is_digit(label) && count <= cell_count;) {
		LIST_RESERVE(stack, count + 1);
		stack->items[count++] = cell;
		label = get_previous_label(label);
		CellOffset next = find_labelled_neighbour(&maze, offset, label);
		if (next == offset)
			break;
		/* A row of cell offsets is ROW_OVERHEAD longer than a row of vertices. */
		cell += next - offset +
			ROW_OVERHEAD * (Vertex)((next + 1 < offset) - (next > offset + 1));
		offset = next;
	}
	stack->count = count;
	return count && count <= cell_count &&
	       vertices_contain(trace->sources, stack->items[count - 1]);
}

/*
 * For each cell on a shortest route: the minimum number of turns to a target, and a bit mask of the
 * initial headings that achieve it. Any other heading is no better than turning into one of those.
 */
typedef struct {
	uint32_t *turns;
	uint8_t *headings;
} Turns;

static void relax_turns(Turns *best, Vertex cell, unsigned heading, uint32_t turns, Vertices *next)
{
	if (!best->headings[cell])
		APPEND(next, cell);
	else if (turns > best->turns[cell])
		return;
	else if (turns < best->turns[cell])
		best->headings[cell] = 0;
	best->turns[cell] = turns;
	best->headings[cell] |= (uint8_t)(1 << heading);
}

/* Searches backward from the targets, level by level. Returns the source with the fewest turns. */
static Vertex count_turns(const Trace *trace, Turns *best, size_t steps)
{
	const Maze *maze = trace->maze;
	Vertices frontier = {0}, next = {0};
	vertices_copy(&frontier, trace->targets);
	for (size_t i = 0; i < frontier.count; i++)
		best->headings[frontier.items[i]] = (1 << HEADING_COUNT) - 1;
	for (; steps; steps--) {
		next.count = 0;
		for (size_t i = 0; i < frontier.count; i++) {
			Vertex cell = frontier.items[i];
			unsigned mask = get_predecessor_mask(maze, cell);
			for (; mask; mask &= mask - 1) {
				unsigned back = find_lowest_bit(mask), forward = back ^ 2;
				uint32_t turns =
					best->turns[cell] + !(best->headings[cell] >> forward & 1);
				relax_turns(best, get_adjacent_vertex(maze, cell, back), forward,
					    turns, &next);
			}
		}
		Vertices empty = frontier;
		frontier = next;
		next = empty;
	}
	Vertex source = NO_VERTEX;
	for (size_t i = 0; i < frontier.count; i++)
		if (source == NO_VERTEX || best->turns[frontier.items[i]] < best->turns[source])
			source = frontier.items[i];
	vertices_free(&frontier);
	vertices_free(&next);
	return source;
}

/* True if all targets are equidistant. `route` receives the backtrace of the last target. */
static bool are_targets_equidistant(const Trace *trace, Vertices *route)
{
	size_t length = 0;
	for (size_t i = 0; i < trace->targets->count; i++) {
		if (!trace_predecessors(trace, trace->targets->items[i], route) ||
		    (i && route->count != length))
			return false;
		length = route->count;
	}
	return true;
}

/* Replaces a shortest route with one of equal length and the fewest turns. */
static bool minimize_turns(const Trace *trace, Vertices *route)
{
	size_t cell_count = (size_t)trace->maze->row_count * trace->maze->col_count;
	Turns best = {allocate_zeroed(cell_count, sizeof *best.turns),
		      allocate_zeroed(cell_count, 1)};
	Vertex cell = count_turns(trace, &best, route->count - 1);
	bool is_valid = vertices_contain(trace->sources, cell);
	unsigned heading = HEADING_COUNT;
	for (size_t i = 0; is_valid && i < route->count; i++) {
		route->items[i] = cell;
		is_valid = cell < cell_count && best.headings[cell];
		if (is_valid && !(best.headings[cell] >> heading & 1))
			heading = find_lowest_bit(best.headings[cell]);
		cell = get_adjacent_vertex(trace->maze, cell, heading);
	}
	free(best.turns);
	free(best.headings);
	return is_valid;
}

/*
 * Enumerates the routes to one target by a depth-first search that fills `route` from its end.
 * `untried` holds the remaining headings at each depth. A valid wave has no dead ends.
 */
static bool enumerate_routes(const Trace *trace, Vertices *route, uint8_t *untried)
{
	const Maze *maze = trace->maze;
	for (size_t depth = route->count - 1;; depth--) {
		untried[depth] = (uint8_t)get_predecessor_mask(maze, route->items[depth]);
		if (depth ? !untried[depth]
			  : untried[depth] ||
				    !vertices_contain(trace->sources, route->items[depth]))
			return false;
		if (!depth)
			trace->report_route(trace->context, route);
		while (!untried[depth])
			if (++depth == route->count)
				return true;
		route->items[depth - 1] = get_adjacent_vertex(maze, route->items[depth],
							      find_lowest_bit(untried[depth]));
		untried[depth] &= (uint8_t)(untried[depth] - 1);
	}
}

bool trace_routes(const Trace *trace, TraceMode mode)
{
	Vertices route = {0};
	bool is_valid = mode == TRACE_ANY_ROUTE
				? trace_predecessors(trace, trace->targets->items[0], &route)
				: are_targets_equidistant(trace, &route);
	if (mode == TRACE_ALL_ROUTES) {
		uint8_t *untried = allocate(route.count, 1);
		for (size_t i = 0; is_valid && i < trace->targets->count; i++) {
			route.items[route.count - 1] = trace->targets->items[i];
			is_valid = enumerate_routes(trace, &route, untried);
		}
		free(untried);
	} else if (is_valid) {
		vertices_reverse(&route);
		is_valid = mode == TRACE_ANY_ROUTE || minimize_turns(trace, &route);
		if (is_valid)
			trace->report_route(trace->context, &route);
	}
	vertices_free(&route);
	return is_valid;
}
