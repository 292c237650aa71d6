#!/usr/bin/env bats
load helpers

list_cells() { grep '^m ' | cut -c3- | xargs; }
export -f list_cells

@test "packed, spaced and starred mazes are the same maze" {
	assert_output "printf 'S.#\n#.T\n' | mazeparse" 'begin pathpipe 1' 'm ..#' 'm #..' 'source 0' 'target 5' end
	assert_same_output "printf 'S.#\n#.T\n' | mazeparse" "printf 's . *\n* . e\n' | mazeparse"
	assert_same_output "printf 'S.#\n#.T\n' | mazeparse" "printf 'S #\n# g\n' | mazeparse"
}

@test "line ends, a byte order mark, empty lines and trailing blanks change nothing" {
	for sample in maze_text/twelve.txt maze_text/packed.txt maze_text/blanks.txt maze_drawn/mouse.txt maze_matrix/cells.csv moving_ai/yard.map; do
		assert_same_output "mazeparse $SAMPLES/$sample" "{ printf '\357\273\277\r\n'; awk '{ printf \"%s \r\n\r\n\", \$0 }' $SAMPLES/$sample; } | mazeparse"
		assert_same_output "mazeparse $SAMPLES/$sample" "tr '\n' '\r' <$SAMPLES/$sample | mazeparse"
	done
}

@test "where blanks are open, rows may be short, and a column of blanks is kept" {
	assert_output "printf '#S#\n#\n# T##\n' | mazeparse | list_cells" '#.#.. #.... #..##'
	assert_output "printf 'S# \n## \nT  \n' | mazeparse | list_cells" '.#. ##. ...'
	assert_output "printf '#S#\n#\n# T##\n' | mazeparse | grep '^[st]'" 'source 1' 'target 12'
}

@test "0/1 matrices, packed or separated" {
	for text in '010\n000' '0 1 0\n0 0 0' '0;1;0;;\n0;0;0;;' '0\t1\t0\n0\t0\t0' '0.0 1e+00 0\n0 0 0' 'Level 1\na,b,c\n0,1,0\n0,0,0'; do
		assert_output "printf '$text\n' | mazeparse | list_cells" '.#. ...'
	done
	assert_error "printf '0,,1\n0,0,0\n' | mazeparse" ':1: column 3: a cell is empty'
	assert_error "printf '0 10 1\n' | mazeparse" 'cell 1,2 is 10; expected'
	assert_error "printf '0 0 0 1\n0 10 1\n' | mazeparse" ':2: .*several digits'
}

@test "a GIS grid of 0 and 1 keeps its georeferencing, and nodata is a wall" {
	printf '%s\n' 'ncols 3' 'nrows 2' 'xllcorner 500' 'yllcorner 900' 'cellsize 2' 'nodata_value -9' '0 1 0' '0 0 -9' >grid.asc
	assert_output "mazeparse -s @501,901 grid.asc | grep '^[gms]'" 'georef unknown 2 2 500 900' 'm .#.' 'm ..#' 'source 3'
	assert_output 'mazeparse -w 0 grid.asc | list_cells' '#.# ###'
	assert_output "printf 'rows: 1\ncols: 3\nS#T\n' | mazeparse | list_cells" '.#.'
}

@test "drawn walls become cells, and -s and -t count rooms" {
	assert_output "mazeparse $SAMPLES/maze_drawn/mouse.txt | list_cells" '####### #...#.# #.#.#.# #.#...# #######'
	assert_output "mazeparse -s 1,1 -t 2,3 $SAMPLES/maze_drawn/mouse.txt | grep '^[st]'" 'source 8' 'target 26'
	assert_error "mazeparse -s 3,1 $SAMPLES/maze_drawn/mouse.txt" '3,1. is off the map.*2,3'
	assert_error "sed '\$d' $SAMPLES/maze_drawn/mouse.txt | mazeparse" 'bottom wall'
}

@test "a Moving AI map has no marks, and its size is checked" {
	assert_output "mazeparse $SAMPLES/moving_ai/yard.map" 'begin pathpipe 1' octile 'm ..#..' 'm ..#..' 'm .....' end
	assert_error "sed '\$d' $SAMPLES/moving_ai/yard.map | mazeparse" '2 of its 3 rows'
}

@test "images, and a ROS map's threshold and origin" {
	assert_output "mazeparse $SAMPLES/netpbm/grey.pgm | list_cells" '.... .##. ....'
	assert_output "mazeparse $SAMPLES/netpbm/bits.pbm | list_cells" '.... .##. ....'
	assert_output "mazeparse $SAMPLES/netpbm/raw.pbm | list_cells" '#........# ..........'
	assert_output "mazeparse $SAMPLES/ros/room.yaml | list_cells" '.... .#.. ....'
	assert_output "mazeparse -s @-0.99,2.01 $SAMPLES/ros/room.yaml | grep ^source" 'source 8'
	printf 'image: %s\nnegate: true\n' "$SAMPLES/netpbm/grey.pgm" >negated.yaml
	assert_output 'mazeparse negated.yaml | list_cells' '#### #.## ####'
	assert_error "printf 'P5 4 4 255\nabc' | mazeparse" 'truncated image'
}

@test "-s and -t replace the marks, and are never moved" {
	assert_output "printf 'S.T\n' | mazeparse -s 1,2 -s 1,3 | grep '^[st]'" 'source 1' 'source 2' 'target 2'
	assert_error "printf 'S#T\n' | mazeparse -t 1,2" '1,2. is a wall'
	assert_error "printf 'S#T\n' | mazeparse -t 2,1" 'off the map'
	assert_error "printf 'S#.T\n' | mazeparse -c 1" 'clearance, the source at 1,1'
}

@test "inflation uses a disc, and the border is not a wall" {
	assert_output "printf '.....\n.....\n..#..\n' | mazeparse -c 2 | list_cells" '..#.. .###. #####'
}

@test "an invalid character or a short row is reported with its location" {
	assert_error "printf '####\n#Sé#\n' | mazeparse" "^mazeparse: stdin:2: .*(column 3: invalid character 'é'|endpoints at column)"
	assert_error "printf '# # #\n. ? .\n' | mazeparse" "stdin:2: column 3: invalid character '\?'"
	assert_error "printf '####\n#S.T\n#.\n' | mazeparse" 'stdin:3: this row ends at column 2'
}

@test "the common characters for walls and marks" {
	for text in 'A.X\nX.B' 's x\nx f' 'S █\n█ F' 'S,.,#\n#,.,T' '[S, 0, 1],\n[1, 0, T]' 'S01\n10F'; do
		assert_same_output "printf 'S.#\n#.T\n' | mazeparse" "printf '$text\n' | mazeparse"
	done
}

@test "-w and -m define the legend in every format" {
	for text in '@_W\nW~$' '@ _ W\nW ~ $' '@,_,W\nW,~,$' '@░▓\n▓░$' '@⬜️⬛️\n⬛️⬜️$' '@ 1 0\n0 2 $' '@   1 0\n0  2  $' '@10\n01$'; do
		assert_same_output "printf 'S.#\n#.T\n' | mazeparse" "printf '$text\n' | mazeparse -w 'W▓⬛0' -m '@$'"
	done
	for text in '2 0 1\n1 0 3' '201\n103' '2.0,0.0,1.0\n1.0,0.0,3.0' 'x,y,z\n2,0,1\n1,0,3'; do
		assert_same_output "printf 'S.#\n#.T\n' | mazeparse" "printf '$text\n' | mazeparse -m 23"
		assert_same_output "printf 'S.#\n#.T\n' | mazeparse" "printf '$text\n' | mazeparse -w 1 -m 23"
	done
	assert_output "printf '##.\n.#.\n' | mazeparse -w . | list_cells" '..# #.#'
	assert_output "printf '111\n1 1\n' | mazeparse -w 1 | list_cells" '### #.#'
	assert_output "printf 'STT\nO.X\n' | mazeparse -w T -m OX | grep '^[mst]'" 'm .##' 'm ...' 'source 3' 'target 5'
	assert_same_output "mazeparse $SAMPLES/maze_drawn/mouse.txt" "tr SG 12 <$SAMPLES/maze_drawn/mouse.txt | mazeparse -m 12"
}

@test "invalid legends are rejected" {
	assert_error 'echo S.T | mazeparse -m S' 'two different characters'
	assert_error 'echo S.T | mazeparse -m ST -w T' 'in common'
	assert_error 'echo ..# | mazeparse -m ST' 'neither character'
	for sample in netpbm/grey.pgm ros/room.yaml moving_ai/yard.map stream/maze.pp; do
		assert_error "mazeparse -w X $SAMPLES/$sample" '-w applies only to a character maze'
	done
}

@test "ambiguous walls or marks are rejected, and the advice resolves them" {
	assert_error "printf '**X\nX**\n' | mazeparse" "'\*' and 'X'.* -w"
	assert_output "printf '**X\nX**\n' | mazeparse -w X | list_cells" '..# #..'
	assert_error 'echo E.F | mazeparse' "'E' and 'F' could mark the target.* -m"
	assert_output "echo E.F | mazeparse -m EF | grep '^[st]'" 'source 0' 'target 2'
	assert_error 'echo SAT | mazeparse' 'could mark the source'
	assert_output "echo SAT | mazeparse -s 1,2 | grep '^[st]'" 'source 1' 'target 2'
	assert_error "printf '#o#\n' | mazeparse" "'o'.* -w.* -m"
}

@test "walls with corridors between the lines are refused, even with -w" {
	for text in '┌─┬───┐\n│ ╵ ╷ │\n└───┴─┘' ' _ _\n|_  |\n|_ _|' ' - -\n|. .|\n - -' '█▀▀▀█\n█ ▄ █'; do
		assert_error "printf '%b\n' '$text' | mazeparse" 'thin lines'
		assert_error "printf '%b\n' '$text' | mazeparse -w '┌─┬┐│╵╷└┴┘_|-█▀▄'" 'thin lines'
	done
	assert_output "printf '┌ ┬┐\n│ ││\n└ ┴┘\n' | mazeparse -w ┌┬┐│└┴┘ | list_cells" '#.## #.## #.##'
}

@test "titles, comments and sizes above the grid" {
	for heading in '3 4' '4,3' '3x4' '3\n4' '1\n3 4\n0 1\n2 2' 'Level one' 'My maze\n=======\n\n3 4' '# a maze\n#\n# by me'; do
		for grid in '#S##\n#  #\n##T#' '1S11\n1001\n11T1' '1 S 1 1\n1 0 0 1\n1 1 T 1'; do
			assert_same_output "printf '$grid\n' | mazeparse" "printf '$heading\n$grid\n' | mazeparse"
		done
		assert_same_output "printf 'WSWW\nW..W\nWWTW\n' | mazeparse -w 'W#'" "printf '$heading\nWSWW\nW..W\nWWTW\n' | mazeparse -w 'W#'"
	done
	assert_same_output "mazeparse $SAMPLES/maze_drawn/mouse.txt" "{ echo Final; echo 3 2; cat $SAMPLES/maze_drawn/mouse.txt; } | mazeparse"
	assert_output "printf '2 2\n0 1\n0 0\n' | mazeparse | list_cells" '.# ..'
}

@test "a row is not misread as a preamble, nor a footer as a row" {
	assert_output "printf 'sxt\n...\n' | mazeparse | list_cells" '.#. ...'
	assert_output "printf 'Sabc\nWWdT\n' | mazeparse -w W -m ST | list_cells" '.... ##..'
	assert_error "printf '3 4\nS...\n...T\n' | mazeparse" ':1: .*size.* 2 rows of 4'
	assert_error "printf '0 1\n0 1 0\n0 0 0\n' | mazeparse" ':2: this row'
	assert_error "printf '#####\n#   #\n#####\n1 1\n' | mazeparse -w '#'" ':4: .*follows the grid'
	for cell in inf '#DIV/0!' 'about 0'; do
		assert_error "printf '$cell,1,0,0\n0,1,0,1\n0,0,0,0\n' | mazeparse" ':1: |cell 1,1'
	done
	assert_error "printf '[[0, 1], [0, 0]]\n' | mazeparse" 'one row per line'
}

@test "with -w, digit walls are read like any other wall character" {
	for text in '  ###\n#   #\n###  \n#### ' '#   #\n#S T#\n#####' '# S   #\n#   T #' '# # #\n#   #\n# # #' '#\n###\nS T' \
		'## ##\n#   #\n#   #\n## ##' '##  #\n  # #\n#S  T'; do
		for digit in 0 1 7; do
			assert_same_output "printf '$text\n' | mazeparse" "printf '$text\n' | tr '#' $digit | mazeparse -w $digit"
		done
	done
	assert_same_output "printf '## #S\n#  T\n' | mazeparse" "printf '00 08\n0  9\n' | mazeparse -w 0 -m 89"
	assert_output "printf '1 S 1\n1 T 1\n' | mazeparse -w 1 | list_cells" '#.# #.#'
}

@test "with -w, a size line made of wall digits is still checked against the grid" {
	mazegen -s 1 11 | sed -n 's/^m //p' | tr '#.' '1 ' >maze
	assert_same_output 'mazeparse -w 1 maze' '{ echo 11 11; cat maze; } | mazeparse -w 1'
	assert_error "{ echo 11 11; sed '\$d' maze; } | mazeparse -w 1" ':1: .*size.* 10 rows of 11'
}

@test "an indent is dropped, and a spaced maze may have blanks for open cells" {
	for text in '  #S##\n  #  #\n  ##T#' ' # S # #\n # . . #\n # # T #' '# S # #\n#     #\n# # T #' '#  S  #  #\n#  .  .  #\n#  #  T  #'; do
		assert_same_output "printf '#S##\n#..#\n##T#\n' | mazeparse" "printf '$text\n' | mazeparse"
	done
}

@test "two border openings are the default endpoints" {
	printf '#####\n#....\n..###\n#####\n' >maze
	assert_output "mazeparse maze | grep '^[st]'" 'source 9' 'target 10'
	assert_output "mazeparse -s 2,2 maze | grep '^[st]'" 'source 6'
	assert_output "printf '#...###\n#.....#\n####..#\n' | mazeparse | grep '^[st]'" 'source 2' 'target 18'
	assert_output "printf '..###\n#...#\n###.#\n' | mazeparse | grep '^[st]'" 'source 0' 'target 13'
	assert_output "printf '+  +--+\n|     |\n+--+  +\n' | mazeparse | leewave | leetrace -r" '1,1 1,2'
	assert_output "printf 'P1 3 3 101 101 101\n' | mazeparse | grep '^[st]'" 'source 1' 'target 7'
	for text in '#.#\n#..\n#.#' '#.#\n#.#\n###' '..#..\n..#..\n..#..' '.#.'; do
		assert_exit 1 "printf '$text\n' | mazeparse | grep '^[st]'"
	done
}

@test "-x fills rectangles before inflation" {
	printf 'S....\n.....\n.....\n' >maze
	assert_output 'mazeparse -x 3,2:2,3 -x 1,5 maze | list_cells' '....# .##.. .##..'
	assert_output 'mazeparse -c 1 -x 1,4:1,4 maze | list_cells' '..### ...#. .....'
	assert_output "mazeparse -x 1,1:1,2 $SAMPLES/maze_drawn/mouse.txt | list_cells" '####### #####.# #.#.#.# #.#...# #######'
	assert_output "mazeparse -x @-0.99,2.01:@-0.94,2.01 $SAMPLES/ros/room.yaml | list_cells" '.... .#.. ##..'
	assert_error 'mazeparse -x 1,1:2,2 maze' 'with -x, the source at 1,1'
	assert_error 'mazeparse -x 2,2:4,4 maze' 'corner .4,4. is off the map'
}

# Writes map.yaml from its arguments, for a row of greys.
write_ros_map() {
	printf 'P2 7 1 255 0 254 254 254 254 205 204\n' >map.pgm
	printf '%s\n' "$@" >map.yaml
}

@test "-c takes metres, and does not mistake them for cells" {
	write_ros_map 'image: map.pgm' 'resolution: 0.05' 'mode: scale' 'free_thresh: 0.3'
	assert_output 'mazeparse -c 0.15m map.yaml | list_cells' '####...'
	assert_error 'mazeparse -c 0.15 map.yaml' 'write -c 0.15m'
	assert_error 'mazeparse -c 0.15m map.pgm' 'no resolution'
	assert_error 'mazeparse -c 15cm map.yaml' "invalid -c '15cm'"
	assert_exit 0 'mazeparse -c 0.01m map.yaml | list_cells' '#......'
	assert_stderr 'has no effect'
}

@test "unknown space in a trinary ROS map is a wall, whatever the threshold" {
	write_ros_map 'image: map.pgm' 'free_thresh: 0.25'
	assert_output 'mazeparse map.yaml | list_cells' '#....#.'
}

@test "YAML: lists over lines, nested keys, comments, quotes and a yaw of nan" {
	for origin in '[-1, -2, 0]' $'[-1,\n  -2, # y\n  0.0]' $'[\n-1, -2, 0\n]' $'\n  [-1, -2, -nan]' $'\n- -1\n- -2\n- .nan' $'\n  - -1\n  - -2'; do
		write_ros_map 'name: "a # b"' 'image: "map.pgm" # saved' 'resolution: 0.5' "origin: $origin" 'camera:' '  resolution: 640' '  origin: [9, 9, 9]' 'docks:' '- image: dock.pgm' '- 7'
		assert_output 'mazeparse map.yaml | grep ^georef' 'georef m 0.5 0.5 -1 -2'
	done
	for origin in '[1]' '[1, 2' '[1, 2, 0, 4]' '[nan, 2, 0]'; do
		write_ros_map 'image: map.pgm' "origin: $origin"
		assert_error 'mazeparse map.yaml' 'map.yaml:2: origin'
	done
}

@test "a rotated ROS map has a resolution, but no coordinates" {
	write_ros_map 'image: map.pgm' 'resolution: 0.5' 'origin: [0, 0, 1.57]'
	assert_output "mazeparse -c 0.5m map.yaml | grep '^[gm]'" 'm ##..###'
	assert_error 'mazeparse -s @1,0.2 map.yaml' 'no coordinates'
}

@test "a stale path finds the image beside the YAML file" {
	mkdir maps
	for path in /home/nobody/map.pgm 'C:\maps\map.pgm' package://robot/maps/map.pgm; do
		write_ros_map "image: $path"
		mv map.pgm map.yaml maps
		assert_exit 0 'mazeparse maps/map.yaml | list_cells' '#....##'
		assert_stderr 'the image is maps/map.pgm'
	done
	write_ros_map 'image: /home/nobody/other.pgm'
	assert_error 'mazeparse map.yaml' '/home/nobody/other.pgm: cannot open'
}

@test "a transparent PNG pixel is open in an image and unknown in a ROS map" {
	require_command pnmtopng
	echo P2 3 1 255 0 0 255 >grey.pgm
	echo P2 3 1 255 255 0 255 >alpha.pgm
	pnmtopng -alpha alpha.pgm grey.pgm >maze.png
	echo 'image: maze.png' >map.yaml
	assert_output 'mazeparse maze.png | list_cells' '#..'
	assert_output 'mazeparse map.yaml | list_cells' '##.'
}

@test "a maze larger than the pipe buffer passes through unchanged" {
	mazegen -s 1 -k scatter 2500 >maze
	assert_same_output 'cat maze' 'mazeparse maze | mazeparse | cat'
	assert_same_output 'cat maze maze' 'cat maze maze | mazeparse | { sleep 0.2; cat; }'
}

@test "a large CRLF text maze with S and T marks round-trips, and a short row is located" {
	mazegen -s 2 -k braided 2601 | sed -n 's/^m //p' >rows
	sed '1300s/\./S/; 2600s/\./T/; s/$/\r/' rows >marked
	assert_same_output 'cat rows' "mazeparse marked | sed -n 's/^m //p'"
	sed '2400s/.$//' rows >short
	assert_error 'mazeparse short' 'short:2400:'
}
