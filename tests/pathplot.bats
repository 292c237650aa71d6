#!/usr/bin/env bats
load helpers

# The route goes down the left side of a flat map, then along its bottom.
solve_corner_route() {
	awk 'BEGIN { for (r = 1; r <= 10; r++) { for (c = 1; c <= 10; c++) printf "%s ", (r < 10 && c > 1 ? "*" : 5); print "" } }' | dem2graph | dijkstra
}
export -f solve_corner_route

# Prints the text elements of an SVG that start with a lowercase letter, each followed by |.
list_svg_labels() {
	sed -n 's/<text.*">\([a-z].*\)<.text>/\1/p' | tr '\n' '|'
}

@test "terrain as shades and as numbers" {
	assert_output "printf '0 55 99 15\n0 0 0 0\n' | dem2graph | dijkstra | pathplot" '()++@@..' '()()()()' 'cost 4, 4 steps'
	assert_output "printf '0 50 99\n1 2 3\n' | dem2graph | dijkstra | pathplot -n" '() 50 99 ' '() () () ' 'cost 6, 3 steps'
	assert_output "echo 100 150 200 nan | pathplot" '  ++@@//'
	assert_output "echo 7 1200.4 nan | pathplot -n" '   7 1200   // '
}

@test "a maze, its wave and its route" {
	printf 'S.#\n#..\n##T\n' | mazeparse >maze
	assert_output 'leewave maze | pathplot' 'S 1 #' '# 2 3' '# # T'
	assert_output 'leewave maze | leetrace -g | pathplot' 'S * #' '# * *' '# # T' 'cost 4, 4 steps'
}

@test "no route and a negative cycle keep their statuses" {
	assert_exit 1 "pathplot $SAMPLES/stream/no-route.pp" '  //  ' 'No path found.'
	assert_exit 3 "pathplot $SAMPLES/stream/cycle.pp" '()()' '    ' 'negative cycle, 2 steps'
}

@test "a text profile" {
	assert_output "echo 0 7 | dem2graph -c 5 | dijkstra | pathplot -p -w 20 | sed -n '3p;10,11p'" '         7 |       #' '         0 |########' '            0 to 5 m'
	assert_error 'mazegen 5 | pathplot -p' 'maze has none'
}

@test "on a terminal: one screen, in colour, with both endpoints marked" {
	demgen -s 1 300 | dem2graph -r -n 16 | dijkstra >route
	export COLUMNS=60 LINES=20 TERM=xterm NO_COLOR='' COLORTERM=truecolor LC_ALL=C
	on_terminal 'pathplot route' >screen
	[ "$(wc -l <screen)" -le 19 ]
	[ "$(grep -c '48;2;224;24;45m' screen)" -ge 17 ]
	head -n 1 screen | grep -q 'mS '
	tail -n 2 screen | grep -q 'mT '
	for setting in NO_COLOR=1 TERM=dumb; do
		on_terminal "$setting pathplot route" >screen
		assert_output "tr -cd '\033' <screen; awk 'length > 60 || (!/\\(\\)|^S|T \$|^cost/) { print }' screen"
	done
}

@test "half blocks where the locale has them" {
	locale -a | grep -qi '^C.utf-\?8$' || skip "no C.UTF-8 locale"
	TERM=xterm NO_COLOR='' on_terminal 'demgen 300 | LC_ALL=C.UTF-8 pathplot' >screen
	grep -q '▀' screen
}

@test "an image never goes to a terminal, and neither do a stream's control bytes" {
	assert_exit 2 "on_terminal 'demgen 3 | pathplot -f png' | cut -c1-40" 'pathplot: cannot write an image to a ter'
	printf 'begin pathpipe 1\nnote \033[2J\na 0 1 1\nend\n' >stream
	assert_output "on_terminal 'dijkstra stream' | tr -cd '\033'"
}

@test "a PNG has the route at the expected pixels" {
	solve_corner_route | pathplot -w 540 -o route.png
	unpng <route.png >pixels
	# The map is 500 pixels a side, from (20, 48). Count the route's colour on and off its two segments.
	assert_output "awk 'NR == 1 { print \$1 } \$3 == \"e0182d\" && \$2 < 548 { x = \$1 - 45; y = \$2 - 523; if (x * x < 25) left++; else if (y * y < 25) bottom++; else outside++ } END { print (left > 1500), (bottom > 1500), outside + 0 }' pixels" 540 '1 1 0'
	assert_output "awk '\$1 >= 300 && \$1 < 308 && \$2 == 200 { print \$3 }' pixels | sort -u" a9a9b4 dcdce2
	[ "$(wc -c <route.png)" -lt 40000 ]
}

@test "Netpbm decodes the same pixels" {
	require_command pngtopnm
	demgen -s 1 65 | dem2graph | dijkstra | pathplot -p -w 200 -o route.png
	assert_same_output "unpng <route.png | awk 'NR > 1 { print \$3 }'" "pngtopnm route.png | tail -n +4 | od -An -v -tx1 | tr -d ' \n' | fold -w 6; echo"
}

@test "an SVG has the route as a line, and stays small" {
	assert_output "solve_corner_route | pathplot -w 540 -f svg | grep e0182d | sed -n '1s/.*points=//p'" '"45,73 45,523 495,523"/>'
	demgen -s 1 1500 | dem2graph -r | dijkstra | pathplot -o large.svg
	[ "$(wc -c <large.svg)" -lt 2000000 ]
}

@test "several routes, waves, surfaces and the station field each get their legend" {
	[[ $(pathplot -f svg "$SAMPLES/stream/routes.pp" | list_svg_labels) == *'start|end|cost '*'|cost '*'no data|barrier|' ]]
	[[ $(pathplot -f svg "$SAMPLES/stream/distances.pp" | list_svg_labels) == 'cost from the start|'* ]]
	[[ $(pathplot -f svg "$SAMPLES/stream/rooms-wave.pp" | list_svg_labels) == 'steps from the start|'* ]]
	[[ $(pathplot -f svg "$SAMPLES/stream/field-route.pp" | list_svg_labels) == *'c44|'*'blocked road|' ]]
}

@test "no document is lost" {
	demgen -s 1 -n 2 3 | dem2graph | dijkstra >two
	assert_output 'pathplot two | grep -c cost' 2
	assert_output 'pathplot -f geojson two | grep -c LineString' 2
	assert_output 'pathplot -f csv two | cut -d, -f1 | uniq' document 1 2
	assert_error 'pathplot -o one.png two' 'second document.*%d'
	assert_output 'pathplot -o map%d.svg two; pathplot -o map%d.csv two; ls map* | xargs; head -c 9 map2.csv' 'map1.csv map1.svg map2.csv map2.svg' document,
	[ ! -e one.png ]
}

@test "-o replaces its file only on success, through a link, and keeps its mode" {
	echo old >picture.txt
	chmod 640 picture.txt
	ln -s picture.txt link.txt
	assert_error "{ demgen 3; demgen 3 | sed '\$d'; } | pathplot -o link.txt" 'truncated'
	assert_error 'ulimit -f 1; demgen 99 | pathplot -o link.txt' 'cannot write'
	assert_output 'cat picture.txt; ls pic*' old picture.txt
	assert_output 'echo 99 | pathplot -o link.txt; cat picture.txt; find picture.txt -perm 640' @@ picture.txt
	assert_error 'demgen 3 | pathplot -o picture.jpg' "invalid format 'jpg'"
}

@test "input with no map" {
	assert_error 'mazegen 9 | leewave | leetrace | pathplot' 'leetrace -g'
	assert_error 'demgen 3 | dem2graph | dijkstra -q | pathplot' 'no map'
	assert_error "dijkstra $SAMPLES/dimacs/small.gr | pathplot" 'no map'
}

@test "text shows distances, as shades, digits or integers" {
	assert_output 'echo 1 2 4 9 | dem2graph | dijkstra -a -l 7 | pathplot' '..::@@  ' 'cost from the start: 0 to 7'
	assert_output 'echo 1 2 4 9 | dem2graph | dijkstra -a | pathplot -n' ' 0  2  7 33 '
	assert_output "printf '0 0\n0 0\n' | dem2graph -n 8 | dijkstra -a | pathplot -n" '   0    1 ' '   1 1.41 '
	assert_output 'echo S........... | mazeparse | dem2graph | dijkstra -a | pathplot' 'S 1 2 3 4 5 6 7 8 9 0 1'
	assert_output "echo S...........#. | mazeparse | leewave | pathplot -n | tr -s ' '" ' S 1 2 3 4 5 6 7 8 9 10 11 # .'
}

@test "catchments and counts in text" {
	printf 'name,vertex\nMill,0\nFord,4\n' >sites.csv
	assert_output 'echo 0 0 0 9 9 | dem2graph | dijkstra -a -D sites.csv | pathplot -k nearest' 1111112222 '1 Mill' '2 Ford'
	assert_output 'echo S....S | mazeparse | leewave | pathplot -k nearest' 'S 1 1 2 2 S'
	assert_output 'echo 0 0 0 0 | dem2graph | dijkstra -t 1,2 -t 1,3 | pathplot -k count' '222211  ' '2 routes'
	assert_error 'demgen 3 | dem2graph | dijkstra | pathplot -k nearest' 'dijkstra -a'
	assert_error 'demgen 3 | dem2graph | dijkstra -a | pathplot -k count' 'needs routes'
	assert_error 'pathplot -k far' 'cost, nearest or count'
}

@test "under -e, sites are labelled by name and a missing route is not a failure" {
	printf 'name,vertex\nMill,0\nFord,0\nIsle,2\n' >sites.csv
	assert_output "echo 0 nan 0 | dem2graph | dijkstra -e -O sites.csv | pathplot | grep 'from Ford'" \
		'from Ford to Mill: cost 0, 0 steps' 'from Ford to Ford: cost 0, 0 steps' 'from Ford to Isle: No path found.'
}

@test "a smoothed path and a knight's move are drawn and counted without gaps" {
	printf 'S....\n.....\n....T\n' | mazeparse | leewave | leetrace -g | pathsmooth >smooth
	assert_output 'pathplot smooth | head -n 3' 'S . . . .' '. * * . .' '. . . * T'
	assert_output 'pathplot -k count -f asc smooth | tail -n 3' '1 0 0 0 0' '0 1 1 0 0' '0 0 0 1 1'
	assert_output "pathplot -f csv smooth | cut -d, -f6,7,9" x,y,distance 0.5,2.5,0 4.5,0.5,4.472136
	assert_output "printf '0 0 0\n0 0 0\n' | dem2graph -n 16 | dijkstra | pathplot -k count -f asc | tail -n 2" '1 0 0' '0 1 1'
}

@test "-z crops to the results, and keeps the georeferencing" {
	demgen -s 1 60 | dem2graph >graph
	dijkstra -s 30,30 -t 31,31 graph >route
	assert_same_output 'pathplot -z route | head -n 6' "pathplot route | sed -n 28,33p | cut -c55-66"
	assert_output 'dijkstra -a -s 30,20 -l 0 graph | pathplot -z -f asc | xargs' 'ncols 1 nrows 1 xllcorner 19 yllcorner 30 cellsize 1 NODATA_value -9999 0'
}

@test "titles use readable units, but no unit for edited weights" {
	get_title() { pathplot -f svg | sed -n 's/<text.*">\(.*\)<.text>/\1/p' | sed -n 1p; }
	echo 0 0 600 | dem2graph -m walk -c 3000 >graph
	[ "$(dijkstra graph | get_title)" = '2 h 12 min, 6 km, 600 m up' ]
	[ "$(awk '$1 == "a" { $4 *= 2 } 1' graph | dijkstra | get_title)" = 'cost 15840, 6 km, 600 m up' ]
	[ "$(echo 0 0 | dem2graph -m walk -c 100 | dijkstra -a | get_title)" = 'Time from the start, up to 1 min 12 s' ]
	[ "$(echo S..T | mazeparse | leewave -l 2 | leetrace -g | get_title)" = 'The wave after 2 steps' ]
}

@test "contours are labelled, friction has classes, and many routes are traffic" {
	demgen -s 1 -z 1 99 | dem2graph -m walk -c 100 -r >graph
	assert_output "dijkstra -a graph | pathplot -f svg | grep -c 'paint-order.*>1 h 30 min<'" 1
	assert_output "echo 1 4 8 100 | dem2graph -m friction -c 1 | pathplot -f svg | grep -cE '>(friction|1|4|8|100)<'" 5
	printf '%s\n' 1,1 9,9 50,3 70,80 >sites
	[[ $(dijkstra -e -O sites graph | pathplot -f svg | list_svg_labels) == 'number of routes|'* ]]
}

@test "an area is tinted uniformly, with no markers" {
	awk 'BEGIN { for (r = 0; r < 50; r++) { for (c = 0; c < 50; c++) printf "%d ", (c < 25); print "" } }' >west
	sed 's/0/1/g' west | dem2graph | dijkstra -O west -t 1,50 | pathplot -w 540 -o area.png
	assert_output "unpng <area.png | awk '\$1 == 40 && \$2 > 50 && \$2 < 540 { print \$3 }' | uniq | wc -l | xargs" 1
	assert_output "unpng <area.png | awk '\$2 == 300 && (\$1 == 40 || \$1 == 400) { print \$3 }' | uniq | wc -l | xargs" 2
}

@test "a small image has its numbers in flat cells" {
	assert_output "echo S........... | mazeparse | leewave | pathplot -f svg | grep -c '>11<'" 1
	echo 1 2 4 | dem2graph | dijkstra -a | pathplot -w 340 -o cells.png
	assert_output "unpng <cells.png | awk '\$2 == 120 && \$1 > 16 && \$1 < 115 { print \$3 }' | uniq" fbf0a0
	assert_error 'demgen 200 | pathplot -n -o many.png' 'widen the image with -w'
	assert_output 'demgen 60 | pathplot -n -w 1500 -o many.png'
}

@test "an animation spreads on one scale, and starts and ends as the still picture" {
	mazegen -s 1 21 | leewave | leetrace -g >route
	pathplot -w 200 -o still.png route
	pathplot -A -w 200 -o animated.png route
	unpng <still.png >still
	assert_same_output 'unpng <animated.png' 'cat still'
	assert_same_output 'unpng 999 <animated.png' 'cat still'
	# With each frame, fewer pixels differ from the finished picture.
	for frame in 1 10 20 30; do unpng "$frame" <animated.png | paste - still | awk 'NR > 1 && $3 != $6' | wc -l; done >difference_counts
	assert_same_output 'cat difference_counts' 'sort -rnu difference_counts'
	assert_error 'pathplot -A -o animated.svg route' 'animated PNG'
	assert_error 'demgen 3 | pathplot -A -o animated.png' 'needs a wave'
}

@test "a route across the antimeridian leaves at one side and re-enters at the other" {
	printf 'ncols 8\nnrows 1\nxllcorner -180\nyllcorner -22.5\ncellsize 45\n0 0 0 0 0 0 0 0\n' |
		dem2graph -m distance -u earth | dijkstra -s 1,2 -t 1,7 >route
	assert_output "pathplot -w 840 -f svg route | grep e0182d | sed -n '1,2s/.*points=//p' | sed 's/,[0-9.]*//g'" '"170 70 20"/>' '"820 770 670"/>'
	assert_output 'pathplot -k count -f asc route | tail -n 1' '1 1 0 0 0 0 1 1'
}

@test "streets: the route is red, and each catchment has its own colour" {
	dijkstra -s West -t East "$SAMPLES/pathplot/streets.pp" | pathplot -w 300 -o route.png
	assert_output "unpng <route.png | grep -c e0182d | awk '{ print (\$1 > 200) }'" 1
	assert_output "dijkstra -a -s West -s East $SAMPLES/pathplot/streets.pp | pathplot -k nearest -f svg | grep -o 'path stroke=.#......' | sort -u | cut -d'#' -f2" 3f8fd2 aeb2ba e8912d # aeb2ba is the street beneath.
	assert_error "pathplot $SAMPLES/pathplot/streets.pp" 'use -o FILE.png'
}

@test "streets across 180 degrees are drawn in one piece" {
	print_network() { printf 'begin pathpipe 1\ncoordinates degrees\npoint 1 %s 0\npoint 2 %s 1\npoint 3 %s 0\na 1 2 1\na 2 3 1\nend\n' "$@"; }
	print_network 179 -179.5 -179 >across
	print_network 9 10.5 11 >plain
	assert_same_output 'pathplot -f svg across' 'pathplot -f svg plain'
}

@test "a large image needs little memory" {
	require_plain_build
	assert_output 'ulimit -v 60000; mazegen -s 1 99 | pathplot -j 1 -w 5000 -o large.png'
}

@test "parallel and opposite arcs are one edge, and traffic counts both directions" {
	printf 'begin pathpipe 1\npoint 1 0 0\npoint 2 9 0\npoint 3 9 9\na 1 2 1\na 2 3 1\na 2 1 1\na 1 2 5\na 3 2 1\nend\n' >graph
	assert_output "pathplot -f svg graph | grep '<path' | tr -cd M; echo" MM
	# Four routes use edge 2-3 and two use edge 1-2, so the vertical edge is drawn last and wider.
	printf '%s\n' '3 2' '2 3' '1 3' '3 1' >queries
	dijkstra -k -Q queries graph >routes
	assert_output "pathplot -k count -f svg routes | grep '<path' | cut -d'\"' -f4 | tail -n 2" 3.45 4.38
}

@test "text shades flows, including those below 1" {
	assert_output "printf '0 0\n0 0\n' | dem2graph > graph; echo 0 3 > pairs; pathflow -Q pairs graph | pathplot" \
		'  ..' '..@@' 'flow: 0.5 to 1' 'Flows on 4 arcs'
}

@test "text shows flows in a maze as tenths of their range" {
	assert_output "mazeparse $ROOT/examples/data/maze.txt | dem2graph | pathflow | pathplot | sed -n '9p; 13p'" \
		'# 0 1 2 7 7 9 7 7 # 1 #' 'flow: 61 to 2399'
}

@test "a long move adds its flow to the cell that it crosses" {
	printf '0 0 0\n0 0 0\n' | dem2graph -n 16 -m distance >graph
	assert_output 'echo 0 5 > pairs; pathflow -Q pairs graph | pathplot -f asc | tail -n 2' '0 0 0' '0 1 1'
}

@test "sparse flows on terrain are lines, wider for more flow, and dense flows are a surface" {
	awk 'BEGIN { for (i = 1; i <= 10000; i++) printf "0%s", i % 100 ? " " : "\n" }' | dem2graph -r >graph
	printf '%s\n' from,to,trips 0,9,1 800,809,4 >trips.csv
	assert_output "pathflow -Q trips.csv --demand trips graph | pathplot -f svg | grep '<path stroke' | cut -d'\"' -f4" 2.95 5.20
	assert_exit 1 "pathflow --sample 9 graph | pathplot -f svg | grep -c '<path stroke'" 0
}

@test "the cost profile is linear along a long move and along an edge with geometry" {
	printf '0 0 0\n0 0 0\n' | dem2graph -n 16 -m distance | dijkstra >route
	assert_output "pathplot --cost-profile -w 26 route | sed -n 's/.*|//p' | tr -d ' ' | awk '{ print length }' | xargs" '1 3 5 7 9 11 13 14'
	osm2graph "$ROOT/examples/data/town.opl" | dijkstra -s 1 -t 5 >route
	# The curve's first, middle and last points are collinear.
	assert_output "pathplot --cost-profile -f svg route | grep e0182d | tail -n 1 | sed 's/.*points=.//' |
		awk -F'[ ,\"]' '{ count = int(NF / 4) * 2; print (\$2 + \$(2 * count) - 2 * \$count) ^ 2 < 4 }'" 1
}

@test "stops are marked, and the legend names them" {
	assert_output "demgen 9 | dem2graph | dijkstra -v 2,7 | pathplot -f svg | grep -c '>stop<'" 1
}

@test "an isochrone on streets is titled with its limit, unless every street is reached" {
	osm2graph "$ROOT/examples/data/town.opl" >town
	assert_output "dijkstra -a -s 1 -l 50 town | pathplot -f svg | grep -o 'up to [^<]*' | sort -u" 'up to 50 s'
	assert_exit 1 "dijkstra -a -s 1 -l 3600 town | pathplot -f svg | grep -c 'up to 1 h'" 0
}

@test "a small result on a large street map is cropped" {
	osm2graph -p foot "$ROOT/examples/data/town.opl" >town
	dijkstra -a -s @-30,45 -l 40 town >small
	dijkstra -a -s @-30,45 -l 600 town >large
	assert_same_output 'pathplot -z -f svg small' 'pathplot -f svg small'
	[ "$(pathplot -z -f svg large)" != "$(pathplot -f svg large)" ]
}
