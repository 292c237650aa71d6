#!/usr/bin/env bats
load helpers

@test "random graphs agree with Bellman-Ford, on each SIMD path" {
	for simd in portable avx2 avx512; do
		require_simd $simd
		graphs 6 60 9 floyd
		graphs 7 24 200 floyd
	done
}

@test "the textbook method agrees too" {
	graphs 8 100 12 'floyd -T'
}

@test "all pairs equal the textbook's at each width of cost, on each SIMD path" {
	for simd in portable avx2 avx512; do
		require_simd $simd
		for options in -B '-B -n 8' '-m walk -c 3'; do
			demgen -s 1 13x17 | sed '8s/ [0-9]*/ */5' | eval "dem2graph $options" >graph
			assert_same_output 'floyd -Tqa graph' 'floyd -qa graph'
		done
	done
}

@test "-a and -S cover all pairs, walls aside" {
	assert_output "printf '.#\n..\n' | mazeparse | dem2graph | floyd -S" 'summary reached 9 sum 8 max 2'
	assert_output "printf '5 9 2\n' | floyd -qa" 'd 5 5 0' 'd 5 9 2' 'd 9 9 0'
}

@test "many islands" {
	assert_output "{ echo p sp 3000 1500; awk 'BEGIN { for (v = 1; v < 3000; v += 2) print \"a\", v, v + 1, 2 }'; } | floyd -S" 'summary reached 4500 sum 3000 max 2'
}

@test "any negative cycle stops it" {
	assert_exit 3 "printf '0 1 4\n2 2 -1\n' | floyd -q -t 1" 'cycle 2'
}

@test "a matrix that cannot fit is refused, with its size and the way out" {
	assert_error 'demgen -s 1 2000 | dem2graph -r | floyd' '4000000 vertices needs .* GB.*dijkstra'
	assert_error "printf 'p sp 2000000000 1\na 1 2 1\n' | floyd" dijkstra
}
