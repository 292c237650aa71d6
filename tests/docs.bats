#!/usr/bin/env bats
# Runs the examples in the README and the man pages.
load helpers

# False if the command needs an optional program that is not installed.
can_run() {
	case $1 in
	*gdal* | *ogr2ogr* | *.tif*) command -v gdal_create >/dev/null ;;
	*.osm.pbf*) command -v osmium >/dev/null ;;
	*pandas*) python3 -c 'import pandas' 2>/dev/null ;;
	parallel*) parallel --version 2>/dev/null | grep -q GNU ;;
	esac
}

# Reads `$ command` lines, each followed by what it prints if that is shown, and runs them.
run_examples() {
	local command='' expected=() command_count=0 line
	export PARALLEL_HOME=$PWD
	cp "$ROOT"/examples/data/* .
	mkdir -p examples && ln -sf "$ROOT/examples/data" examples/
	while IFS= read -r line; do
		if [[ $line == '  '* && ${#expected[@]} = 0 ]] && ! bash -n -c "${command/%\\/|}" 2>/dev/null; then
			command+=$'\n'$line # The command is incomplete.
		elif [[ $line != '$ '* ]]; then
			expected+=("$line")
		else
			if ! can_run "$command"; then
				echo "# skipped: $command" | head -n 1 >&3
			elif [ ${#expected[@]} -gt 0 ]; then
				assert_output "$command" "${expected[@]}"
			elif [ -n "$command" ]; then
				assert_output "{ $command; } >/dev/null"
			fi
			command=${line#'$ '} expected=() command_count=$((command_count + 1))
		fi
	done < <(cat; echo '$ ')
	[ $command_count -gt 1 ]
}

run_page_examples() {
	run_examples < <(awk '/^\.(Bd|Ed)/ { on = $0 == ".Bd -literal -offset indent"; next } on' "$1" | sed 's/\\&//g; s/\\(aq/'\''/g; s/\\e/\\/g')
}

@test "the README's examples" {
	run_examples < <(awk '/^```/ { on = $0 == "```console"; next } on' "$ROOT/README.md")
}

@test "the lines beside the README's pictures" {
	# shellcheck disable=SC2016 # The backquotes are Markdown.
	run_examples < <(sed -n 's/\\|/|/g; s/^| <img.*<br>`\(.*\)` |$/$ \1/p' "$ROOT/README.md")
	for picture in "$ROOT"/examples/pictures/*; do [ -s "${picture##*/}" ]; done
}

@test "the examples in the pages of the tools and the stream" {
	for page in "$ROOT"/man/*.[15]; do run_page_examples "$page"; done
}

@test "the recipes in pathpipe(7)" {
	run_page_examples "$ROOT/man/pathpipe.7"
}

@test "no page loses a word to a macro" {
	require_command mandoc
	for page in dijkstra leetrace pathplot; do
		mandoc -T ascii -O width=999 "$ROOT/man/$page.1" | sed 's/.\x08//g' >rendered
		[ "$(grep -c 'path found' rendered)" = "$(grep -c 'No path found' rendered)" ]
	done
	mandoc -T ascii "$ROOT/man/dijkstra.1" | tr -s ' \n' '  ' | grep -q 'No path found'
}

@test "each option that a tool accepts is in its help and its page, by letter and long name" {
	for tool in $TOOLS; do
		accepted=$(for letter in {a..z} {A..Z}; do
			"$tool" "-$letter" </dev/null 2>&1 | grep -q "option -$letter is unknown" || echo "$letter"
		done | LC_ALL=C sort)
		"$tool" -h | sed -n 's/^  -\(.\), --\([a-z-]*\).*/\1 \2/p; s/^      --\([a-z-]*\).*/\1/p' | LC_ALL=C sort >help
		[ "$accepted" = "$(sed -n 's/ .*//p' help)" ]
		sed 's/^\(\.It Fl h , Fl -help\) , /\1\n.It /' "$ROOT/man/$tool.1" |
			sed -n 's/^\.It Fl \(.\) , Fl -\([a-z-]*\).*/\1 \2/p; s/^\.It Fl -\([a-z-]*\).*/\1/p' | LC_ALL=C sort | diff help -
	done
}
