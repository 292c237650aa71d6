#!/usr/bin/env bats
# OpenStreetMap input: formats, the graph's topology, the profiles and turn restrictions.
load helpers

TOWN=$ROOT/examples/data/town.opl

# write_nodes COUNT: nodes 1 to COUNT on the equator, 111.195 m apart.
write_nodes() {
	awk -v count="$1" 'BEGIN { for (i = 1; i <= count; i++) print "n" i, "x" i / 1000, "y0" }'
}

# Reads rows of TAGS CAR BICYCLE FOOT, and compares each column with the result of `$1 PROFILE TAGS`.
assert_table() {
	local tags expected actual status=0
	while read -r tags expected; do
		actual="$("$1" car "$tags") $("$1" bicycle "$tags") $("$1" foot "$tags")"
		[ "$actual" = "$(tr -s ' ' <<<"$expected")" ] || { echo "$tags: $actual; expected $expected" && status=1; }
	done
	return $status
}

get_directions() {
	printf 'n1 x0 y0\nn2 x0.001 y0\nw1 T%s Nn1,n2\n' "$2" | osm2graph -p "$1" 2>/dev/null |
		awk '/^a 1 2/ { open += 1 } /^a 2 1/ { open += 2 } /^end/ { split("none forward backward both", words); print words[open + 1] }'
}

get_speeds() {
	printf 'n1 x0 y0\nn2 x1 y0\nw1 T%s Nn1,n2\n' "$2" | osm2graph -p "$1" |
		awk '/^a / { printf "%s%.0f", count++ ? "/" : "", 111195 * 3.6 / $4 }'
}

get_passability() {
	printf 'n1 x0 y0\nn2 T%s x0.001 y0\nn3 x0.002 y0\nw1 Thighway=residential Nn1,n2,n3\n' "$2" | osm2graph -p "$1" |
		awk '/^a 1 3/ { print "open" } /^a 2_2 3/ { print "blocked" }'
}

# The sample's ways, with one relation instead of its own.
list_restrictions() {
	{ grep -v '^r' "$SAMPLES/opl/restrictions.opl" && echo "r1 $2"; } | osm2graph -p "$1" |
		awk '/^restriction/ { $1 = ""; gsub(/ /, ""); list = list (list ? "," : "") $0 } /^end/ { print list ? list : "none" }'
}

get_restricted_turn() {
	list_restrictions "$1" "T$2 Mw1@from,n2@via,w4@to"
}

assert_restrictions() {
	[ "$(list_restrictions car "Ttype=restriction,restriction=$1 M$2")" = "$3" ]
}

@test "a way becomes arcs, and an edge record with its name and interior points" {
	printf 'n1 x0 y0\nn2 x0.001 y0\nn3 x0.001 y0.001\nn4 x0.002 y0.001\nn5 x9 y9\n' >in
	echo 'w1 Thighway=residential,oneway=-1,name=Mill%20%Lane Nn1,n2,n3,n4' >>in
	assert_output 'osm2graph -w distance in' 'begin pathpipe 1' 'unit m' 'coordinates degrees' 'point 1 0 0' \
		'point 4 0.002 0.001' 'a 4 1 333.585' 'edge 4 1 333.585 "Mill Lane" 0.001 0.001 0.001 0' end
	assert_output "osm2graph in | grep '^[ua]'" 'unit s' 'a 4 1 40.03'
}

@test "lengths are great circles, across the antimeridian too" {
	printf 'n1 x179.5 y0\nn2 x-179.5 y0\nn3 x0 y60\nn4 x180 y60\nw1 Thighway=motorway Nn1,n2\nw2 Thighway=motorway Nn3,n4\n' >in
	assert_close "osm2graph -w distance in | grep '^a 1'" 111195.08
	assert_close "osm2graph -w distance in | grep '^a 3'" 6671704.8
}

@test "names are unescaped and quoted, and control characters become blanks" {
	{ write_nodes 4 && printf 'w%s Thighway=road,%s\n' 1 'name=%22%%e9%%20ac%%1f600%%a%%1b%%9b%%2c%%25% Nn1,n2' 2 'ref=A1 Nn2,n3' 3 'name= Nn3,n4'; } >in
	assert_output "osm2graph in | grep ^edge | cut -d' ' -f5-" '"""é€😀   ,%"' A1
}

@test "loops and parallel edges are split, and overlapping segments are merged" {
	write_nodes 5 >nodes
	list_arcs() { { cat nodes && printf 'w%s Thighway=%s N%s\n' "$@"; } | osm2graph | awk '/^a / { printf "%s%s ", $2, $3 }'; }
	[ "$(list_arcs 1 motorway n1,n2,n3,n4,n1)" = '12 23 31 ' ]
	[ "$(list_arcs 1 motorway n1,n2,n2,n1)" = '12 21 ' ]
	[ "$(list_arcs 1 motorway n1,n2,n3 2 motorway n3,n1 3 motorway n1,n4,n3)" = '12 23 31 14 43 ' ]
	printf 'w1 Thighway=residential Nn1,n2\nw2 Thighway=road,maxspeed=60,oneway=yes Nn2,n1\n' >>nodes
	assert_output "osm2graph nodes | grep '^a'" 'a 1 2 13.343' 'a 2 1 6.672'
}

@test "missing nodes cut a way, and a blocked node stays reachable from each side" {
	{ write_nodes 7 | sed '/^n3/d; s/^n6/& Tbarrier=wall/' && echo 'w1 Thighway=motorway Nn0,n1,n2,n3,n4,n5,n6,n7,n8'; } >in
	assert_output "osm2graph -w distance in | grep '^a\|^point 6'" 'point 6 0.006 0' 'point 6_2 0.006 0' \
		'a 1 2 111.195' 'a 4 6 222.39' 'a 6_2 7 111.195'
}

@test "metadata, negative ids, deleted objects and locations on ways" {
	assert_output "osm2graph $SAMPLES/opl/tags.opl | awk '/^point/ { printf \"%s \", \$2 } END { print \"\" }'" '-1 2 3 4 5 6 5_2 '
}

@test "the order of objects, duplicates and CRLF do not change the graph" {
	assert_same_output "osm2graph $TOWN" "{ grep -v '^n' $TOWN; grep '^n' $TOWN | sort -r; } | osm2graph"
	assert_same_output "osm2graph $TOWN" "{ cat $TOWN; grep -v '^r' $TOWN; } | awk '{ print \$0 \"\\r\" }' | osm2graph -"
}

@test "many nodes are spooled to TMPDIR, which is left empty" {
	awk 'BEGIN { for (i = 1000; i < 300000; i++) print "n" i, "x1 y1" }' >filler
	{ head -n 30 "$TOWN" && cat filler && tail -n +31 "$TOWN"; } >in
	mkdir spool
	assert_same_output "osm2graph $TOWN" 'TMPDIR=spool osm2graph <in'
	rmdir spool
	assert_error 'TMPDIR=spool osm2graph in' 'cannot create a temporary file in spool'
}

@test "an empty graph is a result, with a notice" {
	assert_exit 0 "echo 'w1 Thighway=road Nn1,n2' | osm2graph" 'begin pathpipe 1' 'unit s' 'coordinates degrees' end
	assert_stderr 'the graph is empty'
}

@test "invalid input names its line and cause" {
	while IFS='|' read -r line message; do
		printf 'n1 x0 y0\n%s\n' "$line" >in
		assert_error 'osm2graph in' "^osm2graph: in:2: $message"
	done <<-'END'
		from,to,cost|invalid OpenStreetMap object 'from,to,cost'
		n1234567890123456789 x0 y0|invalid OpenStreetMap object
		n2 x181 y0|invalid x '181'
		n2 x0 y1e30|invalid y '1e30'
		n2 x0 ynorth|invalid y 'north'
		n2 x0|y is missing
		w1 Thighway Nn1|invalid tag 'highway'
		w1 Tname=High Street Nn1|invalid OPL field 'Street'
		w1 Tname=%d800% Nn1|invalid escape
		w1 Tname=50% Nn1|invalid escape
		w1 Nn1,w2|invalid way node 'w2'
		r1 Mw1|invalid member 'w1'
	END
	assert_error osm2graph 'stdin: the input is empty'
	assert_error 'osm2graph absent' 'absent: cannot open'
	assert_error 'osm2graph -p horse' "invalid -p 'horse'.*car, bicycle or foot"
	assert_error 'osm2graph --weight=fuel' "invalid --weight 'fuel'.*time or distance"
}

@test "osmium decodes other formats, from a file with any name or from a pipe" {
	require_command osmium
	for format in osm.pbf osm osm.gz osm.bz2 opl.gz opl.bz2; do
		osmium cat -o "town.$format" "$TOWN"
		assert_same_output "osm2graph $TOWN" "osm2graph town.$format"
	done
	assert_same_output "osm2graph $TOWN" 'cat town.osm.pbf | osm2graph'
	assert_same_output "osm2graph $TOWN" 'osm2graph <town.osm.gz'
	for name in --help 'file:town' "a b;\$c"; do
		cp town.osm.pbf "./$name"
		assert_same_output "osm2graph $TOWN" "osm2graph -- '$name'"
	done
	head -c 300 town.osm.pbf >truncated
	assert_error 'osm2graph truncated' 'truncated: osmium failed'
}

@test "without osmium, the error names its package" {
	echo '<osm version="0.6"/>' >in
	assert_error "PATH=$BUILD/bin osm2graph in" 'osmium-tool'
}

@test "highway classes and the access hierarchy" {
	assert_table get_directions <<-'END'
		highway=motorway                                        forward none    none
		highway=motorway,access=yes                             forward none    none
		highway=motorway,bicycle=yes,foot=yes                   forward forward both
		highway=trunk                                           both    both    both
		highway=trunk,motorroad=yes                             both    none    none
		highway=track                                           none    both    both
		highway=track,access=permissive                         both    both    both
		highway=cycleway                                        none    both    none
		highway=footway,access=yes                              none    none    both
		highway=footway,bicycle=dismount                        none    both    both
		highway=pedestrian,motor_vehicle=destination            both    none    both
		highway=steps,motorcar=yes                              none    none    both
		highway=construction,access=yes,foot=yes                none    none    none
		highway=unlisted                                        none    none    none
		highway=unlisted,foot=yes,hgv=yes                       none    none    both
		highway=service,area=yes                                none    both    both
		highway=service,service=emergency_access                none    both    both
		route=ferry,motorcar=yes                                both    none    both
		waterway=river,access=yes                               none    none    none
		highway=road,access=private                             none    none    none
		highway=road,access=psv                                 none    none    none
		highway=road,access=unlisted                            none    none    none
		highway=road,access=no,bus=yes,motorcar=unlisted        none    none    none
		highway=road,access=no,vehicle=yes                      both    both    none
		highway=road,vehicle=no,motor_vehicle=yes               both    none    both
		highway=road,motor_vehicle=yes,motorcar=no              none    both    both
		highway=road,motor_vehicle=agricultural;forestry        none    both    both
		highway=road,motor_vehicle=delivery;destination         both    both    both
		highway=road,bicycle=use_sidepath                       both    none    both
		highway=road,access:forward=no,motorcar=yes             both    backward backward
		highway=road,vehicle:backward=no                        forward forward both
	END
}

@test "one-way rules" {
	assert_table get_directions <<-'END'
		highway=road,oneway=yes                                 forward  forward  both
		highway=road,oneway=-1                                  backward backward both
		highway=road,oneway=reversible                          none     none     both
		highway=road,oneway=alternating                         both     both     both
		highway=road,junction=roundabout                        forward  forward  both
		highway=road,junction=circular,oneway=no                both     both     both
		highway=motorway,oneway=no                              both     none     none
		highway=motorway_link                                   both     none     none
		highway=road,oneway=yes,oneway:bicycle=no               forward  both     both
		highway=road,oneway:motor_vehicle=yes,oneway:foot=-1    forward  both     backward
		highway=road,oneway=-1,cycleway=opposite_lane           backward both     both
		highway=road,oneway=yes,cycleway:left:oneway=-1         forward  both     both
		highway=road,oneway=yes,cycleway:right=lane             forward  forward  both
		highway=road,oneway=yes,bicycle:backward=yes            forward  both     both
	END
}

@test "speeds and maxspeed" {
	assert_table get_speeds <<-'END'
		highway=primary                                         70/70   18/18 5/5
		highway=primary,maxspeed=90                             90/90   18/18 5/5
		highway=primary,maxspeed=10                             10/10   10/10 5/5
		highway=service,maxspeed=90                             30/30   14/14 5/5
		highway=primary,maxspeed=30%20%mph                      48/48   18/18 5/5
		highway=primary,maxspeed=FR:urban                       50/50   18/18 5/5
		highway=primary,maxspeed=DE:zone:30                     30/30   18/18 5/5
		highway=primary,maxspeed=none                           130/130 18/18 5/5
		highway=primary,maxspeed=90;30                          30/30   18/18 5/5
		highway=primary,maxspeed=signals                        70/70   18/18 5/5
		highway=primary,maxspeed=0                              70/70   18/18 5/5
		highway=primary,maxspeed=50,maxspeed:backward=30        50/30   18/18 5/5
		highway=primary,maxspeed:hgv=30,bicycle=dismount        70/70   5/5   5/5
	END
}

@test "barriers and access tags on nodes" {
	assert_table get_passability <<-'END'
		highway=crossing                  open    open    open
		barrier=gate                      open    open    open
		barrier=gate,locked=yes           blocked blocked blocked
		barrier=gate,access=private       blocked blocked blocked
		barrier=gate,access=no,foot=yes   blocked blocked open
		barrier=bollard                   blocked open    open
		barrier=bollard,motorcar=yes      open    open    open
		barrier=kerb,kerb=raised          blocked open    open
		barrier=stile                     blocked blocked open
		barrier=unlisted                  blocked blocked blocked
		barrier=wall,access=yes           open    open    open
		motor_vehicle=no                  blocked open    open
	END
}

@test "the modes that a turn restriction applies to" {
	assert_table get_restricted_turn <<-'END'
		type=restriction,restriction=no_left_turn                       125     125     none
		type=restriction,restriction=only_left_turn                     121,123 121,123 none
		type=restriction,restriction=no_left_turn,except=psv;bicycle    125     none    none
		type=restriction,restriction=no_left_turn,except=motorcar       none    125     none
		type=restriction,restriction:motor_vehicle=no_left_turn         125     none    none
		type=restriction,restriction:foot=no_left_turn                  none    none    125
		type=restriction,restriction:hgv=no_left_turn                   none    none    none
		type=restriction:bicycle,restriction=no_left_turn               none    125     none
		type=restriction,restriction=no_right_turn_on_red               none    none    none
		type=restriction,restriction=give_way                           none    none    none
		type=route,restriction=no_left_turn                             none    none    none
	END
}

@test "the members of a turn restriction" {
	assert_restrictions no_u_turn w1@from,n2@via,w1@to 121
	assert_restrictions no_entry w1@from,w2@from,n2@via,w4@to 125,325
	assert_restrictions no_exit w1@from,n2@via,w2@to,w4@to 123,125
	assert_restrictions no_u_turn w4@from,w2@via,w5@to 5236
	assert_restrictions no_u_turn w5@from,w2@via,w4@to,n7@location_hint 6325
	assert_restrictions no_straight_on w1@from,w3@via,w2@via,w6@to 12347
	assert_restrictions only_straight_on w1@from,w2@via,w3@via,w6@to 121,125,1232,1236,12343
	assert_restrictions only_straight_on w1@from,n2@via,w99@to none
	assert_restrictions only_straight_on w1@from,n2@via,w3@to none
	assert_restrictions no_straight_on w6@from,n4@via,w3@to none
	assert_restrictions no_straight_on w1@from,w2@to none
}

@test "a restriction on one of two parallel ways leaves the other open" {
	{ write_nodes 5 && printf 'w%s Thighway=road N%s\n' 1 n1,n2 2 n2,n3,n5 3 n2,n4,n5; } >in
	echo 'r1 Ttype=restriction,restriction=no_left_turn Mw1@from,n2@via,w3@to' >>in
	assert_output "osm2graph in | grep '^restriction\|^a 2' | cut -d' ' -f1-4 | sed 's/ [0-9]*\..*//'" \
		'a 2 1' 'a 2 5' 'a 2 4' 'restriction 1 2 4'
}

@test "random ways give the distances of a graph with one arc for each segment" {
	for seed in 1 2 3 4 5 6 7 8; do
		# Nodes are on the equator. Multiples of 17 are missing, and multiples of 19 are blocked.
		awk -v seed=$seed 'function draw(n) { seed = seed * 16807 % 2147483647; return seed % n }
		BEGIN {
			for (i = 1; i <= 60; i++)
				if (i % 17) print "n" i, i % 19 ? "T" : "Tbarrier=wall", "x" i / 1000, "y0"
			for (way = 1; way <= 18; way++) {
				oneway = draw(3) - 1; first = from = 1 + draw(60); list = "n" from
				for (count = 1 + draw(5); count--; from = to) {
					to = count || draw(4) ? 1 + draw(60) : first; list = list ",n" to
					if (!(from % 17 && to % 17 && from % 19 && to % 19)) continue
					metres = 111.19508 * (to > from ? to - from : from - to)
					if (oneway >= 0) print from, to, metres >"segments"
					if (oneway <= 0) print to, from, metres >"segments"
				}
				print "w" way, "Thighway=road,oneway=" oneway, "N" list
			}
		}' >in
		osm2graph -w distance in | grep '^a' | cut -d' ' -f2- >arcs
		awk 'FNR == 1 { file++ }
		{ cost[file, $1, $2] = $3 }
		file == 2 { if ($1 == $2 || seen[$1, $2]++) error_count++; is_vertex[$1]; is_vertex[$2] }
		END {
			for (f = 1; f <= 2; f++) for (k = 1; k <= 60; k++) for (i = 1; i <= 60; i++)
				if (k % 19 && (f, i, k) in cost) for (j = 1; j <= 60; j++)
					if ((f, k, j) in cost && (!((f, i, j) in cost) || cost[f, i, k] + cost[f, k, j] < cost[f, i, j]))
						cost[f, i, j] = cost[f, i, k] + cost[f, k, j]
			for (i in is_vertex) for (j in is_vertex) if (i != j && i % 19 && j % 19) {
				pair_count += (1, i, j) in cost
				if (((1, i, j) in cost) != ((2, i, j) in cost) || (cost[1, i, j] - cost[2, i, j]) ^ 2 > 0.1) error_count++
			}
			exit error_count || pair_count < 50
		}' segments arcs
	done
}

@test "a real extract" {
	require_command osmium
	extract=${PATHPIPE_DATA:-}/graphs/andorra.osm.pbf
	[ -f "$extract" ] || skip "PATHPIPE_DATA is not set"
	assert_output "osm2graph -w distance $extract | dijkstra -q -s 51404486 -t 51390143 | awk '{ print int(\$NF / 1000) }'" 32
}
