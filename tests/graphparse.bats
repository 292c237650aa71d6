#!/usr/bin/env bats
# graphparse, and the readers of graphs that the solvers share with it.
load helpers

# assert_arcs TEXT OPTIONS ARC...: graphparse makes just these arcs of this text.
assert_arcs() {
	local options=$2
	# shellcheck disable=SC2059
	printf -- "$1" >graph
	shift 2
	assert_output "graphparse $options graph | sed -n 's/^a //p'" "$@"
}

# assert_rejected TEXT OPTIONS REGEX
assert_rejected() {
	# shellcheck disable=SC2059
	printf -- "$1" >graph
	assert_error "graphparse $2 graph" "$3"
}

# assert_points TEXT LINE...: these records come of these points, for the arc from 1 to 2.
assert_points() {
	# shellcheck disable=SC2059
	printf -- "$1" >points
	shift
	assert_output "echo 1 2 | graphparse -p points | grep -e ^coordinates -e ^point" "$@"
}

@test "an edge list as spreadsheets and people save it" {
	for text in 'A B 1.5\nB C 2' 'A,B,1.5\r\n\r\nB,C,2\r' 'A;B;1,5\nB;C;2' 'A B 1,5\nB C 2' 'A\tB\t1.5\nB\tC\t2\t' \
		'A,B\302\240,1.5\nB,C,2' 'A, B, 1.5\nB, C, 2' '%% roads\nA B 1.5 # slow\nB C 2' 'Roads, 2026\n\nCOST,Dst,note,Src\n1.5,B,,A\n2,C,"x, y",B' \
		'edge_id,FromNode,ToNode,Length (km),,\n1,A,B,1.5,,\n,,,,,\n2,B,C,2,,' '# weight from to\n1.5 A B\n2 B C' \
		'from,to,time,weight\nA,B,9,1.5\nB,C,9,2' ',source,target,weight\n0,A,B,1.5\n1,B,C,2' '"from" "to" "w"\n"1" "A" "B" 1.5\n"2" "B" "C" 2' \
		'from,to,"length\n(km)",note\nA,B,1.5,"two\n\n# lines"\nB,C,2,' 'link_id,parent_link_id,from_node_id,to_node_id,length_m\n1,7,A,B,1.5\n2,7,B,C,2' \
		'\357\273\277from,to,w\nA,B,1.5\n\357\273\277from,to,w\nB,C,2' "A B {'weight': np.float64(1.5)}\nB C {'a': {'weight': 1}, 'b': '}, ', 'weight': 2}"; do
		assert_arcs "$text" '' 'A B 1.5' 'B C 2'
	done
}

@test "each name that a header may have" {
	for names in from,to,weight Source,Target,cost src,dst,length origin,destination,distance orig,dest,dist u,v,time node_1,node_2,travel_time :START_ID,:END_ID,km; do
		assert_arcs "$names\n1,2,3" '' '1 2 3'
	done
}

@test "under a header, a full row is data, and a repeated header is not" {
	assert_arcs 'from,to\n#1,b\n# a note\nfrom,to\nb,from\nto,c' '' '#1 b 1' 'b from 1' 'to c 1'
	assert_arcs 'from to\n# note\na b' '' 'a b 1'
	assert_arcs '# from to\n#a b\nb c' '' 'b c 1'
	assert_rejected 'from,to,w\na,b,1\nto,from,w\nb,c,1' '' ':3: this header differs'
	assert_rejected 'from,to\na,b\nto,from\nb,c' '' ':3: this header differs'
}

@test "columns by name and by number, as the messages advise" {
	assert_rejected 'from,to,length,time\n1,2,3,4' '' ":1: ambiguous columns 'length' .3. and 'time' .4..*graphparse -w"
	assert_arcs 'from,to,length,time\n1,2,3,4' '-w Time' '1 2 4'
	assert_rejected 'from,to,lanes\n1,2,3' '' "'lanes' could be the weight.*-w 3.*-w 0"
	assert_arcs 'from,to,lanes\n1,2,3' '-w 3' '1 2 3'
	assert_arcs 'from,to,lanes\n1,2,3' '-w 0' '1 2 1'
	assert_rejected 'u,v,from,to\n1,2,3,4' '' "ambiguous columns 'u' .1. and 'from'.*graphparse -c"
	assert_rejected 'from_x,from_y,to_x,to_y,length\n1,2,3,4,5' '' 'graphparse -c'
	assert_rejected 'from_city,to_city\na,b' '' 'graphparse -c'
	assert_arcs 'Roads\nhere,there,km\np,q,3' '-c here,there' 'p q 3'
	assert_arcs 'here,there,km\np,q,3' '-c 2,1' 'q p 3'
	assert_rejected 'A B\n1 2' '' 'graphparse -f edges'
	assert_arcs 'A B\n1 2' '-f edges' 'A B 1' '1 2 1'
	assert_rejected '1 2 3 4' '' 'need a header, or graphparse -c'
	assert_rejected '1 2 3 4' '-c 2,3' 'graphparse -w'
	assert_arcs '1 2 3 4' '-c 2,3 -w 4' '2 3 4'
	assert_arcs '# id a b x\n1 2 3 4' '-c a,b -w x' '2 3 4'
	assert_rejected '1 2 3' '-w 4' "unknown column '4'"
	assert_rejected '1 2 3' '-w 2' 'both an endpoint and the weight'
	assert_rejected "1 2 {'length': 3}" '' "'length' is numeric"
	assert_arcs "1 2 {'length': 3}" '-w length' '1 2 3'
	assert_rejected "1 2 {'length': 3}\n2 3 {}" '-w length' ":2: this arc has no 'length'"
}

@test "what could be misread is rejected" {
	assert_rejected '1\t2\t1,500' '' ':1: .*ambiguous'
	assert_rejected '1;2;1,5\n2;3;1.500' '' ':2: .*ambiguous'
	assert_rejected 'start end\nend A' '' 'header or an arc'
	assert_rejected 'a b\nfrom to' '' 'data or a title'
	assert_rejected '1 2 3\n2 3' '' ':2: expected 3 fields, found 2'
	assert_rejected '1,2,3\n2,3,' '' ':2: invalid weight'
	assert_rejected 'A B #N/A' '' "invalid weight '#N/A'"
	assert_rejected '%%%%MatrixMarket\302\240matrix\n2 2 1\n1 2 1' '' banner
	assert_rejected 'A,"B,1' '' 'quote'
	assert_rejected 'A,B,1\nB,"C,1\nC,D,1' '' ':2: a quote'
	assert_rejected 'A\033[2J B 1' '' 'A\\x1b\[2J.*control'
	assert_rejected '%% bip unweighted\n1 1' '' 'bipartite'
	assert_error 'demgen 3 | dem2graph | graphparse' 'this is a map'
	assert_error 'echo 1 2 | graphparse | graphparse -w 1' 'not for a stream'
}

@test "directions" {
	assert_arcs "$(cat "$SAMPLES/edge_list/oneway.csv")" '' '1 2 4.5' '2 1 4.5' '2 3 2' '3 4 1.25'
	assert_arcs 'u,v,oneway,time\n1,2,no,9\n2,1,yes,40' '' '1 2 9' '2 1 9' '2 1 40'
	assert_arcs 'from,to,directed\n1,2,1\n2,3,0' '' '1 2 1' '2 3 1' '3 2 1'
	assert_arcs 'Source,Target,Type\n1,2,Directed\n2,3,Undirected\n3,4,road' '' '1 2 1' '2 3 1' '3 2 1' '3 4 1'
	assert_arcs '%% sym unweighted\n1 2' '' '1 2 1' '2 1 1'
	assert_arcs "$(cat "$SAMPLES/edge_list/pgrouting.csv")" '' '1 2 4' '2 1 5' '3 2 1' '1 3 2.5'
	assert_arcs 'source,target,length,Cost,Reverse Cost\n1,2,50,-1,3' '-w length' '2 1 50'
	assert_rejected 'from,to,oneway\n1,2,T' '' ":2: invalid oneway value 'T'.*-u"
	assert_arcs 'from,to,oneway\n1,2,T' -u '1 2 1' '2 1 1'
}

@test "a closed arc is left out, and its vertices stay" {
	assert_arcs 'a,b,Inf\nb,c,2' '' 'b c 2' 'a a 0'
	assert_arcs '1 2 -1.0\n2 3 NA\n1 3 0' '-x NA' '1 2 -1' '1 3 0'
	assert_arcs '1 2 -1.0\n2 1 3' '-x -1' '2 1 3'
	assert_arcs '1 2 1.797693e308\n2 1 3' '-x 1.797693e+308' '2 1 3'
	assert_arcs 'a 1 2 inf\na 2 1 3' '' '2 1 3'
	assert_arcs 'p sp 3 2\na 1 2 9\na 2 1 3' '-x 9' '2 1 3' '3 3 0'
	assert_exit 1 'echo a b inf | dijkstra -q -s a -t b' 'route a b +inf'
}

@test "DIMACS, Matrix Market and counted lists, with their counts checked" {
	assert_output "dijkstra -q $SAMPLES/dimacs/small.gr" 'route 1 4 6'
	assert_output "dijkstra -q $SAMPLES/market/small.mtx" 'route 1 4 4'
	assert_output "floyd -q $SAMPLES/edge_list/counted.txt" 'route 0 2 0.75'
	assert_output "dijkstra -q $SAMPLES/edge_list/contest.txt" 'route 1 4 9'
	assert_output "sed s/symm/skew-symm/ $SAMPLES/market/small.mtx | sed 's/^4 1 7/4 1 4/' | dijkstra -q" 'route 1 4 -4'
	for sample in dimacs/small.gr market/small.mtx edge_list/counted.txt edge_list/contest.txt; do
		assert_error "sed '\$d' $SAMPLES/$sample | dijkstra" 'declares . arcs.*truncated'
	done
	assert_rejected 'p sp 2 1\na 1 3 1' '' ":2: '3' is not a vertex"
	assert_output "printf 'p sp 3 1\na 1 2 1\n' | floyd -S" 'summary reached 4 sum 1 max 1'
	assert_arcs 'p sp 4000000000 1\na 2 3 1' '' '2 3 1' '1 1 0' '4000000000 4000000000 0'
	assert_arcs '3 1 1 2\n0 1 5' '' '0 1 5' '2 2 0'
	assert_rejected '2 2\n1 2 5\n2 3 5' '' ':1: .*2 vertices, but the arcs go up to 3'
	assert_rejected '2 1\n1 2 5\n1 2' '' 'head -n 2'
	assert_rejected '3 2\n1 2\n2 3' '' 'graphparse -f edges, or -f counted'
	assert_arcs '3 2\n1 2\n2 3' '-f counted' '1 2 1' '2 3 1'
	assert_arcs '3 2\n1 2\n2 3' '-f edges' '3 2 1' '1 2 1' '2 3 1'
	assert_arcs '3 2\n1 2\n2 4' '' '3 2 1' '1 2 1' '2 4 1'
}

@test "short decimals are exact, and a printed double loses only its noise" {
	assert_arcs '0 1 0.123456789012345\n1 2 1000' '' '0 1 0.123456789012345' '1 2 1000'
	assert_arcs '0 1 1234567890123456789\n1 2 1' '' '0 1 1234567890123456789' '1 2 1'
	assert_arcs '0 1 0.30000000000000004\n1 2 139.18314451570654\n2 3 0' '' '0 1 0.3' '1 2 139.183144516' '2 3 0'
	assert_arcs '0 1 0.30000000000000004\n1 0 -0.3' '' '0 1 0.30000000000000004' '1 0 -0.3'
	assert_exit 0 "printf '0 1 1e15\n1 2 1e-9\n' | graphparse | grep '^a 1'" 'a 1 2 0.001'
	assert_stderr 'rounded up to 3 decimal places'
}

@test "numeric names are in order, however long" {
	assert_output "printf '%s 1\n' 99999999999999999999 5000000000 -3 007 -20 | floyd -M | sed -n 1p" ,-20,-3,1,007,5000000000,99999999999999999999
	assert_output "printf '%s 1\n' 9223372036854775807 5000000000 512 | floyd -M | sed -n 1p" ,1,512,5000000000,9223372036854775807
}

@test "points, in degrees only where that is certain" {
	assert_points 'Nodes\nid;lat;lon\n1;1,5;2\n2.0;3;4\n3;;' 'coordinates degrees' 'point 1 2 1.5' 'point 2 4 3'
	assert_points 'osmid,y,x\n1,0.1,0.2\n2,0.3,0.4' 'coordinates degrees' 'point 1 0.2 0.1' 'point 2 0.4 0.3'
	assert_points 'osmid,y,x\n1,6671234,385000\n2,6671235,385001' 'coordinates plane' 'point 1 385000 6671234' 'point 2 385001 6671235'
	assert_points '1 24.9371 60.1643\n2 24.94 60.17' 'coordinates degrees' 'point 1 24.9371 60.1643' 'point 2 24.94 60.17'
	assert_points 'id,x,y\n1,50,60\n2,51,61' 'coordinates plane' 'point 1 50 60' 'point 2 51 61'
	assert_points 'id,easting,northing\n1,0.1,0.2\n2,0.9,0.8' 'coordinates plane' 'point 1 0.1 0.2' 'point 2 0.9 0.8'
	assert_points 'p aux sp co 2\nv 1 -73530767 41085396\nv 2 -73530000 41086000' 'coordinates degrees' 'point 1 -73.530767 41.085396' 'point 2 -73.53 41.086'
	assert_points 'p aux sp co 2\nv 1 385000 6671234\nv 2 385001 6671235' 'coordinates plane' 'point 1 385000 6671234' 'point 2 385001 6671235'
	printf 'id,name,x,y\n1,"a b",0,1\n2,c,2,3\n' >points
	assert_output "echo a b,c | graphparse -p points | graphparse | grep ^point" 'point "a b" 0 1' 'point c 2 3'
}

@test "points that do not fit are rejected" {
	assert_points_rejected() {
		# shellcheck disable=SC2059
		printf "$1" >points
		assert_error 'echo 1 2 | graphparse -p points' "$2"
	}
	assert_points_rejected 'id,lon,lat\n1,40,-120\n2,41,-121' 'not degrees'
	assert_points_rejected '1 0 0\n2 1 1\n1 5 5' "'1' has two different points"
	assert_points_rejected '7 0 0' 'none of these ids'
	assert_points_rejected 'id,x,y\n1,0,0\n2,1,north' "points:3: invalid coordinate 'north'"
	assert_points_rejected 'p aux sp co 3\nv 1 0 0\nv 2 1 1' 'declares 3 points'
	assert_points_rejected 'id,east,north\n1,0,0' 'x and y'
	echo 1 0 0 >points
	assert_exit 0 'echo 1 2 | graphparse -p points | grep -c ^point' 1
	assert_stderr "no point, such as '2'"
}

# Writes a random table, and to the file `expected` the arcs that it holds.
write_random_table() {
	awk -v seed="$1" -v sep="$2" -v rows="$3" '
	function choose_item(list, parts) { return parts[1 + int(rand() * split(list, parts, "|"))] }
	function quote_text(text) { gsub(/"/, "\"\"", text); return "\"" text "\"" }
	function format_field(text) { return text ~ /[ ,;"]/ || text == "" && sep == " " || rand() < 0.1 ? quote_text(text) : text }
	function make_vertex(r, n) {
		r = rand(); n = int(rand() * 300)
		name = r < 0.6 ? n : r < 0.8 ? n + 1 "00000" sprintf("%07d", n) : choose_item("0|Zürich à |a,\"b\" |junction-of-the-northern-district-|1e") n
		return format_field(r < 0.05 ? sprintf("%.18e", n) : r < 0.1 ? n ".0" : name)
	}
	function format_id(text) { return text ~ /[ "]/ ? quote_text(text) : text }
	BEGIN {
		srand(seed); OFS = sep; filler = sprintf("%150s", ""); gsub(/ /, "x", filler)
		print "note", "to", "oneway", "from", "other", "weight"
		while (rows--) {
			head = make_vertex(); to = format_id(name); tail = make_vertex(); from = format_id(name)
			weight = (int(rand() * 80000) - 9000) / 8; oneway = choose_item("yes|True|-1|1")
			print format_field("n" substr(filler, 1, rand() ^ 3 * 150) choose_item("|,|;\"| ")), head, format_field(oneway), tail,
				format_field(choose_item("|\"|x, y")), format_field(sprintf(choose_item("%.3f|%.9f|%.18e|%+.8E"), weight))
			printf "a %s %s %.10g\n", oneway == -1 ? to : from, oneway == -1 ? from : to, weight >"expected"
		}
	}'
}

@test "the fast paths read a random table as it was written" {
	seed=0
	for separator in ',' ';' ' ' $'\t'; do
		write_random_table $((seed += 1)) "$separator" 2000 >table
		for simd in portable avx2 avx512; do
			assert_same_output 'cat expected' "PATHPIPE_SIMD=$simd graphparse table | grep '^a '"
		done
		assert_same_output 'cat expected' "graphparse -x none table | grep '^a '" # -x disables the scanners
		assert_same_output 'cat expected' "graphparse table | graphparse | grep '^a '"
	done
}

@test "two short lines are not taken for one row" {
	awk 'BEGIN { print "from,to,note,weight"; for (i = 0; i < 200; i++) print i "," i + 1 (i == 150 ? "\n" : ",") "x,5" }' >table
	assert_error 'graphparse table' ':152: expected 4 fields, found 2'
}

@test "each name keeps its own vertex, as the table of names grows" {
	for format in 'junction-%d' '1%07d000'; do
		awk -v format=$format 'BEGIN { srand(4); for (v = 0; v < 60000; v++)
			printf "a " format " " format " 1\n", v, rand() < 0.5 ? v + 1 : rand() * 60000 }' >expected
		assert_same_output 'cat expected' "cut -c 3- expected | graphparse | grep '^a '"
	done
	# These two have the same hash.
	awk 'BEGIN { for (i = 0; i < 50; i++) print "a lwkshkqrct wtcocdpsrj 1" }' >expected
	assert_same_output 'cat expected' "cut -c 3- expected | graphparse | grep '^a '"
}

@test "decimal weights of each length are read and written as they were" {
	for decimals in 0 1 3 7 8; do
		awk -v decimals=$decimals 'function digits(n, text) { while (n-- > 0) text = text int(rand() * 10); return text }
			BEGIN { srand(decimals); for (i = 0; i < 3000; i++) {
				sign = rand() < 0.2 ? "-" : ""; fraction = digits(int(rand() * (decimals + 1)))
				whole = rand() < 0.2 && !sign ? 0 : 1 + int(rand() * 9) digits(int(rand() * (decimals > 6 ? 7 : 11)))
				print i, i * 31, sign whole (fraction == "" ? "" : "." fraction)
				sub(/0+$/, "", fraction)
				print "a", i, i * 31, sign whole (fraction == "" ? "" : "." fraction) >"expected" } }' >list
		for simd in portable avx2 avx512; do
			assert_same_output 'cat expected' "PATHPIPE_SIMD=$simd graphparse list | PATHPIPE_SIMD=$simd graphparse | grep '^a '"
		done
	done
}

@test "threads change nothing, wherever a multi-line field falls" {
	write_random_table 9 , 45000 | awk 'NR == 30000 { print "\"two\nlines\",1,1,2,,inf" } 1' >table
	assert_same_output 'cat expected' "graphparse -j 4 table | grep '^a '"
	assert_same_output 'cat expected' "graphparse -j 1 table | grep '^a '"
}

@test "the town example" {
	assert_output "PATHPIPE_BIN=$BUILD/bin $ROOT/examples/town | sed -n 1p" ,Market,Mill,Clinic,Station,School
	unpng <town.png >pixels
}

# assert_records OPTIONS KINDS EXPECTED ROW...: the records of these kinds, joined by commas.
assert_records() {
	local options=$1 kinds=$2 expected=$3
	shift 3
	printf '%s\n' "$@" >table.csv
	assert_output "graphparse $options table.csv | grep -E '^($kinds) ' | paste -s -d, -" "$expected"
}

@test "a geometry may be reversed, empty, in parts or with heights" {
	printf '1 0 0\n2 100 0\n3 200 0\n' >points
	for options in '' '-p points'; do
		assert_records "$options" 'edge|point' 'edge 1 2 5 "High St" 30 9 70 9,edge 2 3 4 "" 150 5,edge 3 1 2 "",edge 3 1 1 "",point 1 0 0,point 2 100 0,point 3 200 0' \
			from,to,cost,name,geometry '1,2,5,High St,"LINESTRING Z (100 0 1, 70 9 1, 30 9 2, 0 0 2)"' \
			'2,3,4,,"MULTILINESTRING ((100 0, 150 5), (150 5, 200 0))"' '3,1,2,,LINESTRING EMPTY' 3,1,1,NA,
	done
	assert_records '' edge 'edge 2 1 60 "" 5 5' source,target,cost,reverse_cost,geom '1,2,-1,60,"LINESTRING(0 0,5 5,900 0)"'
}

@test "invalid geometry is refused with its line" {
	for wkt in 'POINT (1 2)' 'LINESTRING (0 0, 1' 'LINESTRING (0 0, 1 x)' 'MULTILINESTRING (0 0, 1 1)'; do
		printf 'from,to,geometry\n1,2,"%s"\n' "$wkt" >table.csv
		assert_error 'graphparse table.csv' 'table.csv:2: invalid geometry'
	done
	printf '1 500000 4000000\n2 500100 4000000\n' >points
	printf 'from,to,geometry\n1,2,"LINESTRING (3 36, 3.001 36)"\n' >table.csv
	assert_error 'graphparse -p points table.csv' 'table.csv:2: the geometry is far from the points'
	assert_error 'cut -d, -f3- table.csv | graphparse -p points' 'requires from and to columns'
	assert_error 'cut -d, -f1,2 table.csv | graphparse -f lines' 'requires a column named geometry'
}

@test "a line layer is split at shared points, and its columns give weights and directions" {
	local main='"LINESTRING (0 0,100 0,300 0)"' side='"LINESTRING (100 0,100 80)"'
	local two_way='a 1 2 100,a 2 1 100,a 2 4 200,a 4 2 200,a 2 3 80,a 3 2 80' one_way='a 1 2 100,a 2 4 200,a 2 3 80'
	assert_records '' a "$two_way" lanes,WKT "2,$main" "1,$side" 1, '1,LINESTRING EMPTY'
	assert_records '-f lines' a "$two_way" from,to,WKT "7,8,$main" "9,10,$side"
	assert_records -u a "$two_way" oneway,WKT "yes,$main" "-1,$side"
	assert_records --directed a "$one_way" WKT "$main" "$side"
	assert_records '-f lines' a "$one_way" u,v,key,oneway,WKT "7,8,0,True,$main" "9,10,0,False,$side"
	assert_records '' a 'a 1 2 100,a 2 4 200,a 3 2 80' oneway,WKT "yes,$main" "-1,$side"
	assert_records '' a "$one_way,a 3 2 80" junction,WKT "roundabout,$main" ",$side"
	assert_records '-w time --unit s --directed' 'a|unit' 'unit s,a 1 2 10,a 2 4 20,a 2 3 3' time,WKT "30,$main" "3,$side"
	assert_records '-w 0 --directed' a 'a 1 2 1,a 2 4 1,a 2 3 1' time,WKT "30,$main" "3,$side"
	assert_records '-w cost' a 'a 2 1 20,a 4 2 40,a 2 3 5,a 3 2 7' cost,reverse_cost,WKT "-1,60,$main" "5,7,$side"
}

@test "the parts of a multi-line are separate lines, and degrees are weighted in metres" {
	assert_records --directed 'a|edge' 'edge 1 2 10 x,edge 3 4 15 x 30 0,a 1 2 10,a 3 4 15' \
		WKT,name '"MULTILINESTRING Z ((0 0 1,10 0 1),(20 0 1,30 0 1,30 5 1))",x'
	assert_records '--directed --coordinates degrees' 'a|unit' 'unit m,a 1 2 111195.08' WKT '"LINESTRING (10.5 60,10.5 61)"'
	assert_error 'graphparse table.csv' 'could be degrees or planar'
}

@test "an OSMnx table gives the same lengths by its ids and as a line layer" {
	local graphs=${PATHPIPE_DATA:-}/graphs
	[ -d "$graphs" ] || skip 'PATHPIPE_DATA is not set'
	for options in "-w length -p $graphs/helsinki-nodes.csv" '-w length' '-f lines'; do
		assert_output "graphparse $options $graphs/helsinki-edges.csv | dijkstra -q -s @24.95,60.175 -t @24.94,60.166 | awk '{ printf \"%.0f\n\", \$4 }'" 1662
	done
}

@test "--unit s is refused for lines that weigh their length, and works with -w" {
	printf 'time,WKT\n30,"LINESTRING (10.0001 60.0001,10.0002 60.0002)"\n' >lines.csv
	assert_error 'graphparse --unit s lines.csv' 'weights are lengths.*-w'
	assert_output "graphparse --unit s -w time lines.csv | grep -E '^(unit|a 1) '" 'unit s' 'a 1 2 30'
}
