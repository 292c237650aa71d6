#!/usr/bin/env bats
load helpers
load random_graphs

# assert_flows ARGUMENTS: `pathflow -q ARGUMENTS` writes the records of the file `expected`, in any order.
assert_flows() {
	assert_output "pathflow -q $1 > actual"
	[ -s expected ]
	paste -d' ' <(LC_ALL=C sort actual) <(LC_ALL=C sort expected) | awk -v arguments="$1" '
		$2 != $6 || $3 != $7 || ($4 - $8) ^ 2 > 1e-10 { print arguments ": actual and expected:", $0; exit 1 }'
}

run_reference() {
	awk -f "$ROOT/tests/check/flows.awk" "$@" >expected
}

# Prints FROM TO DEMAND for each row of the CSV file $1 with each row of $2.
list_pairs() {
	awk -F, 'FNR == 1 { next } NR == FNR { targets[NR] = $1; next }
		{ for (i in targets) print $1, targets[i], (NF > 1 ? $2 : 1) }' "$2" "$1"
}

@test "betweenness equals the reference, with ties, loops and parallel arcs" {
	for seed in {1..12}; do
		generate_graph "$seed" 14 $((14 + 4 * seed)) 1 3 >graph
		run_reference graph
		assert_flows graph
		run_reference -v limit=3 graph
		assert_flows '-l 3 graph'
	done
}

@test "betweenness equals the reference on sparse two-way graphs, with trees and chains" {
	for seed in {1..16}; do
		generate_graph "$seed" 24 $((23 + seed)) 1 $((1 + seed % 3)) >edges
		awk '{ print; print $2, $1, $3 }' edges >graph
		run_reference graph
		assert_flows graph
		run_reference -v limit=4 graph
		assert_flows '-l 4 graph'
		# Some edges are one-way, and some have a different weight in each direction.
		awk '{ print } NR % 7 { print $2, $1, $3 + (NR % 3 == 0) }' edges >graph
		run_reference graph
		assert_flows graph
	done
}

@test "a demand table equals the reference, by forward and by backward searches" {
	for seed in {1..8}; do
		generate_graph "$seed" 40 130 1 3 >graph
		generate_table "$seed" 30 from,to,trips 40 $((seed % 2 ? 40 : 3)) 9 | sed '2,$s/$/.25/' >trips.csv
		sed '1d; s/,/ /g' trips.csv >pairs
		run_reference graph pairs
		assert_flows '-Q trips.csv --demand trips graph'
		run_reference -v limit=5 graph pairs
		assert_flows '-Q trips.csv --demand 3 -l 5 graph'
	done
}

@test "each origin is paired with each destination, which default to the origins" {
	for seed in {1..6}; do
		generate_graph "$seed" 40 130 1 3 >graph
		generate_table "$seed" 9 vertex,people 40 20 >origins.csv
		generate_table "1$seed" $((seed * 2)) vertex 40 >destinations.csv
		list_pairs origins.csv destinations.csv >pairs
		run_reference graph pairs
		assert_flows '-O origins.csv --demand people -D destinations.csv graph'
		list_pairs destinations.csv destinations.csv >pairs
		run_reference graph pairs
		assert_flows '-O destinations.csv graph'
	done
}

@test "terrain and mazes equal the reference, with explicit and with implicit arcs" {
	demgen -s 3 5 >terrain
	mazeparse "$ROOT/examples/data/maze.txt" >maze
	for arguments in terrain '-n 8 -m tobler terrain' '-n 16 terrain' maze; do
		# shellcheck disable=SC2086 # The arguments are several words.
		dem2graph $arguments >explicit && dem2graph -r $arguments >implicit
		list_arcs <explicit >arcs
		run_reference arcs
		assert_flows explicit
		assert_flows implicit
	done
}

@test "streets with a turn restriction equal the reference" {
	osm2graph "$ROOT/examples/data/town.opl" >town
	{ list_arcs <town && grep '^restriction' town; } >arcs
	run_reference arcs
	assert_flows town
	assert_output 'echo 12 5 > pairs; pathflow -q -Q pairs town' 'flow 12 1 1' 'flow 1 5 1'
}

@test "flows between snapped endpoints count the legs of dijkstra's routes" {
	osm2graph "$ROOT/examples/data/town.opl" >town
	for seed in {1..6}; do
		generate_town_sites "$seed" 12 >origins.csv
		generate_town_sites "1$seed" $((seed * 3)) >destinations.csv
		dijkstra -e -O origins.csv -D destinations.csv town | awk '
			$1 == "route" { cost = $4 }
			$1 == "path" && cost > 0 { for (i = 2; i < NF; i++) counts[$i " " $(i + 1)]++ }
			END { for (leg in counts) print "flow", leg, counts[leg] }' >expected
		assert_flows '-O origins.csv -D destinations.csv town'
		assert_output 'pathflow -O origins.csv -D destinations.csv town | pathplot -f csv | sed 1d | wc -l' "$(wc -l <expected)"
	done
}

@test "with zero-weight arcs, demand is conserved and stays on shortest paths" {
	for seed in {1..12}; do
		generate_graph "$seed" 20 50 0 2 | awk '!seen[$1, $2]++ { print } NR % 2 && !seen[$2, $1]++ { print $2, $1, $3 }' >graph
		seq 0 19 >vertices
		dijkstra -eq -O vertices -D vertices graph >routes || [ $? = 1 ]
		pathflow -q graph >flows
		awk 'FILENAME == "graph" { weights[$1, $2] = $3 }
			$1 == "route" && $4 != "+inf" { balances[$2]++; balances[$3]--; balances["cost"] += $4 }
			$1 == "flow" { balances[$2] -= $4; balances[$3] += $4; balances["cost"] -= $4 * weights[$2, $3] }
			END { for (key in balances) if (balances[key] ^ 2 > 1e-10) exit 1; exit NR < 100 }' graph routes flows
	done
}

@test "--sample scales the flows of that many origins" {
	# Each origin of a directed cycle adds 0 + 1 + ... + 9 to the total flow.
	seq 0 9 | awk '{ print $1, ($1 + 1) % 10, 1 }' >cycle
	assert_close "pathflow -q --sample 3 cycle | awk '{ total += \$4 } END { print total }'" 450
	assert_output 'pathflow -q --sample 1 cycle | cut -d" " -f4 | sort -n | xargs' '10 20 30 40 50 60 70 80 90'
	generate_graph 1 30 90 1 3 >graph
	run_reference graph
	assert_flows '--sample 30 graph'
	assert_flows '--sample 1000 graph'
}

@test "the output does not depend on the number of threads" {
	generate_graph 1 300 900 0 3 >graph
	generate_table 1 500 from,to,trips 300 300 50 >trips.csv
	generate_town_sites 1 60 >sites.csv
	osm2graph "$ROOT/examples/data/town.opl" >town
	demgen 17 | dem2graph -n 8 -r >terrain
	for arguments in graph '-u graph' '--sample 40 graph' '-Q trips.csv --demand trips graph' '-O sites.csv town' terrain; do
		assert_same_output "pathflow -j 1 $arguments" "pathflow -j 2 $arguments"
		assert_same_output "pathflow -j 1 $arguments" "pathflow -j 8 $arguments"
	done
}

@test "path counts beyond the range of a double split equally" {
	seq 0 1199 | awk '{ print $1, $1 + 1, 1; print $1, $1 + 1, 1 }' >graph
	assert_output 'echo 0 1200 > pairs; pathflow -q -Q pairs graph | cut -d" " -f4 | uniq -c | xargs' '2400 0.5'
}

@test "an unmatched row is reported, and the other rows are assigned" {
	printf 'a 0 0\nb 1000 0\n' >points
	echo a b 60 | graphparse -u -p points >graph
	printf '%s\n' from_x,from_y,to_x,to_y 5,9000,0,0 0,0,1000,0 >trips.csv
	assert_exit 1 'pathflow -q -Q trips.csv graph' 'flow a b 1'
	assert_stderr 'trips.csv:2:'
}

@test "bad usage and bad input" {
	echo a b 1 >graph
	assert_error 'echo a b -1 | pathflow' 'negative arcs'
	assert_error 'pathflow -Q - graph' "invalid -Q '-'"
	assert_error 'pathflow --demand trips graph' '--demand requires -Q'
	assert_error 'pathflow --sample 0 graph' 'invalid --sample'
	assert_error 'echo a b > pairs; pathflow -Q pairs --demand 3 graph' 'pairs: --demand 3 requires a table with a header'
	for demand in -1 many ''; do
		printf '%s\n' from,to,trips a,b,1 "a,b,$demand" >trips.csv
		assert_error 'pathflow -Q trips.csv --demand trips graph' 'trips.csv:3: .*demand'
	done
	assert_error 'pathflow -Q trips.csv --demand people graph' "trips.csv:1: unknown column 'people'"
}

@test "flows on a core graph equal those on the whole graph, which a limit selects" {
	osm2graph "$ROOT/examples/data/town.opl" >town
	awk '$1 == "point" { print $2 }' town >vertices
	{ cat vertices; printf '@-30.0003,45.0004\n@-29.995,45.002\n'; } >sites
	head -n 5 sites >few
	for arguments in '' '-O sites' '-O few -D sites' '-O sites -D few' '--sample 9'; do
		# shellcheck disable=SC2086 # The arguments are several words.
		pathflow -q -l 1e6 $arguments town >expected
		assert_flows "$arguments town"
	done
}
