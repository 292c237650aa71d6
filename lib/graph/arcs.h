/*
 * Arcs in the order they were read. While they come sorted by tail, the tails are kept only as
 * the index at which each one's arcs start, which is already the form that the search uses.
 */
#ifndef GRAPH_ARCS_H
#define GRAPH_ARCS_H

#include "base/decimal_array.h"
#include "base/fail.h"
#include "base/vertex.h"
#include "graph/names.h"

#define MAX_ARCS UINT32_C(4000000000)

typedef struct {
	Vertices starts; /* until `is_unsorted` */
	Vertices tails;  /* from then on */
	Vertices heads;
	DecimalArray weights;
	bool is_unsorted;
	Vertex max_vertex; /* of all tails and heads */
	Names names;
	/* If the input declares its vertices, they are `declared_count` consecutive ids. */
	Vertex first_declared, declared_count;
	bool is_undirected; /* each arc stands for two */
} Arcs;

/* Arcs that a parser has collected but not yet appended to an Arcs. */
typedef struct {
	Vertices tails, heads;
	DecimalArray weights;
} ArcBatch;

#define EMPTY_ARCS ((Arcs){.weights = EMPTY_DECIMALS})
#define EMPTY_BATCH ((ArcBatch){.weights = EMPTY_DECIMALS})

void arcs_add(Arcs *arcs, Vertex tail, Vertex head, Decimal weight);
/* Moves the batch's arcs to the end of the list, and leaves it empty for reuse. */
void arcs_take(Arcs *arcs, ArcBatch *batch);
/* The same for a batch whose last arcs have their ids in `ids`: tail, head, tail... */
void arcs_take_named(Arcs *arcs, ArcBatch *batch, NameList *ids);
/* As arcs_take, but in place of the arcs that were there. Their vertices keep their numbers. */
void arcs_replace(Arcs *arcs, ArcBatch *batch);

/* The length of an array indexed by vertex. Sparse numbers become names first. */
size_t arcs_count_vertices(Arcs *arcs);
/* Gives a loop of weight 0 to each marked vertex that has no arc, and leaves only those marked. */
void arcs_keep_vertices(Arcs *arcs, bool *is_kept, size_t count);

/* Makes `tails` valid. */
void arcs_expand_tails(Arcs *arcs);
/* From now on tails and heads are indexes into `names`, which takes the numbers used so far. */
void arcs_use_names(Arcs *arcs);
/* The vertex that `name` stands for, added to the table if it is new. */
Vertex arcs_intern(Arcs *arcs, Span name);
/* True if the numbers are too sparse to index arrays by. */
bool arcs_are_sparse(const Arcs *arcs, uint64_t vertices);

static inline void batch_add(ArcBatch *batch, Vertex tail, Vertex head, Decimal weight)
{
	APPEND(&batch->tails, tail);
	APPEND(&batch->heads, head);
	decimals_push(&batch->weights, weight);
}

void batch_free(ArcBatch *batch);
void arcs_free(Arcs *arcs);

#endif
