#!/usr/bin/env bats
# The stream itself. The files in samples/stream were saved by releases: never regenerate them.
load helpers

@test "saved version 1 streams still open, whole" {
	cd "$SAMPLES/stream"
	in_test_directory() { (cd "$BATS_TEST_TMPDIR" && "$@"); }
	in_test_directory assert_output "dem2graph $PWD/terrain.pp | dijkstra -C | cut -d, -f1-7" seed,rows,cols,roughness,from,to,cost 1,3,4,16,0,11,12 2,3,4,16,0,11,8
	in_test_directory assert_output "dijkstra -q $PWD/arcs.pp" 'route 0 24 6'
	# These results predate weights records, and priced a knight's move by its endpoints.
	in_test_directory assert_same_output "sed s/54.912551/57.162663/ $PWD/routes.pp" "dijkstra -t 4,5 -t 1,5 $PWD/rule.pp | grep -v ^weights"
	in_test_directory assert_same_output "sed '/^d /s/ [^ ]*$//' $PWD/distances.pp" "dijkstra -a $PWD/rule.pp | sed '/^d /s/ [^ ]*$//'"
	in_test_directory assert_output "pathplot $PWD/routes.pp | grep cost" 'cost 54.912551, 5 steps' 'cost 60.983138, 5 steps'
	in_test_directory assert_output "pathplot -f asc $PWD/distances.pp | grep -c -e -9999" 3
	in_test_directory assert_same_output "cat $PWD/maze.pp" "mazeparse $PWD/maze.pp"
	in_test_directory assert_output "leetrace -m $PWD/rooms-wave.pp" NESEN
	in_test_directory assert_output "leetrace $PWD/field-route.pp" 'c10 c11 c21 c31 c30'
	in_test_directory assert_output "dijkstra -q $PWD/names.pp" 'route "Alder Bay" C 1.25'
}

@test "saved streams with sites, points, curves and waypoints still open, whole" {
	cp "$SAMPLES"/stream/*.pp .
	assert_output 'pathplot -f csv sites.pp | sed -n 4p' '1,2,1,2,1,500005,4100025,11,10,Mill,"Ford, upper",13.2'
	assert_output 'pathplot -k nearest -f asc toward.pp | tail -n 2' '1 1 1 -9999 2' '1 2 2 2 2'
	assert_output 'pathplot -f asc corridor.pp | tail -n 2 | cut -d " " -f 1,2' '58.182938 62.183138' '-9999 58.182938'
	assert_output 'dijkstra -q curve.pp' 'route 0 19 38.165133'
	assert_output "dijkstra -s @24.937,60.164 -t 'r s' points.pp | pathplot -f csv | tail -n 1" '1,1,2,,,24.95,60.165,,1438.07581,r s,7.5'
	assert_output 'pathplot stopped-wave.pp' 'S 1 2 .' '1 # # .' '2 . . T'
	assert_same_output 'cat stops.pp' 'dijkstra -v 1,4 checksum.pp'
	assert_same_output 'sort waypoints.pp' 'pathsmooth stops.pp | sort'
	assert_output 'pathplot -f csv waypoints.pp | tail -n 1' 1,1,2,3,5,2.25,0.25,,2.618034
	assert_output 'pathplot refused.pp | tail -n 1' 'cost 3, 6 steps'
	assert_error 'pathsmooth edited.pp' 'edited arcs'
}

@test "saved streams with edges, restrictions, turns, links, limits and flows still open, whole" {
	cp "$SAMPLES"/stream/*.pp .
	assert_output 'dijkstra -q -s a -t c edges.pp' 'route a c 16'
	assert_same_output 'sort links.pp' 'dijkstra -s @15,20 -v d -t c edges.pp | sort'
	assert_output 'pathplot -f csv links.pp | sed 1,2d' \
		'1,1,1,,,60,0,,75,b,6,Bow Street' '1,1,2,,,60,-30,,105,d,9,Dock' '1,1,3,,,100,0,,155,c,14,Quay'
	assert_output "pathplot -f svg links.pp | grep -c '14 s'" 1
	assert_output "pathplot -f geojson isochrone.pp | grep -o '\[\[.*\]\]' | LC_ALL=C sort" \
		'[[15,20],[0,0]]' '[[15,20],[30,40],[60,0]]' '[[60,0],[60,-15]]' '[[60,0],[75,0]]'
	assert_output "pathplot -f geojson turns.pp | grep -o '\[\[60,0.*\]\]'" '[[60,0],[60,-15]]'
	assert_same_output 'sort flows.pp' 'pathflow edges.pp | sort'
	assert_output 'pathplot -f csv flows.pp | grep ^b,' 'b,a,3,Bow Street' b,c,1, b,d,4,Dock
}

@test "saved maps with weights, octile, scale, vertical and checksum records still open, whole" {
	cp "$SAMPLES"/stream/*.pp .
	assert_output "pathplot -f csv weights.pp | sed 1d | cut -d, -f10 | xargs" '0 13.2 26.4 46.762263 53.962263 57.162663'
	assert_output 'dem2graph octile.pp | dijkstra -q' 'route 0 5 2.41421356'
	assert_output 'dem2graph -m distance scale.pp | dijkstra -q' 'route 0 1 979.789'
	assert_error 'dem2graph -m walk unknown-vertical.pp' '-z m'
	assert_output 'dijkstra arc-checksum.pp | grep ^unit' 'unit s'
}

@test "comments and unknown records pass through every tool" {
	add_unknown_records() { awk '{ print } NR == 1 { print "# mine"; print "note  two blanks" }'; }
	mazegen 7 | add_unknown_records >maze
	demgen 3 | add_unknown_records >terrain
	assert_output "mazeparse maze | leewave | leetrace -g | grep -E '^(#|note)'" '# mine' 'note  two blanks'
	assert_output "dem2graph terrain | floyd | grep -E '^(#|note)'" '# mine' 'note  two blanks'
}

@test "awk and grep may drop, add and reorder arcs" {
	dem2graph "$SAMPLES/matrix/five.txt" >graph
	assert_exit 1 "grep -v '^a ' graph | dijkstra -q" 'route 0 24 +inf'
	assert_output "awk '{ print } NR == 1 { print \"A\t0\t24\t3.5\" }' graph | dijkstra -q" 'route 0 24 3.5'
	assert_output "grep '^a' graph | sort -r | dijkstra -q" 'route 0 24 10'
	assert_error "sed 's/^a 0 1 /a 0 25 /' graph | dijkstra" "'25' is not a vertex"
	assert_error "sed 's/^a 0 1 /a,0,1,/' graph | dijkstra" 'not a kind of record'
	assert_error "dem2graph -r $SAMPLES/matrix/five.txt | sed '\$i\\
a 0 1 1' | dijkstra" 'both a rule and a lines'
}

@test "cut at any byte, a document gets no result" {
	printf '1 2\n3 4\n' | dem2graph >graph
	printf 'S.\n#T\n' | mazeparse >maze
	leewave maze >wave
	dijkstra graph >route
	damage cut graph dijkstra
	damage cut graph floyd -q
	damage cut graph dem2graph
	damage cut maze mazeparse
	damage cut maze leewave
	damage cut wave leetrace
	damage cut route pathplot
}

@test "documents before a cut one are answered" {
	assert_exit 2 "demgen -n 2 -r 0 2 | dem2graph | sed '\$d' | dijkstra -q" 'route 0 3 2'
	assert_stderr 'truncated'
	assert_error "{ demgen 2 | sed '\$d'; demgen 2; } | dem2graph" 'truncated'
}

@test "documents that have run together are refused, not merged" {
	for last in end '# a note' 'note x' 'a 1 2 5'; do
		assert_error "printf 'begin pathpipe 1\na 0 1 5\n${last}begin pathpipe 1\na 0 1 1\nend\n' | dijkstra" 'stdin:3: '
	done
	assert_output "printf 'begin pathpipe 1\n# begin pathpipe 1\na 0 1 5\nend\n' | dijkstra -q" 'route 0 1 5'
}

@test "rows that are missing or damaged" {
	assert_error 'demgen 3 | sed 4d | dem2graph' '2 of its 3 rows'
	assert_error "mazegen 5 | sed '4s/#/x/' | leewave" "stdin:4: column 3: invalid cell 'x'"
	assert_error "printf 'begin pathpipe 1\nm ..\nbarrier ####\nbarrier ####\na 0 1 1\nend\n' | floyd" 'do not match'
	assert_error "printf 'begin pathpipe 2\nend\n' | pathplot" 'version 2'
}

@test "edits that cancel are detected by the checksum" {
	echo 3 5 9 | dem2graph -m walk -c 10 >graph
	assert_output 'grep "^a" graph | sort -r >arcs; { sed "/^a/d; /^end/d" graph; cat arcs; echo end; } | dijkstra | grep ^unit' 'unit s'
	awk -v CONVFMT=%.6f '$1 == "a" { $4 += ($2 == 0) - ($2 == 2) } 1' graph >edited
	assert_exit 1 'dijkstra edited | grep ^unit'
}
