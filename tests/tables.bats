#!/usr/bin/env bats
# The rules that edges, points, sites, queries and curves share.
load helpers

# Writes the graph `graph`, whose vertices a, b and c have coordinates.
write_graph() {
	printf 'id,lon,lat\na,24.9,60.1\nb,24.901,60.1\nc,24.902,60.1\n' >nodes
	printf 'a b 9\nb c 4\n' >edges
	graphparse -p nodes edges >graph
}

# assert_arcs TEXT OPTIONS ARC...
assert_arcs() {
	printf '%b\n' "$1" >table
	assert_output "graphparse $2 table | sed -n 's/^a //p'" "${@:3}"
}

# Each kind of table: the command that reads the file `table`, a header, and two rows.
TABLE_KINDS=(
	'graphparse table|note,from,to,cost|n,a,b,9.5|n,b,c,4'
	'echo a b | graphparse -p table|note,id,lon,lat|n,a,24.9,60.1|n,b,24.901,60.1'
	'dijkstra -M -O table graph|note,name,lon,lat|n,A,24.9,60.1|n,B,24.901,60.1'
	'dijkstra -q -Q table graph|note,from,to|n,a,b|n,b,c'
	'dijkstra -q -Q table graph|note,o_lon,o_lat,d_lon,d_lat|n,24.9,60.1,24.901,60.1|n,24.9,60.1,24.902,60.1'
	'echo 0 1 | dem2graph -m table -c 10|note,slope,cost|n,-0.5,2|n,0.5,3'
)

# Sets `command`, `header`, `first` and `second` from an entry of TABLE_KINDS.
parse_kind() {
	second=${1##*|} command=${1%|*}
	first=${command##*|} command=${command%|*}
	header=${command##*|} command=${command%|*}
}

@test "every kind of table has the same rules for titles, comments, quotes and separators" {
	write_graph
	for kind in "${TABLE_KINDS[@]}"; do
		parse_kind "$kind"
		printf '%s\n' "$header" "$first" "$second" >table
		bash -c "$command" >expected
		for text in "Roads from A to B by lon and lat\n\n$header\n$first\n,,\n$second" \
			"Exported,2026\n${header^^}\n# $first\n% note\n$first,,\n$second" \
			"$header\n#1 Dock${first#n}\n$header\n\"#2\n\n# High St\"${second#n}" \
			"#$header\n$first\n$second" \
			"$(tr ,. ';,' <table)" "$(tr , '\t' <table)" "$(tr , ' ' <table)"; do
			printf '%b\n' "$text" >variant
			assert_same_output 'cat expected' "${command//table/variant}"
		done
	done
}

@test "a data row above the header is an error in every kind of table" {
	write_graph
	for kind in "${TABLE_KINDS[@]}"; do
		parse_kind "$kind"
		printf '%s\n' "$first" "$header" "$second" >table
		assert_error "$command" 'table:1: .*data or a title.*line 2'
		printf '%s\n' "$header" "$first" "$second,extra" >table
		assert_error "$command" 'table:3: expected . fields'
	done
	assert_error "printf '1,2\nfrom,to\n2,3\n' | graphparse" 'data or a title'
}

@test "an OSMnx row is one arc, unless --mirror is given" {
	assert_arcs 'u,v,key,oneway,time\n1,2,0,False,9\n2,1,0,False,4\n2,3,0,False,1' '' '1 2 9' '2 1 4' '2 3 1'
	assert_arcs 'u,v,key,oneway,time\n1,2,0,False,9\n2,3,0,"[False, True]",1' --mirror '1 2 9' '2 1 9' '2 3 1'
}

@test "two-way rows that all have an opposite row of another weight need an option" {
	text='from,to,cost,oneway\nA,B,1,no\nB,A,5,no\nB,C,2,-1'
	assert_arcs "$text" --directed 'A B 1' 'B A 5' 'C B 2'
	assert_arcs "$text" --mirror 'A B 1' 'B A 1' 'B A 5' 'A B 5' 'C B 2'
	assert_error 'graphparse table' 'table:1: ambiguous oneway.*--directed.*--mirror'
	assert_error 'graphparse -u --directed table' 'mutually exclusive'
	assert_arcs 'from,to,cost,oneway\nA,B,1,no\nB,A,1,no' '' 'A B 1' 'B A 1' 'B A 1' 'A B 1'
	assert_arcs 'Source,Target,Type,Weight\nA,B,Undirected,9\nB,A,Undirected,3' '' 'A B 9' 'B A 9' 'B A 3' 'A B 3'
}

@test "a roundabout is one-way unless its row states otherwise, and t and f are booleans" {
	for options in '' '-x none'; do # -x disables the scanners.
		assert_arcs 'u,v,junction,oneway\n1,2,,t\n2,3,roundabout,\n3,4,roundabout,no\n4,5,,f\n5,6,,NA' "$options" \
			'1 2 1' '2 3 1' '3 4 1' '4 3 1' '4 5 1' '5 4 1' '5 6 1' '6 5 1'
	done
}

@test "a second column that could be the weight needs -w" {
	for names in d,time length,drive_time time,time_weighted; do
		assert_arcs "from_id,to_id,$names\n1,2,100,20" '-w 3' '1 2 100'
		assert_error 'graphparse table' 'table:1: .*graphparse -w'
	done
	assert_arcs 'from,to,length,update_time\n1,2,100,noon' '' '1 2 100'
	{ echo from,to,length,drive_time && seq -f '1,%g,5,NA' 100 && echo 1,2,100,20; } >table
	assert_error 'graphparse table' "table:1: .*'drive_time'"
}

@test "a title with a comma cannot be a row of two numbers" {
	for title in 'Effort, by slope' '"# Effort",by slope'; do
		printf '%s\n' "$title" slope,cost -1,2 1,4 >curve
		assert_output 'echo 0 0 | dem2graph -c 1 -m curve | dijkstra -q' 'route 0 1 3'
		printf '%s\n' "$title" row,col 1,1 1,2 >sites
		assert_output 'echo 0 0 | dem2graph -c 1 -m distance | dijkstra -M -O sites | wc -l' 3
	done
}

@test "a header of one endpoint and a weight is no arc" {
	printf '%s\n' to,distance a,12.5 b,3 >table
	assert_error 'graphparse table' 'table:1: .*no from and to.*graphparse -f edges'
	assert_output 'graphparse -f edges table | grep -c "^a "' 3
	assert_output "printf 'v w\nw 1\n' | graphparse | grep -c '^a '" 2
}

@test "tables of numbers skip the same titles" {
	echo 0 1 >heights
	for title in 'My map' '5 cities' 'Size: 4 4\nDistances in km' 'Title,,,'; do
		printf '%b\n' "$title" ',A,B\nA,0,3\nB,7,0' >matrix
		assert_output 'graphparse matrix | grep ^a' 'a A B 3' 'a B A 7'
		assert_output 'dem2graph -r matrix | grep ^h' 'h 0 3' 'h 7 0'
		printf '%b\n' "$title" '-1;2\n1;4' >curve
		assert_output 'dem2graph -r -m curve -c 1 heights | grep ^curve' 'curve -1 2' 'curve 1 4'
		printf '%b\n' "$title" '0;2\n1;4' >classes
		assert_output 'dem2graph -r -m distance -c 1 -f heights --classes classes heights | grep ^cover' 'cover 2 4'
	done
}

@test "fractional x and y that fit the globe need --coordinates" {
	printf 'id,x,y\n1,-9.1393,38.7223\n2,33.0827,68.9585\n' >points
	assert_error 'echo 1 2 | graphparse -p points' 'points: .*--coordinates degrees or --coordinates plane'
	for kind in degrees plane; do
		assert_output "echo 1 2 | graphparse --coordinates $kind -p points | grep ^coordinates" "coordinates $kind"
	done
	printf '1 0 0\n2 500 0\n' >points
	assert_error 'echo 1 2 | graphparse --coordinates degrees -p points' 'not degrees'
	assert_error 'echo 1 2 | graphparse --coordinates plane' 'requires -p'
}

@test "points and sites accept coordinates with any prefix or unit" {
	write_graph
	for header in stop_id,stop_lon,stop_lat 'id,Lon (deg),Lat (deg)' code,decimalLongitude,decimalLatitude id,POINT_X,POINT_Y id,x_coord,y_coord; do
		sed "1s/.*/$header/" nodes >table
		assert_output 'graphparse --coordinates degrees -p table edges | dijkstra -M -O table | sed -n 2p' a,0,9,13
	done
	printf 'id,from_lon,from_lat,to_lon,to_lat\na,1,2,3,4\n' >table
	assert_error 'dijkstra -M -O table graph' "ambiguous columns 'from_lon'.*'to_lon'"
	printf 'id,max,may\na,1,2\n' >table
	assert_error 'graphparse -p table edges' 'expected ID X Y'
}

@test "a GTFS stop without coordinates is an unmatched row" {
	write_graph
	printf 'stop_name,stop_id,stop_lat,stop_lon\nMill,a,60.1,24.9\nStairs,z,,\nInn,c,60.1,24.902\n' >stops
	assert_exit 1 'dijkstra -M -O stops graph | sed -n 2p' a,0,inf,13
	assert_stderr 'stops:3: '
}

@test "a site's coordinates precede its node on a raster, and follow it on a graph" {
	printf 'node,x,y\n1,50,50\n2,250,50\n' >sites
	printf 'ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 100\n0 0 0\n' >raster
	assert_output 'dem2graph -m distance -r raster | dijkstra -M -O sites | sed -n 2p' 1,0,200
	assert_output 'echo 1 2 7 | dijkstra -M -O sites | sed -n 2p' 1,0,7
}

@test "a first query of two vertices is no header" {
	printf 'a start end 1\na source target 2\n' >graph
	printf 'start end\nsource target\n' >queries
	assert_output 'dijkstra -q -Q queries graph' 'route start end 1' 'route source target 2'
	assert_output 'tail -n 1 queries | dijkstra -q -Q - graph' 'route source target 2'
	assert_output "echo 'a p q 3' >graph; printf 'start end\np q\n' | dijkstra -q -Q - graph" 'route p q 3'
}

@test "the id column of points does not depend on the first row" {
	printf 'id,name,x,y\n7,other,0,0\n8,a,1,2\n9,b,3,4\n' >points
	assert_output "echo a b | graphparse -p points | grep '^point [ab] '" 'point a 1 2' 'point b 3 4'
}

# write_random_edges SEED HEADER: rows on 12 vertices, many with an opposite or a parallel row.
write_random_edges() {
	awk -v seed="$1" -v header="$2" 'BEGIN {
		srand(seed); print header; split("yes,no,no,,-1,False", oneway, ","); OFS = ","
		for (i = 0; i < 30; i++) {
			from = "#" i % 12; to = "#" int(rand() * 12); value = oneway[1 + int(rand() * 6)]
			if (header ~ /type/) value = rand() < 0.5 ? "Undirected" : "Directed"
			junction = rand() < 0.2 ? "roundabout" : ""
			print from, to, 0, value, junction, 1 + int(rand() * 400) / 4
			if (rand() < 0.8) print to, from, 0, value, junction, 1 + int(rand() * 99)
		}
		print "#0", "last", 0, header ~ /type/ ? "Undirected" : "no", "", 1 }'
}

# shuffle_rows SEED: keeps the header first.
shuffle_rows() {
	awk -v seed="$1" 'BEGIN { srand(seed) } { printf "%d\t%s\n", (NR > 1) * (1 + rand() * 1e6), $0 }' | sort -n | cut -f 2-
}

@test "shuffling edges, or adding an unrelated edge, changes no distance" {
	distances="dijkstra -qae table | grep -v island | sort"
	for header in u,v,key,oneway,junction,length from,to,id,oneway,junction,length from,to,id,type,junction,weight; do
		for seed in 1 2 3 4; do
			write_random_edges $seed $header | tee table >original
			bash -c "$distances" >expected
			shuffle_rows $seed <original >table
			assert_same_output 'cat expected' "$distances"
			{ cat original; echo island1,island2,0,no,,2.125; } | shuffle_rows $seed >table
			assert_same_output 'cat expected' "$distances"
		done
	done
}

@test "shuffling points, sites or queries, or adding an unrelated row, changes no answer" {
	write_random_edges 1 from,to,id,oneway,junction,length | graphparse >arcs
	for seed in 1 2 3 4; do
		awk -v seed=$seed 'BEGIN { srand(seed); print "name,id,lon,lat\nlast,98,24,60"
			for (i = 0; i < 12; i++) printf "#%d,%d,%.4f,%.4f\n", i, i, 24 + rand(), 60 + rand() }' >points
		graphparse -p points arcs >graph
		awk -v seed=$seed 'BEGIN { srand(seed); print "from,to"; for (i = 0; i < 30; i++) print "#" int(rand() * 12) ",#" int(rand() * 12) }' >queries
		for case in "points|other,99,25,61|graphparse -p table arcs | grep -v other" \
			"points|other,99,24,60|dijkstra -qe -O table -D table graph | grep -v other" \
			"queries|last,last|dijkstra -q -Q table graph | grep -v last"; do
			IFS='|' read -r file unrelated command <<<"$case"
			cp "$file" table
			{ bash -c "$command" || true; } | sort >expected
			{ cat "$file"; echo "$unrelated"; } | shuffle_rows $seed >table
			assert_same_output 'cat expected' "{ $command || true; } | sort"
		done
	done
}
