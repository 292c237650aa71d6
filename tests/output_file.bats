#!/usr/bin/env bats
# What -o does to each kind of file. Standard streams are reached only through links made here.
load helpers

PLOT='echo 99 | pathplot -f text -o'

link_descriptor() {
	[ -d /proc/self/fd ] || skip "there is no /proc"
	ln -s "/proc/self/fd/$2" "$1"
}

assert_no_temporary_file() {
	assert_output "find . -name '.pathpipe-*'"
}

@test "a link to standard output or error adds to the stream, in order" {
	link_descriptor to-output 1
	link_descriptor to-error 2
	ln -s to-output chain
	assert_output "echo earlier >log; { $PLOT to-output; $PLOT chain; } >>log; cat log" earlier @@ @@
	assert_output "{ echo before; $PLOT to-output; echo after; } >log; cat log" before @@ after
	assert_output "echo earlier >log; $PLOT to-error 2>>log; cat log" earlier @@
	assert_output "$PLOT to-output | cat" @@
	[ -L to-output ]
	[ -L to-error ]
	[ -L chain ]
}

@test "a file that is also standard output or error is added to" {
	assert_output "echo earlier >log; { $PLOT log; echo later; } >>log; cat log" earlier @@ later
	assert_output "echo earlier >log; $PLOT log 2>>log; cat log" earlier @@
}

@test "a link to any other descriptor is written through, even if its file is deleted" {
	link_descriptor seven 7
	assert_output "{ echo before >&7; $PLOT seven; echo after >&7; } 7>log; cat log" before @@ after
	assert_output "exec 7>gone 8<gone; rm gone; $PLOT seven; cat <&8; find . -name 'gone*'" @@
	assert_output "echo earlier >log; exec 7>>log; ln -s /proc/\$\$/fd/7 shells; $PLOT shells 7>&-; cat log" earlier @@
	[ -L seven ]
}

@test "a link to a descriptor that is closed, or only for reading, is refused" {
	link_descriptor seven 7
	echo 99 >input
	assert_error "$PLOT seven 7>&-" 'cannot write to seven'
	assert_error "$PLOT seven 7<input" 'cannot write to seven'
	assert_output 'cat input' 99
	[ -L seven ]
}

@test "chains of links are followed from each link's directory, to a file that may be new" {
	mkdir -p a/b c
	ln -s a/b short
	ln -s ../../c/second a/b/first
	ln -s "$PWD/c/third" c/second
	ln -s picture c/third
	assert_output "$PLOT short/first; cat c/picture" @@
	assert_output "echo old >c/picture; $PLOT short/first; cat c/picture" @@
	assert_output 'find a c -type l | sort' a/b/first c/second c/third
	assert_no_temporary_file
}

@test "a loop of links, a link into a missing directory, and a directory are refused" {
	ln -s ping pong
	ln -s pong ping
	ln -s missing/picture lost
	mkdir directory
	for name in ping lost directory; do assert_error "$PLOT $name" "cannot write to $name: "; done
	assert_output 'find . -type l | sort' ./lost ./ping ./pong
	assert_no_temporary_file
}

@test "hard links stay joined, and survive a picture that does not fit" {
	echo 'a longer old text' >one
	ln one two
	assert_error 'ulimit -f 1; demgen 99 | pathplot -f text -o one' 'cannot write to one'
	assert_output 'cat two' 'a longer old text'
	assert_output "$PLOT one; cat two" @@
	[ one -ef two ]
	assert_no_temporary_file
}

@test "a FIFO is written to" {
	mkfifo fifo
	assert_output "cat fifo & $PLOT fifo; wait" @@
	[ -p fifo ]
}

@test "a new file gets the usual mode, whatever its name's length; an old one keeps its own" {
	long=$(printf '%0255d' 0)
	assert_output "umask 027; $PLOT $long; find $long -perm 640" "$long"
	assert_output "chmod 604 $long; $PLOT $long; find $long -perm 604" "$long"
}

@test "a file keeps its owner" {
	echo old >theirs
	chown 12345:54321 theirs || skip "only root can give a file away"
	assert_output "$PLOT theirs; cat theirs; find theirs -user 12345 -group 54321" @@ theirs
}

@test "the input may be replaced by its own picture" {
	assert_output 'echo 99 >map; pathplot -f text -o map <map; cat map' @@
}

@test "SIGHUP, SIGINT and SIGTERM leave the old file, and no temporary one" {
	[ -x "$BUILD/faulty/pathplot" ] || skip "this linker cannot wrap calls"
	env --default-signal true || skip "env cannot reset signals"
	echo 99 >map
	echo old >picture
	for number in 1 2 15; do
		assert_exit $((128 + number)) "env --default-signal SIGNAL_ON_WRITE=$number '$BUILD/faulty/pathplot' -f text -o picture map; exit \$?"
		assert_output 'cat picture' old
		assert_no_temporary_file
	done
}
