#include "export/site_index.h"

#include "base/digits.h"
#include "base/memory.h"

#include <stdlib.h>

/* Up to this many unnamed sites are separate points, even if they are adjacent. */
enum { MAX_SEPARATE_SITES = 8 };

/* Assigns `site` to `vertex` unless it has a site already. Returns the vertex's site. */
static size_t assign_site(SiteIndex *index, Vertex vertex, size_t site)
{
	if (!index->entries) /* Only the pages that hold a site are ever touched. */
		index->entries = allocate_zeroed(index->vertex_count, sizeof *index->entries);
	if (!index->entries[vertex])
		index->entries[vertex] = (uint32_t)site + 1;
	return index->entries[vertex] - 1;
}

SiteIndex site_index_create(Sites *named, size_t vertex_count)
{
	SiteIndex index = {*named, named->count, vertex_count, NULL};
	for (size_t i = 0; i < named->count; i++)
		for (size_t j = 0; j < named->items[i].vertices.count; j++)
			assign_site(&index, named->items[i].vertices.items[j], i);
	*named = (Sites){0};
	return index;
}

size_t site_index_add(SiteIndex *index, Vertex vertex)
{
	size_t site = assign_site(index, vertex, index->sites.count);
	if (site == index->sites.count) {
		char digits[NUMBER_BYTES];
		Site unnamed = {.number = copy_text(format_uint(digits, site + 1))};
		APPEND(&unnamed.vertices, vertex);
		APPEND(&index->sites, unnamed);
	}
	return site;
}

const Site *site_index_find(const SiteIndex *index, Vertex vertex)
{
	uint32_t entry =
		index->entries && vertex < index->vertex_count ? index->entries[vertex] : 0;
	return entry ? &index->sites.items[entry - 1] : NULL;
}

bool site_index_is_area(const SiteIndex *index, size_t site, uint32_t map_cols)
{
	const Vertices *cells = &index->sites.items[site].vertices;
	Vertex cell = cells->items[0];
	if (site < index->named_count || index->sites.count <= MAX_SEPARATE_SITES)
		return cells->count > 1;
	return site_index_find(index, cell - 1) || site_index_find(index, cell + 1) ||
	       site_index_find(index, cell - map_cols) || site_index_find(index, cell + map_cols);
}

void site_index_free(SiteIndex *index)
{
	sites_free(&index->sites);
	free(index->entries);
}
