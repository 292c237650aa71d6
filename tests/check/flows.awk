# The reference for pathflow: enumerates every shortest path of every pair. Weights are positive.
# usage: awk -f flows.awk [-v limit=COST] ARCS [PAIRS]
# ARCS has `FROM TO WEIGHT` and `restriction VERTEX...` lines. PAIRS has `FROM TO DEMAND` lines, and
# defaults to all pairs with a demand of 1.

FILENAME != ARGV[1] { demands[$1, $2] += $3; has_pairs = 1; next }
$1 == "restriction" { sub(/^restriction/, ""); restrictions[$0]; next }
{
	tails[NR] = $1; heads[NR] = $2; weights[NR] = int($3 * 1e6 + 0.5)
	out_arcs[$1, ++degrees[$1]] = NR
	vertices[$1]; vertices[$2]
	lower_distance($1, $2, weights[NR])
}

function lower_distance(from, to, cost) {
	if (!((from, to) in distances) || cost < distances[from, to]) distances[from, to] = cost
}

function ends_with_restriction(path,    restriction) {
	for (restriction in restrictions)
		if (path ~ restriction "$") return 1
	return 0
}

# Iterative deepening A*: counts the paths that cost at most `bound`, and sets `next_bound`.
function count_paths(vertex, target, cost, path,    i, arc, count, total) {
	if (!((vertex, target) in distances) || ends_with_restriction(path)) return 0
	if (cost + distances[vertex, target] > bound) {
		if (next_bound < 0 || cost + distances[vertex, target] < next_bound) next_bound = cost + distances[vertex, target]
		return 0
	}
	if (vertex == target) return 1
	for (i = 1; i <= degrees[vertex]; i++) {
		arc = out_arcs[vertex, i]
		if (is_on_path[arc]) continue
		is_on_path[arc] = 1
		count = count_paths(heads[arc], target, cost + weights[arc], path " " heads[arc])
		is_on_path[arc] = 0
		if (count) path_counts[arc] += count
		total += count
	}
	return total
}

function assign_pair(source, target, demand,    total, arc) {
	split("", path_counts)
	for (bound = 0; !total && bound >= 0 && (limit == "" || bound <= limit * 1e6); bound = next_bound) {
		next_bound = -1
		total = count_paths(source, target, 0, " " source)
	}
	for (arc in path_counts) flows[arc] += demand * path_counts[arc] / total
}

END {
	for (via in vertices) distances[via, via] = 0
	for (via in vertices)
		for (from in vertices)
			if ((from, via) in distances)
				for (to in vertices)
					if ((via, to) in distances) lower_distance(from, to, distances[from, via] + distances[via, to])
	for (from in vertices)
		for (to in vertices)
			if (!has_pairs || (from, to) in demands) assign_pair(from, to, has_pairs ? demands[from, to] : 1)
	for (arc in flows)
		if (flows[arc]) printf "flow %s %s %.9f\n", tails[arc], heads[arc], flows[arc]
}
