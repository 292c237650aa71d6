#!/usr/bin/env bats
load helpers

@test "a seed gives one map on every platform" {
	# shellcheck disable=SC2016
	assert_output 'for size in 33 20x50; do demgen -s 1 $size; done | cksum' '2703106978 6533'
}

@test "map k of -n is that of seed SEED + k, and a random seed is recorded" {
	assert_same_output 'demgen -s 4 -n 2 9' 'demgen -s 4 9; demgen -s 5 9'
	demgen 9 >map
	assert_same_output 'cat map' "demgen -s $(awk '$1 == "generator" { print $4 }' map) 9"
}

@test "any shape, with heights from 0 to the top" {
	for size in 1x1 1x40 40x1 2x2 34x5 70x66; do
		assert_output "demgen -s 1 -r 9999 -z 20 $size | awk '\$1 == \"h\" { rows++; cols = NF - 1; for (i = 2; i <= NF; i++) out += \$i < 0 || \$i > 20 } END { print rows \"x\" cols, out }'" "$size 0"
	done
}

@test "more roughness is steeper, and none is level" {
	for roughness in 0 30 60 120 240; do
		demgen -n 10 -s 1 -r $roughness 30x50 | awk '$1 == "h" { for (i = 3; i <= NF; i++) t += ($i - $(i - 1)) ^ 2 } END { print t + 0 }'
	done >steepness
	assert_output "awk 'NR == 1 { print } NR > 1 { print (\$1 > 1.2 * last) } { last = \$1 }' steepness" 0 1 1 1 1
}

@test "bad sizes and options" {
	assert_error 'demgen 9999999' limit
	assert_error 'demgen 3x' 'ROWSxCOLS'
	assert_error 'demgen -r -1 9' 'invalid -r'
	assert_error 'demgen 9 9' 'unexpected operand'
}
