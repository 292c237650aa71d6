/*
 * One search for each source or, if there are far fewer targets, one backward search for each
 * target. The endpoints that the searches start from are called near, and the others far.
 */
#include "solve/flows.h"

#include "base/random.h"
#include "search/core_graph.h"
#include "search/dijkstra.h"
#include "solve/query_groups.h"

#include <math.h>

enum { MAX_FLOW_DECIMALS = 12, DENSE_TARGET_SHARE = 16 };
/* The near endpoints stay in a core graph, so each batch of them gets its own. */
enum { MIN_SEARCHES_FOR_CORE = 4, MIN_BATCH_SIZE = 8, VERTICES_PER_BATCH_ENDPOINT = 128 };

typedef struct {
	Tree tree;
	EndpointSet targets;
	Accumulation accumulation;
	int64_t *entry_flows[2]; /* for each entry of the near and the far endpoints */
	int64_t *core_totals;
	Flows direct_flows;
	char cache_line_padding[64];
} Worker;

typedef struct {
	const Planner *planner;
	const Demand *demand;
	bool is_backward;
	const EndpointSet *near, *far;
	double *source_scales; /* the units of flow for a demand of 1 from each source */
	QueryGroups groups;
	size_t job_count;
	Worker *workers;

	/* A batch on a core graph is a copy, with its own endpoints and these fields. */
	size_t first_group;
	Solver *solver;
	const InArcs *in_arcs;
	const CoreGraph *core; /* may be NULL */
	Vertices listed_far;   /* with a core, the far endpoints that are not in its demands */
} Assignment;

static double get_units(const Assignment *job, uint32_t source, size_t pair)
{
	const Demand *demand = job->demand;
	return job->source_scales[source] *
	       (demand->demands ? demand->demands[demand->pairs ? pair : source] : 1);
}

/* Splits the demand among the far endpoint's nearest entries, unless a direct route is as short. */
static void add_demand(const Assignment *job, Worker *worker, Pair pair, double units)
{
	const Request *request = job->planner->request;
	uint32_t far = job->is_backward ? pair.source : pair.target;
	Endpoint to = endpoints_get(job->far, far);
	Query query = make_query((Endpoint){0}, to, NEAREST_TARGET, request->limit);
	Cost cost = query_find_nearest(&query, &worker->tree, 0, to.vertices.count).cost;
	Cost direct = request_get_direct_cost(request, pair);
	if (direct != NO_COST && direct <= cost) {
		if (request->sources->positions.items[pair.source].share !=
		    request->targets->positions.items[pair.target].share)
			APPEND(&worker->direct_flows,
			       ((Flow){pair.source, pair.target, true, true, llround(units)}));
		return;
	}
	PathCount total = {0, 0};
	for (size_t pass = to.vertices.count == 1; cost != NO_COST && pass < 2; pass++)
		for (size_t i = 0; i < to.vertices.count; i++) {
			if (to.vertices.count > 1 &&
			    query_find_nearest(&query, &worker->tree, i, 1).cost != cost)
				continue;
			PathCount count =
				brandes_count_paths(&worker->accumulation, to.vertices.items[i]);
			if (!pass) {
				total = add_path_counts(total, count);
				continue;
			}
			double share = to.vertices.count > 1
					       ? units * divide_path_counts(count, total)
					       : units;
			brandes_add_demand(&worker->accumulation, to.vertices.items[i], share);
			if (job->far->positions.count)
				worker->entry_flows[1][to.vertices.items -
						       job->far->vertices.items + (ptrdiff_t)i] +=
					llround(share);
		}
}

static Pair get_pair(const Assignment *job, size_t group, size_t index, size_t *pair_index)
{
	index = job->core ? job->listed_far.items[index] : index;
	if (!job->demand->pairs)
		return job->is_backward ? (Pair){(uint32_t)index, (uint32_t)group}
					: (Pair){(uint32_t)group, (uint32_t)index};
	*pair_index = job->groups.order.items[job->groups.starts.items[group] + index];
	return job->demand->pairs[*pair_index];
}

static void assign_group(void *context, unsigned number, size_t rank)
{
	Assignment *job = context;
	size_t group = job->first_group + rank;
	Worker *worker = &job->workers[number];
	const uint32_t *starts = job->groups.starts.items;
	size_t count = job->demand->pairs ? starts[group + 1] - starts[group]
		       : job->core        ? job->listed_far.count
					  : endpoints_count(job->far),
	       index = 0;
	Pair first = job->demand->pairs ? get_pair(job, group, 0, &index)
					: (Pair){(uint32_t)group, (uint32_t)group};
	Endpoint from = endpoints_get(job->near, job->is_backward ? first.target : first.source);
	if (!from.vertices.count || (!job->is_backward && job->source_scales[first.source] == 0))
		return;
	bool is_dense =
		job->core || count > job->in_arcs->reversed->vertex_count / DENSE_TARGET_SHARE;
	endpoints_clear(&worker->targets);
	for (size_t i = 0; !is_dense && i < count; i++) {
		Pair pair = get_pair(job, group, i, &index);
		Endpoint to = endpoints_get(job->far, job->is_backward ? pair.source : pair.target);
		endpoints_add(&worker->targets);
		for (size_t j = 0; j < to.vertices.count; j++)
			endpoints_add_entry(&worker->targets, to.vertices.items[j],
					    get_entry_cost(to.costs, j));
	}
	Query query =
		make_query(from, endpoints_merge(&worker->targets),
			   is_dense ? ALL_VERTICES : EACH_TARGET, job->planner->request->limit);
	solver_prepare_tree(job->solver, job->in_arcs->has_zero_weights, &worker->tree);
	solver_run(job->solver, number, &query, &worker->tree);
	for (size_t side = 0; side < 2 && !worker->entry_flows[side]; side++)
		worker->entry_flows[side] = allocate_zeroed(
			(side ? job->far : job->near)->vertices.count, sizeof(int64_t));
	brandes_start(&worker->accumulation, job->in_arcs, &query, &worker->tree);
	for (size_t i = 0; i < count; i++) {
		Pair pair = get_pair(job, group, i, &index);
		add_demand(job, worker, pair, get_units(job, pair.source, index));
	}
	if (job->core && !worker->core_totals)
		worker->core_totals = allocate_zeroed(job->core->total_count, sizeof(int64_t));
	if (job->core)
		core_graph_add_demands(job->core, &worker->tree,
				       job->is_backward ? job->source_scales[0]
							: get_units(job, first.source, 0),
				       &worker->accumulation, worker->core_totals);
	brandes_finish(&worker->accumulation);
	for (size_t i = 0; job->near->positions.count && i < from.vertices.count; i++)
		worker->entry_flows[0][from.vertices.items - job->near->vertices.items +
				       (ptrdiff_t)i] +=
			llround(brandes_get_supply(&worker->accumulation, &query, &worker->tree,
						   i));
	if (!number)
		planner_report_progress(job->planner, (double)group / (double)job->job_count);
}

/* Selects the sample (Knuth's algorithm S), and the finest scale at which no sum can overflow. */
static int choose_scales(Assignment *job)
{
	const Demand *demand = job->demand;
	const Request *request = job->planner->request;
	size_t count = endpoints_count(request->sources),
	       sample_count = demand->sample_count ? MIN(demand->sample_count, count) : count;
	Random random = {0};
	job->source_scales = allocate(count, sizeof *job->source_scales);
	for (size_t i = 0, needed = sample_count; i < count; i++) {
		bool is_selected = random_below(&random, (uint32_t)(count - i)) < needed;
		job->source_scales[i] = is_selected ? (double)count / (double)sample_count : 0;
		needed -= is_selected;
	}
	double total = 0;
	for (size_t i = 0; i < (demand->pairs ? demand->pair_count : count); i++)
		total += demand->pairs ? get_units(job, demand->pairs[i].source, i)
				       : get_units(job, (uint32_t)i, 0) *
						 (double)endpoints_count(request->targets);
	int decimals = MAX_FLOW_DECIMALS;
	while (decimals && total * pow10_real(decimals) > (double)COST_LIMIT)
		decimals--;
	if (total > (double)COST_LIMIT)
		fail("the total demand %g exceeds the limit of %.1e", total, (double)COST_LIMIT);
	for (size_t i = 0; i < count; i++)
		job->source_scales[i] *= pow10_real(decimals);
	return decimals;
}

static void add_totals(int64_t *totals, const int64_t *terms, size_t count)
{
	for (size_t i = 0; totals && terms && i < count; i++)
		totals[i] += terms[i];
}

/* Runs `count` groups, and adds to the flows of `in_arcs` and to any core's totals. */
static void assign_batch(Assignment *job, size_t count, int64_t *flows, int64_t *core_totals)
{
	unsigned worker_count = count_workers(count);
	parallel_for(worker_count, count, assign_group, job);
	for (Worker *worker = job->workers; worker < job->workers + worker_count; worker++) {
		add_totals(flows, worker->accumulation.flows,
			   job->in_arcs->starts[job->in_arcs->reversed->vertex_count]);
		add_totals(core_totals, worker->core_totals,
			   job->core ? job->core->total_count : 0);
		tree_free(&worker->tree);
		brandes_free(&worker->accumulation);
		free(worker->core_totals);
		worker->core_totals = NULL;
	}
}

/* Sums the demands of the far endpoints that are single vertices. It lists the others. */
static double *collect_far_demands(Assignment *job, Vertices *kept)
{
	double *demands =
		allocate_zeroed(job->planner->request->network->vertex_count, sizeof *demands);
	for (uint32_t i = 0; i < endpoints_count(job->far); i++) {
		Vertices entries = endpoints_get(job->far, i).vertices;
		EdgePosition position = endpoints_get_position(job->far, i);
		if (entries.count == 1 && !is_inside_edge(&position)) {
			demands[*entries.items] += job->is_backward && job->demand->demands
							   ? job->demand->demands[i]
							   : 1;
		} else if (entries.count) {
			APPEND(&job->listed_far, i);
			vertices_append(kept, entries.items, entries.count);
		}
	}
	return demands;
}

/* A view of `set` on the core. The caller frees its vertices. */
static EndpointSet renumber_endpoints(const EndpointSet *set, const CoreGraph *core)
{
	EndpointSet renumbered = *set;
	renumbered.vertices = (Vertices){0};
	vertices_copy(&renumbered.vertices, &set->vertices);
	vertices_renumber(&renumbered.vertices, core->indexes);
	return renumbered;
}

/* Returns the first group after the batch. */
static size_t assign_batch_on_core(const Assignment *job, int64_t *flows)
{
	const Csr *csr = (const Csr *)job->solver->network;
	Assignment batch = *job;
	Vertices kept = {0};
	size_t end = job->first_group;
	for (;
	     end < job->job_count &&
	     kept.count < MIN_BATCH_SIZE + csr->network.vertex_count / VERTICES_PER_BATCH_ENDPOINT;
	     end++) {
		Vertices entries = endpoints_get(job->near, end).vertices;
		if (entries.count && (job->is_backward || job->source_scales[end] != 0))
			vertices_append(&kept, entries.items, entries.count);
	}
	double *demands = collect_far_demands(&batch, &kept);
	CoreGraph core = core_graph_new(csr, (const Csr *)job->in_arcs->reversed, &kept, demands);
	EndpointSet near = renumber_endpoints(job->near, &core),
		    far = renumber_endpoints(job->far, &core);
	InArcs in_arcs = in_arcs_new(core.reversed);
	int64_t *core_flows = allocate_zeroed(core.arc_origins.count, sizeof *core_flows),
		*totals = allocate_zeroed(core.total_count, sizeof *totals);
	batch.near = &near;
	batch.far = &far;
	batch.core = &core;
	batch.in_arcs = &in_arcs;
	batch.solver = dijkstra_solver_new(core.network, NULL);
	assign_batch(&batch, end - job->first_group, core_flows, totals);
	core_graph_expand_flows(&core, core_flows, totals, flows);
	solver_free(batch.solver);
	vertices_free(&batch.listed_far);
	vertices_free(&near.vertices);
	vertices_free(&far.vertices);
	vertices_free(&kept);
	free(in_arcs.starts);
	free(core_flows);
	free(totals);
	core_graph_free(&core);
	return end;
}

/* Returns the flow on each of the job's `in_arcs`. */
static int64_t *assign_all_groups(Assignment *job)
{
	const InArcs *in_arcs = job->in_arcs;
	const Network *network = job->solver->network;
	int64_t *flows = allocate_zeroed(in_arcs->starts[network->vertex_count], sizeof *flows);
	bool suits_core = !job->demand->pairs && job->planner->request->limit == NO_COST &&
			  network->arc_starts && !in_arcs->has_zero_weights &&
			  job->job_count >= MIN_SEARCHES_FOR_CORE &&
			  endpoints_count(job->far) > network->vertex_count / DENSE_TARGET_SHARE &&
			  csr_sums_fit((const Csr *)network);
	while (suits_core && job->first_group < job->job_count)
		job->first_group = assign_batch_on_core(job, flows);
	assign_batch(job, job->job_count - job->first_group, flows, NULL);
	return flows;
}

static void collect_arc_flows(const Assignment *job, const int64_t *units, Flows *flows)
{
	const Network *reversed = job->in_arcs->reversed;
	const TurnGraph *turns = job->planner->request->turns;
	for (ArcSweep sweep = {.network = reversed}; sweep_next(&sweep);)
		for (size_t i = 0; i < sweep.arcs.count; i++, units++) {
			Relaxation arc = sweep.arcs.items[i];
			Vertex ends[2] = {
				turn_graph_get_original(turns, arc.to),
				turn_graph_get_original(turns, network_get_tail(reversed, arc))};
			if (*units)
				APPEND(flows, ((Flow){ends[job->is_backward],
						      ends[!job->is_backward], .units = *units}));
		}
}

static void collect_link_flows(const Assignment *job, const Worker *worker, Flows *flows)
{
	for (size_t side = 0; side < 2 && worker->entry_flows[side]; side++) {
		const EndpointSet *set = side ? job->far : job->near;
		bool is_target = side != job->is_backward;
		for (uint32_t index = 0, entry = 0; index < set->positions.count; index++)
			for (; entry < set->ends.items[index]; entry++) {
				Vertex vertex = turn_graph_get_original(
					job->planner->request->turns, set->vertices.items[entry]);
				if (is_inside_edge(&set->positions.items[index]))
					APPEND(flows, ((Flow){is_target ? vertex : index,
							      is_target ? index : vertex,
							      !is_target, is_target,
							      worker->entry_flows[side][entry]}));
			}
	}
	for (size_t i = 0; i < worker->direct_flows.count; i++)
		APPEND(flows, worker->direct_flows.items[i]);
}

Flows solve_flows(Planner *planner, const Demand *demand)
{
	const Request *request = planner->request;
	size_t source_count = endpoints_count(request->sources),
	       target_count = endpoints_count(request->targets);
	Assignment *job = &(Assignment){planner, .demand = demand};
	job->is_backward = !demand->sample_count && 2 * target_count <= source_count;
	job->near = request_get_endpoints(request, job->is_backward);
	job->far = request_get_endpoints(request, !job->is_backward);
	job->workers = allocate_zeroed(MAX_THREADS, sizeof *job->workers);
	Flows flows = {.decimals = choose_scales(job)};
	if (demand->pairs)
		group_pairs(&job->groups, demand->pairs, demand->pair_count,
			    endpoints_count(job->near),
			    job->is_backward ? SHARE_TARGETS : SHARE_SOURCES);
	job->job_count = demand->pairs ? job->groups.count : endpoints_count(job->near);
	job->solver = planner_get_tree_solver(planner, job->is_backward);
	InArcs in_arcs = in_arcs_new(planner_get_tree_solver(planner, !job->is_backward)->network);
	job->in_arcs = &in_arcs;
	int64_t *units = assign_all_groups(job);
	planner_report_progress(planner, 1);
	collect_arc_flows(job, units, &flows);
	for (Worker *worker = job->workers; worker < job->workers + MAX_THREADS; worker++) {
		collect_link_flows(job, worker, &flows);
		endpoints_free(&worker->targets);
		free(worker->entry_flows[0]);
		free(worker->entry_flows[1]);
		free(worker->direct_flows.items);
	}
	flows_sort_and_round(&flows, request->turns->count);
	query_groups_free(&job->groups);
	free(units);
	free(in_arcs.starts);
	free(job->source_scales);
	free(job->workers);
	return flows;
}
