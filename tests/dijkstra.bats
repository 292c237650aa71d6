#!/usr/bin/env bats
load helpers

# assert_solvers_used JOB SOLVER...: the job runs just these solvers, in any order.
assert_solvers_used() {
	PATHPIPE_TRACE=1 run_pipeline "$1"
	[ "$(sed -n 's/^dijkstra: ran //p' err | sort -u)" = "$(printf '%s\n' "${@:2}" | sort)" ] || report_failure "$1" "${*:2}"
}

# A thinned lattice, as roads are, with SIDE vertices a side; and COUNT queries on it.
generate_roads() {
	awk -v n="$1" 'function next_random(m) { x = (x * 1103 + 12345) % 1000003; return x % m }
		function print_road(u, v) { w = 1 + next_random(99); print u, v, w; if (next_random(20)) print v, u, w }
		BEGIN { for (v = 0; v < n * n; v++) { if ((v + 1) % n) print_road(v, v + 1); if (v + n < n * n && !next_random(3)) print_road(v, v + n) } }'
}

generate_queries() {
	awk -v n="$1" -v count="$2" 'BEGIN { for (i = 0; i < count; i++) print i * 7919 % n, i * i % 9973 * 31 % n }'
}

@test "random graphs agree with Bellman-Ford" {
	PATHPIPE_TRACE=1 graphs 1 200 4 dijkstra
	PATHPIPE_TRACE=1 graphs 2 100 30 dijkstra
	PATHPIPE_TRACE=1 graphs 3 20 400 dijkstra
	for solver in dijkstra 'dijkstra backward' bellman-ford topological 'topological backward'; do
		grep -qx "dijkstra: ran $solver" log
	done
}

@test "each solver, when forced, runs and agrees with Bellman-Ford" {
	export PATHPIPE_TRACE=1 PATHPIPE_SOLVER
	for PATHPIPE_SOLVER in dijkstra parallel bellman-ford bidirectional landmarks hierarchy; do
		graphs 9 60 5 dijkstra
		graphs 10 30 40 dijkstra
		graphs 11 8 500 dijkstra
		grep -qx "dijkstra: ran $PATHPIPE_SOLVER" log
		rm log
	done
	PATHPIPE_SOLVER=other assert_error 'echo 0 1 | dijkstra' 'invalid PATHPIPE_SOLVER'
}

@test "the kernels under landmarks and the hierarchy agree on each SIMD path" {
	for simd in portable avx2 avx512; do
		require_simd $simd
		PATHPIPE_SOLVER=landmarks graphs 12 12 200 dijkstra
		PATHPIPE_SOLVER=hierarchy graphs 12 12 200 dijkstra
	done
}

@test "each solver gives the same costs on an implicit graph, with connected paths" {
	demgen -s 4 30x40 | sed '9s/ [0-9]*/ */7' | dem2graph -m tobler -c 90 -n 16 -r >rule
	generate_queries 1200 60 | grep -vw 206 >pairs
	dijkstra -Tq -Q pairs rule >expected
	for solver in dijkstra parallel bellman-ford bidirectional landmarks hierarchy; do
		assert_same_output 'cat expected' "PATHPIPE_SOLVER=$solver dijkstra -Q pairs rule | tee routes | grep ^route"
		assert_output "awk '\$1 == \"route\" { from = \$2; to = \$3 } \$1 == \"path\" { bad += \$2 != from || \$NF != to
			for (i = 2; i < NF; i++) bad += (int(\$i / 40) - int(\$(i + 1) / 40)) ^ 2 + (\$i % 40 - \$(i + 1) % 40) ^ 2 > 5 }
			END { print bad + 0 }' routes" 0
	done
}

@test "the textbook method agrees too, and refuses negative arcs" {
	graphs 4 60 20 'dijkstra -T'
	assert_error "dijkstra -T $SAMPLES/edge_list/numbers.txt" 'negative arcs'
}

@test "a longer batch gets a method that takes longer to prepare, and the same costs" {
	generate_roads 100 >graph
	for count in 2 300 30000; do
		generate_queries 10000 $count >"q$count"
	done
	assert_solvers_used 'dijkstra -q -Q q2 graph' dijkstra
	assert_solvers_used 'dijkstra -q -Q q300 graph' dijkstra bidirectional landmarks
	assert_same_output 'dijkstra -q -Q q300 graph' 'PATHPIPE_SOLVER=dijkstra dijkstra -q -Q q300 graph'
	for job in 'dijkstra -q -Q q30000 graph' 'dijkstra -q -Q - graph <q30000'; do
		PATHPIPE_TRACE=1 assert_same_output 'PATHPIPE_SOLVER=landmarks dijkstra -q -Q q30000 graph' "$job"
		assert_stderr 'ran hierarchy'
	done
}

@test "a batch over many zero weights is searched from both ends at once" {
	generate_roads 100 | awk 'NR % 2 { $3 = 0 } 1' >graph
	generate_queries 10000 2 >pairs
	assert_solvers_used 'dijkstra -q -Q pairs graph' bidirectional
	assert_same_output 'dijkstra -Tq -Q pairs graph' 'dijkstra -q -Q pairs graph'
}

@test "a maze's queries get a subgoal graph, although they come easiest first" {
	mazegen -s 1 201 | dem2graph -n 8 -r >maze
	awk 'BEGIN { for (i = 0; i < 4000; i++) print 2 * (i % 97) + 2 "," 2 * int(i / 97) + 2, 2 * (i % 97) + 2 "," 2 * int(i / 41) + 4 }' >pairs
	PATHPIPE_TRACE=1 assert_same_output 'PATHPIPE_SOLVER=landmarks dijkstra -q -Q pairs maze' 'dijkstra -q -Q pairs maze'
	assert_stderr 'ran subgoal'
}

@test "a subgoal graph gives Dijkstra's costs and valid paths on random maps" {
	PATHPIPE_TRACE=1 uniform_grids 1 120 12 60
	PATHPIPE_TRACE=1 uniform_grids 2 40 70 60
	PATHPIPE_TRACE=1 uniform_grids 3 6 140 3000
	for solver in subgoal 'subgoal landmarks' 'subgoal hierarchy'; do
		grep -qx "dijkstra: ran $solver" log
	done
}

@test "the subgoal kernel agrees on each SIMD path" {
	for simd in portable avx2 avx512; do
		require_simd $simd
		uniform_grids 4 4 90 600
	done
}

@test "a grid with edited arcs, land cover or long moves gets no subgoal graph" {
	mazegen -s 1 41 >maze
	awk 'BEGIN { for (i = 1; i < 20; i++) print 2 * i ",2", 40 "," 2 * i }' >pairs
	solve='PATHPIPE_SOLVER=subgoal dijkstra -q -Q pairs'
	dem2graph -n 8 maze >plain
	PATHPIPE_TRACE=1 assert_same_output 'dijkstra -Tq -Q pairs plain' "$solve plain"
	assert_stderr 'ran subgoal'
	awk '$1 == "a" && $2 % 7 == 0 { $4 *= 3 } 1' plain >edited
	dem2graph -n 16 -r maze >long
	awk 'BEGIN { for (i = 0; i < 41 * 41; i++) printf "%d%s", 1 + i % 3, i % 41 == 40 ? "\n" : " " }' >cover
	dem2graph -n 8 -r -f cover maze >covered
	for graph in edited long covered; do
		PATHPIPE_TRACE=1 assert_same_output "dijkstra -Tq -Q pairs $graph" "$solve $graph"
		[ "$(grep -c subgoal err)" = 0 ]
	done
}

@test "a batch with a negative arc, or an unreachable negative cycle, is reweighted" {
	generate_roads 60 >roads
	generate_queries 3600 3000 >pairs
	for extra in '3600 5 -9\n7 3600 200\n' '3600 3601 -2\n3601 3600 1\n3601 0 1\n'; do
		{ cat roads; printf '%b' "$extra"; } >graph
		for options in -q '-q -l 900'; do
			PATHPIPE_TRACE=1 assert_same_output "PATHPIPE_SOLVER=bellman-ford dijkstra $options -Q pairs graph" "dijkstra $options -Q pairs graph"
			assert_stderr 'ran (hierarchy|landmarks)'
		done
	done
}

@test "routes through hubs are exact, wherever the searches meet" {
	awk 'BEGIN { for (v = 3; v < 3000; v++) { print v % 3, v, v % 97 + 1; if (v % 5) print v, v - 1, v % 89 } }' >graph
	generate_queries 3000 300 >pairs
	assert_same_output 'dijkstra -Tqu -Q pairs graph' 'PATHPIPE_SOLVER=bidirectional dijkstra -u -Q pairs graph | tee routes | grep ^route'
	assert_same_output 'grep ^route routes' "sed -n 's/^path //p' routes >paths; graphparse -u graph | pathcost -q paths"
}

@test "a graph that does not contract gets no hierarchy" {
	awk 'BEGIN { for (i = 0; i < 40000; i++) { x = (x * 1103 + 12345) % 1000003; print i % 10000, x % 10000, 1 + x % 89 } }' >graph
	generate_queries 10000 5000 >pairs
	assert_solvers_used 'dijkstra -qu -Q pairs graph' bidirectional landmarks
}

@test "weights of every size, with closed roads and free ones" {
	for weight in 'x % 33 ? 1 + x % 999 : 999999999' 'x % 2 * (x % 999)' 'sprintf("%.0f", 10 ^ (x % 1100 / 100))' "\$1 < 1500 ? 1 + x % 5 : 99999999 + x"; do
		generate_roads 55 | awk "{ x = (x * 1103 + 12345) % 1000003; \$3 = $weight; print }" >graph
		assert_same_output 'dijkstra -Tqa -s 2900 graph' 'dijkstra -qa -s 2900 graph'
		assert_same_output 'dijkstra -qa -s 2900 graph' 'PATHPIPE_SOLVER=parallel dijkstra -qa -s 2900 graph'
		generate_queries 3025 40 >pairs
		for solver in bidirectional landmarks hierarchy; do
			assert_same_output 'PATHPIPE_SOLVER=bellman-ford dijkstra -q -Q pairs graph' "PATHPIPE_SOLVER=$solver dijkstra -q -Q pairs graph"
		done
	done
}

@test "a critical path by negated weights takes one pass" {
	printf '0 1 -3\n0 2 -2\n1 3 -4\n2 3 -6\n' >plan
	assert_output 'dijkstra -q plan' 'route 0 3 -8'
	assert_solvers_used 'dijkstra -q plan' topological
}

@test "free memory does not change which tied route is printed" {
	require_plain_build
	demgen -r 0 600 | dem2graph -r >rule
	assert_solvers_used 'dijkstra -q rule' bidirectional
	assert_same_output 'dijkstra rule' 'ulimit -v 30000; dijkstra rule'
}

@test "a bad live query is refused, and the rest are answered" {
	printf '0 1 2\n1 2 3\n' >graph
	assert_exit 2 "printf '0 2\n0 9\n7\n1,2\n0 1 2\n\"0 1\n0 1\n' | dijkstra -q -Q - graph" \
		'route 0 2 5' 'refused 0 9' 'refused 7 ?' 'route 1 2 3' 'refused 0 "1 2"' 'refused """0" 1' 'route 0 1 2'
	assert_stderr "stdin:2: the target '9'"
	assert_exit 2 "printf '9 0\n' | dijkstra -Q - graph" 'begin pathpipe 1' 'refused 9 0' end
	assert_exit 2 "printf '9 0\n' | dijkstra -C -Q - graph | sed 1d" ',,,,9,0,refused,,'
}

@test "a negative cycle counts only for the sources that reach it" {
	printf '0 1 4\n2 3 -2\n3 2 1\n3 1 1\n' >graph
	assert_output 'dijkstra -q -t 1 graph' 'route 0 1 4'
	assert_exit 3 "printf '0 1\n2 1\n0 0\n' | dijkstra -q -Q - graph" 'route 0 1 4' 'cycle 2 3' 'route 0 0 0'
}

@test "edited terrain, whose heights are no longer a potential" {
	demgen -s 1 12 | dem2graph -B | awk '$1 == "a" && $3 == $2 + 12 { $4 -= 1 } 1' >graph
	assert_same_output 'dijkstra -S -s 30 graph' 'floyd -T -S -s 30 graph'
}

@test "queries on standard input are answered as they arrive" {
	mkfifo requests responses
	dijkstra -q -Q - "$SAMPLES/dimacs/small.gr" <requests >responses &
	exec 7>requests 8<responses
	for query in '1 4 6' '3 2 3'; do
		echo "${query% *}" >&7
		read -r -t 60 line <&8
		[ "$line" = "route $query" ]
	done
	exec 7>&- 8<&-
}

@test "every spelling of a large graph reads the same, on each SIMD path" {
	awk 'BEGIN { for (i = 0; i < 200000; i++) { x = (x * 1103 + 12345) % 1000003; print i % 50000, x % 50000, x % 977 * (i % 5000 ? 1 : 1000000) } }' >plain
	awk '{ printf "%s;%s;%s,0\r\n", $1, $2, $3 }' plain >european
	awk '{ printf "  a\t%7d %7d %se0\n", $1, $2, $3 }' plain | sort >padded
	awk '{ print "a", $0; if (NR % 70000 == 0) print "# so far" }' plain | sort -s -k2n >sorted
	sed '199990s/$/x/' plain >broken
	assert_error 'dijkstra -S broken' 'broken:199990: '
	for simd in portable avx2 avx512; do
		require_simd $simd
		for file in plain sorted european; do
			assert_same_output 'dijkstra -S padded' "dijkstra -S $file"
		done
	done
}
