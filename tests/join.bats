#!/usr/bin/env bats
# dijkstra --join
load helpers
load random_graphs

# Prints the cost matrix of the graph $1 from the vertices in CSV file $2 to those in $3, as -M does.
run_floyd_warshall() {
	awk -F'[ ,]' 'function lower(from, to, cost) { if (!((from, to) in costs) || cost < costs[from, to]) costs[from, to] = cost }
		FNR == 1 { file++ }
		file == 1 { lower($1, $2, $3); lower($1, $1, 0); vertices[$1] }
		file == 2 && FNR > 1 { origins[++origin_count] = $1 }
		file == 3 && FNR > 1 { targets[++target_count] = $1 }
		END {
			for (via in vertices) for (from in vertices) if ((from, via) in costs)
				for (to in vertices) if ((via, to) in costs) lower(from, to, costs[from, via] + costs[via, to])
			for (i = 0; i <= origin_count; i++) {
				printf "%s", origins[i]
				for (j = 1; j <= target_count; j++)
					printf ",%s", !i ? targets[j] : (origins[i], targets[j]) in costs ? costs[origins[i], targets[j]] : "inf"
				print ""
			}
		}' "$@"
}

# assert_matches_matrix GRAPH [LIMIT]: the nearest destinations and the summaries for origins.csv and
# destinations.csv agree with matrix.csv. Any destination that ties may be the nearest.
assert_matches_matrix() {
	local command="dijkstra --join -O origins.csv -D destinations.csv ${2:+-l $2} $1" option
	for option in '' -S; do
		assert_same_output "$command $option -j 8" "$command $option -j 1"
		awk -F, -v limit="${2:-1e18}" -v command="$command $option" '
			function is_different(actual, expected) { return (actual - expected) ^ 2 > 1e-10 }
			NR == 1 { split($0, names) }
			NR == FNR { rows[++row_count] = $0; next }
			FNR == 1 { for (i = 1; i <= NF; i++) columns[$i] = i; next }
			{
				count = sum = max = 0; min = "inf"; nearest_cost = "inf"
				for (i = split(rows[FNR], costs); i > 1; i--) {
					if (costs[i] == "inf" || costs[i] > limit + 0) continue
					if (!count || costs[i] < min) min = costs[i]
					if (!count || costs[i] > max) max = costs[i]
					count++; sum += costs[i]
					if ("nearest" in columns && names[i] == $columns["nearest"]) nearest_cost = costs[i]
				}
				if ("nearest" in columns) is_wrong = $columns["cost"] != min || nearest_cost != min
				else is_wrong = $columns["reached"] != count || is_different($columns["sum"], sum) || $columns["max"] != max
				if (is_wrong || $columns["status"] != (count ? "ok" : "unreachable")) { print command ":", $0, "against", rows[FNR]; exit 1 }
			}
			END { if (FNR != row_count || row_count < 2) exit 1 }' matrix.csv out
	done
}

write_matrix() {
	dijkstra -M -O origins.csv -D destinations.csv "$1" >matrix.csv || [ $? = 1 ]
}

@test "nearest and -S equal the reference, by forward and backward searches, with zero weights" {
	for seed in {1..8}; do
		generate_graph "$seed" 30 $((36 + 6 * seed)) 0 4 >graph
		generate_table "$seed" 8 vertex 30 >origins.csv
		generate_table "1$seed" $((2 * seed)) vertex 30 >destinations.csv
		run_floyd_warshall graph origins.csv destinations.csv >matrix.csv
		assert_matches_matrix graph
		assert_matches_matrix graph 4
	done
}

@test "nearest and -S equal the reference with negative arcs" {
	for seed in {1..6}; do
		# A potential changes no cycle's cost, so there is no negative cycle.
		generate_graph "$seed" 30 80 0 4 | awk '{ print $1, $2, $3 + $1 % 7 - $2 % 7 }' >graph
		generate_table "$seed" 6 vertex 30 >origins.csv
		generate_table "1$seed" $((2 * seed)) vertex 30 >destinations.csv
		run_floyd_warshall graph origins.csv destinations.csv >matrix.csv
		assert_matches_matrix graph
		assert_matches_matrix graph 2
	done
}

@test "-S without -D summarises all vertices, once each on streets with turn restrictions" {
	generate_graph 1 30 60 0 4 >graph
	osm2graph "$ROOT/examples/data/town.opl" >town
	seq 0 29 >graph.vertices
	awk '$1 == "point" { print $2 }' town >town.vertices
	for name in graph town; do
		for limit in '' '-l 5' '-l 70'; do
			assert_same_output "dijkstra --join -S $limit -O $name.vertices $name" \
				"dijkstra --join -S $limit -O $name.vertices -D $name.vertices $name"
		done
	done
}

@test "-S agrees with -M for enough sites to use a method for pairs" {
	generate_graph 1 600 1800 0 9 >graph
	generate_table 1 40 vertex 600 >origins.csv
	generate_table 2 50 vertex 600 >destinations.csv
	write_matrix graph
	assert_matches_matrix graph
	PATHPIPE_SOLVER=hierarchy assert_matches_matrix graph
}

@test "nearest and -S agree with -M for snapped sites and turn restrictions" {
	osm2graph "$ROOT/examples/data/town.opl" >town
	for seed in {1..6}; do
		generate_town_sites "$seed" 25 >origins.csv
		generate_town_sites "1$seed" $((seed * seed)) >destinations.csv
		write_matrix town
		assert_matches_matrix town
		assert_matches_matrix town 30
	done
}

@test "nearest and -S agree with -M on terrain and in a maze" {
	demgen -s 1 9 | dem2graph -n 16 -r >terrain
	demgen -s 1 9 | dem2graph -B -r >negative
	mazeparse "$ROOT/examples/data/maze.txt" | dem2graph >maze
	printf '%s\n' name,vertex a,13 b,50 c,64 d,22 >origins.csv
	printf '%s\n' name,vertex x,14 y,70 >destinations.csv
	for name in terrain negative maze; do
		write_matrix $name
		assert_matches_matrix $name
	done
}

@test "-Q keeps the rows in order, with the reference's costs, from a file and from a pipe" {
	generate_graph 3 30 50 0 4 >graph
	{ echo vertex && seq 0 29; } >vertices.csv
	run_floyd_warshall graph vertices.csv vertices.csv >matrix.csv
	generate_table 1 200 id,from,to 1000 30 30 >trips.csv
	awk -F, 'NR == FNR { for (i = 2; i <= NF; i++) costs[$1, i - 2] = $i; next }
		FNR == 1 { print $0 ",cost,status"; next }
		{ print $0 "," costs[$2, $3] "," (costs[$2, $3] == "inf" ? "unreachable" : "ok") }' matrix.csv trips.csv >expected
	for arguments in '-j 1 -Q trips.csv' '-j 8 -Q trips.csv' '-Q - < trips.csv'; do
		assert_same_output "dijkstra --join $arguments graph" 'cat expected'
	done
}

@test "-Q - answers each row before the next is written" {
	printf 'a b 2\nb c 3\n' >graph
	mkfifo queries answers
	dijkstra --join -Q - graph <queries >answers 3>&- &
	exec 7>queries 8<answers
	printf 'id,from,to\n1,a,c\n' >&7
	read -r -t 20 header <&8
	read -r -t 20 first <&8
	echo 2,a,b >&7
	read -r -t 20 second <&8
	exec 7>&-
	wait $!
	[ "$header $first $second" = 'id,from,to,cost,status 1,a,c,5,ok 2,a,b,2,ok' ]
}

@test "length equals the cost when weights are metres" {
	osm2graph -w distance "$ROOT/examples/data/town.opl" >town
	generate_town_sites 1 60 >origins.csv
	generate_town_sites 2 4 >destinations.csv
	{ echo from_lon,from_lat,to_lon,to_lat && paste -d, origins.csv <(generate_town_sites 3 60) | sed 1d | cut -d, -f2,3,5,6; } >trips.csv
	for arguments in '-O origins.csv -D destinations.csv' '-Q trips.csv'; do
		assert_output "dijkstra --join $arguments town | awk -F, 'NR > 1 && (\$5 - \$7) ^ 2 < 1e-4' | wc -l" 60
	done
}

@test "lengths summed over shortcuts equal those summed over arcs" {
	osm2graph "$ROOT/examples/data/town.opl" >town
	{ echo from_lon,from_lat,to_lon,to_lat && paste -d, <(generate_town_sites 4 300) <(generate_town_sites 5 300) | sed 1d | cut -d, -f2,3,5,6; } >trips.csv
	PATHPIPE_SOLVER=dijkstra dijkstra --join -Q trips.csv town | cut -d, -f5,7 >expected
	PATHPIPE_SOLVER=hierarchy dijkstra --join -Q trips.csv town | cut -d, -f5,7 >actual
	assert_output "paste -d, expected actual | awk -F, 'NR > 1 && \$1 == \$3 && (\$2 - \$4) ^ 2 < 1e-8' | wc -l" 300
}

@test "snap_distance is the larger of a row's two, and an unmatched row is kept" {
	printf 'a 0 0\nb 1000 0\n' >points
	echo a b 60 | graphparse -u -p points >graph
	printf '%s\n' name,x,y near,100,3 remote,5,9000 far,900,8 >origins.csv
	printf '%s\n' name,x,y clinic,500,5 >destinations.csv
	assert_exit 1 'dijkstra --join -O origins.csv -D destinations.csv graph' name,x,y,nearest,cost,status,length,snap_distance \
		near,100,3,clinic,24,ok,400,5 remote,5,9000,,inf,unmatched,, far,900,8,clinic,24,ok,400,8
	assert_stderr 'origins.csv:3:'
	assert_exit 1 'dijkstra --join -S -O origins.csv -D destinations.csv graph | sed 1d' \
		near,100,3,1,24,24,ok,3 remote,5,9000,0,0,0,unmatched, far,900,8,1,24,24,ok,8
}

@test "a negative cycle is the status of a query, and ends a table of origins" {
	printf 'a b 1\nb a -2\nb c 1\nd c 4\n' >graph
	printf 'a c\nd c\n' >pairs
	echo a >origins
	echo c >destinations
	assert_exit 3 'dijkstra --join -Q pairs graph' from,to,cost,status a,c,-inf,cycle d,c,4,ok
	for option in '' -S; do
		assert_exit 3 "dijkstra --join $option -O origins -D destinations graph"
		assert_stderr 'negative cycle'
	done
	assert_output 'echo d > origins; dijkstra --join -S -O origins -D destinations graph | sed 1d' d,1,4,4,ok
}

@test "fields stay text in a spreadsheet, and numbers stay numbers" {
	echo a b 1 >graph
	printf '%s\n' '=note,balance,vertex' '=1+1,-2.5,a' '"say ""a,b""",@x,a' >origins.csv
	printf '%s\n' name,vertex '+SUM(A1),b' >destinations.csv
	assert_output 'dijkstra --join -O origins.csv -D destinations.csv graph' "'=note,balance,vertex,nearest,cost,status" \
		"'=1+1,-2.5,a,'+SUM(A1),1,ok" "\"say \"\"a,b\"\"\",'@x,a,'+SUM(A1),1,ok"
}

@test "bad input is reported with its file and line" {
	echo a b 1 >graph
	printf 'from,to,note\na,b,x\na,b,\033[1m\n' >trips.csv
	assert_error 'dijkstra --join -Q trips.csv graph' 'trips.csv:3: field .* contains a control character'
	printf 'from,to\na,b\na\n' >trips.csv
	assert_error 'dijkstra --join -Q trips.csv graph' 'trips.csv:3:'
	assert_error 'dijkstra --join graph' '--join'
	assert_error 'echo a > origins; dijkstra --join -O origins graph' '--join'
}

@test "floyd gives the same rows as dijkstra, with the same lengths" {
	cp "$ROOT"/examples/data/{homes,clinics}.csv .
	osm2graph -p foot "$ROOT/examples/data/town.opl" >town
	for options in '' -S; do
		assert_same_output "dijkstra --join $options -O homes.csv -D clinics.csv town" "floyd --join $options -O homes.csv -D clinics.csv town"
	done
}
