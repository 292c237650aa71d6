#!/usr/bin/env bats
load helpers

# write_grid COLS ROWS WEST SOUTH SIZE VALUES...
write_grid() { printf 'ncols %s\nnrows %s\nxllcorner %s\nyllcorner %s\ncellsize %s\n' "${@:1:5}" && echo "${@:6}"; }

# Seeded random terrain with nodata cells, as rows of numbers: generate_terrain SEED SIZE HIGHEST
generate_terrain() { demgen -s "$1" -z "$3" -r "$3" "$2" | awk '$1 == "h" { for (i = 2; i <= NF; i++) printf "%s ", ((NR * 31 + i * 7) % 53 ? $i : "nan"); print "" }'; }

@test "each model's weights" {
	for case in 'A 5 1' 'B 5 -1' 'walk 19.2 3.2004' 'distance 10.19804 10.19804' 'friction 40 40'; do
		read -r model up down <<<"$case"
		assert_output "echo 3 5 | dem2graph -m $model -c 10 | grep '^a '" "a 0 1 $up" "a 1 0 $down"
	done
	assert_close "echo 3 5 | dem2graph -m tobler -c 10 | grep '^a 0'" 14.3932518
	assert_output "echo 0 31 | dem2graph -m tobler -c 10 | grep -c '^a ' || true" 0
}

@test "4, 8, 16 and 32 neighbours, never across a barrier" {
	for count in 4 8 16 32; do
		assert_output "demgen -s 1 7 | dem2graph -n $count | grep -c '^a 24 '" "$count"
	done
	assert_error 'demgen 7 | dem2graph -n 24' '4, 8, 16 or 32'
	assert_output "printf '1 * 1\n1 1 1\n' | dem2graph -n 16 | grep '^a 0 '" 'a 0 3 1'
}

@test "implicit and explicit graphs give equal costs, which match the textbook solver" {
	demgen -s 1 -z 9 -r 300 30x40 >cover.pp
	awk '$1 == "h" { for (i = 2; i <= NF; i++) printf "%s ", $i / 4 + 1; print "" }' cover.pp >cover
	awk '$1 == "h" { for (i = 2; i <= NF; i++) printf "%d ", ($i == 7 && NR > 6); print "" }' cover.pp >lake
	demgen -s 2 30x40 >whole
	demgen -s 3 -z 90000 -r 90000 30x40 | awk 'BEGIN { print "ncols 40\nnrows 30\nxllcorner 7\nyllcorner 60\ncellsize 0.001" }
		$1 == "h" { for (i = 2; i <= NF; i++) printf "%s ", ($i % 23 || NR < 7 ? $i / 1000 : "nan"); print "" }' >decimal
	for map in 'whole -c 7' 'decimal -u earth'; do
		for options in -A '-B -n 8' '-m walk -n 16' '-m tobler -n 8 -g 0.4' '-m distance -x lake' '-m friction -n 16 -f cover'; do
			assert_same_output "dem2graph $options $map | dijkstra -qa" "dem2graph $options -r $map | dijkstra -qa"
			case $options in -B*) ;; *) assert_same_output "dem2graph $options $map | dijkstra -TS" "dem2graph $options -r $map | dijkstra -S" ;; esac
		done
	done
	assert_same_output 'dem2graph -B whole | floyd -S -s 5' 'dem2graph -Br whole | dijkstra -S -s 5'
}

@test "bidirectional search of a large implicit graph gives the same cost and a valid path" {
	demgen -s 4 -z 9000 -r 9000 520 | awk 'BEGIN { print "ncols 520\nnrows 520\nxllcorner 7\nyllcorner 60\ncellsize 0.001" }
		$1 == "h" { for (i = 2; i <= NF; i++) printf "%s ", ($i % 37 || NR < 9 || NR > 519 ? $i + 1 : "nan"); print "" }' >map
	for options in -A '-m walk -n 8 -u earth' '-m tobler -n 16 -g 0.5 -u m -c 40' '-m friction -n 16 -u earth' '-m distance -f map -u earth'; do
		eval "dem2graph $options -r map" >rule
		for endpoints in '-s 1,1 -t 520,520' '-s 520,1 -s 2,500 -t 1,9' '-s 3,3 -t 3,3' '-s 1,1 -v 519,7 -t 2,2'; do
			assert_same_output "dijkstra -q $endpoints rule" "dijkstra -q $endpoints -t ${endpoints##* } rule | uniq"
		done
	done
	dem2graph -Ar map | dijkstra >route
	assert_same_output "awk '\$1 == \"route\" { print \$4 }' route" "dem2graph -A map | cat route - | awk '\$1 == \"path\" { for (i = 3; i <= NF; i++) on[\$(i - 1)] = \$i }
		\$1 == \"a\" && \$2 in on && on[\$2] == \$3 { sum += \$4 } END { print sum }'"
	assert_exit 1 'dem2graph -Ar map | dijkstra -q -l 500' 'route 0 270399 +inf'
	assert_exit 1 "sed '300s/[0-9][0-9]*/nan/g' map | dem2graph -Ar | dijkstra -q" 'route 0 270399 +inf'
}

@test "land cover can make a negative cycle out of braking" {
	printf '0 9\n0 0\n' >z
	printf '1 1\n1 1\n' >flat
	printf '0 1 2 3 4\n0 0 0 0 4\n' >ramp
	printf '1 1 1 1 1\n1 1 1 50 1\n' >cover
	assert_same_output 'dem2graph -B z | dijkstra -q' 'dem2graph -B -f flat -r z | dijkstra -q'
	assert_exit 3 'dem2graph -B -r -g 9 -c 1 -f cover ramp | dijkstra -q | cut -c1-5' cycle
}

@test "degrees are never silently metres" {
	write_grid 2 1 10 59.9995 0.001 0 0 >fine
	write_grid 2 1 10 59.9995 0.25 0 0 >coarse
	assert_close 'dem2graph -m distance fine | dijkstra -q' 55.597540
	assert_stderr 'degrees on Earth'
	assert_close 'dem2graph -m distance -u moon fine | dijkstra -q' 15.161675
	assert_output 'dem2graph -m distance -u m coarse | dijkstra -q' 'route 0 1 0.25'
	assert_error 'dem2graph -m distance coarse' -u
	assert_error 'dem2graph -A -g 0.1 coarse' -u
	assert_error 'echo 1 2 | dem2graph -m walk -c 0.001 -u earth' latitude
	assert_exit 0 'echo 1 2 | dem2graph -m walk | dijkstra -q' 'route 0 1 6.72'
	assert_stderr 'it is 1 m'
}

@test "a maze's moves cost their length" {
	assert_output "printf 'S..\n..T\n' | mazeparse | dem2graph -n 8 | dijkstra -q" 'route 0 5 2.41421356'
	assert_error 'mazegen 5 | dem2graph -m walk' 'no heights'
	assert_output "printf 'S..\n..T\n' | mazeparse | dem2graph -m distance -c 0.05 | dijkstra -q" 'route 0 5 0.15'
	assert_close "printf 'S..\n..T\n' | mazeparse | dem2graph -m distance -c 0.05 -n 8 -r | dijkstra -q" 0.12071068
	assert_error 'mazegen 5 | dem2graph -m distance' 'no resolution.* -c'
	printf '1 9 1\n1 1 1\n' >cover
	assert_output "printf 'S.T\n...\n' | mazeparse | dem2graph -f cover -r | tee priced | dijkstra -q" 'route 0 2 4'
	assert_output "grep ^factors priced; dem2graph priced | grep -c ^factors || true" 'factors cover' 0
}

@test "georeferenced terrain requires a model, and metric models default to 16 neighbours" {
	write_grid 2 2 500000 0 10 0 0 0 0 >flat
	assert_error 'dem2graph flat' 'tobler.*friction.*rover.csv'
	for case in 'A 4' 'B 4' 'walk 16' 'tobler 16' 'distance 16' 'friction 16' "$SAMPLES/curve/cart.csv 16"; do
		assert_output "dem2graph -m ${case% *} -r flat | awk '\$1 == \"rule\" { print \$3 }'" "${case##* }"
	done
	assert_error 'dem2graph -m tobbler flat' 'tobler, .*curve'
}

@test "a grade may be a percentage or an angle" {
	for case in '0.08 0.08' '8% 0.08' '2.9% 0.029' '45deg 1' '30° 0.57735026919'; do
		assert_output "echo 0 0 | dem2graph -c 1 -g ${case% *} -r | awk '\$1 == \"rule\" { print \$5 }'" "${case#* }"
	done
	for bad in -1 91deg 8x deg; do assert_error "echo 0 0 | dem2graph -g $bad" '-g takes'; done
}

@test "arcs, weights and step samples match a reference implementation on random maps" {
	grid_weights 1 600 2>log || { tail -n 2 log && false; }
}

@test "a long move pays for the ridge that it crosses" {
	for form in '' -r; do
		assert_close "printf '0 9 0\n0 9 0\n' | dem2graph -m tobler -c 30 $form | dijkstra -q" 104.53001
	done
	assert_output "printf '0 9 9 0\n0 3 0 0\n' | dem2graph -n 32 | grep '^a 0 7 '" 'a 0 7 49.647759'
}

@test "the ascent and the profile include the steps of long moves" {
	awk 'BEGIN { for (row = 0; row <= 50; row++) { for (col = 0; col <= 100; col++) printf "%d ", col % 2; print "" } }' >ridges
	dem2graph -m distance -c 30 -r ridges | dijkstra >route
	assert_output "pathplot -f svg route | grep -o '[0-9]* m up' | uniq" '50 m up'
	assert_output "pathplot -p route | grep -c '^ *1 |.*#'" 1
}

@test "a 7.4% road across a 20% slope requires 32 neighbours" {
	printf '0 0 0 0 0 0\n2 2 2 2 2 2\n4 4 4 4 4 4\n' >slope
	assert_exit 1 'dem2graph -m distance -c 10 -g 8% slope | dijkstra -q' 'route 0 17 +inf'
	assert_stderr 'dem2graph -n 32'
	assert_close 'dem2graph -m distance -c 10 -g 8% -n 32 slope | dijkstra -q' 73.371918
}

@test "a Moving AI map defaults to 8 neighbours" {
	printf 'type octile\nheight 2\nwidth 3\nmap\n...\n...\n' | mazeparse -s 1,1 -t 2,3 >maze
	assert_output 'dem2graph -r maze | dijkstra -q' 'route 0 5 2.41421356'
	assert_output 'leewave maze | dem2graph | dijkstra -q' 'route 0 5 2.41421356'
	assert_output 'dem2graph -n 4 maze | dijkstra -q' 'route 0 5 3'
}

@test "a curve with negative costs gives Floyd's costs, whether or not the heights are a potential" {
	generate_terrain 11 12x15 30 >heights
	printf '%s\n' '-1 -0.5' '0 0.1' '1 0.6' >shallow
	printf '%s\n' '-1 -9' '-0.01 2' '0.01 2' '1 5' >cyclic
	for curve in "$ROOT/examples/data/rover.csv" shallow; do
		for options in '-c 20' '-c 20 -n 32 -z ft' '-c 1e4'; do
			for endpoint in '-s 5,5' '-t 5,5'; do
				assert_same_output "dem2graph -m $curve $options heights | floyd -qa $endpoint" \
					"dem2graph -m $curve $options -r heights | dijkstra -qa $endpoint"
			done
		done
	done
	assert_exit 3 'echo 0 10 | dem2graph -m cyclic -c 10 -r | dijkstra -q | cut -c1-5' cycle
}

@test "a repeated last column adds no length" {
	mapfile -t zeros < <(yes 0 | head -n 111)
	write_grid 37 3 -180 -15 10 "${zeros[@]}" >globe
	for options in '-n 4' '-n 8 -r' -r '-n 32'; do
		assert_close "dem2graph -m distance -u earth $options globe | dijkstra -q -s 2,2 -t 2,36" 2223901.6
		assert_output "dem2graph -m distance -u earth $options globe | dijkstra -q -s 2,37 -t 2,1" 'route 73 37 0'
	done
	assert_output "dem2graph -m walk -u earth -r globe | dijkstra -s 2,2 -t 2,36 | pathplot -f svg | grep -o ', [0-9]* km' | uniq" ', 2224 km'
}

@test "implicit and explicit graphs give equal costs in both directions, in every kernel" {
	generate_terrain 7 24x36 60 >whole
	generate_terrain 8 24x36 9 | sed 's/nan/3/g; s/[0-9] /&1.5 /g; s/ 1\.5/.5/g' >cover
	{ write_grid 36 24 -180 -12 10 | sed 's/cellsize 10/dx 10\ndy 1/' && sed -E 's/([0-9]) /\1000 /g' whole; } >globe
	sed -E 's/([0-9]) /\1.0001 /g' whole >decimal
	for map in 'whole -c 40' 'decimal -c 40' 'globe -u moon'; do
		for options in '-m tobler -n 32' "-m $SAMPLES/curve/cart.csv" "-m $SAMPLES/curve/cart.csv -n 16 -f cover" '-m walk -g 0.6' \
			'-A -f cover' '-m friction' '-m friction -n 4' '-m friction -n 16 -f cover'; do
			eval "dem2graph $options $map >listed; dem2graph $options -r $map >rule"
			assert_same_output 'dijkstra -qa -t 9,2 listed' 'dijkstra -qa -t 9,2 rule'
			assert_same_output 'dijkstra -qa -s 9,2 listed' 'dijkstra -qa -s 9,2 rule'
		done
	done
}

@test "the specialized kernels compute the same weights as the generic code" {
	generate_terrain 9 12x15 60 >narrow
	generate_terrain 10 12x15 9 | sed 's/nan/3/g; s/0/4/g' >narrow.cover
	# One value with 9 decimals puts a grid in 64 bits, which no specialized kernel handles.
	for file in '' .cover; do sed -E '1s/[0-9] /&#/; 1s/ #/.000000001 /' "narrow$file" >"wide$file"; done
	for options in '-m friction' '-m friction -n 16' '-m friction -n 16 -f X.cover' '-m walk -n 16 -f X.cover' '-m tobler' '-B -n 8 -f X.cover'; do
		for width in narrow wide; do eval "dem2graph ${options/X/$width} -c 30 $width" | grep '^a ' >"$width.arcs"; done
		assert_output "paste narrow.arcs wide.arcs | awk '\$2 != \$6 || \$3 != \$7 || (\$4 - \$8) ^ 2 > 1e-8 { n++ } END { print n + 0, (NR > 900) }'" '0 1'
	done
}

@test "a global map wraps at the antimeridian" {
	mapfile -t zeros < <(yes 0 | head -n 648)
	write_grid 36 18 -180 -90 10 "${zeros[@]}" >globe
	for rule in '' -r; do
		assert_close "dem2graph -m distance -u earth $rule globe | dijkstra -q -s @-175,5 -t @175,5" 1107719.5
		assert_output "dem2graph -m distance -u earth $rule globe | dijkstra -s 9,2 -t 9,35 | grep ^path" 'path 289 288 323 322'
	done
	assert_output 'dem2graph -m distance -u m globe | dijkstra -q -s 9,1 -t 9,36' 'route 288 323 350'
}

@test "a cost curve is piecewise linear, and is stored in the stream" {
	cp "$SAMPLES/curve/cart.csv" curve
	assert_output "echo 0 1 0 9 | dem2graph -m curve -c 10 | grep '^a '" 'a 0 1 20.35714' 'a 1 0 20' 'a 1 2 20' 'a 2 1 20.35714'
	echo 0 1 0 | dem2graph -m curve -c 10 -r >rule
	printf '\xef\xbb\xbfA cart\r\n\r\nslope;cost\r\n-0,2;3\r\n0;1\r\n0,05;1,5\r\n0,4;5,25\r\n' >curve
	assert_same_output 'cat rule' 'echo 0 1 0 | dem2graph -m curve -c 10 -r'
	assert_output 'dijkstra -q rule' 'route 0 2 40.35714'
	assert_error 'grep -v ^curve rule | dijkstra' 'curve records are missing'
	assert_output 'dem2graph -m walk -r rule | grep -c ^curve || true' 0
	for case in '0 1\n0 2|:2: .*must increase' '0 1|two rows' '0 1 2\n1 1 2|:1: .*found 3' \
		'n/a 3\n1 1\n2 1|:1: invalid slope' '0 x\n1 1\n2 1|:1: invalid cost' 'slope_deg,cost\n0,1\n9,2|:1: .*rise over run' 'slope speed\n0 1\n1 2|1 over the speed'; do
		printf '%b\n' "${case%|*}" >bad
		assert_error 'echo 0 0 | dem2graph -m bad -c 1' "${case#*|}"
	done
}

@test "the shipped curves give their formulas" {
	assert_output "echo 0 12 | dem2graph -m $ROOT/examples/data/cart.csv -c 100 | dijkstra -q" 'route 0 1 200'
	assert_output "echo 0 0 | dem2graph -m $ROOT/examples/data/walker.csv -c 100 | dijkstra -q" 'route 0 1 250'
	assert_output "echo 0 20 20 -10 | dem2graph -m $ROOT/examples/data/rover.csv -c 100 | dijkstra -qa" 'd 0 0 0' 'd 0 1 31800' 'd 0 2 42400' 'd 0 3 34980'
}

@test "listed arcs have a checksum while their cost has a unit" {
	echo 1 1 >cover
	assert_output "echo 3 5 | dem2graph -m walk -c 10 | grep -E '^(graph|checksum) '" 'graph walk 16 6' 'checksum 273945933350640 arcs'
	for options in -A '-m walk -r' '-m walk -f cover'; do
		assert_output "echo 3 5 | dem2graph $options -c 10 | grep -c ^checksum || true" 0
	done
}

@test "nodata is traversable in a barrier layer, and a barrier in land cover" {
	printf 'nan 1 nan\n0 nan nan\n' >lake
	printf '1 nan 1\n1 1 1\n' >cover
	for layer in '-x lake' '-f cover'; do
		assert_output "printf '5 5 5\n5 5 5\n' | dem2graph $layer | dijkstra -q -t 1,3" 'route 0 2 4'
	done
}
