#!/usr/bin/env bats
load helpers
load random_graphs

# Reads FROM TO WEIGHT lines, and writes seeded random walks to `paths` and their route records to
# `expected`. One move in 30 goes to the tail of a random arc, and is usually invalid.
generate_walks() {
	awk -v seed="$1" "$AWK_RANDOM"'
	{
		tails[NR - 1] = $1; heads[$1, degrees[$1]++ + 0] = $2
		if (!(($1, $2) in weights) || $3 < weights[$1, $2]) weights[$1, $2] = $3
	}
	END {
		for (walk = 0; walk < 40; walk++) {
			path = first = vertex = tails[random_below(NR)]
			cost = 0; is_valid = 1
			for (move_count = random_below(12); move_count && degrees[vertex]; move_count--) {
				head = random_below(30) ? heads[vertex, random_below(degrees[vertex])] : tails[random_below(NR)]
				if ((vertex, head) in weights) cost += weights[vertex, head]
				else is_valid = 0
				path = path " " head; vertex = head
			}
			print path >"paths"
			print "route", first, vertex, (is_valid ? sprintf("%.12g", cost) : "+inf") >"expected"
		}
	}'
}

# assert_walk_costs GRAPH: pathcost agrees with `expected`, with one message for each invalid path.
assert_walk_costs() {
	assert_exit 1 "pathcost -q paths $1" "$(cat expected)"
	[ "$(cut -d: -f3 err)" = "$(grep -n inf expected | cut -d: -f1)" ]
}

@test "random walks cost the sum of their arcs, with parallel, zero-weight and negative arcs" {
	for seed in {1..8}; do
		generate_graph "$seed" 12 40 -3 5 >graph
		generate_walks "$seed" <graph
		assert_walk_costs graph
	done
}

@test "random walks on terrain, with explicit and with implicit arcs" {
	demgen -s 2 9 >terrain
	for options in -B '-n 8 -m tobler' '-n 32'; do
		# shellcheck disable=SC2086 # The options are several words.
		dem2graph $options terrain >explicit && dem2graph -r $options terrain >implicit
		list_arcs <explicit | generate_walks 1
		assert_walk_costs explicit
		assert_walk_costs implicit
	done
}

@test "random walks in a maze, with and without dem2graph" {
	mazeparse "$ROOT/examples/data/maze.txt" >maze
	dem2graph maze | tee graph | list_arcs | generate_walks 1
	assert_walk_costs maze
	assert_walk_costs graph
}

@test "leetrace's route costs its length, in a maze of cells and in a maze of rooms" {
	mazeparse "$ROOT/examples/data/maze.txt" >cells
	leewave "$SAMPLES/stream/rooms-wave.pp" >rooms
	for maze in cells rooms; do
		assert_same_output "leewave $maze | leetrace -r | pathcost -q - $maze" "leewave $maze | leetrace -g | grep ^route"
	done
}

@test "dijkstra's routes on streets cost what it reports" {
	osm2graph "$ROOT/examples/data/town.opl" >town
	awk '$1 == "point" { print $2 }' town >vertices
	dijkstra -e -O vertices -D vertices town >routes
	assert_same_output "sed -n 's/^path //p' routes | pathcost -q - town" 'grep ^route routes'
}

@test "coordinates match the nearest vertex, and a forbidden turn is invalid" {
	osm2graph "$ROOT/examples/data/town.opl" >town
	assert_output 'echo @-30,45.0001 @-29.9962,45.0002 | pathcost -q - town' 'route 1 2 21.767'
	assert_exit 1 "printf '1 2 5\n3 2 5\n' | pathcost -q - town" 'route 1 5 +inf' 'route 3 5 52.848'
	assert_stderr 'stdin:1: invalid move from 2 to 5: a turn restriction'
}

@test "only the first invalid move is named, as typed, with its file and line" {
	mazeparse "$ROOT/examples/data/maze.txt" >maze
	printf '# answers\n\n9,7 8,7 8,6 1,1 nowhere 5,3\n' >paths
	assert_exit 1 'pathcost -q paths maze' 'route 102 50 +inf'
	assert_stderr "paths:3: invalid move from 8,7.*8,6.*wall"
	[ "$(wc -l <err)" = 1 ]
}

@test "-u allows a move against an arc, and names may be quoted" {
	printf 'from,to,weight\nNorth End,b,2\n' >graph.csv
	assert_exit 1 "echo 'b \"North End\"' | pathcost -q - graph.csv" 'route b "North End" +inf'
	assert_output "echo 'b \"North End\"' | pathcost -qu - graph.csv" 'route b "North End" 2'
}

@test "pathplot exports the given path with its cumulative cost, in place of an earlier route" {
	printf '0 10\n4 7\n' | dem2graph -r | dijkstra -k >route
	assert_output "echo 1,1 1,2 2,2 | pathcost - route | pathplot -f csv |
		awk -F, 'NR == 1 { while (\$++column != \"cost\"); next } { print \$column }'" 0 101 102
}

@test "-k keeps the arcs of a graph without coordinates, for pathplot" {
	printf 'a b 1\nb c 2\na c 1\n' >graph
	assert_output 'echo a b c | pathcost -k - graph | pathplot -f dot | grep -c -e "->"' 3
}

@test "bad usage and bad input" {
	echo a b 1 >graph
	assert_error pathcost 'missing PATHS'
	assert_error 'pathcost -' 'only one input can be standard input'
	assert_error 'pathcost absent graph' absent
	assert_error ': > paths; pathcost paths graph' 'paths: the file is empty'
	assert_error "printf 'a b\na \"b\n' > paths; pathcost paths graph" 'paths:2: a quote is not closed'
}
