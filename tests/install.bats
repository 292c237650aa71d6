#!/usr/bin/env bats
load helpers

run_make() {
	make -s -C "$ROOT" BUILD="$BUILD" EMULATOR= -o all "$@" # Under an emulator, $BUILD has wrapper scripts.
}

# complete_in_bash COMMAND WORD...: prints the completions of the last word.
complete_in_bash() {
	local COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY function_name
	# shellcheck disable=SC1090 # The script is generated.
	source "share/bash-completion/completions/$1"
	function_name=$(complete -p "$1" | awk '{ print $(NF - 1) }')
	"$function_name" "$1" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
	printf '%s\n' "${COMPREPLY[@]}"
}
export -f complete_in_bash

@test "install and uninstall, with DESTDIR and a prefix on the names" {
	run_make install DESTDIR="$PWD/my stage" PREFIX=/opt PROGRAM_PREFIX=pp-
	assert_output "find 'my stage' -type f | wc -l | xargs" "$(($(wc -w <<<"$TOOLS") * 4 + 2))"
	assert_output "echo 0 1 2 | 'my stage/opt/bin/pp-dijkstra' -q" 'route 0 1 2'
	[ -s 'my stage/opt/share/man/man1/pp-dijkstra.1' ]
	[ -s 'my stage/opt/share/man/man5/pathpipe.5' ]
	run_make uninstall DESTDIR="$PWD/my stage" PREFIX=/opt PROGRAM_PREFIX=pp-
	assert_output "find 'my stage' -type f"
}

@test "bash completes options and enumerated values, under the installed name" {
	run_make install-completions PREFIX="$PWD" PROGRAM_PREFIX=pp-
	for tool in $TOOLS; do
		assert_same_output "complete_in_bash pp-$tool --" "$tool --help | grep -oE '^  (-.,|   ) --[a-z-]+' | cut -c 7-"
	done
	assert_output 'complete_in_bash pp-dijkstra --ma' --matrix --max-snap
	assert_output "complete_in_bash pp-dijkstra --snap ''" edge vertex
	assert_output 'complete_in_bash pp-dijkstra --snap = v' vertex
	assert_output 'complete_in_bash pp-dijkstra --origins homes' # Bash falls back to file names.
}

@test "the zsh completion has each option with its description and argument" {
	require_command zsh
	run_make install-completions PREFIX="$PWD" PROGRAM_PREFIX=pp-
	for tool in $TOOLS; do
		assert_output "sed 1q share/zsh/site-functions/_pp-$tool" "#compdef pp-$tool"
		zsh -fc "_arguments() { print -rl -- \$@; }; source share/zsh/site-functions/_pp-$tool" >"$tool.specs"
		assert_output "grep -c '^\*--' $tool.specs" "$("$tool" --help | grep -cE '^  (-.,|   ) --')"
	done
	grep -q '^\*--snap=\[.*\]:edge|vertex:(edge vertex)$' dijkstra.specs
	grep -qF ']:CELL\:CELL:_files' mazeparse.specs
	grep -qxF '*-m[print the moves from source to target, as N, E, S and W]' leetrace.specs
}

@test "tools that cannot run, as in a cross build, are installed without completions" {
	assert_exit 0 "make -s --no-print-directory -C '$ROOT' BUILD='$BUILD' -o all install PREFIX='$PWD' EMULATOR=false && ls share" man
	assert_stderr 'set EMULATOR'
}

@test "the tarball builds with the caller's flags, and installs tools that need no source" {
	require_plain_build
	run_make dist DIST_DIR="$PWD"
	tar -xzf pathpipe-*.tar.gz
	env -u MAKEFLAGS -u BUILD -u WERROR make -C pathpipe-*/ -j 2 V=1 install PREFIX="$PWD/prefix" CC=cc CFLAGS='-O0 -DMINE' LDFLAGS=-s >log
	grep -q '^cc .*-O0 -DMINE.* -c ' log
	grep -q '^cc .*-DMINE -s ' log
	assert_output "awk /-Werror/ log"
	rm -r pathpipe-*
	assert_output "PATH=\$PWD/prefix/bin:\$PATH; demgen 33 | dem2graph -A | dijkstra | pathplot | grep -c '()'" 33
	require_command man
	MANPATH=$PWD/prefix/share/man man dijkstra | grep -q 'shortest paths'
}
