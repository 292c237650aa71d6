#!/usr/bin/env bats
# The files that dem2graph reads: their formats, their units, and the programs that decode them.
load helpers

read_heights() { dem2graph -Ar "$@" | grep -E '^(georef|h) '; }
export -f read_heights

# Two cells side by side: pair WEST SOUTH SIZE VALUES
write_two_cells() { printf 'ncols 2\nnrows 1\nxllcorner %s\nyllcorner %s\ncellsize %s\n%b\n' "$@"; }

@test "ESRI and GRASS headers" {
	assert_output "read_heights $SAMPLES/ascii_grid/gdal.asc" 'georef mars 0.5 0.25 10 45.125' 'h 1.5 * 3.29999995' 'h 2 * 4'
	assert_output "read_heights $SAMPLES/ascii_grid/grass.txt | cut -c1-18" 'georef earth 0.000' 'h 10 11 12' 'h 10.5 * 13' 'h 11 * 14' 'h 11.5 12.5 15'
	assert_same_output "read_heights $SAMPLES/ascii_grid/hill.asc" "grep -v NODATA $SAMPLES/ascii_grid/hill.asc | read_heights"
	assert_same_output "read_heights $SAMPLES/ascii_grid/hill.asc" "{ echo 'A hill'; tr 'a-z.' 'A-Z,' <$SAMPLES/ascii_grid/hill.asc; } | read_heights"
	assert_same_output "read_heights $SAMPLES/ascii_grid/hill.asc" "awk 'NR > 6 { gsub(/ /, \"\\n\") } 1' $SAMPLES/ascii_grid/hill.asc | read_heights"
}

@test "matrices with titles, headers, row names and decimal commas" {
	assert_output "read_heights $SAMPLES/matrix/european.csv" 'h 1.5 2.25' 'h 3 *'
	assert_output "printf ',0,1\n0,5,6\n1,7,8\n' | read_heights" 'h 5 6' 'h 7 8'
	assert_output "printf 'Survey of 2026\n\n1e1\t2,5\t\n3\t4\t\n' | read_heights" 'h 10 2.5' 'h 3 4'
	assert_output "printf '\"A title\non two lines\"\n1,2\n3,4' | read_heights" 'h 1 2' 'h 3 4'
	assert_error "printf 'A\nB \"x\ny\" ' | dem2graph" 'has no map'
	assert_error "printf '0,1,2,3\n510,511,512,513\n' | dem2graph" ':1: .*if it is a header'
	assert_error "printf '1,234\t5\n' | dem2graph" 'ambiguous'
	assert_error "printf 'a,b\n#DIV/0!,2\n3,4\n' | dem2graph" ':2: '
	assert_error "printf 'about 1 2\n3 4\n' | dem2graph" ':1: .*title or a damaged row'
	assert_error "printf 'x 2\n3 4\n' | dem2graph" ':1: .*title or a damaged row'
	assert_error "printf 'x NA NA\n3 4 5\n' | dem2graph" ':1: .*title or a damaged row'
	assert_output "printf ',0,1,,\n0,5,6,,\n1,7,8,,\n' | read_heights" 'h 5 6' 'h 7 8'
}

@test "an ESRI grid that a spreadsheet saved is not read as a matrix under a title" {
	printf '%s\n' '"ncols",2' nrows,1 xllcorner,0 yllcorner,0 cellsize,10 NODATA_value,-1 5,-1 >grid
	assert_error 'dem2graph grid' "grid:1: .*tr ',\"' ' '"
	assert_output "tr ',\"' ' ' <grid | read_heights" 'georef unknown 10 10 0 0' 'h 5 *'
}

@test "PGM and SRTM tiles" {
	assert_output "read_heights $SAMPLES/netpbm/deep.pgm" 'h 300 302' 'h 900 302'
	assert_output "read_heights $SAMPLES/netpbm/clear.pam" 'h 254 *'
	assert_output "printf 'P5 2 1 255# made by hand\nAB' | read_heights" 'h 65 66'
	assert_output "printf 'P3 2 1 9 4 4 4 7 7 7\n' | read_heights" 'h 4 7'
	assert_error "printf 'P3 1 1 9 4 5 4\n' | dem2graph" 'in colour'
	{ printf '\037\213\010\0\200\0\377\366' && head -c $((1201 * 1201 * 2 - 8)) /dev/zero; } >S01E036.hgt
	assert_output "read_heights S01E036.hgt | sed -n 2p | cut -c1-19" 'h 8075 2048 * -10 0'
	assert_output "dem2graph -Ar S01E036.hgt | dijkstra -q -s @36.5,-0.5 -t @36.5,-0.5" 'route 721200 721200 0'
	cp S01E036.hgt tile.hgt
	assert_error 'dem2graph tile.hgt' 'georeferenced by its file name'
	head -c 2097152 tile.hgt >N00E000.hgt
	assert_error 'dem2graph N00E000.hgt' 'truncated'
	head -c $((1801 * 3601 * 2)) /dev/zero >N60E010.hgt
	assert_output 'dem2graph -Ar N60E010.hgt | grep ^terrain' 'terrain 3601 1801'
}

@test "errors in grids and layers give their location" {
	hill=$SAMPLES/ascii_grid/hill.asc
	assert_error "sed '\$d' $hill | dem2graph" 'ends in row 4, with 15 of its 20'
	assert_error "{ cat $hill; echo 1; } | dem2graph" ':11: .*complete'
	assert_error "sed 's/19.25/high/' $hill | dem2graph" ":8: value 3, 'high'"
	assert_error "grep -v cellsize $hill | dem2graph" cellsize
	assert_error "printf '1,2,3\n4,,6\n' | dem2graph" ':2: value 2 is missing'
	assert_error "printf '1 2 3\n4 5\n' | dem2graph" ':2: this row has 2 values'
	assert_error "echo 1 -2 | dem2graph -m friction -c 1" 'cell 1,2 is -2'
	assert_error "dem2graph -A -x $SAMPLES/matrix/five.txt $hill" 'five.txt: .*must match'
	echo 1 0 >cover
	assert_error 'echo 1 2 | dem2graph -f cover' 'cover: cell 1,2 is 0'
	assert_error "printf 'MM\0*' | dem2graph" gdal_translate
	assert_error "printf '\037\213\010' | dem2graph" 'gzip -dc'
}

@test "no data as GDAL and others write it" {
	for case in 'NODATA_value -3.40282e+38\n-3.4028234663852886e+38' 'NODATA_value -2.14748e+09\n-2147483648' null inf -Inf '-1.#IND' 'NODATA_value null\nnull'; do
		write_two_cells 0 0 5 "$case 7" >one
		assert_output 'read_heights one | tail -n 1' 'h * 7'
		{ write_two_cells 0 0 5 "$case 7" | sed 's/nrows 1/nrows 2/' && echo "${case##*\\n} 8"; } >two
		assert_output 'read_heights two | tail -n 1' 'h * 8'
	done
	assert_output "printf 'null 1\n2 3\n\032' | read_heights" 'h * 1' 'h 2 3'
	write_two_cells 0 0 5 '1 2\r\n\032\r' >dos
	assert_output 'read_heights dos | tail -n 1' 'h 1 2'
}

@test "floats printed in full are rounded to what they mean, however they arrive" {
	assert_output "echo 72.3000030517578125 1234.56787109375 | read_heights" 'h 72.3 1234.56787'
	assert_output "echo 0.00123456789012345 0.002 | read_heights" 'h 0.00123456789 0.002'
	assert_output "echo 1234.567891234 1 | read_heights" 'h 1234.567891234 1'
	assert_output "echo 0.0010000000474974513054 1000.5 | dem2graph -m friction -c 1 -r | grep '^h '" 'h 0.001 1000.5'
	awk 'BEGIN { for (r = 0; r < 400; r++) { for (c = 0; c < 400; c++) printf "%.20g ", r * r / 7 + c / 3e4; print "" } }' >long
	assert_same_output 'read_heights -j 4 long' 'cat long | read_heights -j 1'
	assert_output "read_heights long | sed -n 2p | cut -d' ' -f2,3" '0.14286 0.14289'
}

@test "a file that only resembles a raster is rejected with a working conversion" {
	printf '1163\n1381\n' >packed
	assert_error 'dem2graph packed' "sed '"
	assert_output "$(sed 's/.*through //; s/\. If.*//' err) packed | read_heights" 'h 1 1 6 3' 'h 1 3 8 1'
	assert_output "printf '1163.0\n1381\n' | read_heights" 'h 1163' 'h 1381'
	assert_error "printf '0 1 2 3\n1 0 4 inf\n2 4 0 6\n3 5 6 0\n' | dem2graph" 'distances.*floyd'
	assert_error "printf 'x,y,z\n1,7,3\n9,2,4\n3,3,3\n5,1,1\n' | dem2graph" gdal_grid
	assert_error "printf '\0\0\200?\0\0\0@' | dem2graph" 'expected UTF-8 text'
	assert_error "printf '1\0 \0002\0\n\0' | dem2graph" 'expected UTF-8'
	printf '100 210 1\n110 210 2\n100 200 3\n110 200 4\n' >points.xyz
	assert_error 'dem2graph points.xyz' 'gdal_translate FILE new.tif'
	require_command gdal_translate
	gdal_translate -q points.xyz new.tif
	assert_output 'read_heights new.tif' 'georef unknown 10 10 95 195' 'h 1 2' 'h 3 4'
}

@test "an XYZ list is rejected in any row order" {
	awk 'BEGIN { srand(1); for (i = 0; i < 1200; i++) print rand(), 500 + i % 40 * 10, 900 + int(i / 40) * 10, i % 7 }' |
		sort | cut -d' ' -f2- >shuffled
	for row_count in 16 100 1200; do
		assert_error "sed -n 1,${row_count}p shuffled | dem2graph -A" 'x, y and z'
	done
	assert_error "printf '1 7 3\n2 8 4\n2 7 3\n1 8 1\n' | dem2graph" 'x, y and z'
	assert_error "printf 'id,Lat (deg),stop_lon,z\n1,7,3,5\n2,2,4,5\n' | dem2graph" 'x, y and z'
	assert_output "printf '1 7 3\n2 8 4\n3 9 3\n4 8 1\n' | read_heights | tail -n 1" 'h 4 8 1'
	require_command gdal_translate
	sort -k2,2n -k1,1n shuffled >sorted.xyz
	gdal_translate -q sorted.xyz new.tif
	assert_output 'dem2graph -Ar new.tif | grep ^terrain' 'terrain 30 40'
}

@test "a projection gives the units of cells and heights, and travels in the stream" {
	require_command gdaltransform
	write_two_cells 6000000 2000000 100 '0 10' >map.asc
	cp "$SAMPLES/prj/feet.prj" map.prj
	for rule in '' -r; do
		assert_close "dem2graph -m distance $rule map.asc | dijkstra -q -t @6000150,2000050" 32.078562
	done
	assert_same_output 'dem2graph -Ar map.asc' 'cat map.asc map.prj | dem2graph -Ar'
	assert_close 'dem2graph -Ar map.asc | dem2graph -m distance -r | dijkstra -q' 32.078562
	assert_close 'dem2graph -m distance -u m -z m -r map.asc | dijkstra -q -t @6000150,2000050' 100.498756
	sed 's/,VERTCS.*//' "$SAMPLES/prj/feet.prj" >map.prj
	assert_error 'dem2graph -m distance map.asc' '-z ft or -z m'
	assert_close 'dem2graph -m distance -z ft map.asc | dijkstra -q' 30.632082
	assert_close 'dem2graph -m friction map.asc | dijkstra -q' 152.400305
	rm map.prj
	assert_close 'dem2graph -m distance -u ft -z ft -r map.asc | dijkstra -q -t @6000150,2000050' 30.632021
	cp "$SAMPLES/prj/arcinfo.prj" map.PRJ
	assert_close 'dem2graph -m distance -r map.asc | dijkstra -q' 100.046441
	assert_exit 1 'dem2graph -A -g 0.03 map.asc | dijkstra -q' 'route 0 1 +inf'
	assert_output 'dem2graph -A -g 0.031 map.asc | dijkstra -q' 'route 0 1 101'
}

@test "grads, Mercator and equirectangular maps are measured on the ground" {
	write_two_cells 0 66.66616667 0.001 '0 0' >grads.asc
	cp "$SAMPLES/prj/grads.prj" .
	assert_close 'dem2graph -m distance -r grads.asc | dijkstra -q' 50.094652
	# This y is 60 degrees north on a sphere.
	write_two_cells 0 8399237.89 1000 '0 0' >map.asc
	cp "$SAMPLES/prj/mercator_wkt2.prj" map.prj
	assert_close 'dem2graph -m distance -r map.asc | dijkstra -q' 500
	write_wkt() { echo "PROJCS[\"x\",GEOGCS[\"y\",SPHEROID[\"z\",3396190,0]],PROJECTION[\"$1\"],PARAMETER[\"Standard_Parallel_1\",$2],UNIT[\"Meter\",1]]" >map.prj; }
	write_two_cells 0 3555981.85 1000 '0 0' >map.asc
	write_wkt Equidistant_Cylindrical 0
	assert_close 'dem2graph -m distance -r map.asc | dijkstra -q' 500
	write_wkt Equirectangular 60
	assert_close 'dem2graph -m distance map.asc | dijkstra -q' 1000
	write_wkt Robinson 0
	assert_error 'dem2graph -m distance map.asc' gdalwarp
	assert_output 'dem2graph -m distance -u m -r map.asc | dijkstra -q' 'route 0 1 1000'
}

@test "a world file places an image" {
	cp "$SAMPLES/netpbm/deep.pgm" tile.pgm
	cp "$SAMPLES/world_file/tile.wld" .
	assert_output 'read_heights tile.pgm | head -n 1' 'georef unknown 10 10 500000 4100000'
	sed '2s/0/3/' "$SAMPLES/world_file/tile.wld" >tile.wld
	assert_error 'dem2graph -A tile.pgm' 'north up'
}

@test "gzip files by name, for every kind of input" {
	require_command gzip
	gzip -c "$SAMPLES/ascii_grid/hill.asc" >"-a \$b.asc.gz"
	cp -- "$SAMPLES/prj/arcinfo.prj" "-a \$b.prj"
	assert_output "dem2graph -Ar -- -a*.gz | grep ^vertical" 'vertical 0.3048'
	echo 0 1 0 | gzip >mask.gz
	echo 0 2 | gzip >queries.gz
	echo 1 1 1 | dem2graph | gzip >graph.gz
	assert_exit 1 'echo 1 1 1 | dem2graph -x mask.gz | dijkstra -q' 'route 0 2 +inf'
	assert_output 'dijkstra -q -Q queries.gz graph.gz' 'route 0 2 2'
	head -c $(($(wc -c <mask.gz) - 4)) mask.gz >cut.gz
	assert_error 'dem2graph cut.gz' 'cut.gz: gzip failed'
	assert_error "PATH=/nowhere $BUILD/bin/dem2graph mask.gz" 'package gzip'
}

@test "a PNG by name, with its depth and its holes" {
	require_command pngtopam
	require_command pamtopng
	printf 'P2 2 1 65535 300 40000\n' | pamtopng >deep.png
	assert_output 'read_heights deep.png' 'h 300 40000'
	pamtopng "$SAMPLES/netpbm/clear.pam" >clear.png
	assert_output 'read_heights clear.png' 'h 254 *'
	head -c 50 deep.png >cut.png
	assert_error 'dem2graph -A cut.png' 'pngtopam failed'
	assert_error 'cat deep.png | dem2graph' 'pngtopam -alphapam'
}

@test "a GeoTIFF by name: its first band, scale and projection" {
	require_command gdal_translate
	hill=$SAMPLES/ascii_grid/hill.asc
	gdal_translate -q -a_srs EPSG:32611 -b 1 -b 1 -co COMPRESS=DEFLATE "$hill" hill.tif
	mv -- hill.tif "-of; \$x.tif"
	assert_same_output "dem2graph -m walk -- -of*.tif | dijkstra -q" "dem2graph -m walk $hill | dijkstra -q"
	write_two_cells 500000 0 10 '3 123' >raw
	gdal_translate -q -a_scale 0.1 -a_offset 100 raw scaled.tif
	assert_output 'read_heights scaled.tif | tail -n 1' 'h 100.3 112.3'
	gdal_translate -q -ot Byte -a_nodata 123 raw bytes.tif
	assert_output 'read_heights bytes.tif | tail -n 1' 'h 3 *'
	write_two_cells 500000 0 10 '0 7' >raw
	gdal_translate -q -ot Byte -a_nodata 123 raw bytes.tif
	LC_ALL=C sed 's/123/-99/' bytes.tif >impossible.tif
	assert_output 'read_heights impossible.tif | tail -n 1' 'h 0 7'
	head -c $(($(wc -c <scaled.tif) - 3)) scaled.tif >cut.tif
	assert_error 'dem2graph -A cut.tif' 'cut.tif: gdal_translate failed'
	assert_error "PATH=/nowhere $BUILD/bin/dem2graph scaled.tif" 'package gdal'
}

@test "a TIFF with no georeferencing keeps its orientation, and a rotated one is refused" {
	require_command gdal_translate
	gdal_translate -q "$SAMPLES/netpbm/deep.pgm" plain.tif
	assert_output 'read_heights plain.tif' 'h 300 302' 'h 900 302'
	printf '8\n6\n6\n-8\n100\n100\n' >plain.tfw
	gdal_translate -q plain.tif turned.tif
	assert_error 'dem2graph -A turned.tif' 'turned.*gdalwarp'
}

@test "GDAL is given a plain path, and opens nothing else" {
	require_command gdal_translate
	mkdir vsizip
	write_two_cells 500000 0 10 '3 4' >raw
	gdal_translate -q raw vsizip/a.tif
	cp vsizip/a.tif GTIFF_DIR:1:a.tif
	# To open either of these would be to wait for ever.
	mkfifo vsizip/a.tif.ovr vsizip/a.tif.msk
	require_command timeout
	for name in vsizip/a.tif "$PWD/vsizip/a.tif" GTIFF_DIR:1:a.tif; do
		assert_output "timeout 20 dem2graph -Ar '$name' | grep '^h '" 'h 3 4'
	done
}
