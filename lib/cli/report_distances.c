#include "cli/report_distances.h"

#include "cli/links.h"
#include "cli/report.h"
#include "solve/distances.h"

enum { VERTICES_PER_PART = 1 << 14, MIN_PARTS_PER_THREAD = 4, VERTICES_PER_LIMITED_PART = 1 << 22 };

typedef struct {
	const Problem *problem;
	const Planner *planner;
	bool is_summary, is_corridor, is_toward;
	bool is_numeric;     /* all ids and endpoints are written as their indexes */
	const Vertex *order; /* in which the vertices are written, or NULL */
	Vertex *ranks;       /* its inverse */
	/* A part is `part_size` vertices of `field` or, if that is NULL, endpoints. */
	const DistanceField *field;
	size_t item_count, part_size;
	struct {
		DistanceField field;
		Summary summary;
	} workers[MAX_THREADS];
} Listing;

static void write_line(Writer *out, const Listing *listing, const DistanceField *field,
		       Vertex vertex, Cost cost)
{
	const Problem *problem = listing->problem;
	char separator = problem->options->format == OUTPUT_CSV ? ',' : ' ';
	Vertex root = field->roots ? field->roots[vertex] : field->root;
	size_t endpoint = field->endpoint_of ? field->endpoint_of[root] : field->endpoint;
	write_text(out, separator == ',' ? "" : listing->is_corridor ? "via " : "d ");
	if (!listing->is_corridor && !listing->is_toward) {
		report_endpoint(out, problem, &problem->sources, endpoint, root);
		write_char(out, separator);
	}
	report_endpoint(out, problem, NULL, 0, vertex);
	write_char(out, separator);
	if (listing->is_toward) {
		report_endpoint(out, problem, &problem->targets, endpoint, root);
		write_char(out, separator);
	}
	write_decimal(out, cost, problem->network->decimals);
	write_char(out, '\n');
}

/* Equals write_line, several times faster, if `is_numeric` and the vertices are consecutive. */
static void write_numeric_lines(Writer *out, const Listing *listing, const DistanceField *field,
				size_t first, size_t count, const Cost *costs)
{
	const bool is_toward = listing->is_toward,
		   starts_with_root = !is_toward && !listing->is_corridor;
	const int decimals = listing->problem->network->decimals;
	const Vertex *roots = field->roots, only_root = field->root;
	const Cost limit = field->limit;
	char prefix[NUMBER_BYTES]; /* is formatted only when the root changes */
	size_t prefix_length =
		(size_t)(stpcpy(prefix, listing->is_corridor ? "via " : "d ") - prefix);
	Vertex prefix_root = NO_VERTEX;
	char *cursor = writer_reserve(out, (count + 1) * (NUMBER_BYTES + 32));
	for (size_t vertex = first; vertex < first + count; vertex++) {
		if (costs[vertex - first] > limit)
			continue;
		Vertex root = roots ? roots[vertex] : only_root;
		if (UNLIKELY(root != prefix_root) && starts_with_root) {
			prefix_length =
				(size_t)(put_uint(prefix + 2, prefix_root = root) + 1 - prefix);
			prefix[prefix_length - 1] = ' ';
		}
		memcpy(cursor, prefix, 16);
		cursor = put_uint(cursor + prefix_length, vertex);
		*cursor++ = ' ';
		if (is_toward) {
			cursor = put_uint(cursor, root);
			*cursor++ = ' ';
		}
		cursor = put_decimal(cursor, costs[vertex - first], decimals);
		*cursor++ = '\n';
	}
	writer_commit(out, cursor);
}

/* The vertices are as for distance_field_load. */
static void list_range(Writer *out, Listing *listing, unsigned worker, const DistanceField *field,
		       const Vertex *list, size_t first, size_t end)
{
	if (listing->is_summary)
		distance_field_summarise(field, list, first, end,
					 &listing->workers[worker].summary);
	for (; !listing->is_summary && first < end; first += FIELD_BLOCK_SIZE) {
		Cost costs[FIELD_BLOCK_SIZE];
		size_t count = MIN(end - first, FIELD_BLOCK_SIZE);
		distance_field_load(field, list, first, count, costs);
		if (listing->is_numeric && !list)
			write_numeric_lines(out, listing, field, first, count, costs);
		for (size_t i = 0; (list || !listing->is_numeric) && i < count; i++)
			if (costs[i] <= field->limit)
				write_line(out, listing, field,
					   list ? list[first + i] : (Vertex)(first + i), costs[i]);
	}
}

static void list_part(void *context, unsigned worker, size_t part, Writer *out)
{
	Listing *listing = context;
	DistanceField *field = &listing->workers[worker].field;
	size_t first = part * listing->part_size,
	       end = MIN(first + listing->part_size, listing->item_count);
	if (listing->field)
		list_range(out, listing, worker, listing->field, listing->order, first, end);
	for (size_t endpoint = first; !listing->field && endpoint < end; endpoint++) {
		solve_endpoint_distances(listing->planner, worker, endpoint, !listing->is_summary,
					 field);
		Vertices *reached =
			distance_field_list_reached(field, listing->problem->vertex_count);
		if (reached && listing->order) {
			vertices_renumber(reached, listing->ranks);
			vertices_sort(reached);
			vertices_renumber(reached, listing->order);
		}
		list_range(out, listing, worker, field, reached ? reached->items : listing->order,
			   0, reached ? reached->count : listing->problem->vertex_count);
	}
}

static void list_parts(Writer *out, Listing *listing, Summary *summary)
{
	size_t part_count = (listing->item_count + listing->part_size - 1) / listing->part_size;
	size_t jobs = listing->field ? part_count / MIN_PARTS_PER_THREAD : part_count;
	unsigned workers = listing->field && !listing->is_summary ? writer_count_workers(out, jobs)
								  : count_workers(jobs);
	write_parts(out, workers, part_count, list_part, listing);
	for (unsigned i = 0; i < workers; i++) {
		summary_merge(summary, &listing->workers[i].summary);
		distance_field_free(&listing->workers[i].field);
	}
}

static void list_each(Writer *out, Listing *listing, Planner *planner, Summary *summary)
{
	const Problem *problem = listing->problem;
	Vertex vertex_count = problem->vertex_count;
	bool is_all_pairs = !listing->is_toward && !has_endpoints(&problem->options->sources);
	if ((listing->is_summary && is_all_pairs && summarise_all_pairs(planner, summary)) ||
	    !prepare_each_distances(planner))
		return;
	listing->ranks = allocate(listing->order ? vertex_count : 0, sizeof *listing->ranks);
	for (Vertex rank = 0; listing->order && rank < vertex_count; rank++)
		listing->ranks[listing->order[rank]] = rank;
	listing->item_count =
		endpoints_count(listing->is_toward ? &problem->targets.set : &problem->sources.set);
	listing->part_size = VERTICES_PER_PART / MAX(vertex_count, 1) + 1;
	if (problem->limit != NO_COST) /* Such searches are usually short. */
		listing->part_size += MIN(VERTICES_PER_LIMITED_PART / MAX(vertex_count, 1),
					  listing->item_count / 64);
	list_parts(out, listing, summary);
	free(listing->ranks);
}

void report_distances(Writer *out, Problem *problem, Planner *planner, Cost limit)
{
	const Request *request = planner->request;
	Listing listing = {problem, planner, problem->options->query_type == QUERY_SUMMARY,
			   request->type == REQUEST_CORRIDOR,
			   .is_toward = is_toward_targets(request)};
	const EndpointList *roots = listing.is_toward ? &problem->targets : &problem->sources;
	OutputFormat format = problem->options->format;
	listing.order = listing.is_summary ? NULL : problem_get_id_order(problem);
	listing.is_numeric =
		!names_are_used(problem->names) && !problem->locator.turns.count &&
		!roots->labels.count &&
		(format == OUTPUT_STREAM || (format == OUTPUT_RECORDS && !roots->names.count));
	Summary summary = {0};
	TurnCosts turn_costs = {0};
	DistanceField field = {
		.turn_costs = format == OUTPUT_STREAM && !listing.is_summary ? &turn_costs : NULL};
	if (listing.is_corridor)
		solve_corridor(planner, limit, &field);
	else if (request->type == REQUEST_DISTANCES)
		solve_distances(planner, !listing.is_summary, &field);
	if (request->type == REQUEST_EACH_DISTANCES) {
		list_each(out, &listing, planner, &summary);
	} else if (!planner->cycle.count) {
		listing.field = &field;
		listing.item_count = problem->vertex_count;
		listing.part_size = VERTICES_PER_PART;
		list_parts(out, &listing, &summary);
		write_turn_costs(out, problem, &turn_costs);
	}
	free(turn_costs.items);
	distance_field_free(&field);
	if (!listing.is_summary || planner->cycle.count)
		return;
	write_format(out, "summary reached %llu sum ", (unsigned long long)summary.count);
	write_sum128(out, summary.sum, problem->network->decimals);
	write_text(out, " max ");
	write_decimal(out, summary.max, problem->network->decimals);
	write_char(out, '\n');
}
