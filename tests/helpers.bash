# Loaded by each bats file. A test runs in an empty directory, with our tools first on PATH.

ROOT=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
BUILD=${BUILD:-$ROOT/build}
export SAMPLES=$ROOT/tests/samples
TOOLS=$(cd "$ROOT/tools" && printf '%s ' *.c | sed 's/\.c / /g')
export TOOLS
# A sanitizer's report must not look like one of our own statuses.
export ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1 UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS=exitcode=99

setup() {
	PATH=$BUILD/bin:$BUILD/check:$PATH
	[ -x "$BUILD/bin/dijkstra" ]
	cd "$BATS_TEST_TMPDIR" || return
}

# Runs a pipeline, and leaves its output in the files `out` and `err` and its status in `code`.
run_pipeline() {
	code=0
	bash -o pipefail -c "$1" >out 2>err </dev/null || code=$?
}

report_failure() {
	printf 'command: %s\nexpected: %s\nstatus %s, output:\n' "$1" "$2" "$code"
	head -n 20 out err
	return 1
}

# assert_exit STATUS PIPELINE LINE...: it prints just these lines.
assert_exit() {
	local status=$1 command=$2
	shift 2
	run_pipeline "$command"
	{ [ "$code" = "$status" ] && [ "$(cat out)" = "$(printf '%s\n' "$@")" ]; } || report_failure "$command" "status $status and $*"
}

# assert_output PIPELINE LINE...: it prints just these lines, succeeds, and is silent otherwise.
assert_output() {
	assert_exit 0 "$@" && { [ ! -s err ] || report_failure "$1" "nothing on standard error"; }
}

# assert_stderr REGEX: the last pipeline's standard error matches.
assert_stderr() {
	grep -qE -- "$1" err || report_failure "the last" "a message like $1"
}

# assert_error PIPELINE REGEX: status 2, a message that matches, and no finished document.
assert_error() {
	run_pipeline "$1"
	{ [ "$code" = 2 ] && ! grep -qx end out; } || report_failure "$1" "status 2" || return
	assert_stderr "$2"
}

# assert_same_output PIPELINE PIPELINE: both succeed and print the same, which is not nothing.
assert_same_output() {
	run_pipeline "$1"
	{ [ "$code" = 0 ] && [ -s out ]; } || report_failure "$1" "an answer" || return
	mv out first
	run_pipeline "$2"
	{ [ "$code" = 0 ] && cmp first out; } || report_failure "$2" "what $1 gives"
}

# assert_close PIPELINE NUMBER: it succeeds, and its last field is that number, to a part in a million.
assert_close() {
	run_pipeline "$1"
	awk -v expected="$2" -v code="$code" '{ e = $NF / expected - 1 } END { exit !(!code && NR && e * e < 1e-12) }' out ||
		 report_failure "$1" "about $2"
}

require_command() {
	command -v "$1" >/dev/null || skip "$1 is not installed"
}

# require_simd LEVEL: selects that instruction set, or skips the test if the CPU lacks it.
require_simd() {
	case $1 in
	avx2) grep -qsw avx2 /proc/cpuinfo ;;
	avx512) grep -qsw avx512bw /proc/cpuinfo ;;
	esac || skip "this CPU lacks $1"
	export PATHPIPE_SIMD=$1
}

# Sanitizers and emulators reserve more address space than such tests allow.
require_plain_build() {
	[ -z "${SANITIZED:-}${EMULATOR:-}" ] || skip "not for this build"
}
