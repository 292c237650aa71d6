#!/usr/bin/env bats
# Edge geometry, snapping, turn restrictions and isochrones. SEEDS selects other random networks.
load helpers

# Writes the reference's files, `graph`, and `sites` with rows of NAME @X,Y.
generate_network() {
	awk -v seed="$1" -v restriction_count=$(($1 % 2 * 16)) -f "$ROOT/tests/check/street_reference.awk"
	{ graphparse -p points edges.csv | sed '$d' && cat restrictions && echo end; } >graph
	sed '1d; s/,/ @/' sites.csv >sites
	mapfile -t coordinates < <(cut -d' ' -f2 sites)
}

# Runs `$solver`. Status 1 means that a target is unreachable.
run_solver() {
	$solver --max-snap 5000 "$@" graph 2>err || [ $? = 1 ] || cat err
}

# Reads rows of FROM TO COST, compares them with the reference, and requires `$1` of them.
# FROM+VIA is a route through VIA. Under restrictions that costs at least the sum of its legs.
assert_costs() {
	awk -v row_count="$1" -v limit="${2:-1e8}" -v has_restrictions="$(wc -l <restrictions)" '
		FILENAME == "expected" { costs[$1, $2] = $3; is_inside_edge[$2] = $4; next }
		{
			has_via = split($1, from, "+") > 1
			expected = has_via ? costs[from[1], from[2]] + costs[from[2], $2] : costs[$1, $2]
			difference = ($3 ~ /inf/ ? 1e9 : $3) - (expected > limit ? 1e9 : expected)
			if (difference < -1e-4 || difference > 1e-4 && !(has_via && has_restrictions > 0 && !is_inside_edge[from[2]])) {
				print $0 "; expected " expected
				failure_count++
			}
			actual_count++
		}
		END { if (actual_count != row_count) print actual_count " rows"; exit failure_count || actual_count != row_count }' expected -
}

# Labels the costs in the last field of each row with all pairs of sites, in order.
label_pairs() {
	awk '{ print "s" int((NR - 1) / 8) + 1, "s" (NR - 1) % 8 + 1, $NF }'
}

# Runs `$1` on each random network with each solver.
check_all_solvers() {
	for seed in ${SEEDS:-1 2}; do
		generate_network "$seed"
		for solver in dijkstra 'dijkstra -T' floyd 'floyd -T' \
			'env PATHPIPE_SOLVER='{dijkstra,parallel,bellman-ford,bidirectional,landmarks,hierarchy}' dijkstra'; do
			echo "seed $seed, $solver"
			"$1"
		done
	done
}

check_pairs() {
	run_solver -qe -O sites.csv | label_pairs | assert_costs 64
	run_solver -qe -O sites.csv -l 90 | label_pairs | assert_costs 64 90
	run_solver -M -O sites.csv | sed 1d | cut -d, -f2- | tr , '\n' | label_pairs | assert_costs 64
	join -j 9 -o 1.2,2.2 sites sites >queries
	run_solver -q -Q queries | label_pairs | assert_costs 64
	run_solver -q -Q - <queries | label_pairs | assert_costs 64
	run_solver -Q queries | grep '^route' | label_pairs | assert_costs 64
	seq 8 >vertices
	run_solver -qe -O vertices -D sites.csv | awk '{ print $2, "s" (NR - 1) % 8 + 1, $4 }' | assert_costs 64
}

check_routes() {
	for i in 0 2 4; do
		run_solver -q -s "${coordinates[i]}" -t "${coordinates[i + 1]}" | awk -v i=$i '{ print "s" i + 1, "s" i + 2, $4 }'
		run_solver -q -s "${coordinates[i + 1]}" -D sites.csv | awk -v i=$i '{ print "s" i + 2, "s" NR, $4 }'
		run_solver -q -s "${coordinates[i]}" -v "${coordinates[i + 3]}" -D sites.csv | awk -v i=$i '{ print "s" i + 1 "+s" i + 4, "s" NR, $4 }'
		run_solver -q -s "${coordinates[i]}" -v $((i + 1)) -D sites.csv | awk -v i=$i '{ print "s" i + 1 "+" i + 1, "s" NR, $4 }'
	done | assert_costs 75
}

# Adds an infinite cost for each of the 8 vertices that rows of VERTEX COST omit, and rejects others.
complete_vertices() {
	awk -v format="$1" '{ costs[$1] = $1 in costs ? -1 : $2 } END { for (v = 1; v <= 8; v++) if (!(v in costs)) costs[v] = "inf"
		for (v in costs) printf format " %s\n", v, costs[v] }'
}

check_distances() {
	for i in 1 4; do
		local site=${coordinates[i - 1]}
		run_solver -qa -s "$site" | cut -d' ' -f3,4 | complete_vertices "s$i %s" | assert_costs 8
		run_solver -qa -s "$site" -l 90 | cut -d' ' -f3,4 | complete_vertices "s$i %s" | assert_costs 8 90
		run_solver -qa -t "$site" | cut -d' ' -f2,4 | complete_vertices "%s s$i" | assert_costs 8
		run_solver -qa -s "$site" -t "${coordinates[6]}" | sed -n 's/^via //p' | complete_vertices "s$i+%s s7" | assert_costs 8
		assert_close "$solver --max-snap 5000 -S -s $site graph | awk '{ print 1 + \$3 * 1000 + \$5 }'" \
			"$(awk -v site=s$i '$1 == site && $2 !~ /s/ && $3 < 1e9 { sum += 1000 + $3 } END { printf "%.6f", 1 + sum }' expected)"
	done
}

# Each path has only original vertices and no forbidden sequence, and its export ends at its cost.
check_paths() {
	run_solver -e -O sites.csv >routes
	awk 'FILENAME == "restrictions" { sub(/restriction/, ""); forbidden[$0 " "]; next }
		$1 == "path" { for (sequence in forbidden) if (index($0 " ", sequence)) exit 1; if ($0 !~ /^path( [1-8]| @[-0-9.,]+)+$/) exit 1 }' restrictions routes
	pathplot -f csv routes | awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "cost") offset = NF - i; next }
		{ costs[$2] = $(NF - offset) } END { for (i = 1; i <= 64; i++) print i in costs ? costs[i] : "inf" }' | label_pairs | assert_costs 64
}

@test "pairs of sites cost what the reference finds, with and without restrictions" {
	check_all_solvers check_pairs
}

@test "single routes and routes with stops cost what the reference finds" {
	check_all_solvers check_routes
}

@test "distances, summaries and corridors agree with the reference" {
	check_all_solvers check_distances
}

@test "paths obey restrictions, and their exports have their costs" {
	check_all_solvers check_paths
}

# Prints the points of the route that dijkstra finds with these options in standard input.
list_route_points() {
	dijkstra "$@" | pathplot -f geojson | sed -n 's/.*"coordinates":\[\[\(.*\)]]}}/\1/p' | sed 's/],\[/ /g'
}
export -f list_route_points

# write_parallel_edges COLUMNS ROW ROW: FROM,TO and other values, for a northern and a southern edge.
write_parallel_edges() {
	printf 'a 0 0\nb 100 0\n' >points
	printf '%s,geometry\n%s,"LINESTRING (0 0,50 10,100 0)"\n%s,"LINESTRING (0 0,50 -10,100 0)"\n' "$@" >edges.csv
	graphparse -p points edges.csv >graph
}

@test "parallel edges keep their own shapes, whatever their directions and weights" {
	write_parallel_edges from,to,cost,oneway a,b,5,yes a,b,5,no
	assert_output 'list_route_points -s b -t a graph' '100,0 50,-10 0,0'
	write_parallel_edges from,to,cost,oneway a,b,5,-1 a,b,5,yes
	assert_output 'list_route_points -s a -t b graph; list_route_points -s b -t a graph' '0,0 50,-10 100,0' '100,0 50,10 0,0'
	write_parallel_edges from,to,cost,reverse_cost a,b,5,9 a,b,9,5
	assert_output 'list_route_points -s a -t b graph; list_route_points -s b -t a graph' '0,0 50,10 100,0' '100,0 50,-10 0,0'
}

@test "an edited weight keeps its shape unless parallel edges make that ambiguous" {
	write_parallel_edges from,to,cost,oneway a,b,9,yes b,a,5,no
	assert_output "awk '\$1 == \"a\" { \$4 *= 2 } 1' graph | list_route_points -s a -t b" '0,0 100,0'
	write_parallel_edges from,to,cost,oneway a,b,9,no a,b,inf,no
	assert_output "awk '\$1 == \"a\" { \$4 *= 2 } 1' graph | list_route_points -s b -t a" '100,0 50,10 0,0'
}

@test "reordered and deleted arcs keep their own shapes and names" {
	for seed in ${SEEDS:-2 4 6}; do
		generate_network "$seed"
		for step in 2 3 99; do
			{ grep -v '^a \|^end' graph && grep '^a ' graph | awk -v step=$step 'NR % step' | sort -k4,4nr && echo end; } >edited
			pathflow edited | pathplot -f geojson | sed -n 's/.*"name":"\(e[0-9]*\)".*"coordinates":\[\[\(.*\)]]}}.*/\1 \2/p' | sed 's/],\[/ /g' | sort -u >actual
			awk '$1 == "a" { is_kept[$2, $3, $4] } $1 == "point" { point[$2] = $3 "," $4 } $1 == "edge" { edges[$0] }
				END { for (edge in edges) { count = split(edge, f); forward = point[f[2]]; backward = point[f[2]]
					for (i = 6; i < count; i += 2) { forward = forward " " f[i] "," f[i + 1]; backward = f[i] "," f[i + 1] " " backward }
					if ((f[2], f[3], f[4]) in is_kept) print f[5], forward, point[f[3]]
					if ((f[3], f[2], f[4]) in is_kept) print f[5], point[f[3]], backward } }' edited | sort -u >allowed
			[ -s actual ]
			assert_output 'comm -23 actual allowed'
		done
	done
}

@test "a small component serves only if no large one is within --max-snap" {
	printf 'a 0 0\nb 10000 0\np 100 50\nq 120 50\n' >points
	printf 'a b 10000\np q 20\n' | graphparse -u -p points >graph
	assert_output 'dijkstra -q -s @105,49 -t a graph' 'route @105,49 a 105'
	assert_output 'dijkstra -q --max-snap 10 -s @105,49 -t p graph' 'route @105,49 p 5'
	assert_output 'dijkstra -q --snap vertex -s @105,49 -t q graph' 'route p q 20'
	assert_error 'dijkstra --max-snap 0.5 -s @105,49 -t p graph' 'over 0.5 \(--max-snap\) from any edge'
	assert_error 'dijkstra -s @5000,1001 -t a graph' 'far from the network'
	assert_error 'dijkstra --snap vertex -s @5000,0 -t a graph' 'from any vertex'
}

@test "a line layer with no lines is an error" {
	assert_error 'echo id,WKT | graphparse' 'no row has a line'
}

@test "coincident points and edges of no length are snapped to" {
	awk 'BEGIN { for (i = 1; i <= 500; i++) print i, 5, 5; print 501, 105, 5 }' >points
	awk 'BEGIN { for (i = 1; i <= 500; i++) print i, i + 1, 2 }' | graphparse -u -p points >graph
	assert_output 'dijkstra -q -s @30,6 -t 501 graph' 'route @30,6 501 1.5'
	assert_output 'dijkstra -q -s @4,5 -t 501 graph' 'route 1 501 1000'
}

# Prints NEAREST START_COST END_COST POINTS for each feature of an isochrone.
list_isochrone() {
	dijkstra -a "$@" graph | pathplot -f geojson |
		sed -n 's/.*"nearest":"\(.*\)","start_cost":\(.*\),"end_cost":\([^}]*\).*\[\[\(.*\)]]}}.*/\1 \2 \3 \4/p' | sed 's/],\[/ /g' | sort
}
export -f list_isochrone

@test "an isochrone is cut at the limit, and where two sites are equally near" {
	printf 'WKT\n"LINESTRING (0 0,100 0,100 100)"\n"LINESTRING (100 100,500 100)"\n' | graphparse >graph
	printf 'name,x,y\nwest,0,0\neast,500,100\n' >sites.csv
	assert_output 'list_isochrone -O sites.csv -l 150' 'east 0 150 500,100 350,100' 'west 0 150 0,0 100,0 100,50'
	assert_output 'list_isochrone -O sites.csv' 'east 0 300 500,100 200,100' 'west 0 200 0,0 100,0 100,100' 'west 200 300 100,100 200,100'
	assert_output 'list_isochrone -s @300,101 -l 50' '@300,101 0 50 300,100 250,100' '@300,101 0 50 300,100 350,100'
}

@test "an isochrone enters an edge only by a permitted turn, and at that route's cost" {
	printf 'a 0 0\nb 100 0\nc 100 100\nd 200 0\n' >points
	printf 'a b 100\nb c 100\nb d 100\nd b 100\n' | graphparse -p points | awk '/^end/ { print "restriction a b c" } 1' >graph
	assert_output 'list_isochrone -s a -l 150' 'a 0 100 0,0 100,0' 'a 100 150 100,0 150,0'
	assert_output 'list_isochrone -s a -l 350' 'a 0 100 0,0 100,0' 'a 100 200 100,0 200,0' 'a 300 350 100,0 100,50'
	assert_output 'list_isochrone -t c -l 150' 'c 0 100 100,100 100,0' 'c 100 150 100,0 150,0'
	assert_output 'list_isochrone -t c -l 350' 'c 0 100 100,100 100,0' 'c 100 200 100,0 200,0' 'c 300 350 100,0 50,0'
}

@test "sites on one edge divide it, and no part of it is exported twice" {
	printf 'WKT\n"LINESTRING (0 0,1000 0)"\n' | graphparse >graph
	printf 'name,x,y\nwest,0,0\nmiddle,200,1\neast,600,1\n' >sites.csv
	for option in -O -D; do
		assert_output "list_isochrone $option sites.csv -l 300" 'east 0 200 600,0 400,0' 'east 0 300 600,0 900,0' \
			'middle 0 100 200,0 100,0' 'middle 0 200 200,0 400,0' 'west 0 100 0,0 100,0'
	done
}

@test "a batch of coordinates snaps as each does by itself" {
	osm2graph "$ROOT/examples/data/town.opl" >town
	awk 'BEGIN { for (i = 0; i < 40; i++) printf "@%.5f,%.5f @%.5f,%.5f\n", -30.002 + i * 0.0003, 45 + i % 7 * 0.0006, -29.99 - i % 9 * 0.001, 44.997 + i * 0.0002
		print "@0,0 @-30,45" }' >queries
	run_pipeline 'dijkstra -q -Q queries town'
	assert_stderr "queries:41: the source '@0,0' is far"
	head -n 40 out >expected
	assert_same_output 'cat expected' "head -n 40 queries | while read -r from to; do dijkstra -q -s \$from -t \$to town; done"
}
