/* The origins or the destinations of a document, with a lookup by vertex. */
#ifndef EXPORT_SITE_INDEX_H
#define EXPORT_SITE_INDEX_H

#include "stream/answers.h"

typedef struct {
	Sites sites; /* named sites first, then an unnamed site for each other endpoint */
	size_t named_count, vertex_count;
	uint32_t *entries; /* by vertex: 1 plus the index of its first site, or 0; NULL if empty */
} SiteIndex;

/* Takes ownership of `named`, and leaves it empty. */
SiteIndex site_index_create(Sites *named, size_t vertex_count);
/* Returns the index of the site at `vertex`, after adding an unnamed one if there is none. */
size_t site_index_add(SiteIndex *index, Vertex vertex);
/* Returns NULL if `vertex` has no site or is out of range. */
const Site *site_index_find(const SiteIndex *index, Vertex vertex);
/* True for a site of several cells, or for one of many unnamed sites that touches another. */
bool site_index_is_area(const SiteIndex *index, size_t site, uint32_t map_cols);
void site_index_free(SiteIndex *index);

#endif
