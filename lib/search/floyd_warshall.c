/*
 * Returns the distance matrix, by blocked Floyd-Warshall (Venkataraman, Sahni and Mukhopadhyaya,
 * 2003). After round k, each cost is optimal over the pivots of the first k diagonal tiles. A round
 * updates its diagonal tile, then that tile's row and column, then all other tiles in parallel. A
 * tile skips each pivot that has no finite cost from its rows or none to its columns; on sparse
 * graphs, nested dissection makes that most of them until the last rounds (Sao and others, 2020).
 *
 * Arcs are first reweighted to be non-negative, so infinity plus any cost stays infinite.
 */
#include "search/floyd_warshall.h"

#include "base/memory.h"
#include "search/min_plus.h"
#include "search/nested_dissection.h"
#include "search/round_trip.h"

#include <stdlib.h>

enum { TILES_PER_THREAD = 24 };

typedef struct {
	DistanceMatrix matrix;
	const Csr *csr;
	const TileKernel *kernel;
	Vertices order;     /* the vertex of each row and column */
	uint32_t *position; /* its inverse */
	Cost *potentials;   /* by position: a tile holds cost + potential[to] - potential[from] */
	size_t side;        /* in tiles */
	char *tiles;
	bool *used; /* for each tile; an unused one is all infinite, and unwritten */
} TiledMatrix;

typedef struct {
	TiledMatrix *tiled;
	size_t pivot;
	/* For each tile in the pivot column and row: a mask of the pivots with a finite cost. */
	uint64_t *in_masks, *out_masks;
} Round;

static void *get_tile(const TiledMatrix *tiled, size_t row, size_t col)
{
	return tiled->tiles + (row * tiled->side + col) * TILE_CELLS * tiled->kernel->cost_bytes;
}

static void *ensure_tile(TiledMatrix *tiled, size_t row, size_t col)
{
	if (!tiled->used[row * tiled->side + col])
		tiled->kernel->fill(get_tile(tiled, row, col));
	tiled->used[row * tiled->side + col] = true;
	return get_tile(tiled, row, col);
}

static inline void relax_cost(TiledMatrix *tiled, size_t from, size_t to, Cost cost)
{
	if (cost < tiled->kernel->infinity)
		tiled->kernel->lower(ensure_tile(tiled, from / TILE, to / TILE),
				     from % TILE * TILE + to % TILE, cost);
}

static void load_arcs(void *context, unsigned worker, size_t row)
{
	TiledMatrix *tiled = context;
	const Csr *csr = tiled->csr;
	(void)worker;
	for (size_t from = row * TILE; from < MIN((row + 1) * TILE, tiled->order.count); from++) {
		Vertex v = tiled->order.items[from];
		relax_cost(tiled, from, from, 0);
		for (size_t arc = csr->starts[v]; arc < csr->starts[v + 1]; arc++) {
			size_t to = tiled->position[csr->heads[arc]];
			Cost offset = tiled->potentials[to] - tiled->potentials[from];
			relax_cost(tiled, from, to, decimals_get(&csr->weights, arc) + offset);
		}
	}
}

static void relax_pivot_tiles(void *context, unsigned worker, size_t other)
{
	Round *round = context;
	TiledMatrix *tiled = round->tiled;
	size_t pivot = round->pivot;
	const void *diagonal = get_tile(tiled, pivot, pivot);
	uint64_t rows, columns;
	(void)worker;
	round->in_masks[other] = round->out_masks[other] = 0;
	if (other != pivot && tiled->used[other * tiled->side + pivot]) {
		void *tile = get_tile(tiled, other, pivot);
		tiled->kernel->find_finite(tile, &rows, &columns);
		tiled->kernel->relax(tile, tile, diagonal, columns);
		tiled->kernel->find_finite(tile, &rows, &round->in_masks[other]);
	}
	if (other != pivot && tiled->used[pivot * tiled->side + other]) {
		void *tile = get_tile(tiled, pivot, other);
		tiled->kernel->find_finite(tile, &rows, &columns);
		tiled->kernel->relax(tile, diagonal, tile, rows);
		/* A path through the pivots leaves by one whose row was already finite. */
		round->out_masks[other] = rows;
	}
}

static void relax_row(void *context, unsigned worker, size_t row)
{
	const Round *round = context;
	TiledMatrix *tiled = round->tiled;
	(void)worker;
	for (size_t col = 0; round->in_masks[row] && col < tiled->side; col++) {
		uint64_t pivots = round->in_masks[row] & round->out_masks[col];
		if (pivots)
			tiled->kernel->relax(ensure_tile(tiled, row, col),
					     get_tile(tiled, row, round->pivot),
					     get_tile(tiled, round->pivot, col), pivots);
	}
}

static void run_round(Round *round)
{
	TiledMatrix *tiled = round->tiled;
	void *diagonal = get_tile(tiled, round->pivot, round->pivot);
	for (unsigned k = 0; k < TILE; k++)
		tiled->kernel->relax(diagonal, diagonal, diagonal, UINT64_C(1) << k);
	size_t column_tiles = 0, row_tiles = 0;
	for (size_t other = 0; other < tiled->side; other++) {
		column_tiles += tiled->used[other * tiled->side + round->pivot];
		row_tiles += tiled->used[round->pivot * tiled->side + other];
	}
	parallel_for(count_workers((column_tiles + row_tiles) / TILES_PER_THREAD), tiled->side,
		     relax_pivot_tiles, round);
	parallel_for(count_workers(column_tiles * row_tiles / TILES_PER_THREAD), tiled->side,
		     relax_row, round);
}

/*
 * If the graph is strongly connected, the distances from one hub are a potential under which no
 * route exceeds the longest round trip via the hub. Sets it and returns that bound, or NO_COST.
 */
static Cost compute_hub_potential(TiledMatrix *tiled, const Network *reversed,
				  const Potential *potential)
{
	const Vertices *order = &tiled->order;
	Vertex hub = order->items[order->count - 1];
	RoundTrip trip = {{tiled->matrix.network, reversed}, potential, .hub = hub};
	round_trip_search(&trip, 2, count_workers(reversed->max_arc_count >> 16));
	Cost max_cost = 0;
	for (size_t i = 0; max_cost != NO_COST && i < order->count; i++) {
		Cost out = tree_get_cost(&trip.trees[0], order->items[i]),
		     in = tree_get_cost(&trip.trees[1], order->items[i]);
		max_cost = MAX(max_cost, MAX(out, in) == NO_COST ? NO_COST : out + in);
		tiled->potentials[i] = -out;
	}
	tree_free(&trip.trees[0]);
	tree_free(&trip.trees[1]);
	return max_cost;
}

/* Copies the potential, and returns a bound on the reweighted costs. */
static double copy_potential(TiledMatrix *tiled, const Potential *potential)
{
	Cost max_potential = 0;
	for (size_t i = 0; i < tiled->order.count; i++) {
		tiled->potentials[i] = potential_get(potential, tiled->order.items[i]);
		max_potential = MAX(max_potential, tiled->potentials[i]);
	}
	return csr_bound_cost(tiled->csr, 0) + (double)max_potential;
}

/* Chooses the vertex order, the potentials, and the narrowest cost type that fits. */
static void choose_layout(TiledMatrix *tiled, const Potential *potential)
{
	Network *reversed = network_reverse(tiled->matrix.network);
	tiled->order = compute_dissection_order(tiled->csr, (const Csr *)reversed);
	tiled->position = allocate(tiled->matrix.network->vertex_count, sizeof *tiled->position);
	tiled->potentials = allocate(tiled->order.count, sizeof *tiled->potentials);
	for (uint32_t i = 0; i < tiled->order.count; i++)
		tiled->position[tiled->order.items[i]] = i;
	Cost max_cost = tiled->order.count ? compute_hub_potential(tiled, reversed, potential) : 0;
	double bound = max_cost == NO_COST ? copy_potential(tiled, potential) : (double)max_cost;
	tiled->kernel = *BEST_KERNEL(tile_kernels);
	while (bound >= (double)tiled->kernel->infinity && tiled->kernel->cost_bytes < sizeof(Cost))
		tiled->kernel++;
	network_free(reversed);
}

static void free_matrix(DistanceMatrix *matrix)
{
	TiledMatrix *tiled = (TiledMatrix *)matrix;
	vertices_free(&tiled->order);
	free(tiled->position);
	free(tiled->potentials);
	free(tiled->tiles);
	free(tiled->used);
	free(tiled);
}

/* Loads the original costs from row `from` to `count` columns of one tile, starting at `to`. */
static inline void load_costs(const TiledMatrix *tiled, size_t from, size_t to, size_t count,
			      Cost *costs)
{
	if (tiled->used[from / TILE * tiled->side + to / TILE])
		tiled->kernel->load(get_tile(tiled, from / TILE, to / TILE),
				    from % TILE * TILE + to % TILE, count, tiled->potentials[from],
				    tiled->potentials + to, costs);
	else
		for (size_t i = 0; i < count; i++)
			costs[i] = NO_COST;
}

static size_t load_tile(const DistanceMatrix *matrix, size_t index, Cost *costs)
{
	const TiledMatrix *tiled = (const TiledMatrix *)matrix;
	size_t top = index / tiled->side * TILE, left = index % tiled->side * TILE;
	size_t rows = MIN(tiled->order.count - top, TILE),
	       columns = MIN(tiled->order.count - left, TILE);
	for (size_t row = 0; row < rows; row++)
		load_costs(tiled, top + row, left, columns, costs + row * columns);
	return rows * columns;
}

static Cost get_cost(const DistanceMatrix *matrix, Vertex from, Vertex to)
{
	const TiledMatrix *tiled = (const TiledMatrix *)matrix;
	Cost cost;
	load_costs(tiled, tiled->position[from], tiled->position[to], 1, &cost);
	return cost;
}

static void load_row(const DistanceMatrix *matrix, Vertex from, Cost *restrict labels)
{
	const TiledMatrix *tiled = (const TiledMatrix *)matrix;
	size_t row = tiled->position[from], bytes = tiled->kernel->cost_bytes;
	for (size_t start = 0; start < tiled->order.count; start += TILE) {
		size_t count = MIN(tiled->order.count - start, TILE);
		Cost costs[TILE];
		PREFETCH_OFFSET(get_tile(tiled, row / TILE, start / TILE),
				((size_t)2 * TILE_CELLS + row % TILE * TILE) * bytes);
		load_costs(tiled, row, start, count, costs);
		for (size_t i = 0; i < count; i++)
			labels[tiled->order.items[start + i]] = cost_to_label(costs[i]);
	}
}

/* An unvisited successor of `tail` on a shortest route to `to`, or NO_VERTEX. */
static Vertex find_successor(const TiledMatrix *tiled, Vertex tail, Vertex to,
			     const uint64_t *visited)
{
	const Csr *csr = tiled->csr;
	Cost rest = get_cost(&tiled->matrix, tail, to);
	for (size_t arc = csr->starts[tail]; arc < csr->starts[tail + 1]; arc++) {
		Vertex head = csr->heads[arc];
		if (!(visited[head / 64] >> head % 64 & 1) &&
		    get_cost(&tiled->matrix, head, to) == rest - decimals_get(&csr->weights, arc))
			return head;
	}
	return NO_VERTEX;
}

/* Depth-first search with backtracking, since a zero-weight cycle can lead to a dead end. */
static void find_path(const DistanceMatrix *matrix, Vertex from, Vertex to, Vertices *path)
{
	const TiledMatrix *tiled = (const TiledMatrix *)matrix;
	uint64_t *visited =
		allocate_zeroed(matrix->network->vertex_count / 64 + 1, sizeof *visited);
	path->count = 0;
	for (Vertex next = from; next != to;
	     next = find_successor(tiled, path->items[path->count - 1], to, visited)) {
		if (next == NO_VERTEX) {
			path->count--;
			continue;
		}
		visited[next / 64] |= UINT64_C(1) << next % 64;
		APPEND(path, next);
	}
	APPEND(path, to);
	free(visited);
}

DistanceMatrix *floyd_warshall_run(const Csr *csr, const Potential *potential,
				   const Observer *observer)
{
	TiledMatrix *tiled = allocate(1, sizeof *tiled);
	*tiled = (TiledMatrix){{"floyd-warshall", &csr->network, get_cost, load_row, find_path,
				free_matrix, 0, load_tile},
			       .csr = csr};
	choose_layout(tiled, potential);
	size_t side = tiled->side = (tiled->order.count + TILE - 1) / TILE;
	tiled->tiles = allocate_aligned(side * side * TILE_CELLS, tiled->kernel->cost_bytes);
	tiled->matrix.block_count = side * side;
	tiled->used = allocate_zeroed(side * side, sizeof *tiled->used);
	parallel_for(count_workers(side / 8), side, load_arcs, tiled);
	uint64_t *masks = allocate(2 * side, sizeof *masks);
	for (Round round = {tiled, 0, masks, masks + side}; round.pivot < side; round.pivot++) {
		run_round(&round);
		observer->on_progress(observer->context, (double)(round.pivot + 1) / (double)side);
	}
	free(masks);
	return &tiled->matrix;
}
