#!/usr/bin/env bats
load helpers

trace_maze() { printf '%b' "$1" | mazeparse | leewave | leetrace -g; }
list_legs() { pathsmooth | grep -E '^(route|path) '; }
export -f trace_maze list_legs

@test "open ground needs two waypoints, and no leg touches a corner" {
	assert_output "trace_maze 'S....\n.....\n.....\n....T\n' | list_legs" 'route 0 19 5' 'path 0 19'
	assert_output "trace_maze 'S#\n.T\n' | list_legs" 'route 0 3 2' 'path 0 2 3'
}

@test "random mazes agree with exact geometry" {
	legs 1 300 13 17 'leewave | leetrace -g'
	legs 2 200 13 17 'dem2graph -n 8 | dijkstra'
	legs 3 40 40 50 'dem2graph -n 16 -r | dijkstra'
	legs 4 40 2 60 'leewave | leetrace -g -k'
}

@test "smoothing again changes nothing" {
	mazegen -k rooms -s 1 -n 5 61 | dem2graph -n 16 -r | dijkstra | pathsmooth >once
	assert_same_output 'cat once' 'pathsmooth once'
}

@test "each of several routes is smoothed, and one with no path passes" {
	printf '...#.\n...#.\n' | mazeparse | dem2graph >graph
	assert_output '{ dijkstra -s 0 -t 2 -t 4 -t 7 -t 0 graph 2>/dev/null || true; } | list_legs' \
		'route 0 2 2' 'path 0 2' 'route 0 4 +inf' 'route 0 7 2.23606798' 'path 0 7' 'route 0 0 0' 'path 0'
}

@test "a route keeps its stops, even one that it passes twice or that is in line" {
	printf '.....\n.....\n.....\n' | mazeparse | dem2graph >graph
	assert_output 'dijkstra -s 0 -v 12 -t 4 graph | list_legs' 'route 0 4 5.65685425' 'path 0 12 4'
	assert_output 'dijkstra -s 0 -v 4 -v 2 -v 2 -v 4 -t 0 graph | list_legs' 'route 0 0 12' 'path 0 4 2 4 0'
	assert_output 'dijkstra -s 0 -v 0 -v 2 -v 4 -t 4 graph | list_legs' 'route 0 4 4' 'path 0 2 4'
}

@test "lengths are in metres just if the costs were" {
	mazeparse -s @1,1 -t @1.3,1.4 "$ROOT/examples/data/flat.yaml" >maze
	assert_close 'dem2graph -m distance -r maze | dijkstra | pathsmooth | grep ^route' 0.5
	assert_output 'dem2graph -m distance maze | dijkstra | pathsmooth | grep ^unit' 'unit m'
	assert_close 'dem2graph -r maze | dijkstra | pathsmooth | grep ^route' 10
	assert_close 'leewave maze | leetrace -g | pathsmooth | grep ^route' 10
}

@test "no leg cuts through the costly ground or the cut arcs that a route went round" {
	printf 'S..\n...\n..T\n' | mazeparse >maze
	printf '1 1 1\n1 9 1\n1 1 1\n' >cover
	for option in '' -r; do
		assert_error "dem2graph $option -f cover maze | dijkstra | pathsmooth" 'land cover.*dem2graph -x'
	done
	printf '0 0 0\n0 1 0\n0 0 0\n' >mask
	assert_output 'dem2graph -x mask maze | dijkstra | pathsmooth | grep ^route' 'route 0 8 4'
	assert_output 'dem2graph -f cover maze | dem2graph | dijkstra | list_legs' 'route 0 8 2.82842712' 'path 0 8'
	for model in '-m distance -c 2' -A; do
		assert_error "dem2graph $model maze | grep -v '^a 4 ' | dijkstra | pathsmooth" 'edited arcs'
		assert_error "dem2graph $model maze | grep -v '^a 4 ' | dijkstra -k | dijkstra | pathsmooth" 'edited arcs'
	done
}

@test "what it cannot smooth" {
	assert_error 'demgen -s 1 9 | dem2graph -A | dijkstra | pathsmooth' 'maze.*terrain'
	assert_error 'echo 0 1 2 | dijkstra | pathsmooth' 'maze.*graph'
	assert_error 'mazegen 9 | pathsmooth' 'leewave and leetrace -g'
	assert_error 'mazegen 9 | leewave | pathsmooth' 'through leetrace -g'
	assert_error 'mazegen 9 | dem2graph | pathsmooth' 'through dijkstra'
	assert_error "trace_maze 'S.T\n' | sed 's/^m 012/m 0#2/' | pathsmooth" 'touches a wall on its way to 1,2'
	assert_error "echo S.T | mazeparse | dem2graph | sed 's/^a 0 1 1/a 0 1 5/; /^checksum/d' | dijkstra | pathsmooth" 'costs 6, but its length is 2'
}
