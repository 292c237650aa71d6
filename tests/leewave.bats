#!/usr/bin/env bats
load helpers

@test "the wave completes the frontier that reaches a target; -a continues" {
	assert_output "printf '...S.T..\n' | mazeparse | leewave | grep ^m" 'm .21012..'
	assert_output "printf '...S.T..\n' | mazeparse | leewave -a | grep ^m" 'm 32101234'
}

@test "-d gives full distances from the nearest source" {
	assert_output "printf 'S..........#..S\n' | mazeparse | leewave -d | grep -E '^d [0-9]+ 1[02] '" 'd 0 10 10' 'd 14 12 2'
}

@test "-l limits the steps, and records a stop only if cells remain" {
	printf 'S...\n.#.T\n' | mazeparse >maze
	for option in '' -f -d -a; do
		assert_output "leewave -l 2 $option maze | grep -E '^(m|wave) '" 'm 012.' 'm 1#..' 'wave stopped'
	done
	assert_output "leewave -l 0 maze | grep '^m '" 'm 0...' 'm .#..'
	assert_same_output 'leewave maze' 'leewave -l 4 maze'
	assert_output "echo S.#T | mazeparse | leewave -l 1 | grep ^wave" 'wave full'
	assert_output "echo ST.. | mazeparse | leewave -a -l 2 | grep ^wave" 'wave stopped 1'
}

@test "-l is exact when steps are batched" {
	mazegen -s 1 -k rooms 901 | sed '/^m/s/#/./g; s/^source.*/source 0/' >maze
	for steps in 97 700 733; do
		assert_output "leewave -l $steps maze | grep '^m ' | tr -cd 0-9 | wc -c | xargs" $(((steps + 1) * (steps + 2) / 2))
	done
}

@test "an unreachable target is not an error" {
	assert_output "printf 'S#T\n' | mazeparse | leewave | grep ^m" 'm 0#.'
}

@test "a second wave replaces the first" {
	mazegen -s 1 15 >maze
	assert_same_output 'leewave maze' 'leewave -a maze | leewave'
}

@test "small random mazes agree with brute force, for -f, -k, -a and clearance too" {
	mazes 1 300 7 9
	mazes 2 50 1 30
	mazes 3 50 30 2
}

@test "large frontiers, processed in bands, agree with a reference search" {
	mazes 4 3 1700 700
}

@test "long corridors, where -f falls back to the wave, agree with a reference search" {
	mazegen -s 3 1501 | grep -v ^generator >maze
	mazes maze
	awk 'NR == 1400 { gsub(/\./, "#") } 1' maze >walled
	mazes walled
}

@test "invalid input is rejected" {
	assert_error "printf '..T\n' | mazeparse | leewave" 'no source'
	assert_error "leewave $SAMPLES/maze_text/packed.txt" mazeparse
	assert_error 'demgen 3 | leewave' dem2graph
	assert_error 'mazegen 5 | dem2graph | leewave' dijkstra
	assert_error 'mazegen 5 | leewave -af' 'mutually exclusive'
}
