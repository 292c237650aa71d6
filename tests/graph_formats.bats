#!/usr/bin/env bats
# Adjacency matrices, and the graph formats that are recognised only to be rejected.
load helpers

# assert_arcs TEXT OPTIONS ARC...: graphparse reads exactly these arcs from TEXT.
assert_arcs() {
	local options=$2
	printf '%b' "$1" >graph
	shift 2
	assert_output "graphparse $options graph | sed -n 's/^a //p'" "$@"
}

# assert_rejected TEXT REGEX
assert_rejected() {
	printf '%b' "$1" >graph
	assert_error 'graphparse graph' "$2"
}

@test "adjacency matrices" {
	assert_arcs "$(cat "$SAMPLES/adjacency/zeros.txt")" '' '0 1 3' '0 3 9' '1 2 2' '2 3 2' '3 0 1'
	assert_arcs "$(cat "$SAMPLES/adjacency/counted.txt")" '' '0 1 0' '0 3 9' '1 2 2.5' '2 3 2' '3 0 1'
	assert_arcs '1,2,3,4\n0,5,0,0\n0,0,0,0\n0,0,0,6\n0,0,0,0' '' '1 2 5' '3 4 6'
	assert_arcs ',3,,,,\n,,2,,,\n,,,1,,\n4,,,,,' '' '0 1 3' '1 2 2' '2 3 1' '3 0 4'
	for text in ',A,B,C\nA,0,1,0\nB,0,0,2\nC,0,0,0' 'Roads\n\nkm;A;B;C\nA;-;1;-\nB;∞;;2\nC;;;' 'A B C\nA 0 1 0\nB 0 0 2\nC 0 0 0' 'A,B,C\n0,1,0\n0,0,2\n0,0,0'; do
		assert_arcs "$text" '' 'A B 1' 'B C 2'
	done
}

@test "an invalid or ambiguous matrix is rejected, and the suggested option resolves it" {
	assert_rejected '0 4 1\n6 0 2\n3 9 0' 'graphparse -f matrix, or -f edges'
	assert_arcs '0 4 1\n6 0 2\n3 9 0' '-f edges' '0 4 1' '6 0 2' '3 9 0'
	assert_rejected '2\n0 -1\n3 0' '-x -1.*-x 0 or -x inf'
	assert_arcs '2\n0 -1\n0 0' '-x -1' '1 0 0'
	assert_arcs '2\n0 -1\n0 0' '-x 0' '0 1 -1'
	assert_rejected '2\n99 1\n99 99' ':2: .*diagonal.*-x 99'
	assert_arcs '2\n99 1\n99 99' '-x 99' '0 1 1'
	assert_rejected '0 1 1 1\n1 0 1 1\n1 1 0 1' '3 by 4.*dem2graph'
	assert_rejected ',A,B\nA,0,1\nB,1' ':3: this row'
	assert_rejected ',A,B\nA,0,1\nA,0,2' ":3: .*'A'"
	assert_rejected ',5,3,1\n5,,2,1\n3,2,,4\n1,1,4,' 'names or weights'
	assert_rejected ',A,B\nA,0,0\nB,3,0' '-x inf.*-x 0'
	assert_arcs ',A,B\nA,0,0\nB,3,0' '-x inf' 'A B 0' 'B A 3'
	assert_arcs ',A,B\nA,0,0\nB,3,0' '-x 0' 'B A 3'
}

@test "a distance matrix with unusual vertex names reads back" {
	printf '%s\n' from,to,w '=1+1,"a,b",1.5' "\"a,b\",'=x,0" "'=x,#1,4" '#1,7,1' '7,=1+1,2' 'z,z,0' >list
	assert_same_output 'floyd -M list' 'floyd -M list | floyd -M'
	printf '7\nz\n' >from
	assert_output "dijkstra -M -O from -t =1+1 list | graphparse -f matrix | grep '^a'" 'a 7 =1+1 2' 'a z z 0'
}

@test "a distance matrix with zero costs reads back exactly, or is rejected" {
	for seed in $(seq 20); do
		awk -v seed="$seed" 'BEGIN { srand(seed); print "from,to,cost"
			for (i = 0; i < 16; i++) printf "v%d,v%d,%d\n", rand() * 5, rand() * 5, rand() * 4 }' >edges
		dijkstra -M edges >matrix || [ $? = 1 ]
		run_pipeline 'dijkstra -M matrix'
		if [ -s err ]; then
			assert_stderr '-x inf'
			run_pipeline 'graphparse -x inf matrix | dijkstra -M'
		fi
		cmp matrix out
	done
}

@test "a rectangular distance matrix with a zero cost needs -x" {
	printf 'a b 0\nb c 2\nc a 1\n' >edges
	printf 'a\nc\n' >origins
	echo b >destinations # also a prefix of the stream's first line
	dijkstra -M -O origins -D destinations edges >matrix
	assert_error 'graphparse -f matrix matrix' '-x inf'
	assert_output "graphparse -f matrix -x inf matrix | grep '^a'" 'a a b 0' 'a c b 1'
}

@test "an unsupported format is named" {
	assert_rejected '<?xml version="1.0"?>\n<graphml>' ':2: GraphML'
	assert_rejected '<?xml version="1.0"?><gexf>' GEXF
	assert_rejected '*Vertices 2\n1 a' Pajek
	assert_rejected 'graph\n[\n]' GML
	assert_rejected '// towns\ngraph {\n "a b" -- c [weight=2]; c -- d\n}' DOT
	assert_rejected '<NUMBER OF ZONES> 2\n<FIRST THRU NODE> 3\n<END OF METADATA>\n1 3 1 100 50 ;' 'TNTP.*THRU'
}
