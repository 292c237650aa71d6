#!/usr/bin/env bats
# Public files that people really have, against published or GRASS 8.2 answers. They are not part
# of the project: PATHPIPE_DATA names the directory that holds them.
load helpers

use_data() {
	[ -d "${PATHPIPE_DATA:-}/$1" ] || skip "PATHPIPE_DATA is not set"
	ln -s "$PATHPIPE_DATA/$1"/* .
}

@test "walking time and friction equal GRASS's r.walk and r.cost" {
	use_data terrain
	assert_close 'dem2graph -m walk -n 8 -r pre_runout_DEM.asc | dijkstra -q -s 2,2 -t 121,79' 1065.7327
	# r.walk -k gives 767.2984, since it prices a knight's move by its endpoints.
	assert_close 'dem2graph -m walk -n 16 pre_runout_DEM.asc | dijkstra -q -s 2,2 -t 121,79' 867.50637
	assert_close 'dem2graph -m friction -n 16 pre_runout_DEM.asc | dijkstra -q -s 2,2 -t 121,79' 484060.010
	assert_close 'dem2graph -m walk -n 8 -r spearfish.asc | dijkstra -q -s 100,100 -t 300,500' 12381.958
}

@test "an SRTM tile, and Mars" {
	use_data terrain
	assert_close 'dem2graph -m tobler -n 16 -r N44W072.hgt | dijkstra -q -s @-71.2533,44.2575 -t @-71.3033,44.2708' 9063.3908
	assert_close 'dem2graph -m distance -n 8 -u mars mars_olympus_derived.asc | dijkstra -q' 1935393.2
}

@test "Rome's roads, a SNAP list and a Matrix Market file" {
	use_data graphs
	assert_output 'dijkstra -S -s 1 rome99.gr' 'summary reached 3353 sum 116006476 max 69102'
	assert_output 'dijkstra -S -s 30 wiki-Vote.txt' 'summary reached 2316 sum 6920 max 5'
	assert_output 'floyd -S karate.mtx' 'summary reached 1156 sum 2702 max 5'
}

@test "published Moving AI lengths, a contest maze and a ROS map" {
	use_data mazes
	mazeparse Berlin_0_256.map | dem2graph | dijkstra -q -Q Berlin_0_256.map.scen >routes
	assert_output "sed 1d Berlin_0_256.map.scen | paste - routes | awk '{ e = \$9 - \$NF; wrong += e * e > 1e-10 } END { print NR, wrong }'" '930 0'
	assert_output "mazeparse classic-apec2019.txt | leewave | leetrace -m | awk '{ print length }'" 105
	assert_output "mazeparse depot.yaml | grep '^m ' | tr -cd . | wc -c | xargs" 170587
}

@test "catchments and a corridor equal those from GRASS's r.walk and r.cost" {
	use_data terrain
	printf 'name,x,y\nA,592000,4925000\nB,600000,4916000\nC,605000,4924000\nD,597000,4921000\n' >sites.csv
	assert_output "dem2graph -m walk -n 8 -r spearfish.asc | dijkstra -qa -O sites.csv | awk '{ n[\$2]++ } END { print n[\"A\"], n[\"B\"], n[\"C\"], n[\"D\"] }'" \
		'41798 90665 83886 75968'
	assert_close 'dem2graph -m friction -n 8 -r spearfish.asc | dijkstra -S -s @592000,4925000 -t @600000,4916000 -l 5%' 18048495.9948
	grep -q '^summary reached 32043 ' out
}
