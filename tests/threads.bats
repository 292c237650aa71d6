#!/usr/bin/env bats
# Output must not depend on the thread count. `make test-threads` runs these under ThreadSanitizer.
load helpers

# Sanitizers and emulators start threads of their own, or cannot run under ptrace.
can_count_threads() {
	[ -z "${SANITIZED:-}${EMULATOR:-}" ] && strace -o clones true 2>err
}

# assert_thread_independent COMMAND [MIN_THREADS]: -j 3 and -j 9 print what -j 1 prints, which stays
# in `out`. Where strace works, -j 9 must run at least MIN_THREADS threads, by default 2.
assert_thread_independent() {
	local tracer=
	if can_count_threads; then
		tracer='strace -f -qq -o clones -e trace=/^clone'
	fi
	assert_same_output "$1 -j 1" "$1 -j 3"
	mv out expected
	assert_same_output 'cat expected' "$tracer $1 -j 9"
	[ -z "$tracer" ] || [ "$(grep -c CLONE_THREAD clones)" -ge $((${2:-2} - 1)) ]
}

@test "strace can check that these cases start threads" {
	can_count_threads || skip "strace is missing, or does not work with this build"
	demgen 3 | dem2graph >graph
	if assert_thread_independent 'dijkstra graph'; then
		echo 'a single-threaded run passed the check'
		return 1
	fi
}

@test "terrain: parsing, listing arcs, writing distances and rendering" {
	demgen -s 1 -z 9999 900 >terrain
	assert_thread_independent 'dem2graph -r terrain'
	mv out implicit_graph
	assert_thread_independent 'dijkstra implicit_graph'
	demgen -s 1 300 >terrain
	assert_thread_independent 'dem2graph -B terrain'
	mv out graph
	assert_thread_independent 'dijkstra -a graph'
	mv out distances
	assert_thread_independent 'pathplot -f png -w 400 distances'
}

@test "graphs: unsorted arcs, string ids, and batches of queries" {
	demgen -s 1 370 | dem2graph | awk '$1 == "a" { print $3, $2, $4 }' >unsorted
	sed 's/^/v/; s/ / v/' unsorted >string_ids
	assert_thread_independent 'dijkstra -a unsorted' 8
	assert_thread_independent 'dijkstra -S -s v0 string_ids'
	PATHPIPE_SOLVER=parallel assert_thread_independent 'dijkstra -a -s 0 -s 70000 unsorted'
	demgen -s 1 70 | dem2graph -n 8 >graph
	awk 'BEGIN { for (i = 0; i < 300; i++) print i * 37 % 4900, i * 911 % 4900 }' >queries
	assert_thread_independent 'dijkstra -Q queries graph' 8
}

@test "a contraction hierarchy, a cost matrix and a corridor" {
	awk 'BEGIN { for (v = 0; v < 12000; v++) { x = (x * 1103 + 12345) % 1000003
		print v, v + 1, x % 4; if (x % 3 == 0) print v, v + 100, 1 + x % 5 } }' >roads
	awk 'BEGIN { for (i = 0; i < 3000; i++) print i * 37 % 12000, i * 911 % 12000 }' >queries
	cut -d' ' -f1 queries | head -n 600 >sites
	PATHPIPE_SOLVER=hierarchy assert_thread_independent 'dijkstra -u -Q queries roads' 8
	assert_thread_independent 'dijkstra -u -M -O sites roads' 8
	demgen -s 1 300 | dem2graph -r >implicit_graph
	assert_thread_independent 'dijkstra -a -s 9,9 -t 280,270 -l 9% implicit_graph'
}

@test "negative arcs, in one search and in a batch" {
	awk 'BEGIN { for (v = 0; v < 60000; v++) for (i = 0; i < 4; i++) {
		x = (x * 1103 + 12345) % 1000003; to = x % 60000; print v, to, x % 89 + to * 7 % 500 - v * 7 % 500 } }' >graph
	assert_thread_independent 'dijkstra -a graph'
	echo 60000 60000 -1 >>graph
	printf '%s\n' '0 5' '7 9' '3 1' >queries
	assert_thread_independent 'dijkstra -Q queries graph'
}

@test "all pairs" {
	demgen -s 1 32 | dem2graph -B >graph
	assert_thread_independent 'floyd -S graph' 8
	assert_thread_independent 'floyd -a -l 20 graph'
}

@test "mazes: a wave in bands, and a long path" {
	mazegen -s 1 -k scatter 1700x700 >wide
	assert_thread_independent 'leewave wide'
	mazegen -s 3 1501 >narrow
	leewave narrow >wave
	assert_thread_independent 'leetrace wave'
}

@test "a subgoal graph, with landmarks and with a hierarchy" {
	awk 'BEGIN { for (i = 0; i < 200 * 200; i++) { x = (x * 1103 + 12345) % 1000003
		printf "%s%s", i % 2 && x % 5 == 0 ? "#" : ".", i % 200 == 199 ? "\n" : "" } }' | mazeparse | dem2graph -n 8 -r >scatter
	awk 'BEGIN { for (i = 0; i < 2000; i++) print i * 74 % 40000, i * 1822 % 40000 }' >queries
	assert_thread_independent 'dijkstra -Q queries scatter' 8
	mazegen -s 1 201 | dem2graph -r >maze
	awk 'BEGIN { for (i = 0; i < 9000; i++) print 2 * (i % 97) + 2 "," 2 * int(i / 97) + 2, 2 * (i % 89) + 2 "," 2 * int(i / 101) + 4 }' >queries
	assert_thread_independent 'dijkstra -q -Q queries maze' 8
}
