#!/usr/bin/env bats
load helpers

@test "a seed gives one maze on every platform" {
	# shellcheck disable=SC2016
	assert_output 'for kind in perfect braided scatter rooms; do mazegen -s 1 -k $kind 31x45; done | cksum' '633992823 6274'
}

@test "maze k of -n is that of seed SEED + k, and a random seed is recorded" {
	assert_same_output 'mazegen -s 4 -n 2 9' 'mazegen -s 4 9; mazegen -s 5 9'
	mazegen 9 >maze
	assert_same_output 'cat maze' "mazegen -s $(awk '$1 == "generator" { print $4 }' maze) 9"
}

@test "every kind is solvable at every shape" {
	for kind in perfect braided scatter rooms; do
		for size in 1x2 2x1 2 1x9 3 4 3x8 8x3 5 6 14x9 40x41; do
			mazegen -k $kind -s 1 -n 5 $size
		done
	done >mazes
	assert_output "leewave mazes | leetrace | grep -c ' '" 240
}

@test "a perfect maze is a tree, and a braided one has loops" {
	count="dem2graph | awk '\$1 == \"m\" { cells += gsub(/\\./, \"\") } \$1 == \"a\" { arcs++ } END { print arcs / 2 - cells + 1 }'"
	assert_output "mazegen -s 2 41x61 | $count" 0
	run_pipeline "mazegen -s 2 -k braided 41x61 | $count"
	[ "$(cat out)" -gt 10 ]
}

@test "bad sizes and kinds" {
	assert_error 'mazegen' 'missing size'
	assert_error 'mazegen 1' 'two cells'
	assert_error 'mazegen 0x5' 'at least 1'
	assert_error 'mazegen 70000' 'limit'
	assert_error 'mazegen -k spiral 9' 'perfect, braided'
}
