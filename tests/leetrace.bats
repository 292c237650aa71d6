#!/usr/bin/env bats
load helpers

run_wave() { mazeparse "$SAMPLES/$1" | leewave; }
export -f run_wave

@test "cells from target to source, reversed, and as moves" {
	assert_output 'run_wave maze_text/twelve.txt | leetrace' '5,3 5,4 5,5 6,5 7,5 8,5 9,5 9,6 9,7'
	assert_output 'run_wave maze_text/twelve.txt | leetrace -r' '9,7 9,6 9,5 8,5 7,5 6,5 5,5 5,4 5,3'
	assert_output 'run_wave maze_text/twelve.txt | leetrace -m' WWNNNNWW
	assert_output 'run_wave maze_text/twelve.txt | leetrace -mr' EESSSSEE
}

@test "rooms are named, with a move for each" {
	assert_output 'run_wave maze_drawn/mouse.txt | leetrace -r' '2,1 1,1 1,2 2,2 2,3 1,3'
	assert_output 'run_wave maze_drawn/mouse.txt | leetrace -m' NESEN
}

@test "-g writes the stream, with any distances" {
	assert_output "printf 'S.T\n' | mazeparse | leewave -d | leetrace -g | grep -E '^(d 0 2|route|path)'" 'd 0 2 2' 'route 0 2 2' 'path 0 1 2'
	assert_exit 1 "printf 'S#T\n' | mazeparse | leewave | leetrace -g | grep ^route" 'route 0 2 +inf'
}

@test "a source that is a target" {
	assert_output "printf '..\n' | mazeparse -s 1,2 -t 1,2 | leewave -f | leetrace" 1,2
}

@test "-a streams routes without storing them" {
	assert_output "mazegen -k rooms -s 1 99 | sed '/^m/s/#/./g' | leewave | { leetrace -am || true; } | head -n 500 | sort -u | wc -l | xargs" 500
}

@test "no path is status 1, and later documents are still answered" {
	assert_exit 1 "{ printf 'S#T\n' | mazeparse; printf 'ST\n' | mazeparse; } | leewave | leetrace" 'No path found.' '1,2 1,1'
}

@test "the man page shows the no-path message verbatim" {
	require_command mandoc
	assert_output "mandoc -T ascii -O width=400 '$ROOT/man/leetrace.1' | grep -c 'No path found[.]'" 1
}

@test "a stopped wave does not prove that there is no path" {
	echo S..T | mazeparse | leewave -l 1 >wave
	assert_exit 1 'leetrace wave' 'The wave stopped short of a target.'
	assert_exit 1 'leetrace -g wave | pathsmooth | cmp - wave'
	assert_output 'echo ST.. | mazeparse | leewave -a -l 2 | leetrace -k' '1,2 1,1'
}

@test "each document is answered before the next arrives" {
	mkfifo ask answer
	leewave <ask | leetrace >answer &
	exec 7>ask 8<answer
	for leg in '1 9:c41' '11 5:c20'; do
		echo "0 ${leg%:*}" | stations2grid >&7
		read -r -t 60 first _ <&8
		[ "$first" = "${leg#*:}" ]
	done
	exec 7>&- 8<&-
}

@test "invalid input is rejected" {
	assert_error 'mazegen 9 | leetrace' leewave
	assert_error 'mazegen 9 | leewave -f | leetrace -k' 'without -f'
	assert_error 'mazegen 9 | leewave -f | leetrace -a' 'without -f'
	assert_error "printf 'S..\n' | mazeparse | leewave | leetrace" 'no target'
	for option in '' -k -a; do
		assert_error "printf 'S...T\n' | mazeparse | leewave | sed 's/^m 012/m 01#/' | leetrace $option" 'do not lead back'
	done
}
