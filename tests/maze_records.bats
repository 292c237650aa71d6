#!/usr/bin/env bats
# What the maze tools do to each kind of record: nothing is lost unseen, and nothing stale goes on.
load helpers

list_record_kinds() { awk '{ print $1 }' | LC_ALL=C sort -u | xargs; }
export -f list_record_kinds

# A maze with each record that may describe one, and a record that no tool knows.
write_plain_maze() {
	printf '%s\n' 'begin pathpipe 1' '# note' 'future 1' 'generator byhand' 'georef m 2 2 0 0' \
		'places rooms' 'm ...' 'm ...' 'm ...' 'source 0' 'target 2' 'coordinates plane' 'point 0 1 5' end
}

# Adds records at the end of a document.
add_records() {
	sed '$d'
	printf '%s\n' "$@" end
}

PLAIN='# begin coordinates end future generator georef m places point source target'
ANSWERS=('unit m' 'every pair' 'site origin 1 home 0' 'site destination 1 "the shop" 2' 'stops 1'
	'toward targets' 'd 0 2 4' 'via 1 4' 'route 0 2 4' 'path 0 1 2' 'route 0 8 +inf' 'cycle 3 4'
	'refused 0 99' 'summary reached 1 sum 0 max 0')

@test "mazeparse and leewave keep all that describes the maze" {
	write_plain_maze >maze
	assert_same_output 'sort maze' 'mazeparse maze | sort'
	assert_output 'leewave maze | list_record_kinds' "$PLAIN wave"
	assert_same_output 'leewave maze | sort' "leewave -d maze | grep -v '^d ' | sort"
}

@test "mazeparse and leewave drop all that an earlier search left" {
	write_plain_maze >maze
	leewave -a maze | add_records 'cost distance 4 6' 'factors cover' 'checksum 5' "${ANSWERS[@]}" >solved
	assert_same_output 'mazeparse maze' 'mazeparse solved'
	assert_same_output 'leewave maze' 'leewave solved'
	assert_same_output 'leewave -d maze' 'leewave -d solved'
}

@test "mazeparse and leewave refuse arcs, a rule and barriers, which they would ignore" {
	for tool in mazeparse leewave; do
		for record in 'a 0 1 1' 'graph A 4 0' 'rule A 4 0' $'barrier ...\nbarrier .#.\nbarrier ...'; do
			write_plain_maze | add_records "$record" >maze
			assert_error "$tool maze" dijkstra
		done
	done
}

@test "leetrace -g replaces routes, and keeps the wave, its distances and any graph" {
	write_plain_maze | leewave -d >wave
	assert_same_output 'sort wave' "leetrace -g wave | grep -vE '^(route|path) ' | sort"
	add_records 'unit m' 'every pair' 'site origin 1 home 0' 'stops 1' 'via 1 4' 'route 0 8 4' 'path 0 4 8' 'cycle 3 4' 'refused 0 99' <wave >solved
	assert_same_output 'leetrace -g wave' 'leetrace -g solved'
	for graph in $'graph distance 4 0\na 0 1 2\na 1 2 2\nchecksum 4' $'cover 1 2 1\ncover 1 1 1\ncover 1 1 1\nrule A 4 0'; do
		add_records "$graph" <wave >priced
		assert_same_output 'sort priced' "leetrace -g priced | grep -vE '^(route|path) ' | sort"
	done
	add_records 'barrier .#.' 'barrier ...' 'barrier ...' <wave >barred
	assert_error 'leetrace barred' 'barriers'
}

@test "arcs still solve after leetrace -g" {
	printf 'S.\n.T\n' | mazeparse | leewave | add_records 'graph A 4 0' 'a 0 1 3' 'a 1 3 4' >priced
	assert_output 'leetrace -g priced | dijkstra -q' 'route 0 3 7'
}

@test "pathsmooth changes only paths and their costs" {
	for graph in 'cost distance 4 0' 'rule distance 4 0' $'graph distance 4 0\na 0 1 2\na 1 2 2\nchecksum 4'; do
		write_plain_maze | add_records 'barrier ...' 'barrier .#.' 'barrier ...' "$graph" "${ANSWERS[@]}" >solved
		assert_same_output 'sort solved' 'pathsmooth solved | sort'
	done
	write_plain_maze | leewave -d | leetrace -g >traced
	assert_same_output "sed 's/^path 0 1 2/path 0 2/' traced" 'pathsmooth traced'
}
