/* Lists a network's arcs as `a` lines. */
#include "stream/stream.h"

#include "base/threads.h"
#include "grid/grid_network.h"
#include "stream/checksum.h"

#include <inttypes.h>

enum { PART_ARCS = 1 << 13, MIN_PARTS_PER_THREAD = 8 };

typedef struct {
	Relaxations arcs;
	uint64_t sum;
	char cache_line_padding[64];
} Worker;

typedef struct {
	const Network *network;
	const Names *names;
	bool with_checksum;
	uint64_t part_vertices; /* a multiple of SWEEP_SIZE */
	Worker workers[MAX_THREADS];
} Listing;

/* For the arcs of one sweep, whose tails are from `first` on. */
static void write_indexed_arcs(Writer *out, const Network *shared, uint64_t first, Relaxations arcs)
{
	const Network network = *shared; /* in registers */
	struct {
		char text[24];
		size_t length;
	} prefixes[SWEEP_SIZE]; /* "a FROM ", formatted once for all of a vertex's arcs */
	for (size_t i = 0; i < SWEEP_SIZE; i++) {
		memcpy(prefixes[i].text, "a ", 2);
		char *after = put_uint(prefixes[i].text + 2, first + i);
		*after = ' ';
		prefixes[i].length = (size_t)(after + 1 - prefixes[i].text);
	}
	for (size_t done = 0; done < arcs.count; done += SWEEP_SIZE) {
		size_t count = MIN(arcs.count - done, SWEEP_SIZE);
		char *cursor = writer_reserve(out, (count + 1) * NUMBER_BYTES);
		for (const Relaxation *arc = arcs.items + done, *end = arc + count; arc < end;
		     arc++) {
			size_t tail = network_get_tail(&network, *arc) - first;
			memcpy(cursor, prefixes[tail].text, 16);
			cursor = put_uint(cursor + prefixes[tail].length, arc->to);
			*cursor++ = ' ';
			cursor = put_decimal(cursor, arc->cost, network.decimals);
			*cursor++ = '\n';
		}
		writer_commit(out, cursor);
	}
}

static void write_part(void *context, unsigned number, size_t part, Writer *out)
{
	Listing *listing = context;
	const Network *network = listing->network;
	Worker *worker = &listing->workers[number];
	bool has_names = listing->names && names_are_used(listing->names);
	uint64_t end = MIN((part + 1) * listing->part_vertices, network->vertex_count), sum = 0;
	for (uint64_t first = part * listing->part_vertices; first < end; first += SWEEP_SIZE) {
		network_sweep(network, first, &worker->arcs);
		const Relaxations arcs = worker->arcs;
		for (const Relaxation *arc = arcs.items;
		     listing->with_checksum && arc < arcs.items + arcs.count; arc++)
			sum += hash_arc(network_get_tail(network, *arc), arc->to, arc->cost);
		if (!has_names)
			write_indexed_arcs(out, network, first, arcs);
		for (const Relaxation *arc = arcs.items; has_names && arc < arcs.items + arcs.count;
		     arc++)
			stream_write_pair(out, 'a', listing->names, network_get_tail(network, *arc),
					  arc->to, arc->cost, network->decimals);
	}
	worker->sum += sum;
}

void stream_write_network(Writer *out, const Network *network, const Names *names,
			  bool with_checksum)
{
	uint64_t degree = network->max_arc_count / network->vertex_count + 1, sum = 0;
	Listing listing = {network, names, with_checksum,
			   .part_vertices = (PART_ARCS / SWEEP_SIZE / degree + 1) * SWEEP_SIZE};
	size_t parts = (size_t)((network->vertex_count - 1) / listing.part_vertices + 1);
	unsigned workers = writer_count_workers(out, parts / MIN_PARTS_PER_THREAD);
	write_parts(out, workers, parts, write_part, &listing);
	for (unsigned i = 0; i < workers; i++) {
		sum += listing.workers[i].sum;
		free(listing.workers[i].arcs.items);
	}
	stream_write_checksum(out, with_checksum ? CHECKSUM_OF_ARCS : CHECKSUM_NONE,
			      sum % CHECKSUM_MODULUS);
}

void stream_write_checksum(Writer *out, ChecksumKind kind, uint64_t checksum)
{
	if (kind)
		write_format(out, "checksum %" PRIu64 "%s\n", checksum,
			     kind == CHECKSUM_OF_ARCS ? " arcs" : "");
}

void stream_write_moves(Writer *out, const Map *map, const CostSettings *cost_settings)
{
	Network *network = grid_network_new(map, cost_settings);
	stream_write_network(out, network, NULL,
			     (*cost_settings->model->unit || map->maze.row_count) &&
				     !map->cover.count);
	network_free(network);
}
