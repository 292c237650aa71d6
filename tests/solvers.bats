#!/usr/bin/env bats
# What dijkstra and floyd share: their input, their options and exact arithmetic.
load helpers

# assert_all_solvers EDGES OPTIONS LINE...: each solver prints these lines for this edge list.
assert_all_solvers() {
	local edges=$1 options=$2
	shift 2
	for solver in dijkstra floyd 'floyd -T'; do
		assert_output "printf '$edges\n' | $solver $options" "$@"
	done
}

@test "sums do not overflow" {
	assert_all_solvers '0 1 2000000000\n1 2 2000000000' -q 'route 0 2 4000000000'
	assert_all_solvers '0 1 1e18\n1 2 1000000000000000001' -q 'route 0 2 2000000000000000001'
	assert_all_solvers "0 1 2e18$(printf '\\n1 %d 0' 2 3 4 5 6 7 8 9 10)" '-S -s 0' 'summary reached 11 sum 20000000000000000000 max 2000000000000000000'
	assert_error "printf '0 1 2e18\n1 2 2e18\n' | dijkstra" 'too large'
	assert_error "printf '0 1 1e30\n' | dijkstra" ':1: .*too large'
}

@test "zero and tiny weights are arcs" {
	assert_all_solvers '0 1 0\n1 2 1e-30' -q 'route 0 2 0.000000000000000000000000000001'
}

@test "the cheapest of parallel arcs counts, and a self-loop does not" {
	assert_all_solvers '0 0 5\n0 1 7\n0 1 3\n0 1 9' '-qa -s 0' 'd 0 0 0' 'd 0 1 3'
}

@test "decimals add exactly, and rounding creates no negative cycle" {
	assert_all_solvers '0 1 0.1\n1 2 0.2' -q 'route 0 2 0.3'
	for solver in dijkstra floyd; do
		assert_exit 0 "printf '0 1 %s\n1 2 %s\n2 0 %s\n0 3 1e9\n' 0.3333333333333333333334 0.3333333333333333333334 -0.6666666666666666666668 | $solver -q" 'route 0 3 1000000000'
		[ ! -s err ]
		assert_exit 0 "printf '0 1 1e-12\n1 2 1e9\n' | $solver -q" 'route 0 2 1000000000.000000001'
		assert_stderr 'rounded to 9 decimal places'
	done
}

@test "a negative cycle is reported without overflow" {
	for solver in dijkstra floyd 'floyd -T'; do
		assert_exit 3 "printf '0 1 1\n1 1 -1e17\n' | $solver -q" 'cycle 1'
		assert_stderr 'negative cycle'
	done
}

@test "infinity plus a negative weight stays infinite" {
	assert_all_solvers '0 1 1\n2 3 -5' '-qa -s 0' 'd 0 0 0' 'd 0 1 1'
}

@test "vertex 0 is a predecessor like any other" {
	assert_all_solvers '2 0 1\n0 1 1' '-s 2 -t 1' 'begin pathpipe 1' 'route 2 1 2' 'path 2 0 1' end
}

@test "the limit is on the final cost, and inclusive" {
	assert_all_solvers '0 1 9\n1 2 -7\n2 3 0.5' '-qa -s 0 -l 2.49' 'd 0 0 0' 'd 0 2 2'
	assert_all_solvers '0 1 9\n1 2 -7' '-q -v 1 -l 2' 'route 0 2 2'
	assert_exit 1 "printf '0 1 3\n' | dijkstra -q -l 2.9999999999999999999999" 'route 0 1 +inf'
	assert_stderr '^No path found.$'
}

@test "several sources, targets and via vertices" {
	assert_all_solvers '0 1 2\n1 2 2\n2 3 2\n3 4 1' '-qu -s 0 -s 4 -t 1 -t 2' 'route 0 1 2' 'route 4 2 3'
	assert_all_solvers '0 1 2\n1 2 2\n2 3 2\n3 4 1' '-qua -s 0 -s 4 -l 2' 'd 0 0 0' 'd 0 1 2' 'd 4 3 1' 'd 4 4 0'
	assert_all_solvers '0 1 1\n1 2 1' '-u -s 1 -v 2 -v 0 -t 1' 'begin pathpipe 1' 'stops 2 0' 'route 1 1 4' 'path 1 2 1 0 1' end
}

@test "vertices keep their string and integer ids" {
	assert_all_solvers '"a ""b""",007,1\n007,7,2' "-s 'a \"b\"' -t 7" 'begin pathpipe 1' 'route "a ""b""" 7 3' 'path "a ""b""" 007 7' end
	assert_all_solvers '18446744073709551615 9 1\n9 18446744073709551614 1' '-qa -s 18446744073709551615' \
		'd 18446744073709551615 9 1' 'd 18446744073709551615 18446744073709551614 2' 'd 18446744073709551615 18446744073709551615 0'
	assert_all_solvers '3000000000 5 1\n5 70 1' -qu 'route 5 3000000000 1'
	assert_all_solvers '70 5000000000 1\n70 -3 2\n-20 70 4\n900 -20 8' -qu 'route -20 5000000000 5'
	assert_all_solvers '1.0e+00 2.0e+00 2.5e-01' -q 'route 1 2 0.25'
	assert_error "dijkstra $SAMPLES/edge_list/roads.csv" 'source \(-s\) is required'
	assert_error "printf '0 2\n' | dijkstra -t 1" "'1' is not a vertex"
}

@test "queries in each format are answered in order" {
	for solver in dijkstra floyd; do
		assert_output "$solver -q -Q $SAMPLES/queries/small.p2p $SAMPLES/dimacs/small.gr" 'route 1 4 6' 'route 4 1 +inf'
		assert_output "mazeparse $SAMPLES/moving_ai/yard.map | dem2graph -n 8 | $solver -q -Q $SAMPLES/queries/yard.scen" 'route 0 4 6.82842712' 'route 10 14 4'
		assert_output "demgen -r 0 3x5 | dem2graph -A -c 1 | $solver -q -Q $SAMPLES/queries/pairs.txt" 'route 0 14 6' 'route 10 4 6'
	done
	printf '1 4\n1 9\n' >queries
	assert_exit 1 "dijkstra -q -Q queries $SAMPLES/dimacs/small.gr" 'route 1 4 6' 'route 1 9 +inf'
	assert_stderr "queries:2: the target '9'"
	assert_error "demgen 9 | dem2graph | dijkstra -Q $SAMPLES/queries/yard.scen" 'map of 3 rows of 5'
}

@test "-C writes CSV, and escapes string ids" {
	assert_output 'demgen -n 2 -s 5 -r 0 2x3 | dem2graph | dijkstra -C | cut -d, -f1-8' seed,rows,cols,roughness,from,to,cost,steps 5,2,3,0,0,5,3,3 6,2,3,0,0,5,3,3
	assert_output "printf '=1+1;a,b;2\n' | floyd -C -s =1+1 -t a,b | sed '1d; s/[0-9.]*\$//'" ",,,,'=1+1,\"a,b\",2,1,"
}

@test "endpoints on a raster" {
	dem2graph -A "$SAMPLES/ascii_grid/hill.asc" >graph
	assert_same_output 'dijkstra -q -s 1,2 -t 4,5 graph' 'floyd -q -s @500015,4100039 -t 19 graph'
	assert_error 'dijkstra -s 2,2 graph' "'2,2' has no data"
	assert_error 'dijkstra -t @1,2 graph' "'@1,2' is off the map"
	assert_error 'dijkstra -u graph' -u
	assert_error 'demgen 3 | dem2graph | dijkstra -s @1,1' 'no coordinates'
}

@test "conflicting options are errors" {
	assert_error 'dijkstra -a -v 1' 'cannot be combined'
	assert_error 'dijkstra -MC' 'mutually exclusive'
	assert_error 'dijkstra -l 5%' 'for a corridor'
	assert_error 'dijkstra -kq' 'cannot be combined'
	assert_error 'dijkstra -e -v 1' 'cannot be combined'
	assert_error 'dijkstra -O -' 'as a file'
	assert_error 'floyd -Q x -s 1' 'cannot be combined'
	assert_error 'dijkstra -Q -' 'as a file'
}

@test "-TT shows Dijkstra's table and Floyd's matrices" {
	printf 'a b 4\na c 1\nc b 2\n' >graph
	assert_output 'dijkstra -qTT -s a -t b graph' \
		"# Dijkstra's table after each visit: distance/previous vertex, [final]" \
		'#   visit  a    b      c' '#   start  0    inf    inf' '#   a      [0]  4/a    1/a' \
		'#   c      .    3/c    [1/a]' '#   b      .    [3/c]  .' 'route a b 3'
	assert_output "printf '0 1 4\n0 2 1\n2 1 2\n' | floyd -qTT | tail -n 6" '# After k = 2 (* is shorter by way of it)' \
		'#      0    1   2' '#   0  0    3*  1' '#   1  inf  0   inf' '#   2  inf  2   0' 'route 0 2 1'
	assert_error 'demgen 15 | dem2graph | dijkstra -TT' 'give -T once'
}

@test "-k keeps the arcs, so that the output can be solved again" {
	assert_all_solvers '0 1 2.5\n1 2 1' -k 'begin pathpipe 1' 'a 0 1 2.5' 'a 1 2 1' 'route 0 2 3.5' 'path 0 1 2' end
	for implicit_option in '' -r; do
		demgen -s 1 9 | dem2graph -m walk -c 30 $implicit_option >graph
		assert_same_output 'dijkstra -t 5 graph' 'dijkstra -k graph | floyd -k | dijkstra -t 5'
	done
}

@test "a cost keeps its unit only while nothing has changed it" {
	echo 1 2 3 | tee cover >map
	get_unit() { dijkstra | sed -n 's/^unit //p; s/^end$/./p' | xargs; }
	export -f get_unit
	assert_output 'dem2graph -m walk -c 9 map | get_unit' 's .'
	assert_output 'dem2graph -m distance -c 9 -r map | get_unit' 'm .'
	assert_output 'dem2graph -m walk -c 9 -f cover map | get_unit' .
	assert_output 'dem2graph -m walk -c 9 -r -f cover map | get_unit' .
	assert_output "dem2graph -m walk -c 9 map | awk '\$1 == \"a\" && !\$2 { \$4 *= 2 } 1' | get_unit" .
}

@test "no path under a grade limit names the limit" {
	assert_exit 1 'echo 0 9 | dem2graph -m distance -c 10 -g 0.08 | dijkstra -q' 'route 0 1 +inf'
	assert_stderr 'grade limit of 8%'
}

@test "every solver agrees with Bellman-Ford when endpoints have costs" {
	{
		graph_endpoints 1 400 4
		graph_endpoints 2 200 40
		graph_endpoints 3 24 400
		graph_endpoints 4 2 5000
	} >solver_names
	assert_output 'sort -u solver_names' bellman-ford bidirectional dijkstra floyd-warshall hierarchy landmarks parallel textbook topological
}
