#!/usr/bin/env bats
load helpers

@test "the field" {
	assert_output "echo 1 0 0 e 1 6 | stations2grid | pathplot | tr -d ' '" '####.#.#.####' '####.#.#.####' '##.#.......##' \
		'##.#.#.#.#.##' '............T' '##.#.#.#.#.##' '.............' '##.#.#.#.#.##' '.............' \
		'##.#.#.#.#.##' '##.........##' '####.#.#.####' '####S#.#.####'
}

@test "a road has a name from each end, in either case" {
	assert_same_output 'echo 2 2 0 s 2 3 e 10 12 | stations2grid' "printf '2\r\n3,0,N\r\n2 4 W\r\n10\t12' | stations2grid"
}

@test "a tour has a leg for each pair of stops, which may be crossings" {
	assert_output 'echo 0 1 C21 5 | stations2grid | leewave | leetrace' 'c41 c31 c21' 'c21 c22 c23 c24'
}

@test "all pairs of stations under random blockages" {
	stations 1 12
}

@test "errors name the invalid value" {
	assert_error "printf '0\n1 13\n' | stations2grid" "stdin:2: invalid stop '13'"
	assert_error 'echo 1 0 0 n 1 2 | stations2grid' "invalid road '0 0 n'"
	assert_error 'echo 2 1 1 e | stations2grid' 'roads are missing'
	assert_error 'echo 0 1 | stations2grid' 'two or more'
	assert_error 'echo 0 c55 1 | stations2grid' c55
}
