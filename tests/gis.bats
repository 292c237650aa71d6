#!/usr/bin/env bats
# What GDAL does for us: GeoTIFFs, projections, layers, vector sites and exports.
load helpers

print_heights() { dem2graph -Ar "$@" | grep '^h '; }
export -f print_heights

# write_grid FILE WEST SOUTH CELL_SIZE ROW...
write_grid() {
	local file=$1 west=$2 south=$3 size=$4
	shift 4
	printf 'ncols %d\nnrows %d\nxllcorner %s\nyllcorner %s\ncellsize %s\n' \
		"$(echo "$1" | wc -w)" $# "$west" "$south" "$size" >"$file"
	printf '%s\n' "$@" >>"$file"
}

# create_tiff FILE CRS COL_COUNT ROW_COUNT WEST SOUTH CELL_SIZE: every cell is 1.
create_tiff() {
	gdal_create -q -outsize "$3" "$4" -burn 1 -a_srs "$2" \
		-a_ullr "$5" $(($6 + $4 * $7)) $(($5 + $3 * $7)) "$6" "$1"
}

# create_layer FILE NAME:WKT...: in UTM zone 10.
create_layer() {
	local file=$1 feature
	shift
	{
		echo name,WKT
		for feature; do echo "${feature%%:*},\"${feature#*:}\""; done
	} >features.csv
	ogr2ogr -a_srs EPSG:32610 "$file" features.csv
}

# print_ring WEST SOUTH EAST NORTH: relative to 500000,4100000.
print_ring() {
	local west=$((500000 + $1)) south=$((4100000 + $2)) east=$((500000 + $3)) north=$((4100000 + $4))
	echo "($west $south,$east $south,$east $north,$west $north,$west $south)"
}

@test "alpha bands, internal masks and .msk files mark no data" {
	require_command gdalwarp
	write_grid raw.asc 500000 0 10 '5 0' '7 8'
	gdalwarp -q -ot Float32 -dstalpha -te 500000 0 500030 30 raw.asc float.tif
	gdalwarp -q -ot UInt16 -dstalpha -te 500000 0 500030 30 raw.asc alpha.tif
	gdal_translate -q -b 1 -mask 2 --config GDAL_TIFF_INTERNAL_MASK YES alpha.tif internal.tif
	gdal_translate -q -b 1 -mask 2 --config GDAL_TIFF_INTERNAL_MASK NO alpha.tif external.tif
	for name in float alpha internal external; do
		assert_output "print_heights $name.tif" 'h * * *' 'h 5 0 *' 'h 7 8 *'
	done
}

@test "nodata precedes the scale, and is never invented" {
	require_command gdal_translate
	write_grid raw.asc 500000 0 10 '1000 0 -9999 1234'
	gdal_translate -q -a_scale 0.1 -a_offset -100 -a_nodata 0 -co PROFILE=GeoTIFF raw.asc scaled.tif
	assert_output 'print_heights scaled.tif' 'h 0 * -1099.9 23.4'
	gdal_translate -q -a_nodata none raw.asc plain.tif
	assert_output 'print_heights plain.tif' 'h 1000 0 -9999 1234'
}

@test "signed bytes are signed" {
	require_command gdal_create
	gdal_create -q -outsize 2 1 -ot Int8 -burn -56 signed.tif 2>/dev/null ||
		gdal_create -q -outsize 2 1 -co PIXELTYPE=SIGNEDBYTE -burn 200 signed.tif
	assert_output 'print_heights signed.tif' 'h -56 -56'
	echo '<PAMDataset><PAMRasterBand band="1"><NoDataValue>-56</NoDataValue></PAMRasterBand></PAMDataset>' >signed.tif.aux.xml
	assert_output 'print_heights signed.tif' 'h * *'
}

@test "the geotransform is exact, and may have south up" {
	require_command gdal_translate
	write_grid raw.asc 0 0 1 '1 2' '3 4'
	gdal_translate -q -a_ullr 500000 20.00000002 500020 0 raw.asc oblong.tif
	assert_output 'dem2graph -Ar oblong.tif | grep ^georef' 'georef unknown 10 10.00000001 500000 0'
	gdal_translate -q -a_ullr 500000 100 500020 120 raw.asc flipped.tif
	assert_output "dem2graph -Ar flipped.tif | grep -E '^(georef|h) '" 'georef unknown 10 10 500000 100' 'h 3 4' 'h 1 2'
}

@test "colour images are rejected, and so are unknown height units where metres matter" {
	require_command gdal_create
	gdal_create -q -outsize 2 1 -bands 3 -co PHOTOMETRIC=RGB photo.tif
	assert_error 'dem2graph photo.tif' 'colour image'
	create_tiff depth.tif EPSG:32610 2 1 500000 0 10
	echo '<PAMDataset><PAMRasterBand band="1"><UnitType>fathom</UnitType></PAMRasterBand></PAMDataset>' >depth.tif.aux.xml
	assert_error 'dem2graph -m walk depth.tif' '-z m'
	assert_error 'dem2graph -Ar depth.tif | dem2graph -m walk' '-z m'
	assert_output 'dem2graph -m distance -z m depth.tif | dijkstra -q' 'route 0 1 10'
	assert_output 'dem2graph -m friction depth.tif | dijkstra -q' 'route 0 1 10'
}

@test "black is a wall in a TIFF of either polarity" {
	require_command gdal_translate
	require_command pnmtotiff
	for image in 'P1 3 1 0 1 0' 'P2 3 1 255 255 0 250'; do
		for polarity in -minisblack -miniswhite; do
			echo "$image" | pnmtotiff $polarity >maze.tif
			assert_output "mazeparse maze.tif | grep '^m '" 'm .#.'
		done
	done
}

@test "a ROS map takes YAML booleans, and any transparency is unknown space" {
	printf 'P7\nWIDTH 3\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nENDHDR\n\0\377\0\376\377\377' >map.pam
	for case in 'yes .##' 'On .##' 'no ##.' 'false ##.'; do
		printf 'image: map.pam\nnegate: %s\nfree_thresh: 0.25\n' "${case% *}" >map.yaml
		assert_output "mazeparse map.yaml | grep '^m '" "m ${case#* }"
	done
}

@test "a uniform scale factor is applied, and travels in the stream" {
	require_command gdaltransform
	create_tiff pole.tif EPSG:3413 2 1 0 0 1000
	dem2graph -Ar pole.tif >saved
	assert_output "PATH=/nowhere $BUILD/bin/dem2graph -m distance -r saved | dijkstra -q | cut -d. -f1" 'route 0 1 1031'
	assert_output 'dem2graph -m distance -u m -r pole.tif | dem2graph -m distance | dijkstra -q' 'route 0 1 1000'
	create_tiff far-east.tif EPSG:32610 2 1 1800000 0 1000
	assert_output 'dem2graph -m distance far-east.tif | dijkstra -q | cut -d. -f1' 'route 0 1 979'
	create_tiff france.tif EPSG:2154 2 1 700000 6600000 1000
	assert_output 'dem2graph -m distance france.tif | dijkstra -q' 'route 0 1 1000'
}

@test "a scale factor that varies with position or direction is rejected" {
	require_command gdaltransform
	create_tiff arctic.tif EPSG:3413 2 2 0 0 3000000
	create_tiff patterson.tif '+proj=patterson +datum=WGS84' 2 1 0 7000000 1000
	create_tiff feet.tif '+proj=sinu +datum=WGS84 +units=us-ft' 2 1 20000000 20000000 1000
	for name in arctic patterson feet; do
		assert_error "dem2graph -m distance -z m $name.tif" gdalwarp
		assert_error "dem2graph -Ar $name.tif | dem2graph -m distance -z m" gdalwarp
	done
}

@test "aligned ESRI grids in UTM need no GDAL, and otherwise the error names its package" {
	write_grid dem.asc 500000 4100000 10 '0 0'
	write_grid cover.asc 500000 4100000 10 '41 82'
	write_grid coarse.asc 500000 4100000 20 3
	cp "$ROOT/examples/data/hills.prj" dem.prj
	cp dem.prj cover.prj
	printf '41 3\n82 1\n' >classes
	echo '{"type": "Point", "coordinates": [0, 0]}' >point.geojson
	command="PATH=/nowhere $BUILD/bin/dem2graph -m distance"
	assert_output "$command -f cover.asc --classes classes dem.asc | dijkstra -q" 'route 0 1 20'
	assert_error "$command -f coarse.asc dem.asc" 'coarse.asc: .*package gdal'
	assert_error "$command -x point.geojson dem.asc" 'point.geojson: .*package gdal'
	assert_error "$command dem.asc | dijkstra -a | PATH=/nowhere $BUILD/bin/pathplot -o cost.tif" 'package gdal'
	cp "$SAMPLES/prj/feet.prj" dem.prj
	assert_error "$command dem.asc" 'package gdal'
}

@test "a class table has optional headers and barriers, and must be complete" {
	echo 41 82 11 >cover
	command='echo 0 0 0 | dem2graph -m distance -c 10 -f cover --classes classes'
	for table in '41 3\n82 1\n11 inf' 'NLCD,Drag\n41,3\n82,1\n11,inf' 'class;factor;code\nforest;3,0;41\ncrops;1;82\nwater;Inf;11'; do
		printf '%b\n' "$table" >classes
		assert_exit 1 "$command | dijkstra -qe -s 0 -t 1 -t 1,2 && $command | dijkstra -q -s 0 -t 1 -l 19" \
			'route 0 1 20' 'route 0 1 20' 'route 0 1 +inf'
		assert_error "$command | dijkstra -t 2" 'is a barrier'
	done
	printf '41 3\n82 1\n' >classes
	assert_error "$command" 'no factor for class 11.*1,3'
	printf '41 3\n41 1\n' >classes
	assert_error "$command" 'classes:2: class 41 is already on line 1'
	printf '41 0\n' >classes
	assert_error "$command" "classes:1: invalid factor '0'"
	printf '41 1\n' >classes
	assert_error 'echo 0 | dem2graph --classes classes' 'needs -f'
}

@test "rasters are aligned from another extent, resolution or CRS" {
	require_command gdalwarp
	create_tiff dem.tif EPSG:32610 6 1 500000 4100000 100
	write_grid cover.asc 499800 4099950 200 '9 1.1 3'
	gdal_translate -q -a_srs EPSG:32610 cover.asc cover.tif
	gdalwarp -q -t_srs EPSG:4326 -ts 200 60 -dstnodata -1 cover.tif degrees.tif
	gdal_translate -q -of AAIGrid degrees.tif degrees.asc
	for layer in cover.asc cover.tif degrees.tif degrees.asc; do
		assert_output "dem2graph -m distance -r -f $layer dem.tif | grep -E '^(barrier|cover)' | sed 's/1.10000002/1.1/g'" \
			'barrier ....##' 'cover 1.1 1.1 3 3 1 1'
		assert_output "dem2graph -m distance -r -x $layer dem.tif | grep ^barrier" 'barrier ####..'
		assert_exit 1 "dem2graph -m distance -r dem.tif | dijkstra -M -O $layer | cut -d, -f2- | sed 1d" \
			0,100,inf 100,0,inf inf,inf,inf
		assert_stderr "$layer: the area '9' contains no cell of the map"
	done
	gdal_translate -q -a_scale 2 cover.tif scaled.tif
	assert_output 'dem2graph -m distance -r -f scaled.tif dem.tif | dijkstra -q -s 2 -t 3' 'route 2 3 600'
}

@test "a layer must overlap the map, if only with nodata" {
	require_command gdalwarp
	create_tiff dem.tif EPSG:32610 2 1 500000 4100000 100
	create_tiff zone11.tif EPSG:32611 2 1 500000 4100000 100
	assert_error 'dem2graph -m distance -x zone11.tif dem.tif' 'zone11.tif: .*does not overlap'
	create_layer far.gpkg 'a:POINT (400000 4100000)'
	assert_error 'dem2graph -m distance -x far.gpkg dem.tif' 'far.gpkg: .*does not overlap'
	write_grid empty.asc 499000 4099000 3000 -9999
	assert_output 'dem2graph -m distance -x empty.asc dem.tif | dijkstra -q' 'route 0 1 100'
}

@test "a vector barrier blocks every cell that it touches, in each format" {
	require_command ogr2ogr
	create_tiff dem.tif EPSG:32610 4 4 500000 4100000 100
	create_layer river.gpkg 'a:LINESTRING (499990 4100020,500410 4100380)'
	ogr2ogr -t_srs EPSG:4326 river.geojson river.gpkg
	ogr2ogr -t_srs EPSG:3857 river.shp river.gpkg
	mv river.geojson ./-river
	for layer in river.gpkg river.shp -river; do
		assert_exit 1 "dem2graph -m distance --barriers=$layer dem.tif | dijkstra -q" 'route 0 15 +inf'
	done
	assert_error 'dem2graph -m distance -f river.gpkg dem.tif' 'takes a raster'
	assert_error 'echo 1 2 | dem2graph -x river.gpkg' 'georeferenced map'
	ogr2ogr -update -nln second river.gpkg river.shp
	assert_error 'dem2graph -m distance -x river.gpkg dem.tif' 'several layers'
}

@test "polygons are named areas, which may overlap, have holes or be smaller than a cell" {
	require_command ogr2ogr
	create_tiff dem.tif EPSG:32610 10 5 500000 4100000 10
	dem2graph -m distance -n 4 -r dem.tif >graph
	create_layer sites.gpkg "ring:POLYGON ($(print_ring 0 0 50 50),$(print_ring 10 10 40 40))" \
		'centre:POINT (500025 4100025)' "overlap:POLYGON ($(print_ring 40 0 60 10))" \
		"tiny:POLYGON ($(print_ring 91 1 92 2))" \
		"parts:MULTIPOLYGON (($(print_ring 20 30 30 40)),($(print_ring 80 0 90 10)))"
	assert_output 'dijkstra -M -O sites.gpkg graph' ,ring,centre,overlap,tiny,parts \
		ring,0,20,0,50,10 centre,20,0,40,90,10 overlap,0,40,0,40,30 tiny,50,90,40,0,10 parts,10,10,30,10,0
	create_layer off.gpkg "on:POLYGON ($(print_ring 0 0 10 10))" "off:POLYGON ($(print_ring 200 0 210 10))"
	assert_exit 1 'dijkstra -M -O off.gpkg graph' ,on,off on,0,inf off,inf,inf
	assert_stderr "off.gpkg:2: .*'off' contains no cell of the map"
	create_layer line.gpkg 'a:LINESTRING (500000 4100000,500010 4100010)'
	assert_error 'dijkstra -M -O line.gpkg graph' 'expected a point or a polygon'
}

@test "an area has the cells that gdal_rasterize gives it" {
	require_command gdal_rasterize
	create_tiff dem.tif EPSG:32610 40 30 500000 4100000 10
	create_layer star.gpkg "star:POLYGON (($(awk 'BEGIN { for (i = 0; i <= 22; i++) {
		radius = i % 2 ? 63.3 : 231.7; angle = i % 22 * 0.2856
		printf "%s%.3f %.3f", i ? "," : "", 500190 + radius * cos(angle), 4100140 + radius * sin(angle) } }')))"
	gdal_rasterize -q -burn 1 -te 500000 4100000 500400 4100300 -tr 10 10 star.gpkg star.tif
	dem2graph -m distance -r dem.tif >graph
	assert_same_output 'dijkstra -qa -O star.gpkg graph | grep ^d | cut -d" " -f3-' 'dijkstra -qa -O star.tif graph | grep ^d | cut -d" " -f3-'
}

@test "sites and queries in longitude and latitude are transformed to the map's CRS" {
	require_command gdaltransform
	create_tiff dem.tif EPSG:32610 20 1 499950 4099950 100
	dem2graph -m distance -r dem.tif >graph
	printf 'name,lon,lat\nwest,-123,37.04622\nbad,-123,137\neast,-122.98875,37.04622\n' >sites.csv
	assert_exit 1 'dijkstra -M -O sites.csv graph | sed -n 2p' west,0,inf,1000
	assert_stderr sites.csv:3:
	printf 'from_lon,from_lat,to_lon,to_lat\n-123,37.04622,-122.98875,37.04622\n' >queries.csv
	assert_output 'dijkstra -q -Q queries.csv graph' 'route 0 10 1000'
}

@test "a GeoTIFF has the values and georeferencing of the surface" {
	require_command gdal_translate
	dem2graph -m tobler -g 0.1 -r "$ROOT/examples/data/hills.asc" | dijkstra -a >surface
	pathplot -o cost.asc surface
	echo stale >cost.tif.aux.xml
	pathplot -o cost.tif surface
	[ ! -e cost.tif.aux.xml ]
	assert_same_output "dem2graph -Ar cost.tif | grep -E '^(georef|h) '" "dem2graph -Ar cost.asc | grep -E '^(georef|h) '"
	assert_output 'gdalsrsinfo -o epsg cost.tif | xargs' EPSG:32610
	assert_output 'pathplot -f tif surface | cmp - cost.tif'
}

@test "a new grid has no stale .prj, unless that belongs to a Shapefile" {
	echo 1 2 | dem2graph | dijkstra -a >surface
	echo stale | tee cost.prj >roads.prj
	touch roads.shp
	assert_output 'pathplot -o cost.asc surface'
	[ ! -e cost.prj ]
	assert_exit 0 'pathplot -o roads.asc surface && cat roads.prj' stale
	assert_stderr 'belongs to roads.shp'
}

@test "GPX is WGS 84, from a projected map or graph" {
	require_command gdaltransform
	create_tiff dem.tif EPSG:32610 2 1 499950 4099950 100
	first_point="pathplot -f gpx | grep -o 'lat=.*lon=\"[^\"]*\"' | sed -n 1p"
	assert_output "dem2graph -m walk dem.tif | dijkstra | $first_point" 'lat="37.04622248" lon="-123"'
	printf 'id,x,y\na,500000,4100000\nb,500100,4100000\n' >points.csv
	echo a b 1 | graphparse -p points.csv | sed "1a\\
projection $(cat "$ROOT/examples/data/hills.prj")" >graph
	assert_output "dijkstra -s a -t b graph | $first_point" 'lat="37.04622248" lon="-123"'
}

@test "a sidecar cannot make GDAL open another file" {
	require_command gdalwarp
	require_command timeout
	create_tiff dem.tif EPSG:32610 2 1 500000 0 10
	create_tiff layer.tif EPSG:32610 8 8 500000 0 3
	mkfifo blocking # Opening it would hang.
	for name in dem layer; do
		echo "<PAMDataset><Metadata domain=\"OVERVIEWS\"><MDI key=\"OVERVIEW_FILE\">$PWD/blocking</MDI></Metadata></PAMDataset>" >$name.tif.aux.xml
	done
	assert_output 'timeout 60 dem2graph -m distance -f layer.tif dem.tif | dijkstra -q' 'route 0 1 10'
	gdal_translate -q -of VRT layer.tif mask.vrt --config GDAL_PAM_ENABLED NO
	mv mask.vrt dem.tif.msk
	assert_error 'dem2graph -A dem.tif' 'dem.tif.msk, is not a TIFF'
}

@test "no input makes GDAL connect to a server" {
	require_command ogr2ogr
	require_command python3
	create_tiff dem.tif EPSG:32610 2 1 500000 0 10
	# Runs a command with the URL of a loopback listener, and prints whether it was contacted.
	cat >listen.py <<'END'
import select, socket, subprocess, sys
server = socket.create_server(("127.0.0.1", 0))
url = "http://127.0.0.1:%d/crs" % server.getsockname()[1]
child = subprocess.Popen(["sh", "-c", sys.argv[1], "sh", url], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
is_contacted = False
while child.poll() is None:
    if select.select([server], [], [], 0.1)[0]:
        server.accept()[0].close()
        is_contacted = True
print("contacted" if is_contacted else "silent")
END
	echo '{"type":"FeatureCollection","crs":{"type":"link","properties":{"href":"URL"}},"features":[]}' >template
	# shellcheck disable=SC2016 # listen.py supplies the argument
	prepare='sed "s|URL|$1|" template >link.geojson; export no_proxy=127.0.0.1'
	assert_output "python3 listen.py '$prepare; ogrinfo -al link.geojson'" contacted
	assert_output "python3 listen.py '$prepare; dem2graph -A -x link.geojson dem.tif'" silent
	echo '<PAMDataset><SRS>URL</SRS><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">/vsicurl/URL</MDI></Metadata></PAMDataset>' >template
	assert_output "python3 listen.py 'sed \"s|URL|\$1|g\" template >dem.tif.aux.xml; dem2graph -A dem.tif'" silent
}

@test "temporary files are removed after success and after failure" {
	require_command gdalwarp
	create_tiff dem.tif EPSG:32610 2 1 500000 4100000 100
	create_tiff far.tif EPSG:32611 2 1 500000 4100000 100
	create_layer point.shp 'a:POINT (500150 4100050)'
	echo '{"type": "Feature", "geom' >truncated.geojson
	mkdir temporary
	export TMPDIR=$PWD/temporary
	assert_output 'dem2graph -m distance -x point.shp dem.tif | dijkstra -a | pathplot -o cost.tif'
	assert_error 'dem2graph -m distance -f far.tif dem.tif' overlap
	assert_error 'dem2graph -m distance -x truncated.geojson dem.tif' 'truncated.geojson: ogrinfo failed'
	assert_output 'ls -A temporary'
}

@test "recipe: a wildlife corridor from a DEM, classes, rivers and habitats" {
	require_command ogr2ogr
	cp "$ROOT"/examples/data/hills.* .
	write_grid classes.asc 499000 4099000 3000 '41 82' '82 41'
	gdalwarp -q -s_srs EPSG:32610 -t_srs EPSG:4326 -ts 60 60 classes.asc cover.tif
	printf 'class,factor\n41,1\n82,4\n' >resistance.csv
	create_layer river.gpkg 'a:LINESTRING (502050 4099000,502050 4102500)'
	ogr2ogr -t_srs EPSG:4326 rivers.geojson river.gpkg
	create_layer west.gpkg "west:POLYGON ($(print_ring 0 0 500 500))"
	create_layer east.gpkg "east:POLYGON ($(print_ring 3600 0 4100 500))"
	assert_output 'dem2graph -m distance -f cover.tif --classes resistance.csv -x rivers.geojson -r hills.asc |
		dijkstra -a -O west.gpkg -D east.gpkg | pathplot -o corridor.tif'
	# The corridor passes the river's northern end, and the river itself has no data.
	assert_output 'gdallocationinfo -valonly -geoloc corridor.tif 502050 4101050' -9999
	printf '502050 4102650\n502050 4103250\n' | gdallocationinfo -valonly -geoloc corridor.tif >costs
	sort -c -n -u costs
}

@test "recipe: isochrone polygons and their areas" {
	require_command gdal_contour
	create_tiff flat.tif EPSG:32610 101 101 500000 4100000 10
	dem2graph -m distance -n 16 -r flat.tif | dijkstra -a -s 51,51 | pathplot -o cost.tif
	gdal_contour -q -p -amin low -amax high -i 200 cost.tif isochrones.gpkg
	# The areas of a disc and of a ring, relative to their exact values.
	assert_output "ogr2ogr -f CSV /vsistdout/ isochrones.gpkg -dialect OGRSQL -sql 'SELECT high, OGR_GEOM_AREA FROM contour' |
		awk -F, 'NR == 2 || NR == 3 { printf \"%d %.1f\\n\", \$1, \$2 / 3.14159 / (\$1 ^ 2 - (\$1 - 200) ^ 2) }'" '200 1.0' '400 1.0'
}

create_roads() {
	create_layer "$1" 'Mill Lane:LINESTRING (500000 4100000,500300 4100000)' \
		'High Street:LINESTRING (500300 4100000,500300 4100400)'
}

@test "a line layer in each format is a graph, weighted in metres" {
	require_command ogr2ogr
	for file in roads.gpkg roads.shp roads.geojson; do
		create_roads $file
		assert_output "dijkstra -q $file" 'route 1 3 700'
		assert_output "graphparse $file | dijkstra -q -s @500100,4100005 | cut -d ' ' -f 4" 600
	done
	assert_error 'graphparse <roads.geojson' 'by name'
	assert_error 'dem2graph roads.gpkg' 'vector layer'
	create_layer points.gpkg 'a:POINT (500000 4100000)'
	assert_error 'graphparse points.gpkg' 'points.gpkg:1:'
}

@test "a line layer keeps its CRS in exports, and is transformed unless it is true to scale" {
	require_command ogr2ogr
	create_roads roads.gpkg
	graphparse roads.gpkg | dijkstra >route
	assert_output "pathplot -f geojson route | grep -c 'UTM zone 10N'" 1
	assert_output "pathplot -f gpx route | grep -c 'lat=\"37.0462[0-9]*\" lon=\"-123\"'" 1
	for code in 3857 4267 4326 3995; do
		ogr2ogr -t_srs EPSG:$code $code.gpkg roads.gpkg
		assert_output "dijkstra -q -s @-123,37.04622 $code.gpkg 2>/dev/null |
			awk '{ print (\$4 > 697 && \$4 < 703) }'" 1
	done
}

@test "GeoJSON with projected coordinates and no CRS needs --coordinates plane" {
	require_command ogr2ogr
	echo '{"type":"LineString","coordinates":[[500000,0],[500030,40]]}' >roads.geojson
	assert_error 'graphparse roads.geojson' '-a_srs'
	assert_output 'graphparse --coordinates plane roads.geojson | dijkstra -q' 'route 1 2 50'
}

@test "vector sites are transformed to a graph's CRS, and keep their attributes" {
	require_command ogr2ogr
	create_roads utm.gpkg
	ogr2ogr -t_srs EPSG:4326 degrees.gpkg utm.gpkg
	printf 'name,people,x,y\n"Farm, old",7,500100,4100000\n' >homes.csv
	ogr2ogr -s_srs EPSG:32610 -t_srs EPSG:3857 -oo 'X_POSSIBLE_NAMES=x' -oo 'Y_POSSIBLE_NAMES=y' \
		-select name,people homes.gpkg homes.csv
	create_layer clinics.shp 'clinic:POINT (500300 4100400)'
	for roads in utm.gpkg degrees.gpkg; do
		dijkstra --join -O homes.gpkg -D clinics.shp $roads >joined.csv
		assert_output 'head -n 1 joined.csv' name,people,nearest,cost,status,length,snap_distance
		assert_output "grep -cE '^\"Farm, old\",7,clinic,(599|600)[.,].*ok' joined.csv" 1
	done
	assert_output 'pathflow -q -O homes.gpkg -D clinics.shp --demand people utm.gpkg | grep "^flow 2 3"' 'flow 2 3 7'
}

@test "queries in longitude and latitude are transformed to a graph's CRS, from standard input too" {
	require_command ogr2ogr
	create_roads roads.gpkg
	printf 'from_lon,from_lat,to_lon,to_lat\n-123.0001,37.04622,-122.9966,37.05\n' >queries.csv
	assert_output 'dijkstra -q -Q queries.csv roads.gpkg' 'route 1 3 700'
	assert_output 'dijkstra -q -Q - roads.gpkg <queries.csv' 'route 1 3 700'
}

@test "a global grid may have large cells centred on the antimeridian and the poles" {
	write_grid globe.asc -202.5 -112.5 45 '0 0 0 0 0 0 0 0'{,,,,}
	assert_output 'dem2graph -m distance -u earth -r globe.asc | dijkstra -q -s 3,1 -t 3,8 | cut -d . -f 1' 'route 16 23 5003778'
}

@test "a truncated Shapefile, and JSON that is not GeoJSON, are refused" {
	require_command ogr2ogr
	create_roads complete.shp
	cp complete.shx roads.shx
	head -c 200 complete.shp >roads.shp
	assert_error 'graphparse roads.shp' 'roads.shp: ogr2ogr failed'
	echo '{"directed": true, "nodes": []}' >graph.json
	assert_error 'graphparse graph.json' 'graph.json: ogrinfo failed'
}
