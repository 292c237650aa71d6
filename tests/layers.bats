#!/usr/bin/env bats
# The dependencies between the parts of lib/.
load helpers

@test "a directory includes only from those below it in the code's map" {
	# shellcheck disable=SC2016 # The backquotes are Markdown.
	read -ra layers <<<"$(sed -n 's/^| `\([a-z]*\)\/` .*/\1/p' "$ROOT/lib/README.md" | xargs)"
	[ "${layers[*]}" = 'render export cli import stream table io solve grid maze search graph base' ]
	assert_output "cd '$ROOT/lib' && ls -d */ | tr -d /" "$(printf '%s\n' "${layers[@]}" | sort)"
	above=none
	for layer in "${layers[@]}"; do
		assert_exit 1 "grep -rE '#include \"($above)/' '$ROOT/lib/$layer'"
		above+="|$layer"
	done
}

@test "no modules depend on each other in a cycle" {
	(cd "$ROOT/lib" && grep '^#include "' ./*/*) | sed 's|^\./||; s/\.[a-z]*:#include "/ /; s/\.[a-z]*".*//' >includes
	[ "$(wc -l <includes)" -gt 500 ]
	assert_output 'tsort includes >order'
}

@test "the core reads no arguments or environment, and knows no Document" {
	assert_exit 1 "cd '$ROOT/lib' && grep -rwE 'getenv|argv|Document|Reader|Writer' solve grid maze search graph base"
}
