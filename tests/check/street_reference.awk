# A seeded random street network, and the costs between its sites and vertices by brute force.
# usage: awk -v seed=N -v restriction_count=N -f street_reference.awk
# Writes points, edges.csv, restrictions, sites.csv, and `expected` with rows of
# FROM TO COST IS_TARGET_INSIDE_EDGE.
# Sites are named s1, s2 and so on. A search state is the last three vertices of a path.

function get_random(limit) {
	seed = seed * 48271 % 2147483647
	return int(seed / 7) % limit
}

function add_arc(edge, is_reversed) {
	tail[++arc_count] = ends[edge, is_reversed]
	head[arc_count] = ends[edge, !is_reversed]
	arc_edge[arc_count] = edge
	arc_is_reversed[arc_count] = is_reversed
	reaches[tail[arc_count], head[arc_count]] = 1
}

# Loops and parallel edges have interior points, so that no two edges coincide.
function add_edge(edge,   from, to, last, i, wkt, is_oneway) {
	from = ends[edge, 0] = edge <= VERTEX_COUNT ? edge : 1 + get_random(VERTEX_COUNT)
	to = ends[edge, 1] = 1 + get_random(VERTEX_COUNT)
	last = last_point[edge] = from == to ? 3 : (from, to) in is_joined ? 2 : 1 + get_random(3)
	is_joined[from, to] = is_joined[to, from] = 1
	for (i = 0; i <= last; i++) {
		px[edge, i] = i == 0 ? x[from] : i == last ? x[to] : get_random(1000)
		py[edge, i] = i == 0 ? y[from] : i == last ? y[to] : get_random(1000)
		offset[edge, i] = i ? offset[edge, i - 1] + sqrt((px[edge, i] - px[edge, i - 1]) ^ 2 + (py[edge, i] - py[edge, i - 1]) ^ 2) : 0
		wkt = wkt (i ? ", " : "") px[edge, i] " " py[edge, i]
	}
	total_length += edge_length[edge] = offset[edge, last]
	weight[edge] = 1 + get_random(4) * 50 + edge
	add_arc(edge, 0)
	if (!(is_oneway = get_random(3) == 0))
		add_arc(edge, 1)
	printf "%d,%d,%d,%s,e%d,\"LINESTRING (%s)\"\n", from, to, weight[edge], is_oneway ? "yes" : "no", edge, wkt >"edges.csv"
}

function add_restriction(   arc, sequence, count, attempt, next_arc) {
	arc = 1 + get_random(arc_count)
	sequence = tail[arc] " " head[arc]
	for (count = 1 + get_random(2); count && attempt++ < 200;)
		if (tail[next_arc = 1 + get_random(arc_count)] == head[arc]) {
			sequence = sequence " " head[arc = next_arc]
			count--
		}
	if (!count) {
		is_forbidden[sequence] = 1
		print "restriction", sequence >"restrictions"
	}
}

function find_preferred_edges(   i, j, k, edge, component_length) {
	for (k = 1; k <= VERTEX_COUNT; k++)
		for (i = reaches[k, k] = 1; i <= VERTEX_COUNT; i++)
			for (j = 1; j <= VERTEX_COUNT; j++)
				reaches[i, j] = reaches[i, j] || reaches[i, k] && reaches[k, j]
	for (edge = 1; edge <= EDGE_COUNT; edge++) {
		component_length = 0
		for (i = 1; i <= EDGE_COUNT; i++)
			if (reaches[ends[edge, 0], ends[i, 0]] && reaches[ends[i, 1], ends[edge, 0]])
				component_length += edge_length[i]
		is_preferred[edge] = reaches[ends[edge, 1], ends[edge, 0]] && component_length >= total_length / 100
	}
}

# Sets site_edge and site_share, or site_vertex.
function snap_site(site, sx, sy,   edge, i, dx, dy, t, distance, best) {
	for (edge = 1; edge <= EDGE_COUNT; edge++)
		for (i = 0; i < last_point[edge]; i++) {
			dx = px[edge, i + 1] - px[edge, i]
			dy = py[edge, i + 1] - py[edge, i]
			t = ((sx - px[edge, i]) * dx + (sy - py[edge, i]) * dy) / (dx * dx + dy * dy)
			t = t < 0 ? 0 : t > 1 ? 1 : t
			distance = (px[edge, i] + t * dx - sx) ^ 2 + (py[edge, i] + t * dy - sy) ^ 2 + !is_preferred[edge] * 1e7
			if (best == "" || distance < best) {
				best = distance
				site_edge[site] = edge
				site_share[site] = (offset[edge, i] * (1 - t) + offset[edge, i + 1] * t) / edge_length[edge]
			}
		}
	if (site_share[site] == 0 || site_share[site] == 1)
		site_vertex[site] = ends[site_edge[site], site_share[site]]
}

# The state after a move to `vertex`, or "" if a restriction forbids the move.
function advance_state(state, vertex,   path) {
	split(state, path)
	if ((state " " vertex) in is_forbidden || (path[2] " " path[3] " " vertex) in is_forbidden)
		return ""
	return path[2] " " path[3] " " vertex
}

function relax_state(state, cost) {
	if (state != "" && (!(state in costs) || cost < costs[state]))
		costs[queue[++queue_length] = state] = cost
}

function is_on_arc(site, arc) {
	return !(site in site_vertex) && site_edge[site] == arc_edge[arc]
}

function get_offset(site, arc) {
	return weight[arc_edge[arc]] * (arc_is_reversed[arc] ? 1 - site_share[site] : site_share[site])
}

function get_last_vertex(state,   path) {
	return path[split(state, path)] + 0
}

function search_from_site(site,   arc, i, vertex) {
	split("", costs)
	queue_length = 0
	if (site in site_vertex)
		relax_state("- - " site_vertex[site], 0)
	for (arc = 1; arc <= arc_count; arc++)
		if (is_on_arc(site, arc))
			relax_state("- " tail[arc] " " head[arc], weight[arc_edge[arc]] - get_offset(site, arc))
	for (i = 1; i <= queue_length; i++) {
		vertex = get_last_vertex(queue[i])
		for (arc = 1; arc <= arc_count; arc++)
			if (tail[arc] == vertex)
				relax_state(advance_state(queue[i], head[arc]), costs[queue[i]] + weight[arc_edge[arc]])
	}
}

function get_min(a, b) {
	return a < b ? a : b
}

function get_cost(from, to,   best, state, arc) {
	best = INFINITY
	for (state in costs)
		if (to in site_vertex && site_vertex[to] == get_last_vertex(state))
			best = get_min(best, costs[state])
	for (arc = 1; arc <= arc_count; arc++) {
		if (!is_on_arc(to, arc))
			continue
		if (is_on_arc(from, arc) && get_offset(from, arc) <= get_offset(to, arc))
			best = get_min(best, get_offset(to, arc) - get_offset(from, arc))
		for (state in costs)
			if (get_last_vertex(state) == tail[arc] && advance_state(state, head[arc]) != "")
				best = get_min(best, costs[state] + get_offset(to, arc))
	}
	return best
}

BEGIN {
	VERTEX_COUNT = 8
	EDGE_COUNT = 14
	SITE_COUNT = 8
	INFINITY = 1e9
	seed = seed * 7919 + 1
	for (v = 1; v <= VERTEX_COUNT; v++) {
		print v, x[v] = get_random(1000), y[v] = get_random(1000) >"points"
		site_vertex[v] = v
	}
	print "from,to,weight,oneway,name,geometry" >"edges.csv"
	for (e = 1; e <= EDGE_COUNT; e++)
		add_edge(e)
	printf "" >"restrictions"
	while (restriction_count-- > 0)
		add_restriction()
	find_preferred_edges()
	print "name,x,y" >"sites.csv"
	for (s = 1; s <= SITE_COUNT; s++) {
		# Each even site is near the one before it, and so often on the same edge.
		site_x = s % 2 ? get_random(1000) + 0.25 : site_x + get_random(41) - 20
		site_y = s % 2 ? get_random(1000) + 0.5 : site_y + get_random(41) - 20
		print "s" s "," site_x "," site_y >"sites.csv"
		snap_site("s" s, site_x, site_y)
	}
	for (v = 1; v <= VERTEX_COUNT; v++)
		site_share[v] = 0
	for (source in site_share) {
		search_from_site(source)
		for (target in site_share)
			printf "%s %s %.6f %d\n", source, target, get_cost(source, target), !(target in site_vertex) >"expected"
	}
}
