#!/usr/bin/env bats
# What all the tools do alike.
load helpers

@test "help, version and bad options" {
	for tool in $TOOLS; do
		assert_same_output "$tool -h" "$tool --help"
		grep -q "^example: .*$tool" out
		assert_output "$tool --version | cut -d' ' -f1-2" "$tool (pathpipe)"
		assert_error "$tool -Z" "^$tool: option -Z is unknown"
		assert_error "$tool -j 0" "invalid -j '0'"
		assert_error "$tool --threads=0" "invalid --threads '0'"
		assert_error "$tool --threads" 'option --threads requires an argument'
		assert_error "$tool --version=1" 'option --version takes no argument'
		assert_error "$tool --vers" 'option --vers is unknown'
	done
}

@test "empty, missing, binary and UTF-16 input" {
	printf '\377\3761\0 \0002\0\n\0' >utf16
	for tool in mazeparse stations2grid leewave leetrace dem2graph dijkstra floyd pathplot; do
		assert_error "$tool" "^$tool: stdin: .*empty"
		assert_error "$tool nowhere" "^$tool: nowhere: cannot open"
		assert_error "$tool ." 'cannot read'
		assert_error "$tool /dev/zero" ':1: invalid byte 0x00; expected UTF-8 text'
		assert_error "$tool utf16" 'utf16:1: invalid byte 0xff; expected UTF-8 text'
	done
}

@test "long options take a separate or an attached argument, in any position" {
	printf 'a b 2\nb c 3\n' >graph
	assert_output 'dijkstra --source c graph --target=a --undirected -q' 'route c a 5'
	cp graph ./--quiet
	assert_output 'dijkstra -qs a --target c -- --quiet' 'route a c 5'
}

@test "UTF-8 is validated across buffer boundaries and on all threads" {
	awk 'BEGIN { for (i = 0; i < 200000; i++) print "Ås€" i, "Ås€" i + 1, 1 }' >graph
	assert_output 'dd bs=4093 <graph 2>/dev/null | dijkstra -q -s Ås€0 -t Ås€200000' 'route Ås€0 Ås€200000 200000'
	{ head -n 150000 graph; printf 'a \351 1\n'; cat graph; } >latin1
	assert_error 'dijkstra -j 3 -s a -t b latin1' 'latin1:150001: invalid byte 0xe9'
	assert_error "printf 'a b 1\nb \303' | dijkstra -s a -t b" 'stdin:2: invalid byte 0xc3'
}

@test "input from the wrong stage is told the missing tool" {
	assert_error 'demgen 3 | dijkstra' dem2graph
	assert_error "floyd $SAMPLES/ascii_grid/hill.asc" dem2graph
	assert_error "dijkstra $SAMPLES/maze_text/twelve.txt" 'mazeparse and dem2graph'
	assert_error "dem2graph $SAMPLES/maze_text/twelve.txt" mazeparse
	assert_error "dem2graph $SAMPLES/dimacs/small.gr" dijkstra
	assert_error "leewave $SAMPLES/tour/stops.txt" stations2grid
}

@test "a long output is the same in a file and in a pipe" {
	demgen -s 1 257 >land
	dem2graph -A -n 8 land >arcs
	[ "$(wc -c <arcs)" -gt 7000000 ]
	dem2graph -A -n 8 land | cmp - arcs
	dem2graph -A -n 8 -j 1 land | dd bs=1000 2>/dev/null | cmp - arcs
}

@test "a closed pipe is quiet, even where SIGPIPE is ignored" {
	assert_output "trap '' PIPE; { demgen 999 || true; } | head -n 1" 'begin pathpipe 1'
}

@test "a locale with decimal commas changes nothing" {
	comma=$(locale -a | grep -i -m 1 '^de_DE.utf') || skip "de_DE.UTF-8 is not installed"
	[ "$(LC_ALL=$comma locale decimal_point)" = , ]
	job="dem2graph -m tobler -g 0.9 $SAMPLES/ascii_grid/hill.asc | dijkstra -l 1000.5 | tee route | pathplot -f svg; pathplot -f csv route"
	assert_same_output "$job" "export LC_ALL=$comma; $job"
}

@test "a size that is only declared costs nothing, and one past memory is refused" {
	require_plain_build
	limit='ulimit -v 400000;'
	assert_error "$limit printf 'ncols 60000\nnrows 60000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n' | dem2graph" 'ends in row 1'
	assert_error "$limit printf 'begin pathpipe 1\nterrain 60000 60000\nend\n' | pathplot" '0 of its 60000 rows'
	assert_error "$limit printf 'P5 2000000000 1 255\nabc' | mazeparse" 'truncated image'
	assert_error "$limit printf 'type octile\nheight 1\nwidth 2000000000\nmap\n..\n' | mazeparse" 'column 2'
	assert_output "$limit printf 'p sp 2000000000 1\na 1 2000000000 7\n' | dijkstra -q" 'route 1 2000000000 7'
	assert_exit 1 "$limit printf 'p sp 2000000000 1\na 1 2 7\n' | dijkstra -q -t 55" 'route 1 55 +inf'
	assert_error "$limit demgen 30000" 'needs 3.60 GB'
	assert_error "$limit mazegen 30000" 'needs 0.90 GB'
	assert_error 'demgen 2500 | dem2graph -n 8 | { ulimit -v 300000; dijkstra; }' 'dem2graph -r'
}
