#!/usr/bin/env bats
# The scripts in examples/.
load helpers

export PATHPIPE_BIN=$BUILD/bin
examples=$ROOT/examples

@test "solve-maze" {
	assert_output "$examples/solve-maze $examples/data/maze.txt" '5,3 5,4 5,5 6,5 7,5 8,5 9,5 9,6 9,7'
}

@test "route-stations" {
	assert_output "$examples/route-stations 10 12 2 0 s 2 3 e" 'c10 c11 c21 c31 c30' ESSW
}

@test "rover, with another dijkstra on PATH" {
	printf '#!/bin/sh\nexit 1\n' >dijkstra
	chmod +x dijkstra
	assert_output "PATH=.:\$PATH $examples/rover 1 9 | grep -c -e '()' -e '^cost'" 20
}

@test "hike" {
	assert_output "$examples/hike $examples/data/hills.asc @500050,4100050 1,41" '1 h 09 min'
	assert_output 'unpng <hike.png >pixels; grep -q e0182d pixels && grep -c "\[\[500050,4100050," hike.geojson' 1
}

@test "own-cost, with each awk" {
	for awk in awk mawk gawk; do
		command -v $awk >/dev/null || continue
		ln -sf "$(command -v $awk)" awk.new && mkdir -p bin && mv awk.new bin/awk
		assert_output "printf '0 20\n40 20\n' | PATH=\$PWD/bin:\$PATH $examples/own-cost | grep -E '^(route|path)'" 'route 0 3 64' 'path 0 1 3'
	done
}

@test "mine-tour replans at each mine" {
	assert_output "$examples/mine-tour 'c21-c31' 1 9" '1 to 9: c41 c31 c21 c11 c01' '  mine between c31 and c21' 'c31 to 9: c31 c32 c22 c21 c11 c01' '  at 9'
	assert_exit 1 "$examples/mine-tour 'c41-c31 c41-c40 c41-c42' 1 9 | tail -n 1" 'c41 to 9: No path found.'
}

@test "sweep gives the rows of one long pipeline, and their means" {
	assert_output "$examples/sweep -z '5 3x4' -r '0 90' -n 260 run | sed -n '1,2p'" 'size roughness maps mean_cost mean_steps' '5x5 0 260 8.0 8.0'
	assert_same_output "grep ',5,5,90,' run/sweep.csv" 'demgen -s 1 -n 260 -r 90 5 | dem2graph -r | dijkstra -C | sed 1d | cut -d, -f1-8'
}

@test "sweep through GNU parallel gives the same rows, and resumes" {
	parallel --version 2>/dev/null | grep -q GNU || skip "GNU parallel is not installed"
	export PARALLEL_HOME=$PWD
	assert_same_output "$examples/sweep -z 5 -n 260 here" "$examples/sweep -z 5 -n 260 -S : there"
	cmp here/sweep.csv there/sweep.csv
	cp there/joblog before
	"$examples/sweep" -z 5 -n 260 -S : there
	cmp before there/joblog
}

@test "town" {
	assert_output "$examples/town | cut -d, -f1 | xargs" 'Market Mill Clinic Station School'
	assert_output 'unpng <town.png >pixels'
}

@test "demo" {
	assert_output "$examples/demo | grep -c '^cost'" 4
}

@test "the README's pictures can be drawn again" {
	PATHPIPE_DATA='' "$examples/readme-pictures" .
	for picture in maze.png hike.png catchments.png robot.png; do
		assert_same_output "unpng <$picture | sed -n 1p" "unpng <$examples/pictures/$picture | sed -n 1p"
	done
}
