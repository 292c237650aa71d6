#!/usr/bin/env bats
# Sites, areas, matrices, distances to a target and corridors, in dijkstra and floyd alike.
load helpers

# assert_both_solvers OPTIONS LINE...: each solver gives these lines for the file `graph`.
assert_both_solvers() {
	for solver in dijkstra floyd; do
		assert_output "$solver $1 graph" "${@:2}"
	done
}

# A row of six cells 10 m wide, with these values.
write_grid() {
	printf 'ncols 6\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\nNODATA_value -9999\n%s\n' "$1"
}

@test "a table of sites as people save it" {
	write_grid '1 1 2 2 1 1' | dem2graph -m friction -r >graph
	for text in 'name,x,y\nA,5,5\nB b,55,5' '\357\273\277Name;X;Y\r\nA;5,5;5\r\n;;\r\nB b;55;5\r' 'Sites, 2026\n\ny\tx\tid\n5\t5\tA\n5\t55\tB b' \
		'# mine\nid,name,vertex\n7,A,0\n8,"B b",5' 'site row col\nA 1 1\n"B b" 1 6' 'hut,easting,northing,beds\nA,5,5,9\nB b,55,5,2'; do
		printf '%b\n' "$text" >sites
		assert_both_solvers '-M -O sites' ',A,B b' 'A,0,70' 'B b,70,0'
	done
	printf 'name,x,y\n#1 Dock,5,5\n# a comment\n=1+1,15,5\n' >sites
	assert_both_solvers '-M -O sites' ",#1 Dock,'=1+1" '#1 Dock,0,10' "'=1+1,10,0"
}

@test "a location on each line, with -s beside it, and from standard input" {
	write_grid '1 1 2 2 1 1' | dem2graph -m friction >graph
	printf '1;1\n\n@55, 5\n' >sites
	assert_both_solvers '-eq -s 2 -O sites -t 3' 'route 2 3 20' 'route 1,1 3 45' 'route @55,5 3 25'
	assert_output 'dijkstra -q -O - -t 4 graph <sites' 'route @55,5 4 10'
	printf 'Alder Bay,Elm,2\n' >graph
	printf 'Alder Bay\n"Elm"\n' >sites
	assert_both_solvers '-M -O sites' ',Alder Bay,Elm' 'Alder Bay,0,2' 'Elm,inf,0'
}

@test "a bad site is named with its line, as it was typed" {
	write_grid '1 1 -9999 2 1 1' | dem2graph -m friction >graph
	assert_invalid_sites() {
		printf '%b' "$1" >sites
		assert_error 'dijkstra -M -O sites graph' "$2"
		[ ! -s out ]
	}
	assert_invalid_sites 'name,x,y\nA,5,500\n' "sites:2: the origin '@5,500' is off the map"
	assert_invalid_sites 'name,x,y\nA,B,5,5\n' 'sites:2: expected 3 fields, found 4'
	assert_invalid_sites 'name,x,y\nA,5,\n' "sites:2: the origin '@5,'"
	assert_invalid_sites 'A,5,5\n' 'sites:1: .*needs a header, such as name,x,y'
	assert_invalid_sites 'name,x,y\n' 'has no sites'
	assert_invalid_sites 'name,x,y\nA\033[2J,5,5\n' 'control character'
	assert_invalid_sites "$(write_grid '0 0 4 0 0 0')" "area '4' has no traversable cell"
	assert_invalid_sites "$(write_grid '0 0 0 0 0 0')" 'has no areas'
	assert_invalid_sites "$(write_grid '1 0 0 0 0 2' | sed 's/xllcorner 0/xllcorner 500/')" 'overlap|needs gdalwarp'
}

@test "unmatched rows have infinite costs, ten are reported, and the status is 1" {
	write_grid '1 1 -9999 2 1 1' | dem2graph -m friction >graph
	printf 'name,x,y\nA,5,5\nB,25,5\n' >sites
	assert_exit 1 'dijkstra -M -O sites graph' ,A,B A,0,inf B,inf,inf
	[ "$(cat err)" = "dijkstra: sites:3: the origin '@25,5' has no data; choose another cell" ]
	assert_exit 1 'dijkstra -q -s 1,2 -D sites graph' 'route 1 A 10' 'route 1 B +inf'
	assert_exit 1 'dijkstra -qa -e -O sites graph' 'd A 0 0' 'd A 1 10'
	assert_exit 1 'dijkstra -e -O sites graph | pathplot -f csv | wc -l | xargs' 2
	{ for i in {1..12}; do echo "0 $((i + 9))"; done; echo 0 1; } >queries
	assert_exit 1 'dijkstra -q -Q queries graph | tail -n 2' 'route 0 21 +inf' 'route 0 1 10'
	[ "$(grep -c 'queries:[0-9]*: the target' err)" = 10 ]
	assert_stderr 'queries: 12 of 13 rows are unmatched'
	echo 0 99 >queries
	assert_error 'dijkstra -Q queries graph' 'queries: no row matches'
}

@test "sparse ids are listed in numeric order" {
	printf '9000000000 -5 1\n-5 70 2\n' >graph
	assert_output 'dijkstra -qa -s 9000000000 graph' 'd 9000000000 -5 1' 'd 9000000000 70 3' 'd 9000000000 9000000000 0'
	assert_output 'dijkstra -M graph | head -n 1' ,-5,70,9000000000
	awk 'BEGIN { for (i = 999; i; i--) print i "000000000", i - 1 "000000000", 1 }' >chain
	assert_output 'dijkstra -qae -l 1 -s 7000000000 chain' 'd 7000000000 6000000000 1' 'd 7000000000 7000000000 0'
}

@test "areas are joined at their best cells, and are named by their values" {
	write_grid '1 1 2 2 1 1' | dem2graph -m friction -r >graph
	write_grid '9 9 -9999 0 2.5 2.5' >areas
	assert_both_solvers '-M -O areas' ',2.5,9' '2.5,0,50' '9,50,0'
	assert_both_solvers '-q -s 1,3 -D areas' 'route 2 2.5 35' 'route 2 9 15'
	assert_both_solvers '-qa -D areas -l 15' 'd 0 9 0' 'd 1 9 0' 'd 2 9 15' 'd 3 2.5 15' 'd 4 2.5 0' 'd 5 2.5 0'
	echo 9 9 0 0 2.5 2.5 >bare
	assert_output "dijkstra -e -O bare -t 2 graph | grep -E '^(site|route|path)'" \
		'site origin 2.5 2.5 4 5' 'site origin 9 9 0 1' 'route 4 2 35' 'path 4 3 2' 'route 1 2 15' 'path 1 2'
}

@test "with no endpoints, -M has every vertex; -e is no failure where there is no route" {
	printf '1 3 -2\n3 7 5\n' >graph
	assert_both_solvers -M ',1,3,7' '1,0,-2,3' '3,inf,0,5' '7,inf,inf,0'
	assert_both_solvers '-M -l 4 -t 7' ',7' '1,3' '3,inf' '7,0'
	assert_both_solvers '-eq -s 7 -s 3' 'route 7 7 0' 'route 7 3 +inf' 'route 3 7 5' 'route 3 3 0'
	assert_both_solvers '-eaC -t 3 -t 7' from,to,cost 1,3,-2 3,3,0 1,7,3 3,7,5 7,7,0
	assert_same_output 'floyd -S graph' 'dijkstra -eS graph'
	assert_error 'demgen -n 2 2 | dem2graph | dijkstra -M' 'this is a second'
}

@test "a matrix of many rows is the same however it is cut into windows" {
	demgen -s 2 24 | dem2graph -B >graph
	floyd -qa graph | awk '{ row = $3 ? row "," $4 : $2 "," $4 } $3 == 575 { print row }' >expected
	assert_same_output 'cat expected' 'dijkstra -M graph | sed 1d'
}

@test "a negative cycle affects only the answers that reach it" {
	printf '0 1 4\n2 3 -2\n3 2 1\n3 1 1\n' >graph
	assert_output 'dijkstra -M -s 0 -s 1 graph' ',0,1' '0,0,4' '1,inf,0'
	assert_exit 3 'dijkstra -M graph'
	assert_stderr 'negative cycle.*-eq in place of -M'
	assert_exit 3 'dijkstra -eq graph' 'cycle 2 3'
	assert_exit 3 'dijkstra -qa -t 1 graph | tr " " "\n" | sort | xargs' '2 3 cycle'
}

@test "a corridor, whole and within a limit" {
	printf '0 1 20\n1 3 20\n0 2 43\n2 3 -1\n0 4 30\n4 3 30\n3 5 1\n' >graph
	assert_both_solvers '-qa -s 0 -t 3' 'via 0 40' 'via 1 40' 'via 2 42' 'via 3 40' 'via 4 60'
	assert_both_solvers '-aC -s 0 -t 3 -l 5%' via,cost 0,40 1,40 2,42 3,40
	assert_both_solvers '-S -s 0 -t 3 -l 4.99%' 'summary reached 3 sum 120 max 40'
	assert_both_solvers '-S -s 0 -t 3 -l 42' 'summary reached 4 sum 162 max 42'
	assert_exit 1 'dijkstra -qa -s 3 -t 0 graph'
	assert_stderr 'No path found'
}

@test "a corridor from a set of sites to itself is refused, and the advice works" {
	write_grid '1 1 2 2 1 1' | dem2graph -m friction -r >graph
	write_grid '1 1 0 0 2 2' >areas
	printf '1,1\n1,6\n' >sites
	sort -r sites >reversed
	assert_error 'dijkstra -a -O areas -D areas graph' 'same sites.*for one pair'
	assert_error 'dijkstra -S -O sites -D reversed graph' 'same sites'
	assert_output 'dijkstra -S -s 1,1 -t 1,6 graph' 'summary reached 6 sum 420 max 70'
}

@test "an implicit graph and its listed arcs give the same catchments and corridors" {
	for model in -B '-m walk -c 30 -n 16'; do
		demgen -s 3 20x25 | eval "dem2graph $model" >listed
		demgen -s 3 20x25 | eval "dem2graph $model -r" >rule
		for job in '-S -t 3,3 -t 18,20' '-qa -s 2,2 -t 19,22 -l 10%'; do
			assert_same_output "floyd -T $job listed" "dijkstra $job rule"
		done
	done
}

@test "with --snap vertex, a coordinate matches the nearest vertex that has an arc" {
	awk 'function next_random() { x = (x * 1103 + 12345) % 1000003; return x % 1000 }
		BEGIN { print "begin pathpipe 1"; for (v = 0; v < 900; v++) { X[v] = next_random(); Y[v] = next_random(); print "point", v, X[v], Y[v]; if (v % 3 == 1) print "a", v, v + 1, 1 }
		print "end"; for (i = 0; i < 200; i++) { a = next_random(); b = next_random(); print "@" a "," b, 1 >"queries"; least = 1e9
			for (v = 0; v < 900; v++) if (v % 3 && (d = (X[v] - a) ^ 2 + (Y[v] - b) ^ 2) < least) { least = d; nearest = v }
			print nearest >"expected" } }' >graph
	assert_same_output 'cat expected' "dijkstra --snap vertex -q -Q queries graph | cut -d' ' -f2"
	assert_error 'dijkstra -s @1300,5 graph' "'@1300,5' is far from the network"
	assert_error 'echo 0 1 | dijkstra -s @1,5' 'graphparse -p'
}

@test "near the pole, a degree east is shorter than a degree north" {
	printf 'begin pathpipe 1\ncoordinates degrees\npoint east 12 80\npoint north 10 81\na east north 1\nend\n' >graph
	assert_both_solvers '--snap vertex --max-snap 1e6 -q -s @10,80 -t north' 'route east north 1'
	sed 's/degrees/plane/' graph >plane
	assert_output 'dijkstra --snap vertex --max-snap 9 -q -s @10,80 -t north plane' 'route north north 0'
}
