#!/usr/bin/env bats
# Damaged input, and calls that fail.
load helpers

# Fails each call of one kind in turn. The tool must give its usual answer, or a message and status 2.
inject_faults() {
	local variable=$1 nth=0
	shift
	[ -x "$BUILD/faulty/$1" ] || skip "this linker cannot wrap calls"
	"$@" >expected
	while rm -f faulted; do
		code=0
		env "$variable=$((++nth))" "$BUILD/faulty/$1" "${@:2}" >out 2>err || code=$?
		{ [ $code = 0 ] && cmp -s expected out; } || { [ $code = 2 ] && [ "$variable" != FAIL_THREAD ] && grep -q "^$1: " err; } ||
			report_failure "$variable=$nth $*" 'the answer, or status 2 and a message'
		[ -e faulted ] || break
	done
	[ $nth -gt 1 ]
	total=$((total + nth - 1))
}

run_each_job() {
	total=0
	inject_faults "$1" mazegen -s 1 -k rooms 21
	inject_faults "$1" mazeparse "$SAMPLES/maze_text/twelve.txt"
	printf "%s\n" "#...." "...S." "...T." >room
	inject_faults "$1" mazeparse -c 1 room
	inject_faults "$1" mazeparse "$SAMPLES/ros/room.yaml"
	inject_faults "$1" stations2grid "$SAMPLES/tour/stops.txt"
	inject_faults "$1" leewave -f "$SAMPLES/stream/maze.pp"
	inject_faults "$1" leetrace -k "$SAMPLES/stream/rooms-wave.pp"
	inject_faults "$1" pathsmooth "$SAMPLES/stream/field-route.pp"
	inject_faults "$1" demgen -s 1 9
	inject_faults "$1" dem2graph -m walk "$SAMPLES/ascii_grid/hill.asc"
	inject_faults "$1" dijkstra "$SAMPLES/stream/names.pp"
	inject_faults "$1" dijkstra -Q "$SAMPLES/queries/small.p2p" "$SAMPLES/dimacs/small.gr"
	printf 'id,x,y\np,0,0\nq,3,4\n' >points.csv
	printf 'from,to,cost,oneway\np,q,5,no\n' >edges.csv
	inject_faults "$1" graphparse -p points.csv edges.csv
	inject_faults "$1" dijkstra -M -O "$SAMPLES/sites/table.csv" "$SAMPLES/stream/rule.pp"
	inject_faults "$1" dijkstra -a -s 1,1 -t 4,5 "$SAMPLES/stream/rule.pp"
	PATHPIPE_SOLVER=hierarchy inject_faults "$1" dijkstra -Q "$SAMPLES/queries/small.p2p" "$SAMPLES/dimacs/small.gr"
	inject_faults "$1" floyd -a "$SAMPLES/edge_list/numbers.txt"
	inject_faults "$1" pathplot -f png -w 60 "$SAMPLES/stream/distances.pp"
	echo "# $total faults injected" >&3
}

@test "each allocation fails in turn" {
	run_each_job FAIL_ALLOCATION
}

@test "each write fails in turn" {
	run_each_job FAIL_WRITE
}

@test "each thread fails to start in turn, and the rest do its work" {
	total=0
	demgen -s 1 300 | dem2graph >graph
	demgen -s 1 30 | dem2graph >small
	mazegen -s 1 -k scatter 1000 >maze
	inject_faults FAIL_THREAD dem2graph -j 4 graph
	inject_faults FAIL_THREAD dijkstra -j 4 -a graph
	inject_faults FAIL_THREAD floyd -j 4 -S small
	PATHPIPE_SOLVER=hierarchy inject_faults FAIL_THREAD dijkstra -j 4 -M small
	inject_faults FAIL_THREAD leewave -j 4 maze
	inject_faults FAIL_THREAD pathplot -j 4 -f png -w 400 small
	echo "# $total faults injected" >&3
}

@test "mutated samples never crash a reader" {
	for sample in "$SAMPLES"/{ascii_grid,matrix,netpbm}/*; do damage 1 "$sample" dem2graph -m walk -n 16; done
	for sample in "$SAMPLES"/{maze_*,moving_ai,netpbm,ros}/*; do damage 2 "$sample" mazeparse; done
	for sample in "$SAMPLES"/{dimacs,market,edge_list}/*; do damage 3 "$sample" dijkstra -a; done
	for sample in "$SAMPLES"/queries/*; do damage 4 "$sample" dijkstra -Q - "$SAMPLES/stream/arcs.pp"; done
	for sample in "$SAMPLES"/sites/*; do damage 11 "$sample" dijkstra -M -O damaged "$SAMPLES/stream/rule.pp"; done
	damage 5 "$SAMPLES/tour/stops.txt" stations2grid
	ln -s damaged N00E000.hgt
	damage 6 "$SAMPLES/hgt/S01E036.hgt" dem2graph -m walk N00E000.hgt
}

@test "mutated streams never crash a tool" {
	for sample in "$SAMPLES"/stream/*; do damage 7 "$sample" pathplot -w 6; done
	for sample in "$SAMPLES"/stream/{arcs,rule,names}.pp; do damage 8 "$sample" floyd; done
	damage 9 "$SAMPLES/stream/maze.pp" leewave -f
	damage 12 "$SAMPLES/stream/field-route.pp" pathsmooth
	damage 10 "$SAMPLES/stream/rooms-wave.pp" leetrace -k
}
