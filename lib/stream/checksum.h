/* The checksum of a map's listed arcs, by which a solver detects that they were edited. */
#ifndef STREAM_CHECKSUM_H
#define STREAM_CHECKSUM_H

#include "graph/network.h"
#include "stream/document.h"

#define CHECKSUM_MODULUS (UINT64_C(1) << 48)

/* The checksum is the sum of these. It is linear in the weight, so it can be rescaled. */
static inline uint64_t hash_arc(Vertex tail, Vertex head, Cost weight)
{
	uint64_t hash = ((uint64_t)tail << 32 | head) * UINT64_C(0x9e3779b97f4a7c15);
	hash = (hash ^ hash >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
	return (uint64_t)weight * (hash >> 16 | 1);
}

/* True if the document's network has its cost model's own weights, with no land cover or edit. */
bool has_model_weights(const Document *document, const Network *network);

#endif
