#!/usr/bin/env bats
# What pathplot writes for other programs.
load helpers

@test "GeoJSON, CSV and ESRI ASCII" {
	printf 'ncols 2\nnrows 1\nxllcorner 1000\nyllcorner 2000\ncellsize 10\n1 2.5\n' | dem2graph -A >graph
	assert_output 'dijkstra graph | pathplot -f geojson' \
		'{"type":"FeatureCollection","crs":{"type":"name","properties":{"name":"LOCAL_CS[\"Unknown\",UNIT[\"unknown\",1]]"}},"features":[' \
		'{"type":"Feature","properties":{"document":1,"from":0,"to":1,"cost":3.25,"steps":1},"geometry":{"type":"LineString","coordinates":[[1005,2005,1],[1015,2005,2.5]]}}' ']}'
	assert_output 'dijkstra graph | pathplot -f csv' document,route,step,row,col,x,y,height,distance,cost 1,1,0,1,1,1005,2005,1,0,0 1,1,1,1,2,1015,2005,2.5,10,3.25
	assert_output 'dijkstra -a -l 1 graph | pathplot -f asc' 'ncols 2' 'nrows 1' 'xllcorner 1000' 'yllcorner 2000' 'cellsize 10' 'NODATA_value -9999' '0 -9999'
	assert_error 'floyd -a graph | pathplot -f asc' 'several distances'
	assert_error "dijkstra graph | sed 's/^route 0 1 .*/route 0 1 <b>/' | pathplot -f svg" 'invalid cost'
}

@test "GDAL reads the exports at the expected coordinates" {
	require_command ogrinfo
	pathplot -o routes.geojson "$SAMPLES/stream/routes.pp"
	pathplot -o costs.asc "$SAMPLES/stream/distances.pp"
	ogrinfo -al -so routes.geojson | grep -F '(500005.000000, 4100005.000000) - (500045.000000, 4100035.000000)'
	assert_output 'gdallocationinfo -valonly -geoloc costs.asc 500005 4100035' 0
}

@test "GeoJSON and grids keep the projection" {
	require_command ogr2ogr
	printf 'ncols 2\nnrows 1\nxllcorner 499950\nyllcorner 4099950\ncellsize 100\n0 0\n' >no_crs
	gdal_translate -q -a_srs EPSG:32610 -of AAIGrid no_crs utm.asc
	dem2graph -m walk utm.asc >graph
	dijkstra graph >route
	assert_output 'dijkstra -a graph | pathplot -o times.asc; gdallocationinfo -valonly -wgs84 times.asc -122.9989 37.0462' 72
	# The advice for GPX from a map with no CRS works.
	dem2graph -m walk no_crs | dijkstra >local_route
	assert_error 'pathplot -o route.gpx local_route' ogr2ogr
	sed 's/.*then run: //; s/CODE/32610/' err >advice
	assert_output "pathplot -o route.geojson local_route; sh advice; grep -o -m 1 'lat=.37.0462.*lon=.-123' route.gpx | wc -l | xargs" 1
	assert_error '{ cat route; dem2graph -m walk no_crs | dijkstra; } | pathplot -o two.geojson' "projection differs from the first"
	assert_exit 0 'demgen 2 | dem2graph | dijkstra -a | pathplot -o times.asc'
	[ ! -e times.prj ]
}

@test "integer costs over 32 bits stay exact in GDAL, and read back" {
	echo 0 50000 nan | dem2graph | dijkstra -a | pathplot -o big.asc
	assert_output 'pathplot -n big.asc | xargs' '0 2500000001 //'
	require_command gdallocationinfo
	assert_output 'gdallocationinfo -valonly big.asc 1 0' 2500000001
}

@test "longitudes are wrapped, and a line is split at the antimeridian" {
	printf 'ncols 2\nnrows 1\nxllcorner 179\nyllcorner 0\ncellsize 1\n5 5\n' | dem2graph -m distance -u earth | dijkstra >route
	assert_output "pathplot -f geojson route | sed -n 's/.*geometry..//p'" \
		'{"type":"MultiLineString","coordinates":[[[179.5,0.5,5],[180,0.5,5]],[[-180,0.5,5],[-179.5,0.5,5]]]}}'
	assert_output 'pathplot -f gpx route | grep trkpt' '<trkpt lat="0.5" lon="179.5"><ele>5</ele></trkpt>' '<trkpt lat="0.5" lon="-179.5"><ele>5</ele></trkpt>'
	assert_error 'demgen 3 | dem2graph | dijkstra | pathplot -f gpx' 'not on Earth'
}

@test "a grid of nearest sites has their indexes in the file, or the areas' values" {
	echo 0 0 0 9 9 | dem2graph >graph
	printf '1,4\n1,1\n' >points
	echo 7 7 0 0 2.5 >areas
	assert_output 'dijkstra -a -O points graph | pathplot -k nearest -f asc | tail -n 1' '2 2 1 1 1'
	assert_output 'dijkstra -a -D areas graph | pathplot -k nearest -f asc | tail -n 1' '7 7 7 2.5 2.5'
}

@test "a large grid has each d record in its cell, on any number of threads" {
	demgen -s 1 400 | dem2graph -r >graph
	for limit in 1e9 2000; do
		dijkstra -a -s 200,200 -l $limit graph >distances
		assert_same_output "pathplot -j 3 -f asc distances | tail -n +7 | tr ' ' '\n' | awk '\$1 != -9999 { print NR - 1, \$1 }'" \
			"awk '\$1 == \"d\" { print \$3, \$4 }' distances"
	done
}

@test "a street route has coordinates and a cumulative cost, by the lighter of parallel arcs" {
	dijkstra -s West -t East "$SAMPLES/pathplot/streets.pp" >route
	assert_output 'pathplot -f csv route' document,route,step,row,col,x,y,height,distance,vertex,cost \
		1,1,0,,,0,0,,0,West,0 1,1,1,,,0.001,0,,111.19508,Cross,1.5 1,1,2,,,0.002,0,,222.39016,East,3.5
	assert_output "pathplot -f geojson route | sed -n 2p" \
		'{"type":"Feature","properties":{"document":1,"from":"West","to":"East","cost":3.5,"steps":2},"geometry":{"type":"LineString","coordinates":[[0,0],[0.001,0],[0.002,0]]}}'
	assert_output "pathplot -f gpx route | grep -o '<name>.*</name>'" '<name>West to East</name>'
	assert_output "pathplot -f dot route | grep -e '->.*color' | cut -d'\"' -f2" 1.5 2
	assert_error "grep -v '^point Cross' route | pathplot -f geojson" "'Cross', which has no point"
	assert_error "grep -v '^a Cross' route | pathplot -f csv" 'no arc does'
}

@test "names stay text in every format" {
	printf 'name,vertex\n"=<b>&""\\N\xef\xbf\xbf",West\n' >sites.csv
	dijkstra -O sites.csv -t East "$SAMPLES/pathplot/streets.pp" >route
	pathplot -f svg route | grep -F '>=&lt;b&gt;&amp;"\N�<'
	pathplot -f gpx route | grep -F '<name>=&lt;b&gt;&amp;"\N� to East<'
	pathplot -f geojson route | grep -F '"from":"=<b>&\"\\N�"'
	pathplot -f dot route | grep -F 'West\n=<b>&amp;\"\\N�"'
	pathplot -f csv route | grep -aF "\"'=<b>&\"\""
	require_command dot
	pathplot -f dot route | dot -Tsvg | grep -F '>=&lt;b&gt;&amp;&quot;\N�<'
}

@test "a format refuses input and options that it does not support" {
	assert_error 'demgen 2 | dem2graph | dijkstra -k | pathplot -f dot' "grep '\\^a'"
	assert_output "demgen 2 | dem2graph | grep '^a' | dijkstra -k | pathplot -f dot | grep -c -e '->'" 8
	assert_error "dijkstra -k $SAMPLES/dimacs/small.gr | pathplot -f png" 'graphparse -p'
	assert_error 'pathplot -f csv -k count' 'applies only to text, png, svg, asc, tif and dot'
	assert_error "{ demgen 2 | dem2graph | dijkstra; dijkstra -s West -t East $SAMPLES/pathplot/streets.pp; } | pathplot -o both.csv" 'needs other columns than the first'
}

@test "a route of one vertex is a valid LineString" {
	assert_output "dijkstra -s West -t West $SAMPLES/pathplot/streets.pp | pathplot -f geojson | grep -o '\[\[.*]]'" '[[0,0],[0,0]]'
}
