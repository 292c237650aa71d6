#include "stream/answers.h"

#include "base/memory.h"

#include <stdlib.h>

static void renumber_sites(Sites *sites, const Vertex *numbers)
{
	for (size_t i = 0; i < sites->count; i++)
		vertices_renumber(&sites->items[i].vertices, numbers);
}

/* Until now, the answers have shared the table of names in `distances`. */
void answers_join_graph(Answers *answers, Arcs *arcs)
{
	Arcs *distances = &answers->distances;
	arcs_use_names(arcs);
	arcs_use_names(distances);
	size_t count = names_count(&distances->names);
	Vertex *numbers = allocate(count, sizeof *numbers);
	char digits[NUMBER_BYTES];
	for (Vertex v = 0; v < count; v++)
		numbers[v] = arcs_intern(arcs, names_get_text(&distances->names, v, digits));
	vertices_renumber(&distances->tails, numbers);
	vertices_renumber(&distances->heads, numbers);
	vertices_renumber(&answers->corridor.vertices, numbers);
	vertices_renumber(&answers->cycle, numbers);
	vertices_renumber(&answers->stops, numbers);
	arcs_expand_tails(&answers->flows);
	vertices_renumber(&answers->flows.tails, numbers);
	vertices_renumber(&answers->flows.heads, numbers);
	renumber_sites(&answers->origins, numbers);
	renumber_sites(&answers->destinations, numbers);
	for (size_t i = 0; i < answers->routes.count; i++) {
		Route *route = &answers->routes.items[i];
		route->from = numbers[route->from];
		route->to = numbers[route->to];
		vertices_renumber(&route->path, numbers);
	}
	names_free(&distances->names);
	free(numbers);
}

void sites_free(Sites *sites)
{
	for (size_t i = 0; i < sites->count; i++) {
		free(sites->items[i].name);
		free(sites->items[i].number);
		vertices_free(&sites->items[i].vertices);
	}
	free(sites->items);
}

void answers_free(Answers *answers)
{
	for (size_t i = 0; i < answers->routes.count; i++) {
		vertices_free(&answers->routes.items[i].path);
		decimals_free(&answers->routes.items[i].weights);
	}
	free(answers->routes.items);
	arcs_free(&answers->distances);
	vertices_free(&answers->corridor.vertices);
	decimals_free(&answers->corridor.costs);
	edge_shapes_free(&answers->links);
	decimals_free(&answers->link_costs);
	name_list_free(&answers->turn_ids);
	decimals_free(&answers->turn_costs);
	arcs_free(&answers->flows);
	vertices_free(&answers->cycle);
	vertices_free(&answers->stops);
	byte_buffer_free(&answers->remarks);
	sites_free(&answers->origins);
	sites_free(&answers->destinations);
}
